"""Renders the frames, trains the three networks and rewrites their files, in about half an hour."""

import sys
import tempfile
from pathlib import Path

import numpy as np

from training.corpus import shard
from training.examples import FACE_FEATURES, PIP_FEATURES, face_examples, pip_examples
from training.export import write_model
from training.fitting import fit
from training.net import Net

PIP_SHARDS, FACE_SHARDS = 3, 25


def train_pips(cache: Path) -> None:
    parts = (pip_examples(*shard(cache, number)) for number in range(PIP_SHARDS))
    inputs, labels = map(np.concatenate, zip(*parts, strict=True))
    random = np.random.default_rng(0)
    net = Net(random, [], PIP_FEATURES, [12, 1])
    fit(random, net, inputs, labels, steps=10_000)
    write_model({"PIP": net})


def train_faces(
    cache: Path, name: str, sliding: list[tuple[int, int, int]], dense: list[int], steps: int
) -> None:
    parts = (face_examples(*shard(cache, number), name) for number in range(FACE_SHARDS))
    inputs, labels = map(np.concatenate, zip(*parts, strict=True))
    random = np.random.default_rng(0)
    net = Net(random, sliding, FACE_FEATURES, [*dense, labels.shape[1]])
    fit(random, net, inputs, labels, steps, any_angle=name == "ONE")
    write_model({name: net})


with tempfile.TemporaryDirectory() as scratch:
    # Name a folder to keep the frames (3 GB) for the next run.
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else scratch)
    folder.mkdir(parents=True, exist_ok=True)
    # Each network learns from what the firmware, with the networks before it, leaves it to judge.
    train_pips(folder)
    train_faces(folder, "DIAGONAL", [(6, 3, 18), (4, 2, 24)], [24, 24], steps=110_000)
    train_faces(folder, "ONE", [(6, 3, 16), (3, 2, 18)], [24], steps=90_000)
