"""Keeps the panel in step with the canvas, the settings and the time since anyone played."""

from reader.drivers.oled import Oled
from reader.drivers.onboard import NO_DISPLAY_BLINKS, Led
from reader.screens.canvas import Canvas
from reader.timer import Stopwatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.storage.settings import Settings

_CONTRASTS = b"\x01\x20\x60\xcf\xff"
_REFRESH_MS = 250
_MEND_AFTER_MS = 500


class Display:
    def __init__(self, settings: "Settings") -> None:
        self.canvas = Canvas()
        self.oled = Oled(self.canvas.pixels)
        self.led = Led()
        self.idle = Stopwatch()
        self.asleep = False
        self._settings = settings
        self._refreshed = Stopwatch()
        self._dimmed = False
        self._top_line = bytearray()
        self._mended_page = 0

    def wake(self) -> None:
        self.idle.restart()
        self.asleep = False

    def show(self, hurry: bool = False) -> None:
        """In a hurry, an unchanged top line is not sent again, which brings a result 3 ms sooner."""
        oled, settings = self.oled, self._settings
        if (oled.rotated, oled.column_offset) != (settings["rotated"], settings["column_offset"]):
            oled.present = False  # so that it is set up and cleared afresh
        top_line = self.canvas.pixels[:128]
        oled.show(int(hurry and top_line == self._top_line), 8)
        self._top_line = top_line
        if self._dimmed or not oled.present:
            self.refresh()

    def step(self, blinks_without_panel: int = NO_DISPLAY_BLINKS, mending: bool = True) -> None:
        if self._refreshed.passed(_REFRESH_MS):
            self.refresh()
            if mending and self.idle.passed(_MEND_AFTER_MS) and not self.asleep:
                # A panel that lost its power for a moment is full of junk, and does not say so.
                self._mended_page = (self._mended_page + 1) % 8
                self.oled.show(self._mended_page, self._mended_page + 1)
        self.led.blink(0 if self.oled.present else blinks_without_panel)

    def refresh(self) -> None:
        oled, settings = self.oled, self._settings
        idle_ms = settings["idle_minutes"] * 60_000
        self.asleep = self.asleep or self.idle.passed(idle_ms)
        self._dimmed = self.asleep or self.idle.passed(idle_ms // 2)
        oled.contrast = 0 if self._dimmed else _CONTRASTS[settings["contrast"] - 1]
        oled.lit = not self.asleep
        oled.rotated, oled.column_offset = settings["rotated"], settings["column_offset"]
        oled.refresh()
        self._refreshed.restart()
