"""Runs under MicroPython: frames in, and out come exactly the inputs that the firmware gives its networks.

Each record is 16-bit numbers: the frame, two pips as x, y, radius and shade, and then the features.
A face's record ends with its patch.
"""

import struct
import sys
from array import array

from reader.vision import faces, model, network
from reader.vision.outline import RECORD
from reader.vision.recogniser import Recogniser

write = sys.stdout.buffer.write
run, describe = network.run, faces._describe


def record_pip(weights: bytes, memory: array, pip: array, start: int, answers: bytearray) -> None:
    for part in struct.pack("<H", number), pip[:4], pip[:4], pip[start:]:
        write(part)
    answers[0] = 0


def note_ends(features: array, records: array, count: int, candidate: int, unit: int) -> None:
    describe(features, records, count, candidate, unit)
    ends[:] = [records[end * RECORD : end * RECORD + 4] for end in (candidate >> 6 & 63, candidate & 63)]


def record_face(weights: bytes, memory: array, features: array, start: int, answers: bytearray) -> None:
    """The network in training always says no, so that it is shown every candidate.

    Ones come after the diagonals have claimed their pips, but in every fourth frame those all fail.
    """
    if model.loaded == getattr(model, subject):
        for part in struct.pack("<H", number), ends[0], ends[1], features, memory[:120]:
            write(part)
    elif model.loaded == model.PIP or (model.loaded == model.DIAGONAL and number % 4):
        run(weights, memory, features, start, answers)
        return
    answers[:12] = bytes(12)


subject, ends = sys.argv[1], []
network.run = record_pip if subject == "PIP" else record_face
faces._describe = note_ends
frame, recogniser = bytearray(76800), Recogniser()
number = 0
while sys.stdin.buffer.readinto(frame) == len(frame):
    recogniser.read(frame, 9)
    number += 1
