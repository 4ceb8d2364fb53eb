"""Fits a network to its examples with AdamW."""

import numpy as np

from pairadice.render.geometry import Array, Random
from training.examples import COCKED, TILT, UPPERMOST, VALUES
from training.net import ONE, RAYS, RINGS, WEIGHT_ONE, Net

LOGIT_GAIN = 8
_BATCH = 512
_PEAK_RATE = 4e-3
_DECAY = 0.02
_SIDE_ISSUES = {UPPERMOST: 0.12, TILT: 0.006, COCKED: 0.12}  # against 1 for a face's value
_TILT_DEGREES = ONE / 2  # for each unit of output
_TILT_SLACK = 3  # degrees within which an error counts as its square


def loss_and_slope(outputs: Array, labels: Array) -> tuple[Array, Array]:
    """Cross-entropy for each answer that is a yes or a no, and a robust error for the tilt."""
    weights = (~np.isnan(labels)).astype(np.float32)
    targets = np.where(weights, labels, 0)
    logits = outputs * LOGIT_GAIN
    losses = np.log1p(np.exp(logits)) - targets * logits
    slopes = (1 / (1 + np.exp(-logits)) - targets) * LOGIT_GAIN
    if len(outputs) > VALUES:  # one of the two networks for faces
        error = (outputs[TILT] + 2) * _TILT_DEGREES - targets[TILT]
        losses[TILT] = np.abs(error)
        slopes[TILT] = np.clip(error / _TILT_SLACK, -1, 1) * _TILT_DEGREES
        weights[TILT] *= targets[TILT] < 55
        for output, weight in _SIDE_ISSUES.items():
            weights[output] *= weight
        weights[:VALUES] *= np.where(
            (labels[VALUES:] != 0).any(0), 4, 0.5
        )  # they matter most of a whole face
    return (losses * weights).sum(0), slopes * weights


def fit(
    random: Random,
    net: Net,
    inputs: Array,
    labels: Array,
    steps: int,
    any_angle: bool = False,
) -> None:
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in net.parameters]
    copies, pool, running = np.ones(len(inputs), int), np.arange(len(inputs), dtype=np.int32), 0.0
    for step in range(1, steps + 1):
        if step in (steps // 12, steps // 4, steps // 2):
            copies = _difficulty(net, inputs, labels)
            pool = np.repeat(np.arange(len(inputs), dtype=np.int32), copies)
        chosen = pool[random.integers(len(pool), size=_BATCH)]
        share = (len(pool) / len(inputs) / _BATCH / copies[chosen]).astype(np.float32)
        batch = inputs[chosen].T[_turned(random, inputs.shape[1], any_angle)]
        loss, slope = loss_and_slope(net.forward(batch), np.ascontiguousarray(labels[chosen].T))
        rate = _PEAK_RATE * min(step / 500, 1, 1.5 * (1 - step / steps))
        for part, gradient, (mean, square) in zip(
            net.parameters, net.backward(slope * share), moments, strict=True
        ):
            mean += 0.1 * (gradient - mean) + 1e-20  # kept from decaying into slow subnormal numbers
            square += 0.01 * (gradient * gradient - square) + 1e-20
            part -= rate * (mean / np.sqrt(square / (1 - 0.99**step) + 1e-14) + _DECAY * part)
        for layer in net.layers:
            layer.weights.clip(-127 / WEIGHT_ONE, 127 / WEIGHT_ONE, out=layer.weights)
        running += float(loss @ share)
        if step % (steps // 4) == 0:
            print(f"  step {step}: loss {running / (steps // 4):.4f}", flush=True)
            running = 0


def _difficulty(net: Net, inputs: Array, labels: Array) -> Array:
    """How often to draw each example. Most are easy; the hard ones come up more, and count for less."""
    copies = []
    for start in range(0, len(inputs), _BATCH):
        chosen = np.s_[start : start + _BATCH]
        _, slope = loss_and_slope(net.forward(inputs[chosen].T.copy()), labels[chosen].T.copy())
        copies.append(1 + np.minimum(np.abs(slope).sum(0) * 8, 24).astype(int))
    return np.concatenate(copies)


def _turned(random: Random, size: int, any_angle: bool) -> Array:
    """An order for the inputs. A face is the same in a mirror, and a one is the same at any angle."""
    order = np.arange(size)
    if size > RAYS * RINGS:
        rays = np.arange(RAYS) * random.choice((-1, 1)) + (random.integers(RAYS) if any_angle else 0)
        order[: RAYS * RINGS] = (rays[:, None] % RAYS * RINGS + np.arange(RINGS)).ravel()
    return order
