"""The PIO program that samples a frame, assembled once: each new copy would take more of PIO's memory."""

# The assembler supplies its own names while it runs each body.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

from reader.pins import CAMERA_HREF, CAMERA_PCLK, CAMERA_VSYNC


def _frame_sampler(pclk: int, href: int, vsync: int) -> "Any":
    import rp2  # in here, so that overlay.py can free it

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
