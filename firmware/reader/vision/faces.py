"""Shows the surroundings of a candidate to a network, which says what face it is, if any."""

from array import array
from collections import namedtuple

from micropython import const

from reader.vision import model
from reader.vision.frame import length, sample_rays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object

    import micropython

    from reader.viper import ptr16
    from reader.vision.network import Network
    from reader.vision.pips import Pips

# In 64ths of half the diagonal: closest together among the pips, and out to beyond the die's edge.
_RINGS = b"\x08\x16\x24\x30\x3c\x48\x56\x67\x7d\x9c\x00"
# A one gives no scale but its pip, so these are in 16ths of that radius.
_RINGS_OF_A_ONE = b"\x0a\x17\x1f\x28\x33\x40\x50\x64\x7e\xa4\x00"
_TWIN_RADII = const(32)  # how far away a ghost's original may be
_FEATURES = const(24)

# As in outline.py.
_X = const(0)
_Y = const(1)
_RADIUS = const(2)
_LIGHT = const(3)
_CONTRAST = const(4)
_BODY = const(5)
_QUALITY = const(6)
_RECORD = const(13)

# The answers of both networks. The odds of each value follow.
_UPPERMOST = const(0)
_TILT = const(1)
_COCKED = const(2)
_STACKED = const(3)
_VALUES = const(4)

# `odds` are that it is a whole top face of this value, and `uppermost` that its pips are at least on top
# of a real die. All odds are 8 times their logarithm, and `tilt` is degrees from facing the lens.
# Lengths are in sixteenths of a pixel; no other die has a pip within `reach`.
Face = namedtuple(
    "Face",
    ("odds", "value", "x", "y", "reach", "contrast", "uppermost", "tilt", "cocked", "stacked", "candidate"),
)


class FaceJudge:
    def __init__(self, network: "Network", pips: "Pips") -> None:
        self._network = network
        self._pips = pips
        self._features = array("H", range(_FEATURES))

    def judge(self, frame: bytearray, candidate: int) -> Face:
        network, records = self._network, self._pips.records
        one, other = (candidate >> 6 & 63) * _RECORD, (candidate & 63) * _RECORD
        x, y = (records[one + _X] + records[other + _X]) >> 1, (records[one + _Y] + records[other + _Y]) >> 1
        if one == other:
            layers, rings, values = model.ONE, _RINGS_OF_A_ONE, 1
            unit_x, unit_y = 4 * records[one + _RADIUS], 0
        else:
            layers, rings, values = model.DIAGONAL, _RINGS, 5
            unit_x, unit_y = records[one + _X] - x, records[one + _Y] - y
        unit = length(unit_x, unit_y)
        contrast = (records[one + _CONTRAST] + records[other + _CONTRAST]) >> 1
        sample_rays(network.patch, rings, frame, x, y, unit_x, unit_y, 1)
        body = (records[one + _BODY] + records[other + _BODY]) >> 1
        network.normalise(body, contrast * (records[one + _LIGHT] - 1))
        _describe(self._features, records, self._pips.count, candidate, unit)
        answers = network.run(layers, self._features, 0, _FEATURES)
        best = _VALUES
        for place in range(_VALUES + 1, _VALUES + values):
            if answers[place] > answers[best]:
                best = place
        return Face(
            answers[best] - 128,
            1 if one == other else best - _VALUES + 2,
            x,
            y,
            unit * 5 >> (3 if one == other else 2),
            contrast,
            answers[_UPPERMOST] - 128,
            answers[_TILT] >> 2,
            answers[_COCKED] - 128,
            answers[_STACKED] - 128,
            candidate,
        )


@micropython.viper
def _describe(features: ptr16, pip: ptr16, count: int, candidate: int, unit: int) -> object:
    """What the patch does not show, each on a scale of about 0 to 127."""
    end = int(pip) + 2 * _RECORD * count
    one = ptr16(int(pip) + 2 * _RECORD * (candidate >> 6 & 63))
    other = ptr16(int(pip) + 2 * _RECORD * (candidate & 63))
    for trait in range(7):
        first = one[_QUALITY + trait]
        second = other[_QUALITY + trait]
        features[trait] = ((first + second) >> 1) - (0 if trait else 96)
        features[trait + 7] = (first - second) * ((first - second) >> 31 | 1) * 3
    for trait in range(4):
        features[trait + 14] = (candidate >> 12 + 2 * trait & 3) * 40
    features[18] = one[_LIGHT] * 32
    features[19] = (one[_RADIUS] + other[_RADIUS]) * 64 // unit
    x = (one[_X] + other[_X] >> 1) - 160 * 16
    y = (one[_Y] + other[_Y] >> 1) - 122 * 16
    x = 166 * 16 - x * (x >> 31 | 1)
    y = 126 * 16 - y * (y >> 31 | 1)
    features[20] = (x if x < y else y) * 16 // unit  # how near it is to leaving the frame

    # A ghost is a dimmer copy of something nearby, whereas glare only adds light.
    twin = one
    radius = one[_RADIUS]
    while int(pip) - end:
        x = pip[_X] - one[_X]
        y = pip[_Y] - one[_Y]
        unlike = 4 * pip[_RADIUS] - 3 * radius | 5 * radius - 4 * pip[_RADIUS] | 0 - (pip[_LIGHT] ^ one[_LIGHT])
        far = radius * radius * (_TWIN_RADII * _TWIN_RADII) - x * x - y * y
        if (unlike | far | pip[_CONTRAST] - twin[_CONTRAST] | pip[_QUALITY] - 128) >= 0:
            twin = pip
        pip = ptr16(int(pip) + 2 * _RECORD)
    scale = 8192 // twin[_CONTRAST]
    lost = (2 * twin[_CONTRAST] - one[_CONTRAST] - other[_CONTRAST]) * scale >> 6
    gained = (one[_BODY] + other[_BODY] - 2 * twin[_BODY]) * scale >> 6
    features[21] = lost + 16 if lost > -16 else 0
    features[22] = gained + 64 if gained > -64 else 0
    gained -= lost * (one[_LIGHT] - 1)
    features[23] = gained + 64 if gained > -64 else 0
