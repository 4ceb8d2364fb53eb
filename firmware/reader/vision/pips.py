"""Finds the pips of a frame: spots whose outlines the smallest network finds pip-like."""

from array import array

from micropython import const

from reader.vision import model, outline
from reader.vision.frame import sample_rays
from reader.vision.spots import find_spots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object

    import micropython

    from reader.viper import ptr16
    from reader.vision.lighting import Lighting
    from reader.vision.network import Network

_MAX_PIPS = const(40)  # four sixes, and some ghosts
_MAX_TRACED = const(72)
_ROUNDS = const(3)
_LEAST_QUALITY = const(128 - 24)  # odds of 1 to 20: a stray costs only time, a lost pip may cost the read

# As in outline.py.
_X = const(0)
_Y = const(1)
_RADIUS = const(2)
_LIGHT = const(3)
_QUALITY = const(6)
_TRAITS = const(7)
_RECORD = const(13)
_FEATURES = const(12)


class Pips:
    """`records` holds `count` pips, laid out as outline.py says."""

    def __init__(self, network: "Network") -> None:
        self._network = network
        self._pip = array("H", range(_TRAITS + _FEATURES))
        self._tried = array("H", range(4 * _MAX_TRACED))
        self.records = array("H", range(_MAX_PIPS * _RECORD))
        self.count = 0

    def find(self, frame: bytearray, lighting: "Lighting") -> None:
        pip, records = self._pip, self.records
        count = traced = 0
        for spot in find_spots(frame, lighting.noise, lighting.faintest, self._tried):
            _unpack(pip, spot)
            if _is_among(records, pip, count, _RECORD) or _is_among(self._tried, pip, traced, 4):
                continue
            _copy(self._tried, pip, traced, 4)
            traced += 1
            if self._is_a_pip(frame, lighting) and not _is_among(records, pip, count, _RECORD):
                _copy(records, pip, count, _RECORD)
                count += 1
            if count == _MAX_PIPS or traced == _MAX_TRACED:
                break
        self.count = count

    def _is_a_pip(self, frame: bytearray, lighting: "Lighting") -> bool:
        pip, network = self._pip, self._network
        for _ in range(_ROUNDS):
            sample_rays(network.patch, outline.RINGS, frame, pip[_X], pip[_Y], pip[_RADIUS], 0, 2)
            outline.find_rim(network.patch, 0, network.spare, pip[_LIGHT])
            outcome = outline.fit_circle(network.spare, pip)
            if outcome != outline.MOVED:
                break
        if not outcome or outline.describe(network.spare, pip, lighting.noise, lighting.span) < lighting.faintest:
            return False
        pip[_QUALITY] = network.run(model.PIP, pip, _TRAITS, _FEATURES)[0]
        return pip[_QUALITY] >= _LEAST_QUALITY


@micropython.viper
def _unpack(pip: ptr16, spot: int) -> object:
    """From the layout in spots.py."""
    pip[_X] = spot >> 9 & 0x1FF0
    pip[_Y] = spot >> 1 & 0xFE0
    pip[_RADIUS] = (spot & 63) << 3
    pip[_LIGHT] = spot >> 21 & 2


@micropython.viper
def _is_among(other: ptr16, pip: ptr16, count: int, size: int) -> bool:
    """Whether one of these records is of the same shade, much the same size, and in the same place."""
    end = int(other) + 2 * count * size
    while int(other) - end:
        down = other[_Y] - pip[_Y]
        room = other[_RADIUS] * pip[_RADIUS] - down * down
        if room > 0:
            across = other[_X] - pip[_X]
            unlike = 5 * other[_RADIUS] - 3 * pip[_RADIUS] | 2 * pip[_RADIUS] - other[_RADIUS]
            if (unlike | room - across * across | 0 - (other[_LIGHT] ^ pip[_LIGHT])) >= 0:
                return True
        other = ptr16(int(other) + 2 * size)
    return False


@micropython.viper
def _copy(records: ptr16, pip: ptr16, index: int, size: int) -> object:
    for field in range(size):
        records[index * size + field] = pip[field]
