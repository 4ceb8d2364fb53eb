"""PIO samples the keys every millisecond and DMA stores the samples, whatever the processor is doing."""

from machine import Pin
from micropython import const

from reader.drivers.pio_programs import KEY_MACHINE, KEY_SAMPLE_CYCLES, RX_DREQ, RX_FIFO
from reader.pins import KEY_BASE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

UNDO = const(7)  # keys 1 to 6 are their faces
MENU = const(8)

_SAMPLE_HZ = const(1000)
_CAPACITY = const(2048)
_REWIND_AFTER = const(128)  # leaves room for a stall of 1.9 s, or four of the slowest flash erases
_STEADY_RELEASE = const(20)


class Keys:
    def __init__(self) -> None:
        import rp2

        from reader.drivers.pio_programs import sample_keys

        inputs = [Pin(KEY_BASE + bit, Pin.IN, Pin.PULL_UP) for bit in range(8)]
        self._samples = bytearray(_CAPACITY)
        # All start as down, so a key that is stuck or held at power-on is no press.
        self._levels = self._next = 0
        self._released_at = [0] * 8
        self._machine = rp2.StateMachine(KEY_MACHINE)
        self._machine.init(sample_keys, freq=_SAMPLE_HZ * KEY_SAMPLE_CYCLES, in_base=inputs[0])
        self._dma: Any = rp2.DMA()  # the stubs lack its registers
        self._control = self._dma.pack_ctrl(size=0, inc_read=False, treq_sel=RX_DREQ + KEY_MACHINE)
        self._rewind()
        self._machine.active(1)
        self.held_at_start = not all(pin.value() for pin in inputs)

    def presses(self) -> "tuple[int, ...]":
        """The keys pressed since the last call, oldest first."""
        pressed: tuple[int, ...] = ()
        # Catching up first keeps the DMA's pause far shorter than the 8 ms that the FIFO holds.
        while self._next < self._dma.write - self._start:
            pressed += self._scan()
        if self._next >= _REWIND_AFTER:
            self._dma.active(False)
            pressed += self._scan()
            self._released_at = [max(at - self._next, -_STEADY_RELEASE) for at in self._released_at]
            self._rewind()
        return pressed

    def held(self) -> "list[int]":
        """The keys that were down at the latest `presses`."""
        return [bit + 1 for bit in range(8) if not self._levels >> bit & 1]

    def close(self) -> None:
        self._machine.active(0)
        self._dma.active(False)
        self._dma.close()

    def _scan(self) -> "tuple[int, ...]":
        pressed: tuple[int, ...] = ()
        first, self._next = self._next, self._dma.write - self._start
        for place in range(first, self._next):
            if self._samples[place] != self._levels:
                pressed += self._edges(self._samples[place], place)
        return pressed

    def _edges(self, levels: int, place: int) -> "tuple[int, ...]":
        changed = levels ^ self._levels
        self._levels = levels
        pressed: tuple[int, ...] = ()
        for bit in range(8):
            if changed >> bit & 1:
                if levels >> bit & 1:
                    self._released_at[bit] = place
                elif place - self._released_at[bit] >= _STEADY_RELEASE:
                    pressed += (bit + 1,)
        return pressed

    def _rewind(self) -> None:
        # Not a DMA ring: that needs twice the memory to align, and could lap the reader unnoticed.
        fifo = RX_FIFO + 4 * KEY_MACHINE
        self._dma.config(read=fifo, write=self._samples, count=_CAPACITY, ctrl=self._control)
        self._start = self._dma.write
        self._next = 0
        self._dma.active(True)
