"""The 128x64 picture, and text on it.

Two columns on each side stay blank, so the picture is whole on an SH1106 and an SSD1306 alike. Two-colour
panels change colour between rows 15 and 16, so no text crosses there.
"""

import framebuf
import micropython
from micropython import const

from reader.screens.font import GLYPHS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.viper import ptr8

LEFT = const(2)
RIGHT = const(126)
COLUMNS = const(20)
_PITCH = const(6)


@micropython.viper
def _flip_text(pixels: ptr8, text: object, left: int, top: int, scale: int) -> object:
    """Inverts the pixels under the text, so that it shows on dark and light alike."""
    glyphs = ptr8(GLYPHS)
    letters = ptr8(text)
    for place in range(int(len(text))):  # type: ignore[arg-type]
        glyph = letters[place] - 32
        if glyph < 0 or glyph > 90:
            glyph = 31  # a question mark
        x = left + place * _PITCH * scale
        for column in range(5):
            for _ in range(scale):
                bits = glyphs[glyph * 5 + column]
                y = top
                while bits and x >= 0 and x < 128:
                    end = y + scale
                    while bits & 1 and y < end and y < 64:
                        pixels[(y >> 3 << 7) + x] ^= 1 << (y & 7)
                        y += 1
                    y = end
                    bits >>= 1
                x += 1
    return None


def text_width(text: str, scale: int) -> int:
    return (len(text) * _PITCH - 1) * scale


class Canvas(framebuf.FrameBuffer):
    def __init__(self) -> None:
        self.pixels = bytearray(128 * 64 // 8)
        super().__init__(self.pixels, 128, 64, framebuf.MONO_VLSB)

    def write(self, text: str, x: int, y: int, scale: int = 1) -> None:
        _flip_text(self.pixels, text, x, y, scale)

    def write_right(self, text: str, y: int) -> None:
        self.write(text, RIGHT - 2 - text_width(text, 1), y)

    def centre(self, text: str, y: int, scale: int = 1, middle: int = 64) -> None:
        self.write(text, middle - (text_width(text, scale) + 1) // 2, y, scale)

    def line_of(self, text: str, y: int) -> None:
        self.write(text[:COLUMNS], LEFT + 2, y)
