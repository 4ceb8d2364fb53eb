"""Reads frames with the firmware's own recogniser, running under MicroPython."""

import json
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Self

from pairadice import FIRMWARE
from pairadice.errors import Failure
from pairadice.pictures.loading import HEIGHT, WIDTH
from pairadice.virtual.interpreter import find_micropython

_SERVER = f"""
import json, sys
sys.path[:] = [sys.argv[1]]
from reader.vision.outline import RECORD
from reader.vision.recogniser import Recogniser
recogniser, frame = Recogniser(), bytearray({WIDTH * HEIGHT})
while dice := sys.stdin.buffer.read(1):
    sys.stdin.buffer.readinto(frame)
    reading = recogniser.read(frame, dice[0])
    records = recogniser.pips.records
    pips = [list(records[at * RECORD : at * RECORD + 3]) + [0] for at in range(recogniser.pips.count)]
    seen = [(die.x, die.y, die.reach, die.value) for die in reading.dice]
    print(json.dumps((reading.faces, reading.reason, pips, seen)))
"""


class Mark(NamedTuple):
    """A circle in the frame, in pixels. `value` is a die's face, and 0 for a pip."""

    x: float
    y: float
    radius: float
    value: int


@dataclass(frozen=True)
class Reading:
    """Either `faces`, ascending, or a `reason`. `pips` and `dice` are what was seen on the way."""

    faces: tuple[int, ...] | None
    reason: str | None
    pips: tuple[Mark, ...] = ()
    dice: tuple[Mark, ...] = ()


class FrameReader:
    """One MicroPython process, for any number of frames. Use it in a `with` statement."""

    def __enter__(self) -> Self:
        self._process = subprocess.Popen(
            [find_micropython(), "-c", _SERVER, FIRMWARE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        with suppress(BrokenPipeError):
            self._process.communicate()

    def read(self, frame: bytes, dice: int = 3) -> Reading:
        if len(frame) != WIDTH * HEIGHT:
            raise ValueError(f"a frame is {WIDTH}x{HEIGHT} bytes")
        requests, answers = self._process.stdin, self._process.stdout
        assert requests
        assert answers
        with suppress(BrokenPipeError):  # its last words, below, say why
            requests.write(bytes([dice]) + frame)
            requests.flush()
        line = answers.readline()
        if not line.startswith(b"["):
            last_words = (line + answers.read()).decode(errors="replace").strip().splitlines()
            raise Failure(
                f"the recogniser stopped: {last_words[-1] if last_words else 'MicroPython crashed'}"
            )
        faces, reason, pips, seen = json.loads(line)
        return Reading(tuple(faces) if faces else None, reason, _marks(pips), _marks(seen))


def read_frames(frames: Iterable[bytes], dice: int = 3) -> list[Reading]:
    with FrameReader() as reader:
        return [reader.read(frame, dice) for frame in frames]


def _marks(rows: list[list[int]]) -> tuple[Mark, ...]:
    # The firmware counts in sixteenths of a pixel, and its smoothing moves the picture by half a pixel.
    return tuple(Mark(x / 16 - 0.5, y / 16 + 0.5, radius / 16, value) for x, y, radius, value in rows)
