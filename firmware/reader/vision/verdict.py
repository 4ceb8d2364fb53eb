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

_LIKELY = const(0)
_SURE = const(24)
_CLEAR_LEAD = const(24)  # over any other reading of the same die
_RIVAL = const(-24)
_STEEP = const(34)  # degrees; from here a side can pass for the top
_ON_TOP = const(16)
_FRAGMENT = const(48)
_GHOST_LAG = const(24)
_GHOST_PENALTY = const(24)
_POSSIBLE = const(-4)
_ANOTHER = const(20)
_GAP = const(24)
_COCKED_BY = const(18)  # degrees more than the flattest die, beyond what perspective explains
_COCKED_ODDS = const(20)
_COCKED_ONE = const(0)
_PERSPECTIVE = const(8)
_ONE_BONUS = const(0)
_DARKEST = const(48)
_BURNT_PERCENT = const(2)


def verdict(faces: "list[Face]", count: int, lighting: "Lighting") -> "tuple[str | None, list[Face]]":
    """The reason to refuse, if any, and the dice that were seen."""
    dice: list[Face] = []
    doubts: list[Face] = []
    weakest = 0
    for belief, face in sorted([(_belief(face, faces), face) for face in faces], reverse=True):
        for die in dice:
            if _apart(face, die) < (face.reach + die.reach) * 7 >> 3:
                if face.value != die.value and min(face.odds, face.uppermost + 24) > max(die.odds - _CLEAR_LEAD, _RIVAL):
                    doubts.append(face)
                break
        else:
            if belief >= (_LIKELY if len(dice) < count else _ANOTHER) and _is_sound(face):
                dice.append(face)
                weakest = belief
            elif belief > max(_POSSIBLE, min(weakest - _GAP, _ANOTHER)) or (face.uppermost > _FRAGMENT and face.odds < 0):
                doubts.append(face)
    cocked = _any_cocked(dice, doubts)
    if len(dice) == count and not doubts and not cocked:
        return None, dice
    return _reason(dice, doubts, count, cocked, lighting), dice


def _apart(one: "Face", other: "Face") -> int:
    return length(one.x - other.x, one.y - other.y)


def _belief(face: "Face", faces: "list[Face]") -> int:
    """The odds that it is a real die, rightly read.

    A ghost that shows a whole face has an original: the same value and size, but with more contrast.
    """
    real = face.uppermost - _ON_TOP
    for other in faces:
        alike = other.value == face.value and 4 * abs(other.reach - face.reach) < other.reach
        brighter = other.contrast > face.contrast and other.uppermost > face.uppermost + _GHOST_LAG
        if alike and brighter and other.odds > 0 and face.reach < _apart(face, other) < (14 if face.value == 1 else 8) * face.reach:
            real -= _GHOST_PENALTY
            break
    return min(face.odds + (face.value == 1) * _ONE_BONUS, real)


def _is_sound(face: "Face") -> bool:
    """The outlines traced must bear the network out: none where this value has none, and few missing."""
    if face.tilt > _STEEP and face.odds < _SURE:
        return False
    middle, outer = face.candidate >> 18 & 1, (face.candidate >> 16 & 3) + (face.candidate >> 14 & 3)
    missing = face.value - middle - outer - 2
    return face.value == 1 or (middle <= face.value & 1 and -2 <= missing <= face.value // 3)


def _any_cocked(dice: "list[Face]", doubts: "list[Face]") -> bool:
    for face in dice + doubts:
        for die in dice:
            lean = face.tilt - die.tilt + (face.cocked + 32) * _COCKED_ODDS // 64
            if face.uppermost > 0 and lean - (face.value == 1) * _COCKED_ONE > _COCKED_BY + (_apart(face, die) * _PERSPECTIVE >> 10):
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
