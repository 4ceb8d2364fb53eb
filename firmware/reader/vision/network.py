"""Runs the small integer networks of model.py.

A network sees rays around a point, and each layer slides one window round that circle. Opposite sides
of the circle share a word, one in each half, so one multiplication serves both. The two halves end as
two opinions of the same face, half a turn apart, which are added.
"""

from array import array

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's name for anything, or nothing

    import micropython

    from reader.viper import ptr8, ptr32

    # Weights (a row for each unit: two bytes of bias, then its window), the window's length, how far it
    # slides, and its stops in half a turn. Weights are stored plus 128, and biases plus 32768.
    Layer = tuple[bytes, int, int, int]

PATCH = const(240)  # 24 rays of 10 samples
BODY_LEVEL = const(44)  # in a patch, where a pip is 40 higher
_PIP_HEIGHT = const(40)
_WORDS = const(200)
_MOST = const(127)  # of any input or activation
_UNROLLED = const(12)  # every window is a multiple of this
# An output is EVENS plus 8 times the log of the odds, or else a quantity on the scale of its training.
EVENS = const(128)


class Network:
    """The working memory that all the networks share."""

    def __init__(self) -> None:
        self._inputs = array("I", range(_WORDS))
        self._outputs = array("I", range(_WORDS))

    def show(self, patch: bytearray, body: int, contrast: int) -> None:
        """Takes the rays for the next run. `contrast` is negative for dark pips."""
        _normalise(patch, self._inputs, body, (_PIP_HEIGHT << 8) // contrast)

    def run(self, layers: "tuple[Layer, ...]", features: "tuple[int, ...]") -> "list[int]":
        """The features join in at the first layer that sees the whole circle."""
        inputs, outputs = self._inputs, self._outputs
        for weights, window, slide, stops in layers:
            if features and not slide:
                _append(inputs, features, window - len(features))
                features = ()
            units = len(weights) // (window + 2)
            for stop in range(stops):
                _apply(weights, inputs, stop * slide, window, outputs, stop * units, units, stops * units)
            inputs, outputs = outputs, inputs
        return _read_out(inputs, units)


@micropython.viper
def _normalise(patch: ptr8, words: ptr32, body: int, gain: int) -> object:
    for place in range(PATCH):
        level = ((patch[place] - body) * gain >> 8) + BODY_LEVEL
        level = 0 if level < 0 else _MOST if level > _MOST else level
        if place < PATCH // 2:
            words[place] = level
        else:
            opposite = words[place - PATCH // 2]
            words[place - PATCH // 2] = opposite | level << 16
            if place < _WORDS:
                words[place] = level | opposite << 16


@micropython.viper
def _append(words: ptr32, features: object, place: int) -> object:
    for index in range(int(len(features))):  # noqa: RUF046 (a viper cast)
        level = int(features[index])
        words[place + index] = (0 if level < 0 else _MOST if level > _MOST else level) * 0x10001


def _read_out(words: "array[int]", count: int) -> "list[int]":
    return [(words[place] >> 16) + (words[place] & _MOST) for place in range(count)]


@micropython.viper
def _apply(
    w: ptr8, x: ptr32, start: int, window: int, out: ptr32, place: int, units: int, half_turn: int
) -> object:
    """One stop of one layer. Each result is also stored half a turn on, with its halves swapped."""
    first = int(x) + 4 * start
    end = first + 4 * window
    x = ptr32(first)
    offset = 0
    while int(x) < end:
        offset += x[0] + x[1] + x[2] + x[3]
        x = ptr32(int(x) + 16)
    offset <<= 7
    last = place + units
    while place < last:
        total = (w[0] | w[1] << 8) * 0x10001 - offset
        w = ptr8(int(w) + 2)
        x = ptr32(first)
        while int(x) < end:
            total += w[0] * x[0] + w[1] * x[1] + w[2] * x[2] + w[3] * x[3] + w[4] * x[4] + w[5] * x[5]
            total += w[6] * x[6] + w[7] * x[7] + w[8] * x[8] + w[9] * x[9] + w[10] * x[10] + w[11] * x[11]
            w = ptr8(int(w) + _UNROLLED)
            x = ptr32(int(x) + 4 * _UNROLLED)
        near = (total >> 6 & 1023) - 512
        far = (total >> 22 & 1023) - 512
        near = 0 if near < 0 else _MOST if near > _MOST else near
        far = 0 if far < 0 else _MOST if far > _MOST else far
        out[place] = near | far << 16
        out[place + half_turn] = far | near << 16
        place += 1
