"""The firmware's packed integer arithmetic against the floating point that training uses."""

import subprocess

import numpy as np

from pairadice import FIRMWARE
from pairadice.virtual.interpreter import find_micropython
from training.export import encode
from training.fitting import loss_and_slope
from training.net import ONE, Net

RUN = """
from array import array
from reader.vision import network
weights, examples = {weights!r}, {examples!r}
memory, answers = bytearray(1216), bytearray(12)
for example in examples:
    network.normalise(bytes(example[:240]), 0, memory, 44, 40)
    network.run(weights, memory, array("H", example[240:]), 0, answers)
    print(*answers[:9])
"""


def random_net():
    random = np.random.default_rng(0)
    net = Net(random, [(6, 3, 16), (3, 2, 24)], 24, [36, 9])
    net.layers[-1].weights *= 8
    for layer in net.layers:
        layer.weights[:] = np.round(layer.weights * 64) / 64
    return net, random.integers(128, size=(264, 20))


def test_the_firmware_computes_what_was_trained():
    net, inputs = random_net()
    done = subprocess.run(
        [find_micropython(), "-c", RUN.format(weights=encode(net), examples=inputs.T.tolist())],
        env={"MICROPYPATH": str(FIRMWARE)},
        capture_output=True,
        check=True,
    )
    answers = np.array(done.stdout.split(), int).reshape(20, 9).T
    expected = (net.forward(inputs) + 2) * 2 * ONE
    assert np.ptp(expected) > 60
    assert np.abs(answers - expected).max() < 3


def test_training_follows_the_true_slope():
    net, inputs = random_net()
    labels = np.ones((9, 20), np.float32)
    slopes = net.backward(loss_and_slope(net.forward(inputs), labels)[1])
    for part, slope in zip(net.parameters, slopes, strict=True):
        step = 0.002 * slope / np.linalg.norm(slope)
        losses = []
        for move in step, -2 * step:
            part += move
            losses.append(loss_and_slope(net.forward(inputs), labels)[0].sum())
        part += step
        assert np.isclose(losses[0] - losses[1], 2 * (step * slope).sum(), rtol=0.1)
