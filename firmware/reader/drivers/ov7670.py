"""The OV7670's registers, for 320x240 YUV at about ten frames a second."""

from micropython import const

from reader.timer import pause

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reader.drivers.sccb import Sccb

PRODUCT = const(0x76)

# Register, value, register, value...
_SET_UP = (
    b"\x11\x01\x6b\x0a"  # half of XCLK, no PLL
    b"\x3a\x14\x12\x00\x8c\x00\x04\x00\x40\xc0\x15\x00"  # full-range YUV with fixed U and V, plain polarities
    b"\x0c\x04\x3e\x19\x72\x11\x73\xf1\x70\x3a\x71\x35\xa2\x02"  # halve both axes, and PCLK
    b"\x17\x15\x18\x03\x32\x36\x19\x02\x1a\x7a\x03\x0a"  # window
    b"\x3d\xc0\x14\x18\xb0\x84"  # gamma, gain up to 4x, and a value that every driver writes
    b"\x24\x75\x25\x63\x26\xa5\x13\xe7"  # automatic exposure, aimed low to spare white dice
)


def set_up(bus: "Sccb") -> "Iterator[None]":
    bus.write(0x12, 0x80)  # reset
    yield from pause(30)
    for place in range(0, len(_SET_UP), 2):
        bus.write(_SET_UP[place], _SET_UP[place + 1])
        yield from pause(2)


def fix_colour(bus: "Sccb", u: int, v: int) -> None:
    bus.write(0x67, u)
    bus.write(0x68, v)


def show_bars(bus: "Sccb", shown: bool) -> None:
    bus.write(0x71, 0xB5 if shown else 0x35)
