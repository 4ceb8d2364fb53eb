"""The settings as a small JSON file, and what each may be."""

import json

from reader.play.games import GAMES
from reader.storage import files
from reader.storage.layout import SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reader.storage.settings import Settings

VERSION = 1
_MAX_BYTES = 1024
# The first choice of each is its default. A table can have any name.
CHOICES: "dict[str, tuple[Any, ...]]" = {
    "table": ("munafo",),
    "game": GAMES,
    "contrast": (4, 5, 1, 2, 3),
    "rotated": (False, True),
    "column_offset": (0, 2),
    "camera": (True, False),
    "camera_seen": (False, True),
    "idle_minutes": (5, 10, 30, 1, 2),
}


def decode(data: bytes) -> "dict[str, Any]":
    """Every setting, with defaults for those left out. Raises ValueError if the file is garbled."""
    # Older MicroPython parses an object that lacks its closing brace.
    saved = json.loads(data) if data.rstrip().endswith(b"}") else None
    if not isinstance(saved, dict) or saved.get("version") != VERSION:
        raise ValueError("not a settings file of this version")
    for name, choices in CHOICES.items():
        value = saved.setdefault(name, choices[0])
        if type(value) is not type(choices[0]) or (name != "table" and value not in choices):
            raise ValueError("bad " + name)
    return saved


def defaults() -> "dict[str, Any]":
    return decode(b'{"version": %d}' % VERSION)


def load() -> "tuple[dict[str, Any], bool]":
    """The settings, and whether they are the defaults because the file is garbled."""
    data = files.read(SETTINGS, _MAX_BYTES)
    try:
        return defaults() if data is None else decode(data), False
    except (ValueError, RuntimeError):
        return defaults(), True


def save(settings: "Settings") -> None:
    if settings.garbled:
        files.set_aside(SETTINGS)
        settings.garbled = False
    files.replace(SETTINGS, json.dumps(settings.values).encode())
