"""The training frames, rendered once and kept on disk."""

import pickle
from pathlib import Path

import numpy as np

from pairadice.render.geometry import Array
from training.scenes import frames_of
from training.truth import Face

SCENES_PER_SHARD = 500


def shard(cache: Path, number: int) -> tuple[Array, list[list[Face]]]:
    """A stack of frames, and the faces in each."""
    path = cache / f"frames-{number}.pickle"
    if not path.exists():
        seeds = range(number * SCENES_PER_SHARD, (number + 1) * SCENES_PER_SHARD)
        frames, truths = zip(*(pair for seed in seeds for pair in frames_of(seed)), strict=True)
        partial = path.with_suffix(".partial")
        partial.write_bytes(pickle.dumps((np.stack(frames), list(truths))))
        partial.rename(path)
    contents: tuple[Array, list[list[Face]]] = pickle.loads(path.read_bytes())
    return contents
