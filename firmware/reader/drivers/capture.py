"""Takes every other byte off the camera's bus with PIO, and DMA stores them. Also drives the lamp."""

from machine import Pin, time_pulse_us
from micropython import const

from reader.drivers.pio_frame import sample_frame
from reader.drivers.pio_programs import CAMERA_MACHINE, RX_DREQ, RX_FIFO
from reader.frame import HEIGHT, WIDTH
from reader.pins import CAMERA_D0, CAMERA_HREF, CAMERA_PCLK, CAMERA_VSYNC, LAMP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SYNC_WIRES = (("PCLK", CAMERA_PCLK), ("HREF", CAMERA_HREF), ("VSYNC", CAMERA_VSYNC))
_LONGEST_PULSE_US = const(130_000)


class Capture:
    def __init__(self, frame: bytearray) -> None:
        import rp2

        # Pulled up, so that a broken wire reads the same on an RP2040 and an RP2350.
        for number in list(range(CAMERA_D0, CAMERA_D0 + 8)) + [wire[1] for wire in _SYNC_WIRES]:
            Pin(number, Pin.IN, Pin.PULL_UP)
        self._frame = frame
        self._machine = rp2.StateMachine(CAMERA_MACHINE)
        self._dma: Any = rp2.DMA()  # the stubs lack its registers
        self._control = self._dma.pack_ctrl(size=2, inc_read=False, treq_sel=RX_DREQ + CAMERA_MACHINE)
        self._lamp = Pin(LAMP, Pin.OUT, value=1)

    def start(self, byte: int) -> None:
        """Begin on the next frame, taking byte 0 or 1 of each pixel's pair."""
        self.stop()
        self._machine.init(sample_frame, in_base=Pin(CAMERA_D0))  # unlike restart(), this empties the FIFOs
        self._machine.put(byte)
        self._machine.put(WIDTH - 1)
        fifo = RX_FIFO + 4 * CAMERA_MACHINE
        self._dma.config(read=fifo, write=self._frame, count=WIDTH * HEIGHT // 4, ctrl=self._control)
        self._start = self._dma.write
        self._dma.active(True)
        self._machine.active(1)

    def rows(self) -> int:
        """How many rows have arrived since `start`."""
        return (self._dma.write - self._start) // WIDTH

    def stop(self) -> None:
        self._machine.active(0)
        self._dma.active(False)

    def silent_wire(self) -> "tuple[str, int] | None":
        """The name and GP number of a timing wire that does not pulse. Blocks for up to a few frames."""
        for wire in _SYNC_WIRES:
            if time_pulse_us(Pin(wire[1]), 1, _LONGEST_PULSE_US) < 0:
                return wire
        return None

    def close(self) -> None:
        self.stop()
        self._dma.close()
        self._lamp.value(0)
