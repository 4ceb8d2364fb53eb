"""A quick search of every other row for spots that might be pips, light or dark and of any size.

A spot is a rise and a fall close together on a row, with the same contrast all the way round.
"""

from array import array

from micropython import const

from reader.vision.frame import BOTTOM, TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's name for anything, or nothing

    import micropython

    from reader.viper import ptr8, ptr16

_WIDTH = const(320)
_HEIGHT = const(240)
_MAX_EDGES = const(64)  # on one row
_MAX_SPOTS = const(64)
_MAX_TRIALS = const(900)  # bounds the time spent on a frame full of dots
_NARROWEST = const(3 * 16)
_WIDEST = const(46 * 16)  # the big one of a die 110 pixels wide

# An edge is its place in sixteenths of a pixel, and the brightness on either side.
_PLACE = const(0)
_BEFORE = const(1)
_AFTER = const(2)
_EDGE = const(3)
# A spot is its strength, 1 if it is light, and its centre and radius in sixteenths of a pixel.
_STRENGTH = const(0)
_LIGHT = const(1)
_X = const(2)
_Y = const(3)
_RADIUS = const(4)
_SPOT = const(5)
# Eight directions, as 4 + 4 cos. The sine is six places later.
_COMPASS = b"\x08\x07\x04\x01\x00\x01\x04\x07\x08\x07\x04\x01\x00\x01"


class SpotFinder:
    def __init__(self) -> None:
        self._edges = array("H", range(_MAX_EDGES * _EDGE))
        self._spots = array("H", range(_MAX_SPOTS * _SPOT))

    def find(self, frame: bytearray, noise: int, faintest: int) -> "list[int]":
        """The spots, strongest first, for `describe`; none if there are too many to look through."""
        edges, spots = self._edges, self._spots
        for place in range(0, len(spots), _SPOT):
            spots[place] = 0
        trials = 0
        for row in range(TOP + 2, BOTTOM - 1, 2):
            count = _find_edges(frame, 0, row, edges, noise, faintest)
            if count > 1:
                trials += _pair_edges(edges, count, frame, row, spots, faintest)
                if trials > _MAX_TRIALS:
                    return []
        found = [spots[place] << 10 | place for place in range(0, len(spots), _SPOT) if spots[place]]
        found.sort(reverse=True)
        return found

    def describe(self, spot: int) -> "tuple[int, int, int, int, int]":
        """1 for light or -1 for dark, then x, y, radius and strength."""
        spots, place = self._spots, spot & 1023
        return (
            2 * spots[place + _LIGHT] - 1,
            spots[place + _X],
            spots[place + _Y],
            spots[place + _RADIUS],
            spot >> 10,
        )


@micropython.viper
def _find_edges(pixel: ptr8, step: int, row: int, edges: ptr16, noise: int, faintest: int) -> int:
    """An edge is a run of steps the same way, each above the noise."""
    start = int(pixel) + row * _WIDTH
    end = start + _WIDTH - 6
    pixel = ptr8(start + 2)
    quiet = noise * noise
    count = 0
    while int(pixel) < end:
        step = pixel[2] - pixel[0]
        if step * step <= quiet:
            pixel = ptr8(int(pixel) + 2)
            continue
        sign = 1 if step > 0 else -1
        before = pixel[0]
        weight = 0
        moment = 0
        while step * sign > noise and int(pixel) < end:
            weight += step * step
            moment += (int(pixel) - start) * step * step
            pixel = ptr8(int(pixel) + 2)
            step = pixel[2] - pixel[0]
        if (pixel[0] - before) * sign >= faintest and count < _MAX_EDGES:
            edges[_PLACE] = moment * 16 // weight + 16
            edges[_BEFORE] = before
            edges[_AFTER] = pixel[0]
            edges = ptr16(int(edges) + 2 * _EDGE)
            count += 1
    return count


@micropython.viper
def _pair_edges(first: ptr16, count: int, frame: object, row: int, spots: object, faintest: int) -> int:
    """Pairs opposite edges of like height, looking past weaker ones such as a glint inside a pip."""
    trials = 0
    while count > 1:
        count -= 1
        height = first[_AFTER] - first[_BEFORE]
        sign = 1 if height > 0 else -1
        height *= sign
        between = 0
        second = first
        for _ in range(count if count < 3 else 3):
            second = ptr16(int(second) + 2 * _EDGE)
            width = second[_PLACE] - first[_PLACE]
            if width > _WIDEST:
                break
            back = (second[_BEFORE] - second[_AFTER]) * sign
            lower = back if back < height else height
            if 5 * lower > height + back and 3 * lower > 4 * between and width >= _NARROWEST:
                x = first[_PLACE] + (width >> 1)
                inside = (first[_AFTER] + second[_BEFORE]) >> 1
                strength = int(_closure(frame, x, row, width, inside, sign))
                if 4 * strength >= lower and 2 * strength >= faintest:
                    _keep(spots, strength + (lower >> 2), (sign + 1) >> 1, x, row << 4, width >> 1)
                    trials += 1
            if back < 0:
                back = 0 - back
            if back > between:
                between = back
        first = ptr16(int(first) + 2 * _EDGE)
    return trials


@micropython.viper
def _closure(centre: ptr8, x: int, row: int, width: int, inside: int, sign: int) -> int:
    """The contrast in the second worst of eight directions: a pip may touch one other, a line fails in two."""
    column = (x + 8) >> 4
    near = (width * 5 >> 3) + 8
    far = (width * 3 >> 2) + 20
    margin = (far >> 4) + 1
    if column < margin or row < margin or column + margin >= _WIDTH or row + margin >= _HEIGHT:
        return 0
    centre = ptr8(int(centre) + row * _WIDTH + column)
    compass = ptr8(_COMPASS)
    worst = 255
    second_worst = 255
    for way in range(8):
        across = compass[way] - 4
        down = compass[way + 6] - 4
        contrast = (inside - centre[((down * near + 32) >> 6) * _WIDTH + ((across * near + 32) >> 6)]) * sign
        farther = (inside - centre[((down * far + 32) >> 6) * _WIDTH + ((across * far + 32) >> 6)]) * sign
        if farther > contrast:
            contrast = farther
        if contrast < second_worst:
            second_worst = contrast if contrast > worst else worst
            worst = contrast if contrast < worst else worst
            if second_worst < 2:
                break
    return second_worst


@micropython.viper
def _keep(spot: ptr16, strength: int, light: int, x: int, y: int, radius: int) -> object:
    """Records the spot in place of a weaker sighting of the same one, or else of the weakest of all."""
    weakest = spot
    for _ in range(_MAX_SPOTS):
        if spot[_STRENGTH] < weakest[_STRENGTH]:
            weakest = spot
        if spot[_STRENGTH] == 0:
            break
        if y - spot[_Y] <= radius:
            across = spot[_X] - x
            alike = (
                spot[_LIGHT] == light and 2 * radius < 3 * spot[_RADIUS] and 2 * spot[_RADIUS] < 3 * radius
            )
            if alike and across * across < radius * radius:
                weakest = spot
                break
        spot = ptr16(int(spot) + 2 * _SPOT)
    if strength > weakest[_STRENGTH]:
        weakest[_STRENGTH] = strength
        weakest[_LIGHT] = light
        weakest[_X] = x
        weakest[_Y] = y
        weakest[_RADIUS] = radius
