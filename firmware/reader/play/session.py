"""Turns faces into rolls, and takes them back."""

from reader.play import games
from reader.play.roll import Roll

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from reader.play.table import Table
    from reader.storage.history import History


class Session:
    def __init__(self, history: "History", table: "Table | None", game: str) -> None:
        """With no table, which is how a bad one arrives here, nothing can be rolled."""
        self.history = history
        self.pending: list[int] = []
        self._set_rules(table, game)
        # The choice of game is saved apart from its state, and a power cut can fall between the two.
        if history.game != games.GAMES.index(game):
            self.new_game(game)
        self._show_last()

    def enter(self, face: int) -> "Roll | None":
        if self.table:
            self.pending.append(face)
            if len(self.pending) == self.table.dice:
                return self.roll(self.pending, False)
        return None

    def roll(self, faces: "Sequence[int]", by_camera: bool) -> Roll:
        history, table = self.history, self.table
        assert table
        roll = Roll(history.count + 1, tuple(sorted(faces)), table.look_up(faces), table.id)
        roll.by_camera = by_camera
        roll.new_game = history.count == history.game_start
        roll.game_state = history.game_state
        roll.table_changed = history.table_changed or bool(history.last and history.last.table_id != table.id)
        history.append(roll, games.call(self.game, roll.game_state, roll.result)[0])
        self.pending = []
        self.shown: Roll | None = roll
        return roll

    def undo(self) -> "Roll | None":
        """Take back the last face or, with none pending, this game's last roll, which is returned."""
        if self.pending:
            self.pending.pop()
            return None
        roll = self.history.pop() if self.history.count > self.history.game_start else None
        if roll:
            self._show_last()
        return roll

    def use_table(self, table: "Table | None") -> None:
        if not (table and self.table and table.id == self.table.id):
            self.history.note_table_change()
            self._clear_view()
        self._set_rules(table, self._chosen_game)

    def new_game(self, game: str) -> None:
        self.history.start_game(games.GAMES.index(game))
        self._set_rules(self.table, game)
        self._clear_view()

    def clear_streak(self) -> None:
        self.history.reset_game_state()
        self._clear_view()

    def clear_history(self) -> None:
        self.history.clear()
        self._clear_view()

    def _set_rules(self, table: "Table | None", game: str) -> None:
        self.table = table
        self._chosen_game = game
        # A game waits, with its state, while a table that does not suit it is in use.
        self.game = game if table and games.suits(game, table) else games.PLAIN

    def _clear_view(self) -> None:
        self.pending = []
        self.shown = None

    def _show_last(self) -> None:
        last = self.history.last
        current = last and self.table and last.table_id == self.table.id
        self.shown = last if current and self.history.count > self.history.game_start else None
