"""Sets the sensor up and checks its wires. It is unloaded once that is done."""

from reader.camera import wiring
from reader.camera.marks import MARKS
from reader.camera.sensor import NO_ANSWER, CameraFault
from reader.drivers import ov7670

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reader.camera.sensor import Sensor

_WAKE_MS = 300


def bring_up(sensor: "Sensor") -> "Iterator[None]":
    """The checks take the dozen frames that the exposure needs to settle."""
    product = yield from sensor.bus.identify(_WAKE_MS)
    if product is None:
        raise CameraFault(NO_ANSWER)
    sensor.answered = True
    if product != ov7670.PRODUCT:
        raise CameraFault("This is not an OV7670: its ID is %02X." % product)
    try:
        yield from ov7670.set_up(sensor.bus)
        yield from _find_byte_order(sensor)
        yield from _check_wires(sensor)
    except OSError:
        raise CameraFault(NO_ANSWER)


def _grab_top(sensor: "Sensor", byte: int, frames: int) -> "Iterator[None]":
    for _ in range(frames):
        sensor.begin(byte)
        yield from sensor.wait_for(wiring.CHECK_ROWS)


def _find_byte_order(sensor: "Sensor") -> "Iterator[None]":
    ov7670.fix_colour(sensor.bus, MARKS[0], MARKS[1])
    ov7670.show_bars(sensor.bus, True)
    yield from _grab_top(sensor, 0, 2)  # a new setting can take a frame to show
    in_first = wiring.changes(sensor.frame)
    yield from _grab_top(sensor, 1, 1)
    sensor.brightness_byte = int(wiring.changes(sensor.frame) < in_first)
    ov7670.show_bars(sensor.bus, False)


def _check_wires(sensor: "Sensor") -> "Iterator[None]":
    samples = []
    for probe in wiring.PROBES:
        ov7670.fix_colour(sensor.bus, probe, probe)
        yield from _grab_top(sensor, 1 - sensor.brightness_byte, 2)
        samples.append(wiring.Sample(sensor.frame))
    ov7670.fix_colour(sensor.bus, MARKS[0], MARKS[1])
    sensor.wires_checked = wiring.colour_is_fixed(samples)
    fault = wiring.fault(samples) if sensor.wires_checked else None
    if fault:
        raise CameraFault(fault)
