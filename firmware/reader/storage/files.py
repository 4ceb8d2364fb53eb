"""File operations that a power cut cannot leave half done."""

import errno
import os


def names_in(folder: str) -> "list[str]":
    try:
        return os.listdir(folder)
    except OSError:
        return []


def make_folder(folder: str) -> None:
    try:
        os.stat(folder)
    except OSError:
        os.mkdir(folder)


def read(path: str, limit: int, offset: int = 0) -> "bytes | None":
    """At most `limit` bytes. None if there is no such file; empty if it cannot be read."""
    try:
        with open(path, "rb") as file:
            size = file.seek(0, 2)  # asking for more would take that much memory
            file.seek(offset)
            return file.read(max(0, min(limit, size - offset)))
    except OSError as error:
        return None if error.errno == errno.ENOENT else b""


def replace(path: str, data: bytes) -> None:
    # Not in place: an exception in mid-write would commit the part written.
    make_folder(path.rsplit("/", 1)[0])
    with open(path + ".new", "wb") as file:
        file.write(data)
    os.rename(path + ".new", path)


def set_aside(path: str) -> None:
    """Keep a garbled file under the first free name of PATH.bad1, PATH.bad2..."""
    folder, name = path.rsplit("/", 1)
    taken = names_in(folder)
    number = 1
    while "%s.bad%d" % (name, number) in taken:
        number += 1
    if name in taken:
        os.rename(path, "%s.bad%d" % (path, number))
