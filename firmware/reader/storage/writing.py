"""Packs a History's fresh rolls, and puts them on the flash."""

import os

from reader.play.fairness import DICE, TALLY_BYTES, Tally
from reader.storage import files, pages
from reader.storage.history import PAGES_A_SEGMENT
from reader.storage.layout import HEAD, SEGMENTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.play.roll import Roll
    from reader.storage.history import History

MAX_SEGMENTS = 110  # 109 full ones hold 106,384 rolls
_MAX_OPEN_PAGES = 5  # what waits in memory while the disk is full


def segment_path(segment: int) -> str:
    return "%s/%d" % (SEGMENTS, segment)


def pack(history: "History") -> Tally:
    """Bring the open pages and the tally up to date. On copies, so that an exception changes nothing."""
    tally = Tally(history.packed_tally or bytes(TALLY_BYTES))
    packed, previous = list(history.open_pages), history.last_packed
    for roll in history.fresh:
        pages.add_roll(packed, roll, previous)
        previous = roll
        if len(roll.faces) == DICE:
            tally.add(roll.faces)
    changed: tuple[list[bytes], bytes, list[Roll]] = packed[-_MAX_OPEN_PAGES:], tally.to_bytes(), []
    history.last_packed, (history.open_pages, history.packed_tally, history.fresh) = previous, changed
    return tally


def save_step(history: "History") -> None:
    """Write or remove one file, so that the keys are read between slow steps. Repeat while `unsaved`."""
    if history.head_stale:
        _save_head(history)
        if len(history.open_pages) > 2:  # rolls are coming so fast that the head is stale at every step
            _seal_page(history)
    elif history.is_littered():
        path = segment_path(history.first_segment)
        if files.read(path, 0) is not None:
            os.remove(path)
        history.first_segment += 1
    elif history.unsaved:
        # Only under a saved head: after an Undo, the old one may still count the page being replaced.
        _seal_page(history)


def _save_head(history: "History") -> None:
    pack(history)
    if history.head_garbled:
        files.set_aside(HEAD)
        history.head_garbled = False
    kept = (history.oldest_page, history.sealed_pages, history.count)
    play = (history.game_start, history.game, history.game_state, history.table_changed)
    files.replace(HEAD, pages.encode_head(kept + play, history.packed_tally, history.open_pages))
    history.head_stale = False


def _seal_page(history: "History") -> None:
    segment, slot = divmod(history.sealed_pages, PAGES_A_SEGMENT)
    path, rest = segment_path(segment), history.open_pages[1:]
    files.make_folder(SEGMENTS)
    with open(path, "wb" if files.read(path, 0) is None else "r+b") as file:
        file.seek(slot * pages.PAGE_BYTES)
        file.write(pages.seal(history.open_pages[0]))
    history.open_pages, history.sealed_pages, history.head_stale = rest, history.sealed_pages + 1, True
    history.oldest_page = max(history.oldest_page, (segment + 1 - MAX_SEGMENTS) * PAGES_A_SEGMENT)
