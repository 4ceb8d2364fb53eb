"""Every roll that stands.

The newest are in the head file, which is small enough to be replaced whole at little cost. Full pages move
from there into segment files. The head says which pages count, so it alone commits a change.

Only this state stays in memory. The code that reads and writes it is imported when it is needed.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reader.play.fairness import Tally
    from reader.play.roll import Roll

PAGES_A_SEGMENT = 16  # one flash block


class History:
    def __init__(self) -> None:
        from reader.storage.reading import load

        self.start_at(0)
        self.head_garbled = self.head_stale = self.mid_change = False
        self.game = 0  # the place in GAMES of the game that `game_state` belongs to
        self.first_segment = 0  # any from here to the oldest page's are litter, to be removed
        self.damaged = False  # set whenever something garbled is met
        load(self)

    def start_at(self, page: int) -> None:
        self.oldest_page = self.sealed_pages = page
        self.count = self.game_start = self.game_state = 0
        self.table_changed = False
        self.last: Roll | None = None
        self.fresh: list[Roll] = []  # not yet packed into a page, nor tallied
        self.last_packed: Roll | None = None
        self.open_pages: list[bytes] = []  # unsealed; all but the last are full
        self.packed_tally = b""

    @property
    def unsaved(self) -> bool:
        # A change that Ctrl-C or a crash cut short is never saved.
        return not self.mid_change and (self.head_stale or len(self.open_pages) > 1 or self.is_littered())

    @property
    def tally(self) -> "Tally":
        from reader.storage.writing import pack

        return pack(self)

    def is_littered(self) -> bool:
        return self.first_segment < self.oldest_page // PAGES_A_SEGMENT

    def append(self, roll: "Roll", game_state: int) -> None:
        self.mid_change = True
        self.fresh.append(roll)
        self.last, self.count, self.game_state, self.table_changed = roll, roll.number, game_state, False
        self.head_stale, self.mid_change = True, False

    def pop(self) -> "Roll | None":
        from reader.storage.reading import take_back

        return take_back(self)

    def note_table_change(self) -> None:
        self.table_changed = self.head_stale = True

    def start_game(self, game: int) -> None:
        self.game, self.game_start, self.game_state, self.head_stale = game, self.count, 0, True

    def reset_game_state(self) -> None:
        self.game_state = 0
        self.head_stale = True

    def clear(self) -> None:
        self.mid_change = True
        self.start_at(self.sealed_pages + -self.sealed_pages % PAGES_A_SEGMENT)
        self.head_stale, self.mid_change = True, False

    def newest_first(self) -> "Iterator[Roll]":
        from reader.storage.reading import newest_first

        return newest_first(self)

    def save_step(self) -> None:
        from reader.storage.writing import save_step

        save_step(self)
