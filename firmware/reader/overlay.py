"""Takes code out of memory until it is next imported, so that a Pico W has room for the camera.

Whoever uses one of these modules imports it inside a function, and keeps nothing of it.
"""

import gc
import sys

_OCCASIONAL = (
    "reader.storage.reading",
    "reader.storage.writing",
    "reader.storage.pages",
    "reader.storage.unpacking",
    "reader.storage.catalogue",
    "reader.play.fairness",
)
_ROOM_BYTES = 24_000
_GARBAGE_BYTES = 4096
_KEPT = "reader.vision.model"  # its buffer is too large to find room for a second time


def keep_heap_compact(wanted: bool) -> None:
    """Collect little and often. Otherwise code lands all over the heap, and leaves no gap for a buffer."""
    gc.threshold(_GARBAGE_BYTES if wanted else -1)


def unload(*prefixes: str) -> None:
    for prefix in prefixes:
        for name in [name for name in sys.modules if name.startswith(prefix) and name != _KEPT]:
            package, child = name.rsplit(".", 1)
            del sys.modules[name]
            if hasattr(sys.modules.get(package), child):
                delattr(sys.modules[package], child)


def tidy() -> None:
    for name in _OCCASIONAL:
        if name in sys.modules:
            unload(name)


def make_room() -> None:
    """Before anything large is loaded."""
    keep_heap_compact(True)
    gc.collect()
    if gc.mem_free() < _ROOM_BYTES:
        unload("reader.camera.sight", "reader.vision.")
