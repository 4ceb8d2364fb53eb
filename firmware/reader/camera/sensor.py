"""A camera that has been set up and has passed its checks."""

from reader import frame
from reader.drivers.capture import Capture
from reader.drivers.sccb import Sccb
from reader.overlay import make_room, unload
from reader.pins import CAMERA_SCL, CAMERA_SDA, CAMERA_XCLK
from reader.timer import Stopwatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_OUTPUT_ORDER = 0x3A
_FIXED_COLOUR = 0x10
_SLEEP = 0x09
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
        self.bus = Sccb()
        self._capture = Capture(self.frame)
        self.brightness_byte = 0
        self._started = Stopwatch()

    def start(self) -> "Iterator[None]":
        make_room()
        from reader.camera.startup import bring_up

        try:
            yield from bring_up(self)
        finally:
            unload("reader.camera.startup", "reader.camera.wiring", "reader.drivers.ov7670")

    def grab(self, rows: int = frame.HEIGHT) -> "Iterator[None]":
        """Begin on the next frame, and wait for its top `rows`. The rest keeps coming."""
        self.begin(self.brightness_byte)
        try:
            if not self.bus.read(_OUTPUT_ORDER) & _FIXED_COLOUR:  # a dip in its supply has reset it
                raise CameraFault("It keeps resetting. Check 3V3, GND and RESET.")
        except OSError:
            raise CameraFault(NO_ANSWER)
        yield from self.wait_for(rows)

    def wait_for(self, rows: int) -> "Iterator[None]":
        while self._capture.rows() < rows:
            if self._started.passed(_FRAME_DEADLINE_MS):
                wire = self._capture.silent_wire()
                if wire:
                    from reader.pins import describe

                    raise CameraFault("No pulses on %s (%s)." % (wire[0], describe(wire[1])))
                raise CameraFault("Frames do not finish. Are PCLK, HREF and VSYNC mixed up?")
            yield

    def close(self) -> None:
        self._capture.close()
        try:
            self.bus.write(_SLEEP, 0x11)
        except OSError:
            pass  # it is gone, which is why it is being closed
        self.bus.close()

    def begin(self, byte: int) -> None:
        self._capture.start(byte)
        self._started.restart()
