"""Works out, from bytes whose values are known, what is wrong with the camera's data wires."""

from reader.frame import WIDTH
from reader.pins import CAMERA_D0, describe

CHECK_ROWS = 14
# Across these four bytes each wire spells a number of its own from 1 to 14.
PROBES = (0x4B, 0x95, 0xA6, 0xB8)

_FIRST_ROW = 6  # the rows above, and the ends of each, can be junk
_MARGIN = 8


class Sample:
    """What the top rows of a frame held."""

    def __init__(self, frame: bytearray) -> None:
        self.row_starts = bytes(frame[start] for start in _row_starts(CHECK_ROWS))
        self.always, self.ever = 0xFF, 0  # the bits set in every byte, and in any
        self.steady_starts = True
        for start in _row_starts(CHECK_ROWS):
            self.steady_starts &= len(set(frame[start : start + 32])) == 1
            for value in set(frame[start : start + WIDTH - 2 * _MARGIN]):
                self.always &= value
                self.ever |= value


def changes(frame: bytearray) -> int:
    """How often neighbours differ: seldom in the brightness of colour bars, always in the fixed colour."""
    start = _FIRST_ROW * WIDTH + _MARGIN
    return sum(frame[place] != frame[place + 1] for place in range(start, start + WIDTH - 2 * _MARGIN))


def colour_is_fixed(samples: "list[Sample]") -> bool:
    """False if the sensor ignored the probes and sent the scene's own colour, which proves no fault."""
    levels = b"".join(sample.row_starts for sample in samples)
    near_grey = min(levels) > 0x60 and max(levels) < 0xA0
    return not near_grey


def fault(samples: "list[Sample]") -> "str | None":
    """Given a sample of the colour bytes for each of PROBES."""
    flicker = 0
    for sample in samples:
        flicker |= sample.always ^ sample.ever
    loose = [bit for bit in range(8) if flicker >> bit & 1]
    if len(loose) > 2:
        if all(sample.steady_starts for sample in samples):
            return "Lines arrive short or slipped. Check HREF and PCLK, and shorten the wires."
        return "The data is noise. Check PCLK and GND, and shorten the wires."
    if loose:
        return "%s is loose." % _name(loose[0])
    sent = [_spelling(PROBES, bit) for bit in range(8)]
    heard = [_spelling(tuple(sample.always for sample in samples), bit) for bit in range(8)]
    for bit, code in enumerate(heard):
        if code in (0, 15):
            return "%s is stuck %s." % (_name(bit), "high, or not connected" if code else "low")
    for bit, code in enumerate(heard):
        if code != sent[bit]:
            if heard.count(code) > 1 or code not in sent:
                return "%s touches another wire." % _name(bit)
            other = sent.index(code)
            if heard[other] == sent[bit]:
                return "%s and %s are swapped." % (_name(bit), _name(other))
            return "The wire from D%d belongs on %s, not %s." % (other, _pin(other), _pin(bit))
    return None


def _row_starts(rows: int) -> range:
    return range(_FIRST_ROW * WIDTH + _MARGIN, rows * WIDTH, WIDTH)


def _spelling(values: "tuple[int, ...]", bit: int) -> int:
    return sum((value >> bit & 1) << place for place, value in enumerate(values))


def _pin(bit: int) -> str:
    return describe(CAMERA_D0 + bit)


def _name(bit: int) -> str:
    return "D%d (%s)" % (bit, _pin(bit))
