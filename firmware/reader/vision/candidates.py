"""Where a face might be. Every face but the one has a pip at each end of a diagonal."""

from array import array

from micropython import const

from reader.vision.pips import MAX_PIPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's name for anything, or nothing

    import micropython

    from reader.viper import ptr16
    from reader.vision.pips import Pip

# The ends of a diagonal are this many radii apart, from crowded pips to small ones far out.
_SHORTEST = const(3)
_LONGEST = const(15)
_MAX_CANDIDATES = const(128)

_X = const(0)
_Y = const(1)
_RADIUS = const(2)
_CONTRAST = const(3)
_LIGHT = const(4)
_FIELDS = const(5)

# A candidate is one small integer, so that a list of them is little garbage and sorts best first. From
# the top: its rank, then two bits each for counts of the like pips around it, then its two pips.
_RANK = const(20)
_MIDDLE = const(1 << 18)
_CORNER = const(1 << 16)
_SIDE = const(1 << 14)  # where a six has its third pair
_STRAY = const(1 << 12)


class CandidateFinder:
    def __init__(self) -> None:
        self._table = array("H", range(MAX_PIPS * _FIELDS))

    def find(self, pips: "list[Pip]") -> "list[int]":
        """Those that explain the most pips come first, and possible ones last."""
        table = self._table
        for index, pip in enumerate(pips):
            for field, value in enumerate((pip.x, pip.y, pip.radius, pip.contrast, pip.sign > 0)):
                table[index * _FIELDS + field] = value
        found: list[int] = []
        for first in range(len(pips)):
            _propose(table, first, len(pips), found)
            if len(found) > _MAX_CANDIDATES:
                found.sort(reverse=True)
                del found[_MAX_CANDIDATES * 3 // 4 :]
        found.sort(reverse=True)
        return found


def ends(candidate: int) -> "tuple[int, int]":
    """The places of its pips in the list; a one has the same pip twice."""
    return 63 - (candidate >> 6 & 63), candidate & 63


def company(candidate: int) -> "tuple[int, int, int, int]":
    """How many like pips lie in the middle, the other corners, a six's sides, and where none belongs."""
    return candidate >> 18 & 3, candidate >> 16 & 3, candidate >> 14 & 3, candidate >> 12 & 3


@micropython.viper
def _propose(other: ptr16, first: int, count: int, found: object) -> object:
    table = int(other)
    pip = ptr16(table + 2 * _FIELDS * first)
    radius = pip[_RADIUS]
    alone = True
    for second in range(count):
        other = ptr16(table + 2 * _FIELDS * second)
        if second == first or other[_LIGHT] != pip[_LIGHT] or 3 * other[_CONTRAST] < pip[_CONTRAST]:
            continue
        if 2 * other[_RADIUS] > 3 * radius or 2 * radius > 3 * other[_RADIUS]:
            continue
        across = other[_X] - pip[_X]
        down = other[_Y] - pip[_Y]
        apart = 4 * (across * across + down * down)
        unit = (radius + other[_RADIUS]) * (radius + other[_RADIUS])
        if apart < _SHORTEST * _SHORTEST * unit:
            alone = False
        elif second > first and apart < _LONGEST * _LONGEST * unit:
            around = int(_look_around(table, count, first, second, across, down))
            if around >= 0:
                found.append(around | (63 - first) << 6 | second)
    if alone:
        found.append((63 - first) << 6 | first)


@micropython.viper
def _look_around(other: ptr16, count: int, first: int, second: int, across: int, down: int) -> int:
    """The rank and the counts for one diagonal, or -1 if the pips around it fit no face."""
    pip = ptr16(int(other) + 2 * _FIELDS * first)
    unit = (across * across + down * down) >> 4  # half the diagonal is 16 of these
    middle_x = 2 * pip[_X] + across
    middle_y = 2 * pip[_Y] + down
    middle = corners = sides = strays = 0
    for index in range(count):
        x = 2 * other[_X] - middle_x
        y = 2 * other[_Y] - middle_y
        away = x * x + y * y
        if away < 29 * unit and index != first and index != second and other[_LIGHT] == pip[_LIGHT]:  # noqa: SIM102
            if 5 * other[_RADIUS] > 3 * pip[_RADIUS] and 3 * other[_CONTRAST] > pip[_CONTRAST]:
                along = x * across + y * down
                aside = x * down - y * across
                along = along if along > 0 else 0 - along
                aside = aside if aside > 0 else 0 - aside
                if 3 * away < 4 * unit:
                    middle = 1
                elif aside > 11 * unit and along < 9 * unit:
                    corners += 1
                elif aside > 4 * unit and along > 3 * unit and away < 13 * unit:
                    sides += 1
                elif away < 18 * unit:
                    strays += 1
        other = ptr16(int(other) + 2 * _FIELDS)
    if strays > 1 or corners > 3 or sides > 3 or (sides + strays > 1 and corners == 0):
        return -1
    rank = 8 + 2 * (middle + corners) - 4 * strays + (2 * sides if corners > 1 else 0 - 2 * sides)
    rank -= 3 * (corners & 1)
    return (
        (rank if rank > 0 else 0) << _RANK
        | middle * _MIDDLE
        | corners * _CORNER
        | sides * _SIDE
        | strays * _STRAY
    )
