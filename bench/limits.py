"""How often the recogniser is fooled by what docs/camera.md lists as its limits."""

from collections.abc import Callable
from random import Random

import numpy as np

from pairadice.pictures.reading import FrameReader
from pairadice.render.cube import render_cube
from pairadice.render.geometry import HEIGHT, Array
from pairadice.render.textures import patch_of_light

SEEDS = range(94_000_000, 94_000_600)  # no rule was tuned on these
HIGHLIGHT = 220  # grey levels


def with_highlight(frame: Array, seed: int) -> Array:
    return np.asarray(frame + HIGHLIGHT * patch_of_light(np.random.default_rng(seed)))


def torn(frame: Array, seed: int) -> Array:
    """One line in ten slips by up to 12 pixels, and takes all below with it."""
    random = np.random.default_rng(seed)
    slips = (random.random(HEIGHT) < 0.1) * random.integers(-12, 13, HEIGHT)
    return np.array([np.roll(line, shift) for line, shift in zip(frame, slips.cumsum(), strict=True)])


def count_fooled(
    reader: FrameReader, dice: int, flaw: str | None, spoil: Callable[[Array, int], Array] | None
) -> int:
    """A spoilt frame may be read rightly. Any other must be refused."""
    fooled = 0
    for seed in SEEDS:
        faces = tuple(sorted(Random(seed).choices(range(1, 7), k=dice)))
        frame = render_cube(faces, seed, flaw=flaw)
        if spoil:
            frame = spoil(frame, seed).clip(0, 255).astype(np.uint8)
        fooled += reader.read(frame.tobytes()).faces not in (None, faces if spoil else None)
    return fooled


def main() -> None:
    cases = {
        "a cocked die is accepted": (3, "cocked", None),
        "stacked dice are accepted": (3, "stacked", None),
        "two dice pass for three": (2, None, None),
        "four dice pass for three": (4, None, None),
        "misread under a burnt-out highlight": (3, None, with_highlight),
        "misread with torn lines": (3, None, torn),
    }
    print(f"Of {len(SEEDS)} rendered frames each:")
    with FrameReader() as reader:
        for title, case in cases.items():
            print(f"  {title:<38}{count_fooled(reader, *case):4}", flush=True)
