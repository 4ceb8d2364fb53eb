"""A camera that has been set up and has passed its checks."""

from reader import frame
from reader.camera import wiring
from reader.drivers import ov7670
from reader.drivers.capture import Capture
from reader.drivers.sccb import Sccb
from reader.pins import CAMERA_SCL, CAMERA_SDA, CAMERA_XCLK, describe
from reader.timer import Stopwatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_WAKE_MS = 300
_FRAME_DEADLINE_MS = 450  # four frames
NO_ANSWER = "No answer. Check XCLK (GP%d), SIOD (GP%d), SIOC (GP%d), PWDN to GND, RESET to 3V3, power."
NO_ANSWER %= (CAMERA_XCLK, CAMERA_SDA, CAMERA_SCL)


class CameraFault(Exception):
    """The message says what to check."""


class Sensor:
    """Its slow methods are tasks, which raise CameraFault. Close it whatever happens."""

    def __init__(self) -> None:
        try:
            self.frame = frame.claim()
        except MemoryError:
            raise CameraFault("No room for a picture. Switch off and on again.")
        self.answered = self.wires_checked = False
        self._bus = Sccb()
        self._capture = Capture(self.frame)
        self._brightness_byte = 0
        self._started = Stopwatch()

    def start(self) -> "Iterator[None]":
        """The checks take the dozen frames that the exposure needs to settle."""
        product = yield from self._bus.identify(_WAKE_MS)
        if product is None:
            raise CameraFault(NO_ANSWER)
        self.answered = True
        if product != ov7670.PRODUCT:
            raise CameraFault("This is not an OV7670: its ID is %02X." % product)
        try:
            yield from ov7670.set_up(self._bus)
            yield from self._find_byte_order()
            yield from self._check_wires()
        except OSError:
            raise CameraFault(NO_ANSWER)

    def grab(self, rows: int = frame.HEIGHT) -> "Iterator[None]":
        """Begin on the next frame, and wait for its top `rows`. The rest keeps coming."""
        self._begin(self._brightness_byte)
        try:
            if not ov7670.is_set_up(self._bus):
                raise CameraFault("It keeps resetting. Check 3V3, GND and RESET.")
        except OSError:
            raise CameraFault(NO_ANSWER)
        yield from self.wait_for(rows)

    def wait_for(self, rows: int) -> "Iterator[None]":
        while self._capture.rows() < rows:
            if self._started.passed(_FRAME_DEADLINE_MS):
                wire = self._capture.silent_wire()
                if wire:
                    raise CameraFault("No pulses on %s (%s)." % (wire[0], describe(wire[1])))
                raise CameraFault("Frames do not finish. Are PCLK, HREF and VSYNC mixed up?")
            yield

    def close(self) -> None:
        self._capture.close()
        try:
            ov7670.sleep(self._bus)
        except OSError:
            pass  # it is gone, which is why it is being closed
        self._bus.close()

    def _begin(self, byte: int) -> None:
        self._capture.start(byte)
        self._started.restart()

    def _grab_top(self, byte: int, frames: int) -> "Iterator[None]":
        for _ in range(frames):
            self._begin(byte)
            yield from self.wait_for(wiring.CHECK_ROWS)

    def _find_byte_order(self) -> "Iterator[None]":
        ov7670.fix_colour(self._bus, wiring.MARK_U, wiring.MARK_V)
        ov7670.show_bars(self._bus, True)
        yield from self._grab_top(0, 2)  # a new setting can take a frame to show
        in_first = wiring.changes(self.frame)
        yield from self._grab_top(1, 1)
        self._brightness_byte = int(wiring.changes(self.frame) < in_first)
        ov7670.show_bars(self._bus, False)

    def _check_wires(self) -> "Iterator[None]":
        samples = []
        for probe in wiring.PROBES:
            ov7670.fix_colour(self._bus, probe, probe)
            yield from self._grab_top(1 - self._brightness_byte, 2)
            samples.append(wiring.Sample(self.frame))
        ov7670.fix_colour(self._bus, wiring.MARK_U, wiring.MARK_V)
        self.wires_checked = wiring.colour_is_fixed(samples)
        fault = wiring.fault(samples) if self.wires_checked else None
        if fault:
            raise CameraFault(fault)
