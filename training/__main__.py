"""Renders the frames, trains the three networks and rewrites model.py. It takes about 45 minutes."""

import sys
import tempfile
from pathlib import Path

import numpy as np

from training.corpus import SCENES_PER_SHARD, shard
from training.examples import FACE_FEATURES, PIP_FEATURES, face_examples, pip_examples
from training.export import write_model
from training.fitting import fit
from training.net import Net
from training.scenes import MIXED_SCENES

PIP_SHARDS, MIXED_SHARDS, CUBE_SHARDS = 3, MIXED_SCENES // SCENES_PER_SHARD, 6


def train_pips(cache: Path) -> None:
    parts = (pip_examples(*shard(cache, number)) for number in range(PIP_SHARDS))
    inputs, labels = map(np.concatenate, zip(*parts, strict=True))
    random = np.random.default_rng(0)
    net = Net(random, [], PIP_FEATURES, [12, 1])
    fit(random, net, inputs, labels, steps=10_000, peak_rate=4e-3)
    write_model({"PIP": net})


def train_faces(
    cache: Path, name: str, sliding: list[tuple[int, int, int]], dense: list[int], steps: int
) -> None:
    parts = [face_examples(*shard(cache, number), name) for number in range(MIXED_SHARDS + CUBE_SHARDS)]
    random = np.random.default_rng(0)
    net = Net(random, sliding, FACE_FEATURES, [*dense, parts[0][1].shape[1]])
    # Every kind of scene first, then a gentler round in which the extra cubes count twice.
    for chosen, length, rate in (
        (parts[:MIXED_SHARDS], steps, 4e-3),
        (parts + parts[MIXED_SHARDS:], 32_000, 2e-3),
    ):
        inputs, labels = map(np.concatenate, zip(*chosen, strict=True))
        fit(random, net, inputs, labels, length, rate, any_angle=name == "ONE")
    write_model({name: net})


with tempfile.TemporaryDirectory() as scratch:
    # Name a folder to keep the frames (4 GB) for the next run.
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else scratch)
    folder.mkdir(parents=True, exist_ok=True)
    # Each network learns from what the firmware, with the networks before it, leaves it to judge.
    train_pips(folder)
    train_faces(folder, "DIAGONAL", [(6, 3, 18), (4, 2, 24)], [24, 24], steps=110_000)
    train_faces(folder, "ONE", [(6, 3, 16), (3, 2, 18)], [24], steps=90_000)
