"""Traces the outline of one spot along twelve rays, and measures how much like a pip's it is."""

from array import array

from micropython import const

from reader.vision.frame import COSINES, sample_rays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's name for anything, or nothing

    import micropython

    from reader.viper import ptr8, ptr16

_SMALLEST = const(26)  # radius in sixteenths of a pixel
_LARGEST = const(25 * 16)
_MAX_ROUNDS = const(3)
_MAX_GAPS = const(4)
_SETTLED = const(56)  # a correction, in 256ths of the radius, too small to be worth another round

# Each ray has eight samples, from 0.3 to 1.7 times the radius expected.
_RAYS = const(12)
_SAMPLES = const(8)
_INNERMOST = const(19)
_SPACING = const(13)
_RINGS = bytes(range(_INNERMOST, _INNERMOST + _SAMPLES * _SPACING, _SPACING))
_ZERO = const(1024)  # added to whatever may be negative

# Four rows, with a figure for each ray.
_STEEPNESS = const(0)
_REACH = const(_RAYS)
_INSIDE = const(2 * _RAYS)
_OUTSIDE = const(3 * _RAYS)


class Outline:
    """Lengths are in sixteenths of a pixel, and `oval` is in 256ths of the radius."""

    def __init__(self) -> None:
        self._samples = bytearray(_RAYS * _SAMPLES)
        self._rays = array("H", range(4 * _RAYS))
        self._fit = array("H", range(5))
        self.x = self.y = self.radius = self.oval = self.gaps = 0

    def trace(self, frame: bytearray, sign: int, x: int, y: int, radius: int) -> bool:
        """Homes in from a guess; `sign` is 1 for a light spot. False if there is no closed outline."""
        fit = self._fit
        for _ in range(_MAX_ROUNDS):
            sample_rays(self._samples, 0, frame, x, y, radius, 0, _RINGS, 2)
            _find_rim(self._samples, 0, sign, self._rays)
            gaps = _fit_ellipse(self._rays, fit)
            size, right, down = fit[0], fit[1] - _ZERO, fit[2] - _ZERO
            x += (right * radius + 128) >> 8
            y += (down * radius + 128) >> 8
            radius = (size * radius + 128) >> 8
            if gaps > _MAX_GAPS or not _SMALLEST <= radius <= _LARGEST:
                return False
            if abs(right) + abs(down) + abs(size - 256) < _SETTLED:
                break
        self.x, self.y, self.radius, self.gaps = x, y, radius, gaps
        self.oval = length(fit[3] - _ZERO, fit[4] - _ZERO)
        return x > 0 and y > 0

    def measures(self) -> "tuple[tuple[int, int], ...]":
        """The mean and 4 x the mean deviation of: the edge's steepness, its misfit, inside and outside."""
        rays = self._rays
        return (
            _spread(rays, _STEEPNESS),
            _spread(rays, _REACH),
            _spread(rays, _INSIDE),
            _spread(rays, _OUTSIDE),
        )


def length(x: int, y: int) -> int:
    """Of a vector, to within 3%."""
    x, y = abs(x), abs(y)
    if x < y:
        x, y = y, x
    return max(x, (7 * x + 4 * y) >> 3)


@micropython.viper
def _find_rim(samples: ptr8, fall: int, sign: int, ray: ptr16) -> object:
    """An edge lies at the mean of the ray's falls, each weighted by its cube so that the steepest rules."""
    for _ in range(_RAYS):
        steepest = 0
        weight = 1
        moment = 0
        ray[_INSIDE] = (samples[0] + samples[1]) >> 1
        # The farthest sample may be on the next pip already.
        ray[_OUTSIDE] = samples[6] if (samples[7] - samples[6]) * sign > 0 else samples[7]
        for ring in range(_SAMPLES - 2):
            fall = (samples[ring] - samples[ring + 2]) * sign
            if fall > 0:
                if fall > steepest:
                    steepest = fall
                fall = fall * fall * fall >> 3
                weight += fall
                moment += fall * ring
        ray[_STEEPNESS] = steepest
        ray[_REACH] = 4 * (_INNERMOST + _SPACING) + moment * (4 * _SPACING) // weight
        samples = ptr8(int(samples) + _SAMPLES)
        ray = ptr16(int(ray) + 2)


@micropython.viper
def _fit_ellipse(rays: ptr16, fit: ptr16) -> int:
    """Fills `fit` with the size, two offsets and two ovalities. Returns how many rays met no edge."""
    steepness = 1
    size = 0
    for ray in range(_RAYS):
        steepness += rays[ray]
        size += rays[ray] * rays[ray + _REACH]
    size //= steepness
    fit[0] = size
    gaps = 0
    for ray in range(_RAYS):
        if rays[ray] * (4 * _RAYS) < steepness:  # under a quarter of the mean: it touches something
            rays[ray + _REACH] = size
            gaps += 1
        rays[ray + _REACH] += _ZERO - size
    # The first two harmonics of the reach are measured and taken away, which leaves the misfit.
    rays = ptr16(int(rays) + 2 * _REACH)
    cosines = ptr8(COSINES)
    for term in range(4):
        turn = 2 + (term & 2)
        wave = ptr8(int(cosines) + 18 * (term & 1))
        amount = 0
        for ray in range(_RAYS):
            amount += (rays[ray] - _ZERO) * (wave[ray * turn] - 128)
        amount = amount * 85 >> 16  # over 64 x _RAYS
        fit[1 + term] = amount + _ZERO
        for ray in range(_RAYS):
            rays[ray] -= amount * (wave[ray * turn] - 128) >> 7
    return gaps


@micropython.viper
def _spread(row: ptr16, start: int) -> object:
    row = ptr16(int(row) + 2 * start)
    mean = _RAYS // 2
    for ray in range(_RAYS):
        mean += row[ray]
    mean //= _RAYS
    deviation = 0
    for ray in range(_RAYS):
        deviation += row[ray] - mean if row[ray] > mean else mean - row[ray]
    return mean, deviation // (_RAYS // 4)
