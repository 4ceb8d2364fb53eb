"""Packs rolls into pages of four-byte words, and pages into the head file. No I/O: the host uses it too."""

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.play.roll import Roll
    from reader.play.table import Table

PAGE_BYTES = 256  # once sealed with its checksum
MAX_HEAD_BYTES = 2048

VERSION = 1
WORD = 4
_OPEN_BYTES = PAGE_BYTES - WORD
HEAD_MAGIC = b"PDH\x01"
HEAD_FIELDS = "<IIIIBBB"


def can_store(table: "Table") -> bool:
    width = len(table.target)
    fits = width <= 2 or (width <= 4 and max(max(die) for die in table.target) < 16)
    return fits and table.sides == 6 and 2 <= table.dice <= 4


def add_roll(pages: "list[bytes]", roll: "Roll", previous: "Roll | None") -> None:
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
        pages.append(struct.pack("<I", roll.number << 8 | VERSION) + named)


def seal(page: bytes) -> bytes:
    return with_checksum(page + bytes(_OPEN_BYTES - len(page)))


def encode_head(fields: "tuple[int, ...]", tally: bytes, pages: "list[bytes]") -> bytes:
    """`fields` are the oldest page, the first unsealed page, and five facts about play: see History."""
    body = b"".join(bytes((len(page),)) + page for page in pages)
    return with_checksum(HEAD_MAGIC + struct.pack(HEAD_FIELDS, *fields) + tally + body)


def with_checksum(data: bytes) -> bytes:
    return data + struct.pack("<I", crc32(data))
