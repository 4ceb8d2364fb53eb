"""The tables on the board: those that ship, and the owner's."""

from reader.play.table import Table, TableError
from reader.storage import files
from reader.storage.layout import HOUSE, TABLES
from reader.storage.pages import can_store

_MAX_BYTES = 2048


def names(folder: str) -> "list[str]":
    return sorted(name[:-4] for name in files.names_in(folder) if name.endswith(".tbl"))


def load(name: str) -> Table:
    """Raises TableError unless the table is whole, fair and playable."""
    # House tables first, so that one keeps its name if a later release ships another of that name.
    for folder in (HOUSE, TABLES):
        data = files.read("%s/%s.tbl" % (folder, name), _MAX_BYTES)
        if data is not None:
            table = Table(data)
            if not can_store(table):
                raise TableError("not for this device")
            return table
    raise TableError("file is missing")
