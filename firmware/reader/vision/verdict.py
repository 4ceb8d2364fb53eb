"""Decides from the judged faces whether a frame is a roll."""

from micropython import const

from reader.vision import reasons

CERTAIN = const(24)


def is_of_interest(face):
    return face.odds > -24 or face.uppermost > 16


def verdict(faces, dice, pips, lighting):
    faces.sort(key=lambda face: -face.odds)
    seen = []
    for face in faces:
        if face.odds > 0 and not any(
            (die.x - face.x) ** 2 + (die.y - face.y) ** 2 < max(die.reach, face.reach) ** 2 for die in seen
        ):
            seen.append(face)
    return (None if len(seen) == dice else reasons.WRONG_COUNT), seen
