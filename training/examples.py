"""Collects the networks' inputs with the firmware's own code, and labels them from the scenes."""

import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pairadice import FIRMWARE
from pairadice.render.geometry import Array
from pairadice.virtual.interpreter import find_micropython
from training.net import RAYS, RINGS
from training.truth import Face

PIP_FEATURES, FACE_FEATURES, COMPANY_FEATURES = 12, 24, 60
UPPERMOST, TILT, COCKED, VALUES = range(4)  # the outputs, as in reader.vision.faces
FREE = np.nan  # a label that teaches nothing
_HEAD = 9


class Match(NamedTuple):
    face: Face
    number: int
    exact: bool  # or else a glint on the pip, say, was traced


def _probe(frames: Array, what: str, width: int) -> Array:
    done = subprocess.run(
        [find_micropython(), "-X", "heapsize=200K", Path(__file__).with_name("probe.py"), what],
        input=frames.tobytes(),
        stdout=subprocess.PIPE,
        env={"MICROPYPATH": str(FIRMWARE)},
        check=True,
    )
    return np.frombuffer(done.stdout, "<u2").reshape(-1, width)


def _match(records: Array, column: int, truths: list[list[Face]]) -> list[Match | None]:
    """For each record, the real pip at the place that was traced."""
    matches: list[Match | None] = []
    for frame, faces in enumerate(truths):
        rows = records[slice(*np.searchsorted(records[:, 0], (frame, frame + 1)))]
        pips = [(face, number) for face in faces for number in range(face.value)]
        if not pips:
            matches += [None] * len(rows)
            continue
        x, y, radius, light = np.array([(*face.pips[n], face.radius, face.light) for face, n in pips]).T
        found_x, found_y, found_radius = rows[:, column : column + 3].T[:, :, None] / 16
        # Smoothing moves the picture by half a pixel.
        miss = np.hypot(found_x - 0.5 - x, found_y + 0.5 - y) / (radius + 1)
        exact = (rows[:, column + 3, None] == 2 * light) & (miss < 0.6)
        exact &= (found_radius > 0.5 * radius) & (found_radius < 1.5 * radius + 1)
        for row, best in enumerate((miss - exact).argmin(1).tolist()):
            face, number = pips[best]
            matches.append(Match(face, number, bool(exact[row, best])) if miss[row, best] < 0.9 else None)
    return matches


def pip_examples(frames: Array, truths: list[list[Face]]) -> tuple[Array, Array]:
    records = _probe(frames, "PIP", _HEAD + PIP_FEATURES)
    labels = [
        0 if not match or not match.exact else 1 if match.face.lead > 0 and not match.face.ghost else FREE
        for match in _match(records, 1, truths)
    ]
    return records[:, _HEAD:].clip(0, 127).astype(np.uint8), np.array(labels, np.float32)[:, None]


def face_examples(frames: Array, truths: list[list[Face]], network: str) -> tuple[Array, Array]:
    """Inputs (patch, then features) and labels for the network ONE or DIAGONAL."""
    records = _probe(frames, network, _HEAD + FACE_FEATURES + RAYS * RINGS)
    halves = records[:, _HEAD + FACE_FEATURES :]
    inputs = np.hstack([halves[:, 0::2], halves[:, 1::2], records[:, _HEAD : _HEAD + FACE_FEATURES]])
    pairs = zip(_match(records, 1, truths), _match(records, 5, truths), strict=True)
    labels = np.array([_label(*pair) for pair in pairs], np.float32)
    labels = labels[:, : VALUES + 1] if network == "ONE" else np.delete(labels, VALUES, 1)
    return inputs.clip(0, 127).astype(np.uint8), labels


def company_examples(frames: Array, truths: list[list[Face]]) -> tuple[Array, Array]:
    """The labels are an `Opinion` of reader.vision.company."""
    records = _probe(frames, "COMPANY", _HEAD + COMPANY_FEATURES + 1)
    labels = []
    for one, other, value in zip(
        _match(records, 1, truths), _match(records, 5, truths), records[:, -1], strict=True
    ):
        label = _label(one, other)
        is_ghost = one and one.face.ghost
        labels.append([0 if is_ghost else label[VALUES + value - 1], label[UPPERMOST], label[COCKED]])
    inputs = records[:, _HEAD:-1].view("<i2")
    return inputs.clip(0, 127).astype(np.uint8), np.array(labels, np.float32)


def _label(one: Match | None, other: Match | None) -> list[float]:
    label = [0, FREE, FREE, 0, 0, 0, 0, 0, 0]
    if not one or not other or one.face is not other.face:
        return label
    face, exact = one.face, one.exact and other.exact
    label[UPPERMOST] = 0 if face.ghost or face.lead < -8 else 1 if face.lead > 8 and exact else FREE
    if exact:
        label[TILT] = face.tilt
        if face.lead > -8 and not face.ghost:
            label[COCKED] = face.cocked
    # `Die.pips` lists the middle pip first, and then pairs of opposites, with a six's sides last.
    ends = sorted(match.number - face.value % 2 for match in (one, other))
    if face.value == 1 or ends in ([0, 1], [2, 3]):
        # A face that is hardly more square to the lens than its neighbour may not be the top one.
        refused = face.hidden or face.spoilt >= 1.2 or face.lead < 2
        doubtful = face.spoilt > 0.7 or face.lead < 10 or not exact
        # A ghost may show its value: the odds of being uppermost, and its original, will give it away.
        label[VALUES + face.value - 1] = FREE if face.ghost else 0 if refused else FREE if doubtful else 1
    return label
