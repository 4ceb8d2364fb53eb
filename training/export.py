"""Writes a trained network into the firmware's file of weights."""

import io
import struct

import numpy as np

from pairadice import FIRMWARE
from training.net import CENTRE, ONE, WEIGHT_ONE, Net

_FILE = FIRMWARE / "reader" / "vision" / "weights.net"
_ORDER = ("PIP", "DIAGONAL", "ONE", "COMPANY")  # as in reader.vision.model
_LENGTHS = struct.Struct("<4H")


def write_network(name: str, net: Net) -> None:
    old = io.BytesIO(_FILE.read_bytes())
    networks = [old.read(length) for length in _LENGTHS.unpack(old.read(_LENGTHS.size))]
    networks[_ORDER.index(name)] = encode(net)
    _FILE.write_bytes(_LENGTHS.pack(*map(len, networks)) + b"".join(networks))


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
