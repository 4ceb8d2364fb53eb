"""A title bar, and a screen of text under one. Play itself needs neither."""

from reader.screens.canvas import COLUMNS, LEFT, RIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.screens.canvas import Canvas

_ADVICE = {
    "Settings reset": "Their file was garbled. It is kept aside in /data.",
    "History damaged": "Part of it cannot be read. The garbled file is kept in /data.",
    "Cannot save": "The disk is full or faulty. Play goes on. Clear the history to make room.",
    "Battery low": "Change the cells soon, or plug in USB.",
}


def draw_title(canvas: "Canvas", text: str, aside: str = "") -> None:
    canvas.fill_rect(LEFT, 1, RIGHT - LEFT, 12, 1)
    canvas.line_of(text, 3)
    canvas.write_right(aside, 3)


def draw_message(canvas: "Canvas", title: str, text: str) -> None:
    """A title and five lines."""
    draw_title(canvas, title)
    for row, line in enumerate(wrap(text)):
        canvas.line_of(line, 18 + 9 * row)


def draw_notice(canvas: "Canvas", title: str, text: str) -> None:
    draw_message(canvas, title, text or _ADVICE[title])


def draw_bad_table(canvas: "Canvas", name: str, fault: str) -> None:
    draw_message(canvas, "Bad table", "%s:\n%s.\nMenu picks another; make flash mends it." % (name, fault))


def wrap(text: str) -> "list[str]":
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in paragraph.split():
            if lines[-1] and len(lines[-1]) + len(word) >= COLUMNS:
                lines.append("")
            lines[-1] += " " + word if lines[-1] else word
    return lines
