"""Renders the frames, trains the four networks and rewrites their weights, in about 45 minutes."""

import sys
import tempfile
from pathlib import Path

import numpy as np

from training.corpus import shard
from training.examples import (
    COMPANY_FEATURES,
    FACE_FEATURES,
    PIP_FEATURES,
    company_examples,
    face_examples,
    pip_examples,
)
from training.export import write_network
from training.fitting import fit
from training.net import Net

PIP_SHARDS, FACE_SHARDS, COMPANY_SHARDS = 6, 40, 40


def train_pips(cache: Path) -> None:
    parts = (pip_examples(*shard(cache, number)) for number in range(PIP_SHARDS))
    inputs, labels = map(np.concatenate, zip(*parts, strict=True))
    random = np.random.default_rng(0)
    net = Net(random, [], PIP_FEATURES, [12, 1])
    fit(random, net, inputs, labels, steps=10_000)
    write_network("PIP", net)


def train_faces(cache: Path, name: str) -> None:
    parts = (face_examples(*shard(cache, number), name) for number in range(FACE_SHARDS))
    inputs, labels = map(np.concatenate, zip(*parts, strict=True))
    random = np.random.default_rng(0)
    net = Net(random, [(6, 3, 18), (4, 2, 24)], FACE_FEATURES, [24, 24, labels.shape[1]])
    fit(random, net, inputs, labels, steps=120_000, any_angle=name == "ONE")
    write_network(name, net)


def train_company(cache: Path) -> None:
    parts = (company_examples(*shard(cache, number)) for number in range(COMPANY_SHARDS))
    inputs, labels = map(np.concatenate, zip(*parts, strict=True))
    random = np.random.default_rng(0)
    net = Net(random, [], COMPANY_FEATURES, [36, 12, labels.shape[1]])
    fit(random, net, inputs, labels, steps=100_000)
    write_network("COMPANY", net)


with tempfile.TemporaryDirectory() as scratch:
    # Name a folder to keep the frames (5 GB) for the next run.
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else scratch)
    folder.mkdir(parents=True, exist_ok=True)
    # Each network learns from what the firmware, with the networks before it, leaves it to judge.
    train_pips(folder)
    train_faces(folder, "DIAGONAL")
    train_faces(folder, "ONE")
    train_company(folder)
