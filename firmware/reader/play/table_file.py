"""Decodes a table file and proves it fair. The layout is in docs/formats.md."""

from binascii import crc32

from reader.play.multisets import multisets, orderings
from reader.play.table import REROLL, TableError, multiset_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.play.table import Table

MAGIC = b"PDT"
VERSION = 1
UNORDERED = 1
MAX_NAME_LENGTH = 12


def decode(data: bytes) -> "tuple[str, int, int, int, bool, list[bytes], bytes]":
    """Its name, ID, dice and sides, whether it is unordered, the faces of each result die, and its rows."""
    if len(data) < 13 or data[:3] != MAGIC:
        raise TableError("not a table file")
    if crc32(data[:-4]) != int.from_bytes(data[-4:], "little"):
        raise TableError("bad checksum")
    if data[3] != VERSION:
        raise TableError("needs newer firmware")
    try:
        name = data[5 : 5 + data[4]].decode()
        body = data[5 + data[4] : -4]
        dice, sides, kind = body[0], body[1], body[2]
        target = []
        place = 4
        for _ in range(body[3]):
            target.append(body[place + 1 : place + 1 + body[place]])
            place += 1 + body[place]
    except (IndexError, UnicodeError):
        raise TableError("wrong size")
    rows = body[place:]
    size = multiset_count(dice, sides) * len(target)
    if not dice or not size or len(rows) != size or not all(target):
        raise TableError("wrong size")
    if kind > UNORDERED or (kind == UNORDERED and len(set(target)) > 1):
        raise TableError("unknown target")
    # The name is left out of the ID, so that a copy under another name is seen to be the same table.
    return name, crc32(body) & 0xFFFF, dice, sides, kind == UNORDERED, target, rows


def check_fair(table: "Table", rows: bytes) -> None:
    width = len(table.target)
    ways: dict[bytes, int] = {}
    start = 0
    for faces in multisets(table.dice, table.sides):
        result = rows[start : start + width]
        start += width
        if result[0] != REROLL:
            ways[result] = ways.get(result, 0) + orderings(faces)
    kept = sum(ways.values())
    outcomes = 1
    for die in table.target:
        outcomes *= len(die)
    # If each result that occurs has its exact share, none is left for one that is missing.
    if not kept or any(count * outcomes != kept * _share(table, result) for result, count in ways.items()):
        raise TableError("not fair")


def _share(table: "Table", result: bytes) -> int:
    """In how many ways the target's own dice would show this result."""
    share = 1
    if table.unordered:
        share = orderings(result) if list(result) == sorted(result) else 0
    for place, die in enumerate(table.target):
        share *= die.count(result[place : place + 1])
    return share
