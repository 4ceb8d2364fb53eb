"""Runs under MicroPython: frames in, and out come exactly the inputs that the firmware gives its networks.

Each record is 16-bit numbers: the frame, two pips as x, y, radius and shade, and then the features.
A face's record ends with its patch, and a record for the last network with the face's value.
"""

import struct
import sys
from array import array

from reader.vision import faces, model, network
from reader.vision.outline import RECORD
from reader.vision.recogniser import Recogniser

write = sys.stdout.buffer.write
run, describe, make_face = network.run, faces._describe, faces.Face


def record_pip(weights: bytes, memory: bytearray, pip: array, start: int, answers: bytearray) -> None:
    for part in struct.pack("<H", number), pip[:4], pip[:4], pip[start:]:
        write(part)
    answers[0] = 0


def note_ends(features: array, records: array, count: int, candidate: int, unit: int) -> None:
    describe(features, records, count, candidate, unit)
    ends[:] = [records[end * RECORD : end * RECORD + 4] for end in (candidate >> 6 & 63, candidate & 63)]


def note_face(*fields: int) -> faces.Face:
    waiting.append((ends[0], ends[1], fields[1]))
    return make_face(*fields)


def record_company(
    weights: bytes, memory: bytearray, features: array, start: int, answers: bytearray
) -> None:
    if model.loaded == model.COMPANY:
        one, other, value = waiting.pop(0)
        for part in struct.pack("<H", number), one, other, features, struct.pack("<H", value):
            write(part)
    else:
        run(weights, memory, features, start, answers)


def record_face(weights: bytes, memory: bytearray, features: array, start: int, answers: bytearray) -> None:
    """The network in training always says no, so that it is shown every candidate.

    Ones come after the diagonals have claimed their pips, but in every fourth frame those all fail.
    """
    if model.loaded == getattr(model, subject):
        for part in struct.pack("<H", number), ends[0], ends[1], features, memory[:480]:
            write(part)
    elif model.loaded == model.PIP or (model.loaded == model.DIAGONAL and number % 4):
        run(weights, memory, features, start, answers)
        return
    answers[:12] = bytes(12)


subject, ends, waiting = sys.argv[1], [], []
network.run = {"PIP": record_pip, "COMPANY": record_company}.get(subject, record_face)
faces._describe, faces.Face = note_ends, note_face
frame, recogniser = bytearray(76800), Recogniser()
number = 0
while sys.stdin.buffer.readinto(frame) == len(frame):
    recogniser.read(frame, 9)
    waiting.clear()
    number += 1
