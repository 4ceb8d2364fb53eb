"""Takes code out of memory until it is next imported: on a Pico W the menus and the vision take turns."""

import gc
import sys

_ROOM_BYTES = 24_000


def unload(*prefixes: str) -> None:
    for name in list(sys.modules):
        if any(name.startswith(prefix) for prefix in prefixes):
            package, child = name.rsplit(".", 1)
            del sys.modules[name]
            if hasattr(sys.modules.get(package), child):
                delattr(sys.modules[package], child)


def make_room() -> None:
    gc.collect()
    if gc.mem_free() < _ROOM_BYTES:
        unload("reader.camera.sight", "reader.vision")
