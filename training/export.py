"""Writes trained networks as the firmware's .net files."""

import numpy as np

from pairadice import FIRMWARE
from training.net import CENTRE, ONE, WEIGHT_ONE, Net

_FOLDER = FIRMWARE / "reader" / "vision"


def write_model(nets: dict[str, Net]) -> None:
    for name, net in nets.items():
        (_FOLDER / f"{name.lower()}.net").write_bytes(encode(net))


def encode(net: Net) -> bytes:
    data = b""
    for depth, layer in enumerate(net.layers):
        weights = np.round(layer.weights * WEIGHT_ONE)
        centred = weights[:, -net.features :] if depth == net.depth_of_features else weights[:, :0]
        bias = layer.bias[:, 0] * WEIGHT_ONE - CENTRE * (centred if depth else weights).sum(1)
        if layer is net.layers[-1]:
            bias += 2 * WEIGHT_ONE
        stored = np.round(bias * ONE + WEIGHT_ONE / 2).astype(int) + 32768
        if stored.min() < 0 or stored.max() > 0xFFFF:
            raise ValueError("a bias does not fit in 16 bits")
        rows = np.column_stack([stored & 255, stored >> 8, weights + 128]).astype(np.uint8).tobytes()
        features = net.features * (depth == net.depth_of_features)
        data += (
            bytes((weights.shape[1], layer.slide, max(layer.stops // 2, 1), len(weights), features)) + rows
        )
    return data + b"\0"
