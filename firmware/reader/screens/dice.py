"""One die, with pips or a numeral."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.screens.canvas import Canvas

MAX_PIPS = 8
# For each face, the cells of a three-by-three grid that hold a pip, in reading order.
_PIPS = ("4", "26", "246", "0268", "02468", "023568", "0234568", "01235678")


def draw_body(canvas: "Canvas", x: int, y: int, size: int, solid: bool) -> None:
    canvas.fill_rect(x + 1, y + 1, size - 2, size - 2, 1)
    canvas.rect(x + 3, y, size - 6, size, 1)
    canvas.rect(x, y + 3, size, size - 6, 1)
    if not solid:
        canvas.fill_rect(x + 3, y + 2, size - 6, size - 4, 0)
        canvas.rect(x + 2, y + 3, size - 4, size - 6, 0)


def draw_pipped(canvas: "Canvas", x: int, y: int, size: int, face: int, solid: bool) -> None:
    draw_body(canvas, x, y, size, solid)
    step = (size + 3) // 4
    radius = size // 10
    left, top = x + size // 2 - step, y + size // 2 - step
    for cell in _PIPS[face - 1]:
        row, column = divmod(int(cell), 3)
        canvas.ellipse(left + column * step, top + row * step, radius, radius, not solid, True)


def draw_numbered(canvas: "Canvas", x: int, y: int, size: int, face: int, solid: bool) -> None:
    draw_body(canvas, x, y, size, solid)
    text = str(face)
    scale = min((size - 8) // 7, (size - 5) // (6 * len(text) - 1))
    canvas.centre(text, y + (size - 7 * scale + 1) // 2, scale, x + (size + 1) // 2)
