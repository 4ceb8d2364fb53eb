"""The owner's choices. The code that reads and writes them is imported when it is needed."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Settings:
    def __init__(self) -> None:
        from reader.storage.settings_file import load

        self.values, self.garbled = load()
        self.unsaved = self.garbled

    def __getitem__(self, name: str) -> "Any":
        return self.values[name]

    def __setitem__(self, name: str, value: object) -> None:
        if value != self.values[name]:
            self.values[name] = value
            self.unsaved = True

    def save_step(self) -> None:
        from reader.storage.settings_file import save

        save(self)
        self.unsaved = False
