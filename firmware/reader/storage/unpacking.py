"""The reverse of pages.py. No I/O: the host uses it too."""

import struct

from reader.play.fairness import TALLY_BYTES
from reader.play.roll import Roll
from reader.storage.pages import HEAD_FIELDS, HEAD_MAGIC, PAGE_BYTES, VERSION, WORD, with_checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_FACE_BITS = 0x1FF  # all clear in a word that names a table


def drop_roll(pages: "list[bytes]") -> None:
    page = _trim(pages.pop()[:-WORD])
    if len(page) > WORD:
        pages.append(page)


def newest_first(page: bytes) -> "Iterator[Roll]":
    halves = struct.unpack("<%dH" % (len(page) // 2), page)
    named = []  # for each roll, the place of its word and of its table's
    table = 0
    for place in range(2, len(halves), 2):
        if halves[place] & _FACE_BITS:
            named.append((place, table))
        else:
            table = place
    first_number = int.from_bytes(page[1:WORD], "little")
    while named:
        place, table = named.pop()
        head, values = halves[place], halves[place + 1]
        bits = [bit for bit in range(9) if head >> bit & 1]
        faces = tuple(bit + 1 - index for index, bit in enumerate(bits))
        size = 4 if halves[table] >> 10 & 1 else 8
        result = tuple(values >> shift & (1 << size) - 1 for shift in range(0, 16, size) if values >> shift)
        roll = Roll(first_number + len(named), faces, result or None, halves[table + 1])
        roll.game_state = head >> 9 & 15
        roll.by_camera, roll.table_changed, roll.new_game = (bool(head >> bit & 1) for bit in (13, 14, 15))
        yield roll


def unseal(data: bytes) -> "bytes | None":
    """The page, or None if it is garbled."""
    whole = len(data) == PAGE_BYTES and data[0] == VERSION and with_checksum(data[:-4]) == data
    return _trim(data[:-4]) if whole else None


def decode_head(data: bytes) -> "tuple[tuple[int, ...], bytes, list[bytes]]":
    if data[:4] != HEAD_MAGIC or with_checksum(data[:-4]) != data:
        raise ValueError("garbled head")
    tally_at = len(HEAD_MAGIC) + struct.calcsize(HEAD_FIELDS)
    place = tally_at + TALLY_BYTES
    pages = []
    while place < len(data) - 4:
        pages.append(data[place + 1 : place + 1 + data[place]])
        place += 1 + data[place]
    return struct.unpack_from(HEAD_FIELDS, data, 4), data[tally_at : tally_at + TALLY_BYTES], pages


def _trim(page: bytes) -> bytes:
    """Drop the words after the last roll."""
    end = len(page)
    while end > WORD and not (page[end - 4] or page[end - 3] & 1):
        end -= WORD
    return page[:end]
