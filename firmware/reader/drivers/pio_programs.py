"""How PIO0 is shared out, and the program that samples the keys."""

# The assembler supplies its own names while it runs each body.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

import rp2

RX_FIFO = 0x50200020  # of PIO0, 4 bytes apart; the Pico W's radio takes its machine elsewhere
RX_DREQ = 4
KEY_MACHINE = 0
CAMERA_MACHINE = 1
KEY_SAMPLE_CYCLES = 8


@rp2.asm_pio(autopush=True, push_thresh=8, fifo_join=rp2.PIO.JOIN_RX)
def sample_keys() -> None:
    in_(pins, 8)[7]
