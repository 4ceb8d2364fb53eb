"""Fills a History from the flash, and goes back through its rolls."""

import os

from reader.play.fairness import DICE
from reader.storage import files, unpacking
from reader.storage.history import PAGES_A_SEGMENT
from reader.storage.layout import HEAD, SEGMENTS
from reader.storage.pages import MAX_HEAD_BYTES, PAGE_BYTES
from reader.storage.writing import pack, segment_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reader.play.roll import Roll
    from reader.storage.history import History


def load(history: "History") -> None:
    data = files.read(HEAD, MAX_HEAD_BYTES)
    try:
        if data is not None or files.names_in(SEGMENTS):
            fields, history.packed_tally, history.open_pages = unpacking.decode_head(data or b"")
            history.oldest_page, history.sealed_pages, history.count = fields[:3]
            history.game_start, history.game, history.game_state = fields[3:6]
            history.table_changed = bool(fields[6])
    except ValueError:
        _salvage(history)
    _find_last(history)
    # A power cut may have kept segments before the oldest page from being removed.
    segment = history.oldest_page // PAGES_A_SEGMENT
    while segment and files.read(segment_path(segment - 1), 0) is not None:
        segment -= 1
    history.first_segment = segment


def read_page(number: int) -> "bytes | None":
    segment, slot = divmod(number, PAGES_A_SEGMENT)
    return unpacking.unseal(files.read(segment_path(segment), PAGE_BYTES, slot * PAGE_BYTES) or b"")


def newest_first(history: "History") -> "Iterator[Roll]":
    """Stops at a garbled page."""
    yield from reversed(history.fresh)
    for page in reversed(history.open_pages):
        yield from unpacking.newest_first(page)
    for number in range(history.sealed_pages - 1, history.oldest_page - 1, -1):
        sealed = read_page(number)
        if not sealed:
            history.damaged = True
            return
        yield from unpacking.newest_first(sealed)


def take_back(history: "History") -> "Roll | None":
    roll = history.last
    if roll:
        tally = pack(history)
        history.mid_change = True
        if not history.open_pages:
            history.sealed_pages -= 1
            history.open_pages.append(read_page(history.sealed_pages) or b"")
        unpacking.drop_roll(history.open_pages)
        if len(roll.faces) == DICE:
            tally.remove(roll.faces)
        history.packed_tally = tally.to_bytes()
        history.count, history.game_state = roll.number - 1, roll.game_state
        # Otherwise a player could undo a roll, and enter it on another table unflagged.
        history.table_changed |= roll.table_changed
        _find_last(history)
        history.head_stale, history.mid_change = True, False
    return roll


def _find_last(history: "History") -> None:
    history.last = None
    for roll in newest_first(history):
        # Rolls that a full disk could not keep leave a gap, and Undo stops there.
        history.last = roll if roll.number == history.count else None
        break
    history.last_packed = history.last


def _salvage(history: "History") -> None:
    """Without a head, keep the sealed pages and start a new game and tally after them."""
    history.damaged = history.head_garbled = history.head_stale = True
    segments = [int(name) for name in files.names_in(SEGMENTS) if name.isdigit()]
    if segments:
        history.oldest_page = min(segments) * PAGES_A_SEGMENT
        size = os.stat(segment_path(max(segments)))[6]
        history.sealed_pages = max(segments) * PAGES_A_SEGMENT + (size + PAGE_BYTES - 1) // PAGE_BYTES
        for roll in newest_first(history):
            history.count = history.game_start = roll.number
            break
