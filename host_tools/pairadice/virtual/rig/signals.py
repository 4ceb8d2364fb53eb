"""Turns the camera model's lines into the levels on its wires, half a pixel clock apart."""

from array import array

import micropython

from ..parts.camera import FIRST_PICTURE_LINE, HEIGHT, LINES_A_FRAME, VSYNC_LINES, WIDTH
from .world import wiring, world

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.viper import ptr8, ptr32

levels = array("I", [0] * (4 * WIDTH + 400))


@micropython.viper
def _clock_out(
    into: ptr32, place: int, first: ptr8, second: ptr8, pixels: int, wires: ptr32, wire_map: ptr8
) -> int:
    steady = wires[0]
    pclk = wires[1]
    d0 = wires[2]
    for pixel in range(pixels):
        level = steady | wire_map[first[pixel]] << d0
        into[place] = level
        into[place + 1] = level | pclk
        level = steady | wire_map[second[pixel]] << d0
        into[place + 2] = level
        into[place + 3] = level | pclk
        place += 4
    return place


def fill(line: int) -> int:
    """Put one line period into `levels`, with its blanking cut short. Returns how many there are."""
    camera = world.camera
    line %= LINES_A_FRAME
    if line == 0:
        camera.begin_frame()
    pclk, href, vsync = (1 << wiring["CAMERA_" + name] for name in ("PCLK", "HREF", "VSYNC"))
    floating = sum(1 << wiring["CAMERA_" + name] for name in camera.cut_wires) & world.pull_ups
    pclk, href, vsync = (
        0 if name in camera.cut_wires else wire
        for name, wire in (("PCLK", pclk), ("HREF", href), ("VSYNC", vsync))
    )
    blank = array("I", (floating | (vsync if line < VSYNC_LINES else 0), pclk, wiring["CAMERA_D0"]))
    zeros = bytes(WIDTH)
    count = _clock_out(levels, 0, zeros, zeros, 2, blank, camera.wire_map)
    if 0 <= line - FIRST_PICTURE_LINE < HEIGHT:
        first, second = camera.line(line - FIRST_PICTURE_LINE)
        active = array("I", (floating | href, pclk, wiring["CAMERA_D0"]))
        count = _clock_out(levels, count, first, second, len(first), active, camera.wire_map)
        count = _clock_out(levels, count, zeros, zeros, WIDTH + 2 - len(first), blank, camera.wire_map)
    return count
