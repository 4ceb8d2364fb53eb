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

_LIKELY = const(-2)  # the networks learnt in a harsher world than this one, so they understate the odds
_OVER_EVENS = const(2)
_SURE = const(24)
_ON_TOP = const(8)  # taken from the odds of being a real top face, since a ghost's value is easy to read
_GHOST_LAG = const(24)  # how far those odds must trail a die of the same value to be its ghost
_GHOST_PENALTY = const(24)
_AS_CLEAR = const(12)  # sixteenths of another die's contrast; no wall gives back so much
_FAINT = const(8)  # a twin this dim is a ghost even if its odds barely trail
_KINSHIP = const(16)  # for being as clear as a certain die, and of its size
_FRAGMENT = const(56)  # pips this surely on top of a die must be accounted for
_NEAR_MISS = const(40)
_ANOTHER = const(12)  # for a die beyond the number expected
_CLEAR_LEAD = const(24)  # over another reading of the same die, or over the best thing left out
_POSSIBLE = const(-4)
_SLANTED = const(20)  # degrees
_STEEP = const(35)  # degrees; from here a side can pass for the top
# Fitted to rendered cubes and slanted photographs, so that about 1 flat roll in 600 is called cocked.
_COCKED_BY = const(5)  # degrees
_SAME_SIZE = const(8)  # degrees excused, since leaning would have shortened the diagonal
_COCKED_ODDS = const(26)  # 64ths of a degree for each step of the network's own odds
_COCKED_FLAT = const(18)  # eighths of the other die's tilt: a slanted view excuses much
_PERSPECTIVE = const(4)  # 64ths of a degree for each pixel between them
_DARKEST = const(48)  # grey levels
_BURNT_PERCENT = const(5)  # more than a white die or two that is merely overexposed


def verdict(faces: "list[Face]", count: int, lighting: "Lighting") -> "tuple[str | None, list[Face]]":
    """The reason to refuse, if any, and the dice that were seen."""
    glare = lighting.burnt_percent >= _BURNT_PERCENT
    dice: list[Face] = []
    doubts: list[Face] = []
    weakest = 0
    for belief, face in sorted([(_belief(face, faces, glare), face) for face in faces], reverse=True):
        for die in dice:
            if _apart(face, die) < (face.reach + die.reach) * 7 >> 3:
                if face.value != die.value and belief + _CLEAR_LEAD > _belief(die, faces, glare):
                    doubts.append(face)
                break
        else:
            if belief >= (_LIKELY if len(dice) < count else _ANOTHER) and _is_sound(face, glare):
                dice.append(face)
                weakest = belief
            elif belief > max(_POSSIBLE, min(weakest - _CLEAR_LEAD, _ANOTHER)) or _is_left_over(face):
                doubts.append(face)

    if lighting.brightest < _DARKEST and (doubts or len(dice) != count):
        reason = reasons.TOO_DARK
    elif len(dice) > count:
        reason = reasons.WRONG_COUNT
    elif _any_cocked(dice, doubts):
        reason = reasons.COCKED
    elif not dice and lighting.is_soft():
        reason = reasons.BLURRED
    elif doubts:
        reason = reasons.GLARE if glare else reasons.UNCLEAR
    elif len(dice) == count:
        return None, dice
    elif len(dice) == count - 1 and _any_raised(dice):
        reason = reasons.STACKED
    else:
        reason = reasons.WRONG_COUNT if dice else reasons.NO_DICE
    return reason, dice


def _apart(one: "Face", other: "Face") -> int:
    return length(one.x - other.x, one.y - other.y)


def _belief(face: "Face", faces: "list[Face]", glare: bool) -> int:
    """The odds that it is a real die, rightly read.

    A ghost that shows a whole face has an original nearby: the same value and size, with more contrast.
    A face as clear as a certain die, and of just its size, is likely to belong to the same set.
    """
    penalty = kinship = 0
    for other in faces:
        share = 16 * face.contrast // other.contrast
        if share >= _AS_CLEAR:
            if other.odds >= 2 * _SURE and _same_size(face, other, 11) and _apart(face, other) > face.reach:
                kinship = _KINSHIP
        elif (
            other.value == face.value
            and other.odds > 0 < share
            and other.uppermost > face.uppermost + (0 if share < _FAINT else _GHOST_LAG)
            and 4 * abs(other.reach - face.reach) < other.reach
            and 0 < _apart(face, other) // face.reach < (14 if face.value == 1 else 8)  # about three dice
        ):
            penalty = _GHOST_PENALTY << (glare or share < _FAINT)  # glare may hide the die it stands in for
    return min(face.odds, face.uppermost - _ON_TOP - penalty) + (0 if penalty else kinship)


def _same_size(face: "Face", other: "Face", parts: int) -> bool:
    """To within one in so many parts. A one has no diagonal to measure."""
    return face.value > 1 < other.value and parts * abs(face.reach - other.reach) < other.reach


def _is_left_over(face: "Face") -> bool:
    """Pips on top of a die that make no face. The nearer they come to one, the less sure that need be."""
    return face.odds < 0 and face.uppermost > (_NEAR_MISS if face.odds > -_SURE else _FRAGMENT)


def _is_sound(face: "Face", glare: bool) -> bool:
    """The traced pips must bear the network out, and in any difficulty the network must be sure."""
    # These bits are laid out in candidates.py.
    middle, outer = face.candidate >> 18 & 3, (face.candidate >> 16 & 3) + (face.candidate >> 14 & 3)
    strays = face.candidate >> 12 & 3
    missing = face.value - (middle & 1) - outer - min(face.value, 2)
    if (middle and face.value in (2, 4)) or missing > face.value // 3:
        return False
    if missing or strays or face.tilt > _STEEP:
        return face.odds >= _SURE
    if glare:
        return face.odds >= _SURE // 2
    # A one may be all that was found of another face, and a slanted face may be made of stray pips.
    return face.odds >= _OVER_EVENS or (face.value > 1 and face.tilt < _SLANTED)


def _any_cocked(dice: "list[Face]", doubts: "list[Face]") -> bool:
    """Dice that lie flat are all seen from much the same slant, the more so the closer together they are."""
    for face in dice + doubts:
        for die in dice:
            lean = face.tilt + (face.cocked * _COCKED_ODDS >> 6) - (die.tilt * _COCKED_FLAT >> 3)
            # Many pips tell a tilt better than few, and a leaning face is clear but not surely on top.
            lean += face.value + ((face.odds - face.uppermost) * 3 >> 4)
            if _same_size(face, die, 48):
                lean -= _SAME_SIZE
            if face.uppermost > 0 and lean > _COCKED_BY + (_apart(face, die) * _PERSPECTIVE >> 10):
                return True
    return False


def _any_raised(dice: "list[Face]") -> bool:
    """A die on top of another hides it, but is nearer the lens and so looks 5 to 20% larger than its like."""
    for upper in dice:
        for die in dice:
            alike = (
                upper.value > 1
                and 1 < die.value < 6
                and 5 * abs(upper.contrast - die.contrast) < abs(die.contrast)
            )
            if alike and 105 <= 100 * upper.reach // die.reach <= 120:
                return True
    return False
