"""A page of the menu, and the numbered list that most pages are."""

from reader.drivers.keys import MENU, UNDO
from reader.screens.message import draw_title

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence

    from reader.app import App
    from reader.screens.canvas import Canvas

    # A label, a value beside it, and an action, which may give a page to open. None leaves a key unused.
    Item = tuple[str, str, Callable[[], "Page | None"]] | None

ROWS = 6


class Page:
    """Undo goes back one page, and Menu goes back to play."""

    # Slow work that never ends of itself. While a page has some, the camera is the page's to use.
    task: "Generator[None, None, None] | None" = None

    def __init__(self, app: "App") -> None:
        self.app = app

    def draw(self, canvas: "Canvas") -> None:
        raise NotImplementedError

    def press(self, key: int) -> None:
        if key == MENU:
            self.app.close_pages()
        elif key == UNDO:
            self.app.pages.pop().close()
        else:
            self.choose(key)

    def choose(self, digit: int) -> None:
        pass

    def close(self) -> None:
        if self.task:
            self.task.close()


class Menu(Page):
    def __init__(self, app: "App", title: str, items: "Callable[[], Sequence[Item]]") -> None:
        super().__init__(app)
        self._title = title
        self._items = items

    def draw(self, canvas: "Canvas") -> None:
        draw_title(canvas, self._title, "Undo: back" if len(self._title) < 10 else "")
        items = self._shown()
        pitch = 8 if len(items) == ROWS and items[-1] else 9
        for row, item in enumerate(items):
            if item:
                canvas.line_of("%d %s" % (row + 1, item[0]), 16 + pitch * row)
                canvas.write_right(item[1], 16 + pitch * row)

    def choose(self, digit: int) -> None:
        items = self._shown()
        item = items[digit - 1] if digit <= len(items) else None
        page = item[2]() if item else None
        if page:
            self.app.pages.append(page)

    def _shown(self) -> "list[Item]":
        items = list(self._items())
        if len(items) > ROWS:
            rest = items[ROWS - 1 :]
            items[ROWS - 1 :] = [("More", "", lambda: Menu(self.app, self._title, lambda: rest))]
        return items
