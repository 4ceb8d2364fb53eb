"""The two screens of play: a roll being entered, and its result."""

from reader.play import games
from reader.screens.canvas import COLUMNS, LEFT, RIGHT, text_width
from reader.screens.dice import MAX_PIPS, draw_numbered, draw_pipped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.play.roll import Roll
    from reader.play.table import Table
    from reader.screens.canvas import Canvas

_BIG = 41  # odd, so that the middle pip is central
_SMALL = 27
_TOP = 20


def draw_header(canvas: "Canvas", table: "Table", flag: str) -> None:
    """The table's name, with its ID or else a flag that must be seen."""
    canvas.line_of(table.name[: COLUMNS - 1 - len(flag)], 0)
    if flag:
        width = text_width(flag, 1) + 4
        canvas.fill_rect(RIGHT - width, 0, width, 9, 1)
    canvas.write_right(flag or table.id_text, 1 if flag else 0)


def draw_entry(canvas: "Canvas", dice: int, pending: "list[int]", note: str, prompt: str) -> None:
    """Numerals and empty slots, so that it is never taken for a result."""
    if prompt and not pending:
        canvas.fill_rect(LEFT, 23, RIGHT - LEFT, 13, 1)
    canvas.centre(note, 9 if pending else 26)
    size = _SMALL if dice > 3 else 33
    for place in range(dice):
        x, y = _slot(place, dice, size), 35 - size // 2
        if place < len(pending):
            draw_numbered(canvas, x, y, size, pending[place], False)
        else:
            for along in range(0, size, 2):
                canvas.pixel(x + along, y + size - 1, 1)
            if place == len(pending):
                canvas.fill_rect(x, y + size - 3, size, 3, 1)
    left = dice - len(pending)
    canvas.centre("%d more" % left if pending else prompt or "Press the faces", 55)


def draw_result(canvas: "Canvas", table: "Table", game: str, roll: "Roll", number: int) -> None:
    faces = " ".join([str(face) for face in roll.faces])
    label = "#%d" % number
    result = roll.result
    if result and len(result) == 2:
        _, call, shouted = games.call(game, roll.game_state, result)
        if shouted:
            canvas.fill_rect(LEFT, 8, RIGHT - LEFT, 9, 1)
        canvas.centre(call, 9)
        size = _SMALL if game == games.CATAN else _BIG  # in Catan the total matters more
        _draw_die(canvas, table, result, 0, LEFT, size)
        _draw_die(canvas, table, result, 1, RIGHT - size, size)
        total = "x4" if shouted and game == games.BACKGAMMON else str(sum(result))
        if size == _SMALL:
            canvas.centre(total, _TOP, 5)
            canvas.line_of(faces, 57)
            canvas.write_right(label, 57)
        else:
            canvas.centre(faces if len(faces) <= 5 else faces.replace(" ", ""), _TOP)
            canvas.centre(total, _TOP + 10, 3 if len(total) <= 2 else 2)
            canvas.centre(label[-6:], _TOP + 34)
        return
    canvas.line_of(faces, 9)
    canvas.write_right(label, 9)
    if not result:
        canvas.centre("ROLL", _TOP - 1, 3)
        canvas.centre("AGAIN", _TOP + 23, 3)
    elif len(result) == 1 and table.target[0] != b"\x01\x02\x03\x04\x05\x06":
        canvas.centre(str(result[0]), _TOP, 6)
    elif len(result) == 1:
        draw_pipped(canvas, 64 - _BIG // 2, _TOP, _BIG, result[0], True)
    else:
        for place in range(len(result)):
            _draw_die(canvas, table, result, place, _slot(place, len(result), _SMALL), _SMALL)
        canvas.centre(str(sum(result)), 49, 2)


def _slot(place: int, count: int, size: int) -> int:
    return 66 - count * (size + 4) // 2 + place * (size + 4)


def _draw_die(
    canvas: "Canvas", table: "Table", result: "tuple[int, ...]", place: int, x: int, size: int
) -> None:
    draw = draw_pipped if max(table.target[place]) <= MAX_PIPS else draw_numbered
    draw(canvas, x, _TOP, size, result[place], place == 0 and not table.unordered)
