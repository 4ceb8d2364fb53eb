"""Packs rolls into pages of four-byte words, and pages into the head file. No I/O: the host uses it too."""

import struct
from binascii import crc32

from reader.play.fairness import TALLY_BYTES
from reader.play.roll import Roll

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reader.play.table import Table

PAGE_BYTES = 256  # once sealed with its checksum
PAGES_A_SEGMENT = 16  # one flash block
MAX_HEAD_BYTES = 2048

_VERSION = 1
_WORD = 4
_OPEN_BYTES = PAGE_BYTES - _WORD
_FACE_BITS = 0x1FF  # all clear in a word that names a table
_HEAD_MAGIC = b"PDH\x01"
_HEAD_FIELDS = "<IIIIBBB"


def can_store(table: "Table") -> bool:
    width = len(table.target)
    fits = width <= 2 or (width <= 4 and max(max(die) for die in table.target) < 16)
    return fits and table.sides == 6 and 2 <= table.dice <= 4


def add_roll(pages: "list[bytes]", roll: Roll, previous: "Roll | None") -> None:
    """Put a roll on the last page, which ends with `previous`, or else on a new one."""
    result = roll.result or ()
    wide = len(result) > 2
    flags = roll.game_state << 9 | roll.by_camera << 13 | roll.table_changed << 14 | roll.new_game << 15
    faces = sum(1 << face - 1 + place for place, face in enumerate(roll.faces))
    values = sum(value << (4 if wide else 8) * place for place, value in enumerate(result))
    word = struct.pack("<HH", faces | flags, values)
    named = struct.pack("<HH", 1 << 9 | wide << 10, roll.table_id) + word
    # A re-roll does not reveal whether its table's results are wide, so a wide result after one says so.
    known = previous and previous.table_id == roll.table_id and (previous.result or not wide)
    addition = word if known else named
    if pages and len(pages[-1]) + len(addition) <= _OPEN_BYTES:
        pages[-1] += addition
    else:
        pages.append(struct.pack("<I", roll.number << 8 | _VERSION) + named)


def drop_roll(pages: "list[bytes]") -> None:
    page = _trim(pages.pop()[:-_WORD])
    if len(page) > _WORD:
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
    first_number = int.from_bytes(page[1:_WORD], "little")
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


def seal(page: bytes) -> bytes:
    return _with_checksum(page + bytes(_OPEN_BYTES - len(page)))


def unseal(data: bytes) -> "bytes | None":
    """The page, or None if it is garbled."""
    whole = len(data) == PAGE_BYTES and data[0] == _VERSION and _with_checksum(data[:-4]) == data
    return _trim(data[:-4]) if whole else None


def encode_head(fields: "tuple[int, ...]", tally: bytes, pages: "list[bytes]") -> bytes:
    """`fields` are the oldest page, the first unsealed page, and five facts about play: see History."""
    body = b"".join(bytes((len(page),)) + page for page in pages)
    return _with_checksum(_HEAD_MAGIC + struct.pack(_HEAD_FIELDS, *fields) + tally + body)


def decode_head(data: bytes) -> "tuple[tuple[int, ...], bytes, list[bytes]]":
    if data[:4] != _HEAD_MAGIC or _with_checksum(data[:-4]) != data:
        raise ValueError("garbled head")
    tally_at = len(_HEAD_MAGIC) + struct.calcsize(_HEAD_FIELDS)
    place = tally_at + TALLY_BYTES
    pages = []
    while place < len(data) - 4:
        pages.append(data[place + 1 : place + 1 + data[place]])
        place += 1 + data[place]
    return struct.unpack_from(_HEAD_FIELDS, data, 4), data[tally_at : tally_at + TALLY_BYTES], pages


def _trim(page: bytes) -> bytes:
    """Drop the words after the last roll."""
    end = len(page)
    while end > _WORD and not (page[end - 4] or page[end - 3] & 1):
        end -= _WORD
    return page[:end]


def _with_checksum(data: bytes) -> bytes:
    return data + struct.pack("<I", crc32(data))
