"""Is the cube fair? The verdict, the totals and the faces, on keys 1 to 3."""

from reader.menus.page import Page
from reader.play.fairness import DICE, ENOUGH_ROLLS, LOADED, SIDES, TOO_FEW, WAYS
from reader.play.multisets import multisets, orderings
from reader.screens.message import draw_message, draw_title

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.screens.canvas import Canvas

_BASELINE = 55
_TALLEST = 38


class Fairness(Page):
    _view = 1

    def choose(self, digit: int) -> None:
        if digit <= 3:
            self._view = digit

    def draw(self, canvas: "Canvas") -> None:
        (self._draw_verdict, self._draw_totals, self._draw_faces)[self._view - 1](canvas)

    def _draw_verdict(self, canvas: "Canvas") -> None:
        tally = self.app.history.tally
        verdict = tally.verdict()
        if verdict == LOADED:
            text = "LOADED since roll %d. Fair dice get this under 1%% of the time." % tally.loaded_at
        elif verdict == TOO_FEW:
            text = "Too few rolls to say: %d so far, of the %d it takes." % (tally.rolls, ENOUGH_ROLLS)
        else:
            text = "No sign of bias in %d rolls. A slight one could still be hiding." % tally.rolls
        draw_message(canvas, "Is the cube fair?", text)
        canvas.line_of("2 Totals     3 Faces", 57)

    def _draw_totals(self, canvas: "Canvas") -> None:
        tally = self.app.history.tally
        seen, ways = [0] * 16, [0] * 16
        for faces, count in zip(multisets(DICE, SIDES), tally.multiset_counts):
            seen[sum(faces) - DICE] += count
            ways[sum(faces) - DICE] += orderings(faces)
        expected = [share * tally.rolls / WAYS for share in ways]
        scale = _TALLEST / max(max(seen), max(expected), 1)
        draw_title(canvas, "Totals", "line = fair")
        for place in range(16):
            x = 8 + 7 * place
            height = round(seen[place] * scale)
            canvas.fill_rect(x + 2, _BASELINE - height, 3, height, 1)
            mark = _BASELINE - max(1, round(expected[place] * scale))
            for along in range(x, x + 7):
                canvas.pixel(along, mark, not canvas.pixel(along, mark))
            if not place % 3:
                canvas.centre(str(place + DICE), 57, 1, x + 4)

    def _draw_faces(self, canvas: "Canvas") -> None:
        tally = self.app.history.tally
        expected = tally.rolls * DICE / SIDES
        scale = 66 / max(max(tally.face_counts), 1)
        draw_title(canvas, "Faces", "line = fair")
        for place, count in enumerate(tally.face_counts):
            y = 16 + 8 * place
            canvas.line_of(str(place + 1), y)
            canvas.fill_rect(13, y + 1, round(count * scale), 5, 1)
            canvas.write_right(str(count), y)
        mark = 13 + round(expected * scale)
        for y in range(16, 64):
            canvas.pixel(mark, y, not canvas.pixel(mark, y))
