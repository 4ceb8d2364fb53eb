"""Finds the pips of a frame: spots whose outlines the smallest network finds pip-like."""

from collections import namedtuple

from micropython import const

from reader.vision import model
from reader.vision.outline import Outline
from reader.vision.spots import SpotFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.vision.lighting import Lighting
    from reader.vision.network import Network

MAX_PIPS = const(40)  # four sixes, and some ghosts
_LEAST_QUALITY = const(128 - 24)  # odds of 1 to 20: a stray costs only time, a lost pip may cost the read

# Lengths are in sixteenths of a pixel, and `oval` in 256ths of the radius. `sign` is 1 for a light pip and
# -1 for a dark one, and `body` is the brightness around it. `sharpness` is the share of the contrast, in
# 64ths, that falls within 0.4 of the radius.
Pip = namedtuple("Pip", ("contrast", "x", "y", "radius", "sign", "body", "oval", "sharpness", "quality"))


class PipFinder:
    def __init__(self, network: "Network") -> None:
        self._network = network
        self._spots = SpotFinder()
        self._outline = Outline()

    def find(self, frame: bytearray, lighting: "Lighting") -> "list[Pip]":
        """Strongest first."""
        pips: list[Pip] = []
        outline = self._outline
        for spot in self._spots.find(frame, lighting.noise, lighting.faintest):
            sign, x, y, radius, strength = self._spots.describe(spot)
            if _is_known(pips, sign, x, y, radius) or not outline.trace(frame, sign, x, y, radius):
                continue
            pip = self._judge(sign, strength, lighting)
            if pip and not _is_known(pips, sign, pip.x, pip.y, pip.radius):
                pips.append(pip)
                if len(pips) == MAX_PIPS:
                    break
        pips.sort(reverse=True)
        return pips

    def _judge(self, sign: int, strength: int, lighting: "Lighting") -> "Pip | None":
        outline = self._outline
        (steepness, unevenness), (_, misfit), (inside, mottle), (body, clutter) = outline.measures()
        contrast = (inside - body) * sign
        if contrast < lighting.faintest:
            return None
        sharpness = steepness * 64 // contrast
        features = (
            32 + 32 * sign,
            share(outline.radius, 80),
            share(contrast, 16 * lighting.noise),
            contrast * 64 // lighting.span,
            strength * 32 // contrast,
            outline.oval,
            outline.gaps * 24,
            sharpness,
            misfit >> 1,
            unevenness * 64 // contrast,
            mottle * 64 // contrast,
            clutter * 64 // contrast,
        )
        (quality,) = self._network.run(model.PIP, features)
        if quality < _LEAST_QUALITY:
            return None
        return Pip(
            contrast, outline.x, outline.y, outline.radius, sign, body, outline.oval, sharpness, quality
        )


def share(value: int, middle: int) -> int:
    """Any positive value as a feature: 64 at `middle`, and roughly logarithmic around it."""
    return 128 * value // (value + middle)


def _is_known(pips: "list[Pip]", sign: int, x: int, y: int, radius: int) -> bool:
    left, right = x - radius, x + radius
    for pip in pips:
        if left < pip[1] < right and abs(pip.y - y) < radius < 2 * pip.radius and pip.sign == sign:
            return True
    return False
