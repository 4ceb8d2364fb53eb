"""Runs the small integer networks that model.py loads.

A network sees rays around a point, and each layer slides one window round that circle. Opposite sides
of the circle share a word, one in each half, so one multiplication serves both. The two halves end as
two opinions of the same face, half a turn apart, which are added.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object

    import micropython

    from reader.viper import ptr8, ptr16, ptr32

_HALF_PATCH = const(120)  # of 24 rays with 10 samples each
_WORDS = const(152)  # the most that a layer reads or writes
_BODY_LEVEL = const(44)
_PIP_HEIGHT = const(40)
_MOST = const(127)  # of any input or activation
_UNROLLED = const(12)  # every window is a multiple of this

# A model is layers, then a zero. A layer is these five bytes, then a row for each unit: its bias plus 32768
# in two bytes, and its weights plus 128.
_WINDOW = const(0)
_SLIDE = const(1)
_STOPS = const(2)  # in half a turn
_UNITS = const(3)
_FEATURES = const(4)  # how many join in here, at the end of the window
_HEADER = const(5)


@micropython.viper
def normalise(sample: ptr8, level: int, halves: ptr16, body: int, contrast: int) -> object:
    """Takes a patch for the next run, so that any die looks the same. A dark pip's contrast is negative."""
    gain = (_PIP_HEIGHT << 8) // contrast
    body = body * gain - (_BODY_LEVEL << 8)
    for half in range(2):
        place = half
        while (place - 2 * _HALF_PATCH) >> 31:
            level = (sample[0] * gain - body) >> 8
            level -= level & level >> 31
            halves[place] = (level | (_MOST - level) >> 31) & _MOST
            sample = ptr8(int(sample) + 1)
            place += 2
    for level in range(2 * (_WORDS - _HALF_PATCH)):  # the circle runs on, for the last window
        halves[level + 2 * _HALF_PATCH] = halves[level ^ 1]


@micropython.viper
def run(w: ptr8, x: ptr32, features: ptr16, first_feature: int, answers: ptr8) -> object:
    """Runs the model `w` in `x`: 1,216 bytes that are anybody's between one run and the next.

    An answer is 128 plus 8 times the log of some odds, or a quantity on the scale of its training.
    """
    inputs = int(x)
    outputs = inputs + 4 * _WORDS
    layer = w
    while w[_WINDOW]:
        layer = w
        x = ptr32(inputs + 4 * (w[_WINDOW] - w[_FEATURES]))
        for index in range(w[_FEATURES]):
            level = features[first_feature + index]
            level &= (level >> 15) - 1  # a negative one, which reads as large, becomes 0
            x[index] = (level if level < _MOST else _MOST) * 0x10001
        half_turn = w[_STOPS] * w[_UNITS]
        start = inputs
        out = ptr32(outputs)
        for _ in range(w[_STOPS]):
            end = start + 4 * layer[_WINDOW]
            x = ptr32(start)
            offset = 0
            while int(x) - end:
                offset += x[0] + x[1] + x[2] + x[3]
                x = ptr32(int(x) + 16)
            w = ptr8(int(layer) + _HEADER)
            last = int(out) + 4 * layer[_UNITS]
            while int(out) - last:
                total = (w[1] << 8 | w[0]) * 0x10001 - (offset << 7)
                w = ptr8(int(w) + 2)
                x = ptr32(start)
                while int(x) - end:
                    total += w[0] * x[0] + w[1] * x[1] + w[2] * x[2] + w[3] * x[3] + w[4] * x[4] + w[5] * x[5]
                    total += w[6] * x[6] + w[7] * x[7] + w[8] * x[8] + w[9] * x[9]
                    total += w[10] * x[10] + w[11] * x[11]
                    w = ptr8(int(w) + _UNROLLED)
                    x = ptr32(int(x) + 4 * _UNROLLED)
                # Clips both halves at once. The top bit says "not negative", the next two "too large".
                total >>= 6
                total |= ((total >> 7 | total >> 8) & 0x10001) * _MOST
                out[0] = total = total & (total >> 9 & 0x10001) * _MOST
                out[half_turn] = total >> 16 | (total & _MOST) << 16  # half a turn on, the halves swap
                out = ptr32(int(out) + 4)
            start += 4 * layer[_SLIDE]
        inputs, outputs = outputs, inputs
    x = ptr32(inputs)
    for index in range(layer[_UNITS]):
        answers[index] = x[index] + (x[index] >> 16)
