"""Runs the small integer networks of model.py.

A network sees rays around a point, and each layer slides one window round that circle. Opposite sides
of the circle share a word, one in each half, so one multiplication serves both. The two halves end as
two opinions of the same face, half a turn apart, which are added.
"""

from array import array

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object

    import micropython

    from reader.viper import ptr8, ptr16, ptr32

    # Weights (a row for each unit: two bytes of bias, then its window), the window's length, how far it
    # slides, and its stops in half a turn. Weights are stored plus 128, and biases plus 32768.
    Layer = tuple[bytes, int, int, int]

_HALF_PATCH = const(120)  # of 24 rays with 10 samples each
_WORDS = const(160)  # the most that a layer reads or writes
_BODY_LEVEL = const(44)
_PIP_HEIGHT = const(40)
_MOST = const(127)  # of any input or activation
_UNROLLED = const(12)  # every window is a multiple of this


class Network:
    """The memory that all the networks share. Between runs, `spare` is anybody's to work in."""

    def __init__(self) -> None:
        self.patch = bytearray(2 * _HALF_PATCH)
        self.spare = array("I", range(_WORDS))
        self._inputs = array("I", range(_WORDS))
        self._answers = bytearray(_UNROLLED)

    def normalise(self, body: int, contrast: int) -> None:
        """Takes `patch` for the next run, so that any die looks the same. A dark pip's contrast is negative."""
        _normalise(self.patch, 0, self._inputs, body, (_PIP_HEIGHT << 8) // contrast)

    def run(self, layers: "tuple[Layer, ...]", features: "array[int]", start: int, count: int) -> bytearray:
        """The features join in at the first layer that sees the whole circle.

        An answer is 128 plus 8 times the log of some odds, or a quantity on the scale of its training.
        """
        inputs, outputs = self._inputs, self.spare
        for weights, window, slide, stops in layers:
            if count and not slide:
                _append(inputs, features, window - count, start, count)
                count = 0
            units = len(weights) // (window + 2)
            _apply(weights, inputs, window, slide, stops, units, outputs)
            inputs, outputs = outputs, inputs
        _add_halves(inputs, self._answers, units)
        return self._answers


@micropython.viper
def _normalise(sample: ptr8, level: int, words: ptr16, body: int, gain: int) -> object:
    """Fills the low halves of half a turn and then the high ones, and lets the circle run on past them."""
    body = body * gain - (_BODY_LEVEL << 8)
    for half in range(2):
        place = half
        while (place - 2 * _HALF_PATCH) >> 31:
            level = (sample[0] * gain - body) >> 8
            level -= level & level >> 31
            words[place] = (level | (_MOST - level) >> 31) & _MOST
            sample = ptr8(int(sample) + 1)
            place += 2
    for level in range(2 * (_WORDS - _HALF_PATCH)):
        words[level + 2 * _HALF_PATCH] = words[level ^ 1]


@micropython.viper
def _append(words: ptr32, features: ptr16, place: int, start: int, count: int) -> object:
    for index in range(count):
        level = features[start + index]
        words[place + index] = (level if level < _MOST else _MOST) * 0x10001


@micropython.viper
def _add_halves(halves: ptr16, answers: ptr8, count: int) -> object:
    for index in range(count):
        answers[index] = halves[2 * index] + halves[2 * index + 1]


@micropython.viper
def _apply(w: ptr8, x: ptr32, window: int, slide: int, stops: int, units: int, out: ptr32) -> object:
    """One layer. Each result is also stored half a turn on, with its halves swapped."""
    weights = w
    start = int(x)
    half_turn = stops * units
    for _ in range(stops):
        end = start + 4 * window
        x = ptr32(start)
        offset = 0
        while int(x) - end:
            offset += x[0] + x[1] + x[2] + x[3]
            x = ptr32(int(x) + 16)
        w = weights
        last = int(out) + 4 * units
        while int(out) - last:
            total = (w[1] << 8 | w[0]) * 0x10001 - (offset << 7)
            w = ptr8(int(w) + 2)
            x = ptr32(start)
            while int(x) - end:
                total += w[0] * x[0] + w[1] * x[1] + w[2] * x[2] + w[3] * x[3] + w[4] * x[4] + w[5] * x[5]
                total += w[6] * x[6] + w[7] * x[7] + w[8] * x[8] + w[9] * x[9] + w[10] * x[10] + w[11] * x[11]
                w = ptr8(int(w) + _UNROLLED)
                x = ptr32(int(x) + 4 * _UNROLLED)
            # Both halves at once: the top bit says "not negative", and the two below it "too large".
            total >>= 6
            total = (total | ((total >> 7 | total >> 8) & 0x10001) * _MOST) & (total >> 9 & 0x10001) * _MOST
            out[0] = total
            out[half_turn] = total >> 16 | (total & _MOST) << 16
            out = ptr32(int(out) + 4)
        start += 4 * slide
