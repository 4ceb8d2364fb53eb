"""Warnings. Each takes the screen once, when no result is being read, and leaves a flag while it holds."""

from reader.timer import Stopwatch

_SHOWN_MS = 6000


class Notices:
    def __init__(self) -> None:
        self.showing: tuple[str, str] | None = None
        self.flags: list[str] = []
        self.changed = False
        self._waiting: list[tuple[str, str]] = []
        self._shown = Stopwatch()

    def post(self, title: str, text: str = "") -> None:
        if (title, text) not in self._waiting:
            self._waiting.append((title, text))

    def hold(self, flag: str, holds: bool, title: str = "", text: str = "") -> None:
        """Post a notice when a condition begins, and keep its flag up until it ends."""
        if holds != (flag in self.flags):
            self.changed = True
            if holds:
                self.flags.append(flag)
                self.post(title, text)
            else:
                self.flags.remove(flag)

    def dismiss(self) -> None:
        self.showing = None

    def step(self, screen_is_free: bool) -> None:
        if self.showing and self._shown.passed(_SHOWN_MS):
            self.showing = None
            self.changed = True
        if self._waiting and screen_is_free and not self.showing:
            self.showing = self._waiting.pop(0)
            self._shown.restart()
            self.changed = True
