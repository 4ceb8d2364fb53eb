"""How bright and how noisy a frame is, which sets how faint a pip may be."""

from array import array

from micropython import const

from reader.vision.frame import STEP_BINS, SURVEY_SAMPLES, survey

_FAINTEST_EVER = const(6)  # grey levels


class Lighting:
    def __init__(self) -> None:
        self._counts = array("H", range(2 * STEP_BINS))
        self.noise = self.faintest = self.brightest = self.span = self.burnt_percent = 0

    def measure(self, frame: bytearray) -> None:
        survey(frame, self._counts)
        # Most of a frame is plain, so the step that two thirds of it stay within is noise.
        self.noise = max(self._rank(0, SURVEY_SAMPLES * 2 // 3), 1)
        self.brightest = 8 * self._rank(STEP_BINS, SURVEY_SAMPLES - 8) + 7
        self.span = self.brightest - 8 * self._rank(STEP_BINS, 8)
        self.faintest = max(_FAINTEST_EVER, 3 * self.noise + 2, self.span // 20)
        self.burnt_percent = 100 * self._counts[-1] // SURVEY_SAMPLES

    def _rank(self, start: int, samples: int) -> int:
        """The bin of one histogram that holds this many samples at or below it."""
        place = start
        while samples > self._counts[place]:
            samples -= self._counts[place]
            place += 1
        return place - start
