"""Every roll that stands.

The newest are in the head file, which is small enough to be replaced whole at little cost. Full pages move
from there into segment files. The head says which pages count, so it alone commits a change.
"""

import os

from reader.play.fairness import DICE, Tally
from reader.storage import files, pages
from reader.storage.layout import HEAD, SEGMENTS
from reader.storage.pages import PAGE_BYTES, PAGES_A_SEGMENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reader.play.roll import Roll

MAX_SEGMENTS = 110  # 109 full ones hold 106,384 rolls
_MAX_OPEN_PAGES = 5  # what waits in memory while the disk is full


class History:
    def __init__(self) -> None:
        self._open: list[bytes]  # the unsealed pages, of which all but the last are full
        self._start_at(0)
        self._head_garbled = self._head_stale = self._mid_change = False
        self.game = 0  # the place in GAMES of the game that `game_state` belongs to
        self.damaged = False  # set whenever something garbled is met
        data = files.read(HEAD, pages.MAX_HEAD_BYTES)
        try:
            if data is not None or files.names_in(SEGMENTS):
                fields, tally, self._open = pages.decode_head(data or b"")
                self.oldest_page, self.sealed_pages, self.count = fields[:3]
                self.game_start, self.game, self.game_state = fields[3:6]
                self.table_changed = bool(fields[6])
                self.tally = Tally(tally)
        except ValueError:
            self._salvage()
        self._find_last()
        # Segments before the oldest page are litter, which a power cut may have kept from being removed.
        self._first_segment = self.oldest_page // PAGES_A_SEGMENT
        while self._first_segment and files.read(_path(self._first_segment - 1), 0) is not None:
            self._first_segment -= 1

    @property
    def unsaved(self) -> bool:
        # A change that Ctrl-C or a crash cut short is never saved.
        return not self._mid_change and (self._head_stale or len(self._open) > 1 or self._littered())

    def append(self, roll: "Roll", game_state: int) -> None:
        self._mid_change = True
        pages.add_roll(self._open, roll, self.last)
        if len(self._open) > _MAX_OPEN_PAGES:
            self._open.pop(0)
        if len(roll.faces) == DICE:
            self.tally.add(roll.faces)
        self.last: Roll | None = roll
        self.count, self.game_state, self.table_changed = roll.number, game_state, False
        self._head_stale, self._mid_change = True, False

    def pop(self) -> "Roll | None":
        roll = self.last
        if roll:
            self._mid_change = True
            if not self._open:
                self.sealed_pages -= 1
                self._open.append(self.read_page(self.sealed_pages) or b"")
            pages.drop_roll(self._open)
            if len(roll.faces) == DICE:
                self.tally.remove(roll.faces)
            self.count, self.game_state = roll.number - 1, roll.game_state
            # Otherwise a player could undo a roll, and enter it on another table unflagged.
            self.table_changed |= roll.table_changed
            self._find_last()
            self._head_stale, self._mid_change = True, False
        return roll

    def note_table_change(self) -> None:
        self.table_changed = self._head_stale = True

    def start_game(self, game: int) -> None:
        self.game, self.game_start, self.game_state, self._head_stale = game, self.count, 0, True

    def reset_game_state(self) -> None:
        self.game_state = 0
        self._head_stale = True

    def clear(self) -> None:
        self._mid_change = True
        self._start_at(self.sealed_pages + -self.sealed_pages % PAGES_A_SEGMENT)
        self._head_stale, self._mid_change = True, False

    def newest_first(self) -> "Iterator[Roll]":
        """Stops at a garbled page."""
        for page in reversed(self._open):
            yield from pages.newest_first(page)
        for number in range(self.sealed_pages - 1, self.oldest_page - 1, -1):
            sealed = self.read_page(number)
            if not sealed:
                self.damaged = True
                return
            yield from pages.newest_first(sealed)

    def read_page(self, number: int) -> "bytes | None":
        segment, slot = divmod(number, PAGES_A_SEGMENT)
        return pages.unseal(files.read(_path(segment), PAGE_BYTES, slot * PAGE_BYTES) or b"")

    def save_step(self) -> None:
        """Write or remove one file, so that the keys are read between slow steps. Repeat while `unsaved`."""
        if self._head_stale:
            self._save_head()
        elif self._littered():
            self._remove_litter()
        elif self.unsaved:
            # Only under a saved head: after an Undo, the old one may still count the page being replaced.
            self._seal_page()

    def _start_at(self, page: int) -> None:
        self.oldest_page = self.sealed_pages = page
        self.count = self.game_start = self.game_state = 0
        self.table_changed = False
        self.tally = Tally()
        self.last = None
        self._open = []

    def _find_last(self) -> None:
        self.last = None
        for roll in self.newest_first():
            # Rolls that a full disk could not keep leave a gap, and Undo stops there.
            self.last = roll if roll.number == self.count else None
            break

    def _salvage(self) -> None:
        """Without a head, keep the sealed pages and start a new game and tally after them."""
        self.damaged = self._head_garbled = self._head_stale = True
        segments = [int(name) for name in files.names_in(SEGMENTS) if name.isdigit()]
        if segments:
            self.oldest_page = min(segments) * PAGES_A_SEGMENT
            size = os.stat(_path(max(segments)))[6]
            self.sealed_pages = max(segments) * PAGES_A_SEGMENT + (size + PAGE_BYTES - 1) // PAGE_BYTES
            for roll in self.newest_first():
                self.count = self.game_start = roll.number
                break

    def _save_head(self) -> None:
        if self._head_garbled:
            files.set_aside(HEAD)
            self._head_garbled = False
        play = (self.count, self.game_start, self.game, self.game_state, self.table_changed)
        data = pages.encode_head(
            (self.oldest_page, self.sealed_pages) + play, self.tally.to_bytes(), self._open
        )
        files.replace(HEAD, data)
        self._head_stale = False

    def _seal_page(self) -> None:
        segment, slot = divmod(self.sealed_pages, PAGES_A_SEGMENT)
        path = _path(segment)
        files.make_folder(SEGMENTS)
        with open(path, "wb" if files.read(path, 0) is None else "r+b") as file:
            file.seek(slot * PAGE_BYTES)
            file.write(pages.seal(self._open[0]))
        self._open, self.sealed_pages, self._head_stale = self._open[1:], self.sealed_pages + 1, True
        self.oldest_page = max(self.oldest_page, (segment + 1 - MAX_SEGMENTS) * PAGES_A_SEGMENT)

    def _littered(self) -> bool:
        return self._first_segment < self.oldest_page // PAGES_A_SEGMENT

    def _remove_litter(self) -> None:
        path = _path(self._first_segment)
        if files.read(path, 0) is not None:
            os.remove(path)
        self._first_segment += 1


def _path(segment: int) -> str:
    return "%s/%d" % (SEGMENTS, segment)
