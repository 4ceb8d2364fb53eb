"""Writes trained networks as the firmware's model.py."""

from runpy import run_path

import numpy as np

from pairadice import FIRMWARE
from training.net import CENTRE, ONE, WEIGHT_ONE, Net

MODEL = FIRMWARE / "reader" / "vision" / "model.py"
_HEADER = (
    '"""Written by `python -m training`, from rendered pictures alone. network.py gives the layout."""\n'
)
_BYTES_A_LINE = 24


def write_model(nets: dict[str, Net]) -> None:
    """A network that is left out stays as it is."""
    present = run_path(str(MODEL))
    models = {name: present[name] for name in ("PIP", "ONE", "DIAGONAL")}
    models.update((name, encode(net)) for name, net in nets.items())
    blocks = [f"{name} = {_literal(data)}\n" for name, data in models.items()]
    MODEL.write_text("\n".join([_HEADER, *blocks]))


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


def _literal(data: bytes) -> str:
    lines = (data[at : at + _BYTES_A_LINE] for at in range(0, len(data), _BYTES_A_LINE))
    return (
        "(\n" + "".join('    b"' + "".join(f"\\x{byte:02x}" for byte in line) + '"\n' for line in lines) + ")"
    )
