"""Decides whether the faces found make a roll, and if not, why not.

Odds are 8 times their logarithm: 0 is evens, 8 about 3 to 1, 24 about 20 to 1.
"""

from micropython import const

from reader.vision import reasons
from reader.vision.frame import length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.vision.faces import Face
    from reader.vision.lighting import Lighting

_LIKELY = const(4)
_POSSIBLE = const(-12)
_SURE = const(24)
_CLEAR_LEAD = const(24)  # over any other reading of the same die
_STEEP = const(30)  # degrees; from here a side can pass for the top
_COCKED_BY = const(14)  # degrees more than the flattest die, beyond what perspective explains
_DARKEST = const(48)
_BURNT_PERCENT = const(2)


def verdict(faces: "list[Face]", count: int, lighting: "Lighting") -> "tuple[str | None, list[Face]]":
    """The reason to refuse, if any, and the dice that were seen."""
    faces.sort(reverse=True)
    dice: list[Face] = []
    doubts: list[Face] = []
    for face in faces:
        if _is_ghost(face, faces):
            continue
        for die in dice:
            if _apart(face, die) < (face.reach + die.reach) * 7 >> 3:
                if face.value != die.value and face.odds > max(die.odds - _CLEAR_LEAD, _POSSIBLE * 2):
                    doubts.append(face)
                break
        else:
            if face.odds >= (_SURE if face.tilt > _STEEP else _LIKELY) and _pips_agree(face):
                dice.append(face)
            elif face.odds > _POSSIBLE or face.uppermost > _SURE:
                doubts.append(face)
    cocked = _any_cocked(dice, doubts)
    if len(dice) == count and not doubts and not cocked:
        return None, dice
    return _reason(dice, doubts, count, cocked, lighting), dice


def _apart(one: "Face", other: "Face") -> int:
    return length(one.x - other.x, one.y - other.y)


def _is_ghost(face: "Face", faces: "list[Face]") -> bool:
    """A ghost that shows a whole face has an original: the same value and size, but with more contrast."""
    if face.uppermost < -_SURE:
        return True
    if face.uppermost < _POSSIBLE * -1:
        for other in faces:
            alike = other.value == face.value and 4 * abs(other.reach - face.reach) < other.reach
            brighter = other.contrast > face.contrast and other.uppermost > face.uppermost
            if alike and brighter and other.odds > _POSSIBLE and _apart(face, other) > face.reach:
                return True
    return False


def _pips_agree(face: "Face") -> bool:
    """The outlines traced must bear the network out: none where this value has none, and few missing."""
    middle, outer = face.candidate >> 18 & 1, (face.candidate >> 16 & 3) + (face.candidate >> 14 & 3)
    missing = face.value - middle - outer - 2
    return face.value == 1 or (middle <= face.value & 1 and -1 <= missing <= face.value // 3)


def _any_cocked(dice: "list[Face]", doubts: "list[Face]") -> bool:
    for face in dice + doubts:
        for die in dice:
            if face.uppermost > 0 and face.tilt - die.tilt > _COCKED_BY + (_apart(face, die) >> 7):
                return True
    return False


def _reason(dice: "list[Face]", doubts: "list[Face]", count: int, cocked: bool, lighting: "Lighting") -> str:
    if lighting.brightest < _DARKEST:
        return reasons.TOO_DARK
    if len(dice) > count:
        return reasons.WRONG_COUNT
    if cocked:
        return reasons.COCKED
    if not dice and lighting.is_soft():
        return reasons.BLURRED
    if doubts:
        return reasons.GLARE if lighting.burnt_percent >= _BURNT_PERCENT else reasons.UNCLEAR
    if len(dice) == count - 1 and any(die.stacked > 0 for die in dice):
        return reasons.STACKED
    return reasons.WRONG_COUNT if dice else reasons.NO_DICE
