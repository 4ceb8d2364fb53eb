"""How bright and how noisy a frame is, which sets how faint a pip may be."""

from array import array

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object

    import micropython

    from reader.viper import ptr8, ptr16

_FAINTEST_EVER = const(8)  # grey levels
_BINS = const(32)
_FIRST = const(5 * 320)  # past the lines that can be junk
_STRIDE = const(61)  # shares no factor with the width, so the samples visit every column
_SAMPLES = const(1222)
_OUTLIERS = const(8)
_PLAIN = const(56)  # the span of an empty floor


class Lighting:
    def __init__(self) -> None:
        self._counts = array("H", range(2 * _BINS))
        self.noise = self.faintest = self.brightest = self.span = self.burnt_percent = 0

    def measure(self, frame: bytearray) -> None:
        _survey(frame, self._counts)
        # Most of a frame is plain, so the step that two thirds of it stay within is noise.
        self.noise = max(self._rank(0, _SAMPLES * 2 // 3), 2)
        self.brightest = 8 * self._rank(_BINS, _SAMPLES - _OUTLIERS) + 7
        self.span = self.brightest - 8 * self._rank(_BINS, _OUTLIERS)
        self.faintest = max(_FAINTEST_EVER, 3 * self.noise + 1, self.span >> 4)
        self.burnt_percent = 100 * self._counts[-1] // _SAMPLES

    def is_soft(self) -> bool:
        """Whether there is much to see, and yet not one sharp edge."""
        return self.span >= _PLAIN and self._rank(0, _SAMPLES - _OUTLIERS) < self.span // 8 + 2 * self.noise

    def _rank(self, start: int, samples: int) -> int:
        """The bin of one histogram that holds this many samples at or below it."""
        place = start
        while samples > self._counts[place]:
            samples -= self._counts[place]
            place += 1
        return place - start


@micropython.viper
def _survey(pixel: ptr8, counts: ptr16) -> object:
    """Two sparse histograms: of the steps between nearby pixels, then of brightness in eighths."""
    for step in range(2 * _BINS):
        counts[step] = 0
    pixel = ptr8(int(pixel) + _FIRST)
    end = int(pixel) + _SAMPLES * _STRIDE
    while int(pixel) < end:
        step = pixel[2] - pixel[0]
        step *= step >> 31 | 1
        counts[step if step < _BINS else _BINS - 1] += 1
        counts[(pixel[0] >> 3) + _BINS] += 1
        pixel = ptr8(int(pixel) + _STRIDE)
