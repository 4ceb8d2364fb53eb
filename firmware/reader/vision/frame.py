"""The only passes over a whole frame, and the one way to look at a part of it.

Viper reads a stored word as signed on the chip and as unsigned on a PC, so throughout this package
nothing negative is stored. Its first two locals get registers, so the busiest ones come first.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's name for anything, or nothing

    import micropython

    from reader.viper import ptr8, ptr16, ptr32

WIDTH = const(320)
HEIGHT = const(240)
# The sensor's first lines and outer columns can be junk.
LEFT = const(2)
RIGHT = const(316)
TOP = const(5)
BOTTOM = const(238)

RAYS = const(24)
# 128 + 127 cos(15 degrees x n), running on so that the sine is 18 places later.
COSINES = (
    b"\xff\xfb\xee\xda\xc0\xa1\x80\x5f\x40\x26\x12\x05\x01\x05\x12\x26\x40\x5f\x80\xa1\xc0\xda\xee\xfb" * 3
)

STEP_BINS = const(32)
_SURVEY_STRIDE = const(61)  # shares no factor with the width, so the samples visit every column
SURVEY_SAMPLES = const(((BOTTOM - TOP) * WIDTH + _SURVEY_STRIDE - 1) // _SURVEY_STRIDE)


@micropython.viper
def smooth(words: ptr32, low_bits: int) -> object:
    """Replaces each pixel by the mean of a 2x2 block, four pixels at a time. This halves the noise."""
    low_bits |= low_bits << 16
    end = int(words) + (HEIGHT - 1) * WIDTH - 4
    here = 0
    words = ptr32(int(words) + (TOP - 1) * WIDTH)
    while int(words) < end:
        ahead = (words[1] & words[81]) + ((words[1] ^ words[81]) >> 1 & low_bits)
        shifted = (here >> 8 & 0xFFFFFF) | ahead << 24
        words[0] = (here & shifted) + ((here ^ shifted) >> 1 & low_bits)
        here = ahead
        words = ptr32(int(words) + 4)


@micropython.viper
def survey(pixels: ptr8, counts: ptr16) -> object:
    """Two sparse histograms: of steps between nearby pixels, then of brightness in eighths."""
    for place in range(2 * STEP_BINS):
        counts[place] = 0
    place = TOP * WIDTH
    while place < BOTTOM * WIDTH:
        step = pixels[place + 2] - pixels[place]
        if step < 0:
            step = 0 - step
        counts[step if step < STEP_BINS else STEP_BINS - 1] += 1
        counts[STEP_BINS + (pixels[place] >> 3)] += 1
        place += _SURVEY_STRIDE


@micropython.viper
def sample_rays(
    out: ptr8, ring: int, pixels: ptr8, x: int, y: int, unit_x: int, unit_y: int, rings: object, ray_step: int
) -> object:
    """Samples outward along every `ray_step`th ray from x, y, starting with the ray along `unit`.

    Lengths are in sixteenths of a pixel, and `rings` in 64ths of `unit`. Pass 0 for `ring`.
    """
    cosines = ptr8(COSINES)
    radii = ptr8(rings)
    count = int(len(rings))  # noqa: RUF046 (a viper cast)
    x = (x + 8) << 6
    y = (y + 8) << 6
    ray = 0
    while ray < RAYS:
        cos = cosines[ray] - 128
        sin = cosines[ray + 18] - 128
        along_x = (unit_x * cos - unit_y * sin) >> 7
        along_y = (unit_x * sin + unit_y * cos) >> 7
        ring = 0
        while ring < count:
            column = (along_x * radii[ring] + x) >> 10
            row = (along_y * radii[ring] + y) >> 10
            if column < LEFT:
                column = LEFT
            if column > RIGHT:
                column = RIGHT
            if row < TOP:
                row = TOP
            if row > BOTTOM:
                row = BOTTOM
            out[ring] = pixels[row * WIDTH + column]
            ring += 1
        out = ptr8(int(out) + count)
        ray += ray_step
