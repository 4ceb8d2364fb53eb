"""Shows the surroundings of a candidate to a network, which says what face it is, if any."""

from micropython import const

from reader.vision import model
from reader.vision.candidates import company, ends
from reader.vision.frame import BOTTOM, LEFT, RIGHT, TOP, sample_rays
from reader.vision.network import PATCH
from reader.vision.outline import length
from reader.vision.pips import share

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.vision.lighting import Lighting
    from reader.vision.network import Network
    from reader.vision.pips import Pip

# In 64ths of half the diagonal: closest together among the pips, and out to beyond the die's edge.
_RINGS = bytes((8, 22, 36, 48, 60, 72, 86, 103, 125, 156))
# A one gives no scale but its pip, so these are in 16ths of that radius.
_RINGS_OF_A_ONE = bytes((10, 23, 31, 40, 51, 64, 80, 100, 126, 164))
_TWIN_RADII = const(32)  # how far away a ghost's original may be

# The outputs of both networks. The odds of each value follow.
_UPPERMOST = const(0)
_TILT = const(1)
_COCKED = const(2)
_STACKED = const(3)
_VALUES = const(4)


class Face:
    """Odds are 8 times their logarithm. Lengths are in sixteenths of a pixel."""

    def __init__(self, candidate: int, x: int, y: int, reach: int, outputs: "list[int]") -> None:
        self.candidate = candidate
        self.x, self.y = x, y
        self.reach = reach  # no other die has a pip nearer than this
        self.odds = max(outputs[_VALUES:]) - 128
        self.value = outputs.index(self.odds + 128, _VALUES) - _VALUES + (2 if len(outputs) > 5 else 1)
        self.uppermost = outputs[_UPPERMOST] - 128  # the odds that its pips are on top of a real die
        self.tilt = outputs[_TILT] >> 2  # degrees
        self.cocked = outputs[_COCKED] - 128
        self.stacked = outputs[_STACKED] - 128

    def covers(self, x: int, y: int) -> bool:
        x, y = x - self.x, y - self.y
        return x * x + y * y < self.reach * self.reach


class FaceJudge:
    def __init__(self, network: "Network") -> None:
        self._network = network
        self._patch = bytearray(PATCH)

    def judge(self, frame: bytearray, lighting: "Lighting", pips: "list[Pip]", candidate: int) -> Face:
        first, second = ends(candidate)
        one, other = pips[first], pips[second]
        x, y, radius = (one.x + other.x) >> 1, (one.y + other.y) >> 1, (one.radius + other.radius) >> 1
        body, contrast = (one.body + other.body) >> 1, (one.contrast + other.contrast) >> 1
        if one is other:
            layers, rings, unit_x, unit_y = model.ONE, _RINGS_OF_A_ONE, 4 * radius, 0
        else:
            layers, rings, unit_x, unit_y = model.DIAGONAL, _RINGS, one.x - x, one.y - y
        unit = length(unit_x, unit_y)
        sample_rays(self._patch, 0, frame, x, y, unit_x, unit_y, rings, 1)
        self._network.show(self._patch, body, contrast * one.sign)
        twin = _strongest_twin(pips, one)
        middle, corners, sides, strays = company(candidate)
        features = (
            32 + 32 * one.sign,
            share(radius, 80),
            128 * radius // unit,
            128 * abs(one.radius - other.radius) // radius,
            64 * (one.contrast - other.contrast) // contrast,
            128 * abs(one.body - other.body) // contrast,
            one.oval + other.oval,
            2 * abs(one.oval - other.oval),
            (one.sharpness + other.sharpness) >> 1,
            min(one.quality, other.quality) - 96,
            max(one.quality, other.quality) - 96,
            share(contrast, 16 * lighting.noise),
            64 * contrast // lighting.span,
            body >> 1,
            (body + one.sign * contrast) >> 1,
            24 * min(x - 16 * LEFT, 16 * RIGHT - x, y - 16 * TOP, 16 * BOTTOM - y) // unit,
            64 * middle,
            32 * corners,
            32 * sides,
            64 * strays,
            # A ghost is a dimmer copy of something nearby, whereas glare only adds light.
            256 * (twin.contrast - contrast) // twin.contrast,
            64 + 128 * (body - twin.body) // twin.contrast,
            64 + 128 * (body + one.sign * (contrast - twin.contrast) - twin.body) // twin.contrast,
            64 + 128 * (radius - twin.radius) // radius,
        )
        reach = 5 * radius // 2 if one is other else unit * 5 // 4
        return Face(candidate, x, y, reach, self._network.run(layers, features))


def _strongest_twin(pips: "list[Pip]", pip: "Pip") -> "Pip":
    for other in pips:
        alike = other.sign == pip.sign and 4 * abs(other.radius - pip.radius) < pip.radius
        if alike and length(other.x - pip.x, other.y - pip.y) < _TWIN_RADII * pip.radius:
            return other
    return pip
