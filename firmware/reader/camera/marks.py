"""The colour that the sensor is fixed to in play. Every wire changes between its U and its V."""

MARKS = b"\x35\xca\x35\xca\x35"

_WIDTH = 320
_FIRST_CHECKED = 2228  # near the end of row 6: the rows above, and the very ends, can be junk


def has_slipped(frame: bytearray) -> bool:
    """Whether some line lost or gained a clock, and so ends in colour bytes instead of brightness."""
    for start in range(_FIRST_CHECKED, len(frame), _WIDTH):
        if frame[start] in (0x35, 0xCA) and bytes(frame[start : start + 4]) in MARKS:
            return True
    return False
