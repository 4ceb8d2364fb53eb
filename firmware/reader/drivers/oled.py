"""A 128x64 SSD1306 or SH1106, driven with only the commands that they share."""

from machine import I2C, Pin
from micropython import const

from reader.pins import OLED_I2C, OLED_SCL, OLED_SDA

_BUS_HZ = const(400_000)
_WIDTH = const(128)
_PAGES = const(8)
_SH1106_COLUMNS = const(132)
# Clock, 64 rows, no row offset, start line 0, charge pump, page mode, row wiring, precharge,
# deselect level, show memory, not inverted.
_SET_UP = b"\x00\xd5\x80\xa8\x3f\xd3\x00\x40\x8d\x14\x20\x02\xda\x12\xd9\xf1\xdb\x30\xa4\xa6"


class Oled:
    """Never raises for a missing panel: `present` turns false, and `refresh` finds it again."""

    def __init__(self, pixels: bytearray) -> None:
        self._bus = I2C(OLED_I2C, sda=Pin(OLED_SDA), scl=Pin(OLED_SCL), freq=_BUS_HZ)
        self._pixels = memoryview(pixels)
        self._address = 0x3C
        self.present = False
        self.contrast = 0xCF
        self.lit = True
        self.rotated = False
        self.column_offset = 0

    def show(self, first_page: int, end_page: int) -> None:
        if self.present:
            try:
                self._send_pixels(first_page, end_page)
            except OSError:
                self.present = False

    def refresh(self) -> None:
        """Send every setting again. This also relights a panel that lost its power for a moment."""
        try:
            if not self.present:
                self._send_settings(False)
                # Blank columns on both sides make a wrong offset harmless on either chip.
                for page in range(_PAGES):
                    self._send_page(page, 0, bytes(_SH1106_COLUMNS))
                self._send_pixels(0, _PAGES)
            self._send_settings(self.lit)
            self.present = True
        except OSError:
            if not self.present:
                self._address ^= 1  # some boards answer at 0x3D
            self.present = False

    def _send_settings(self, lit: bool) -> None:
        columns, rows = (0xA0, 0xC0) if self.rotated else (0xA1, 0xC8)
        self._write(_SET_UP, bytes((columns, rows, 0x81, self.contrast, 0xAF if lit else 0xAE)))

    def _send_pixels(self, first_page: int, end_page: int) -> None:
        # A page at a time: on a slow bus, a whole frame would outlast the 50 ms limit on a transfer.
        for page in range(first_page, end_page):
            self._send_page(page, self.column_offset, self._pixels[page * _WIDTH : (page + 1) * _WIDTH])

    def _send_page(self, page: int, column: int, data: "bytes | memoryview") -> None:
        self._write(bytes((0x80, 0xB0 + page, 0x80, column, 0x80, 0x10, 0x40)), data)

    def _write(self, head: bytes, body: "bytes | memoryview") -> None:
        # A byte that goes unanswered after the address gives a short count, not an error.
        if self._bus.writevto(self._address, (head, body)) != len(head) + len(body):
            raise OSError
