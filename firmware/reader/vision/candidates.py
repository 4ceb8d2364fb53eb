"""Where a face might be. Every face but the one has a pip at each end of a diagonal."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object

    import micropython

    from reader.viper import ptr16
    from reader.vision.pips import Pips

# The ends of a diagonal are this many radii apart, from crowded pips to small ones far out.
_SHORTEST = const(3)
_LONGEST = const(20)
_MAX_CANDIDATES = const(120)

# As in outline.py.
_X = const(0)
_Y = const(1)
_RADIUS = const(2)
_LIGHT = const(3)
_CONTRAST = const(4)
_QUALITY = const(6)
_RECORD_BYTES = const(26)

# A candidate is one small integer, so that they sort best first. From the top: its rank, then two bits
# each for the like pips that lie in its middle, in its other corners, where a six has its third pair and
# where no pip belongs, then six bits for each of its ends. A one has the same pip at both.
_RANK = const(20)
_GLINT = const(2)  # in the middle's bits: a speck of the opposite shade, which could hide a pip
_MIDDLE = const(18)
_CORNERS = const(16)
_SIDES = const(14)
_STRAYS = const(12)
_FIRST = const(6)


def find_candidates(pips: "Pips") -> "list[int]":
    """Those that explain the most pips come first, and among equals those of the clearest pips; ones last."""
    found: list[int] = []
    ones: list[int] = []
    for first in range(pips.count):
        _propose(pips.records, 0, first, pips.count, found, ones)
        if len(found) > _MAX_CANDIDATES:
            found.sort(reverse=True)
            del found[_MAX_CANDIDATES * 3 // 4 :]
    found += ones
    found.sort(reverse=True)
    return found


@micropython.viper
def _propose(other: ptr16, pip: ptr16, first: int, count: int, found: object, ones: object) -> object:
    records = int(other)
    pip = ptr16(records + _RECORD_BYTES * first)
    alone = True
    for second in range(count):
        other = ptr16(records + _RECORD_BYTES * second)
        unlike = 5 * other[_RADIUS] - 3 * pip[_RADIUS] | 5 * pip[_RADIUS] - 3 * other[_RADIUS]
        unlike |= 3 * other[_CONTRAST] - pip[_CONTRAST] | 3 * pip[_CONTRAST] - other[_CONTRAST]
        if unlike >> 31 | other[_LIGHT] ^ pip[_LIGHT] or second == first:
            continue
        across = other[_X] - pip[_X]
        down = other[_Y] - pip[_Y]
        unit = other[_RADIUS] + pip[_RADIUS]
        apart = 4 * (across * across + down * down) // (unit * unit)
        quality = other[_QUALITY] if other[_QUALITY] < pip[_QUALITY] else pip[_QUALITY]
        if apart < _SHORTEST * _SHORTEST:
            if other[_QUALITY] > pip[_QUALITY]:
                alone = False
        elif (first - second & apart - _LONGEST * _LONGEST) >> 31:
            around = int(_look_around(records, pip, count, across, down))
            if around >= 0:
                found.append(around + ((quality >> 3) + 20 << _RANK) | first << _FIRST | second)
    if alone:
        ones.append(pip[_QUALITY] >> 3 << _RANK | first << _FIRST | first)


@micropython.viper
def _look_around(other: ptr16, pip: ptr16, count: int, across: int, down: int) -> int:
    """The rank and the counts for one diagonal, or -1 if the pips around it fit no face."""
    unit = (across * across + down * down) >> 4  # half the diagonal is 16 of these
    end = int(other) + count * _RECORD_BYTES
    middle = corners = sides = 0
    strays = -2  # its own ends will be counted
    while int(other) - end:
        x = (other[_X] - pip[_X]) * 2 - across
        y = (other[_Y] - pip[_Y]) * 2 - down
        away = x * x + y * y
        unlike = 2 * other[_RADIUS] - pip[_RADIUS] | 3 * pip[_RADIUS] - 2 * other[_RADIUS]
        unlike |= 3 * other[_CONTRAST] - pip[_CONTRAST]
        if other[_LIGHT] != pip[_LIGHT]:
            if (unit - away | unlike | pip[_RADIUS] - other[_RADIUS]) >= 0:
                middle |= _GLINT
        # One that is both middling and small is most likely a part of a pip, traced again.
        elif (unit * 29 - away | unlike | other[_QUALITY] - 140 & 4 * other[_RADIUS] - 3 * pip[_RADIUS]) >= 0:
            along = x * across + y * down
            aside = x * down - y * across
            along *= along >> 31 | 1
            aside *= aside >> 31 | 1
            if away * 3 < unit * 4:
                middle |= 1
                if other[_CONTRAST] > 2 * pip[_CONTRAST]:  # a one between two smudges
                    return -1
            elif (unit * 11 - aside & along - unit * 9) >> 31:
                corners += 1
            elif (unit * 4 - aside & unit * 3 - along & away - unit * 13) >> 31:
                sides += 1
            elif away < unit * 18:
                strays += 1
        other = ptr16(int(other) + _RECORD_BYTES)
    if (1 - strays | 3 - corners | 3 - sides | 1 + 3 * corners - sides - strays) >> 31:
        return -1
    rank = (
        11
        + 2 * ((middle & 1) + corners)
        - 3 * (corners & 1)
        - 4 * strays
        + (2 if corners > 1 else -2) * sides
    )
    return rank * 4 << _RANK | middle << _MIDDLE | corners << _CORNERS | sides << _SIDES | strays << _STRAYS
