"""Assembled once: every new copy of a program would take more of the PIO's 32 instructions."""

# The assembler supplies its own names while it runs each body.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

import rp2

from reader.pins import CAMERA_HREF, CAMERA_PCLK, CAMERA_VSYNC

RX_FIFO = 0x50200020  # of PIO0, 4 bytes apart; the Pico W's radio takes its machine elsewhere
RX_DREQ = 4
KEY_MACHINE = 0
CAMERA_MACHINE = 1
KEY_SAMPLE_CYCLES = 8


@rp2.asm_pio(autopush=True, push_thresh=8, fifo_join=rp2.PIO.JOIN_RX)
def sample_keys() -> None:
    in_(pins, 8)[7]


def _frame_sampler(pclk: int, href: int, vsync: int) -> "Any":
    @rp2.asm_pio(in_shiftdir=rp2.PIO.SHIFT_RIGHT, autopush=True, push_thresh=32)
    def program() -> None:
        pull()
        mov(y, osr)  # 1 to take the second byte of each pair
        pull()  # pixels in a line, less one
        wait(1, gpio, vsync)
        wait(0, gpio, vsync)
        wrap_target()
        mov(x, osr)
        wait(0, gpio, href)
        wait(1, gpio, href)
        jmp(not_y, "pixel")
        wait(0, gpio, pclk)
        wait(1, gpio, pclk)
        label("pixel")
        wait(0, gpio, pclk)
        wait(1, gpio, pclk)
        in_(pins, 8)
        wait(0, gpio, pclk)
        wait(1, gpio, pclk)
        jmp(x_dec, "pixel")

    return program


sample_frame = _frame_sampler(CAMERA_PCLK, CAMERA_HREF, CAMERA_VSYNC)
