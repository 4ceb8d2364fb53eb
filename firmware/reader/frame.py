"""The one camera frame, allocated before anything else can fragment the heap."""

WIDTH = 320
HEIGHT = 240

_buffer: "bytearray | None" = bytearray(WIDTH * HEIGHT)


def claim() -> bytearray:
    """The frame. After a `release` this can raise MemoryError."""
    global _buffer
    if _buffer is None:
        _buffer = bytearray(WIDTH * HEIGHT)
    return _buffer


def release() -> None:
    global _buffer
    _buffer = None
