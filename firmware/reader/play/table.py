"""A table that has been proved fair, and the look-up of a roll in it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

REROLL = 0  # fills a row; no result die has a face of 0


class TableError(ValueError):
    """The message is short enough for one line of the screen."""


def multiset_count(dice: int, sides: int) -> int:
    count = 1
    for taken in range(dice):
        count = count * (sides + taken) // (taken + 1)
    return count


def row_number(faces: "Sequence[int]", sides: int) -> int:
    """The place of these faces, in any order, among `multisets`."""
    later = 0
    remaining = len(faces)
    for face in sorted(faces):
        later += multiset_count(remaining, sides - face)
        remaining -= 1
    return multiset_count(len(faces), sides) - 1 - later


class Table:
    """Exists only if its bytes are whole and exactly fair."""

    def __init__(self, data: bytes) -> None:
        from reader.play.table_file import check_fair, decode

        self.name, self.id, self.dice, self.sides, self.unordered, self.target, self._rows = decode(data)
        check_fair(self, self._rows)

    @property
    def id_text(self) -> str:
        return "%04X" % self.id

    def look_up(self, faces: "Sequence[int]") -> "tuple[int, ...] | None":
        """The result of a roll, or None for a re-roll."""
        if len(faces) != self.dice or min(faces) < 1 or max(faces) > self.sides:
            raise ValueError("the faces do not suit the table")
        width = len(self.target)
        start = row_number(faces, self.sides) * width
        return tuple(self._rows[start : start + width]) if self._rows[start] != REROLL else None
