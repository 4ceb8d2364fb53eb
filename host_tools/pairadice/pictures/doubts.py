"""Reasons not to trust the dice that were read: another that was not, or a side taken for a top."""

import numpy as np

from pairadice.pictures.groups import NEIGHBOURS
from pairadice.pictures.pyramid import Array, Pyramid, grid, norm
from pairadice.pictures.shapes import CELLS, count_twins, fullness
from pairadice.pictures.sightings import AS_ROUND, SURE, Sighting
from pairadice.pictures.spots import Spot
from pairadice.pictures.views import Scene

_PATCH = grid(36) / CELLS  # in widths, round a spot
_MOST_SPOTS = 150
_IN_A_LETTER = 0.4  # the hole in one has less room than this
_REFLECTED = 0.8  # the most of a die's contrast that its reflection keeps


def is_another_die(sighting: Sighting, dice: list[Sighting], *, framed: bool) -> bool:
    """Whether a sighting that the recogniser would not confirm is too like a die to be passed over.

    It takes less if it was `framed`: seen in the picture as it stands, which the recogniser is made for.
    """
    odd = sighting.value <= 2 and dice and not any(map(sighting.is_made_like, dice))
    if framed and dice:
        needed = 0.08
    elif odd and len(dice) > 1 and all(map(dice[0].is_made_like, dice)):
        return False
    else:
        needed = SURE if odd or not dice else 0.6
    if sighting.belief < needed or _is_on(dice, sighting.place, sighting.aspect):
        return False
    if any(
        die.widths_from(sighting.place) < NEIGHBOURS
        and sighting.is_fainter_than(die)
        and sighting.pips[0].is_like(die.pips[0])
        for die in dice
        if len(dice) > 1
    ):
        return False
    return (
        not dice
        or (sighting.belief >= SURE and sighting.value > 2)
        or any(sighting.is_sized_like(die) for die in dice)
    )


def unread_pips(scene: Scene, dice: list[Sighting]) -> list[Spot]:
    """Spots of a pip's size on things of a die's size and shape. A die that cannot be read still counts."""
    if not dice:
        return []
    width = float(np.median([die.width for die in dice]))
    loose = [
        spot
        for spot in scene.spots
        if 0.05 < spot.radius / width < 0.2 and not _is_on(dice, spot.place, spot.aspect)
    ]
    return [spot for spot in loose[:_MOST_SPOTS] if _is_on_a_body(scene.picture, spot, loose, dice, width)]


def is_a_side(scene: Scene, die: Sighting, dice: list[Sighting]) -> bool:
    """Seen from low down, the squarest face is a side, and the top shows above it.

    A side shows above the top only to a lens that has passed over the die, low in the picture.
    """
    picture, own = scene.picture, die.pips[0]
    others = [other for other in dice if other is not die]
    # The most of its far side that a wide lens could see, as a share of its width.
    seen = 1.3 * max(die.place.imag - picture.height / 2, 0) / max(picture.width, picture.height)
    above = below = False
    for spot in scene.spots:
        step = (spot.place - die.place) / die.width
        slanted = spot.aspect < 0.8 and abs((step / spot.axis).imag) > 0.5 * abs(step)
        if slanted and 0.55 < abs(step) < 1.25 and _is_painted_like(spot, own):
            if _is_on(others, spot.place, spot.aspect):
                continue
            steep = abs(step) > 0.55 + seen / 2 and spot.aspect > 0.28 + seen
            above |= steep and -step.imag > 0.65 * abs(step) and spot.room > 0.3
            below |= step.imag > 0.8 * abs(step)  # and below a side there is only the table
    return above and not below


def _is_painted_like(spot: Spot, pip: Spot) -> bool:
    """As a pip on another face of the same die would be, in another light. It may be a big one."""
    return (
        0.6 < spot.radius / pip.radius < 2.4
        and spot.contrast > 0.5 * pip.contrast
        and _cosine(spot.ink - spot.ground, pip.ink - pip.ground) > 0.8
        and _cosine(spot.ground + 20, pip.ground + 20) > 0.97
    )


def _cosine(one: Array, other: Array) -> float:
    return float(one @ other / (3 * norm(one) * norm(other)))


def _is_on(dice: list[Sighting], place: complex, aspect: float) -> bool:
    """On a die's top, or foreshortened on one of its sides."""
    return any(die.widths_from(place) < (1.2 if aspect < 0.85 * die.aspect else 0.75) for die in dice)


def _is_on_a_body(
    picture: Pyramid, spot: Spot, loose: list[Spot], dice: list[Sighting], width: float
) -> bool:
    """Whether the thing that bears the spot has a die's shape, and is no letter, reflection or key."""
    if spot.quality < 0.35 or spot.aspect < AS_ROUND * min(die.aspect for die in dice):
        return False
    pips = [other for other in loose if abs(other.place - spot.place) < 0.85 * width and other.is_like(spot)]
    places = spot.place + width * _PATCH
    colours = picture.sample(places, width / CELLS)
    rim = colours[::6, ::6][np.abs(_PATCH[::6, ::6]) > 1.2]
    floor, shade = np.median(rim, axis=0), np.median(colours[np.abs(_PATCH) < 0.3], axis=0)
    in_a_letter = spot.room < _IN_A_LETTER and norm(spot.ink - floor) < 0.4 * spot.contrast
    if in_a_letter or _may_be_reflected(spot, shade - floor, floor, dice):
        return False
    # Any die stands out from a plain floor. One of the same make as the rest is known by its colour too.
    unevenness = np.quantile(norm(rim - floor), 0.7)
    masks = [norm(colours - floor) > max(12, 2.5 * unevenness)] if unevenness < 12 else []
    if any(spot.is_made_like(die.pips[0]) for die in dice):
        masks.append(norm(colours - spot.ground) < 0.3 * spot.contrast)
    inked = np.any([np.abs(places - pip.place) < 1.4 * pip.radius for pip in pips], axis=0)
    free = np.all([np.abs(places - die.place) > 0.7 * die.width for die in dice], axis=0)
    # A disc fills 0.79 of its square, and with one dot it is more often a washer or a logo.
    several = any(abs(pip.place - spot.place) > 2 * spot.radius and pip.room > _IN_A_LETTER for pip in pips)
    shaped = any(fullness((mask | inked) & free) > (0.72 if several else 0.86) for mask in masks)
    # Dice that touch make no shape, but nothing else has just their pips on just their colour.
    matching = (
        spot.quality > 0.7 and norm(spot.ground - floor) > 40 and any(_is_twin(spot, die) for die in dice)
    )
    if not shaped and not matching:
        return False
    return count_twins(picture, spot.place, width, shade, 0.15 * spot.contrast) < 6


def _is_twin(spot: Spot, die: Sighting) -> bool:
    own = die.pips[0]
    apart = max(norm(spot.ink - own.ink), norm(spot.ground - own.ground))
    return 0.85 < spot.radius / own.radius < 1.2 and bool(apart < 0.1 * own.contrast)


def _may_be_reflected(spot: Spot, body: Array, floor: Array, dice: list[Sighting]) -> bool:
    """A cube's dice are alike, and its walls show them paler. `body` is the thing's step from the floor."""
    own = dice[0].pips[0]
    in_a_cube = len(dice) > 1 and all(
        die.is_made_like(dice[0]) and die.widths_from(spot.place) < 1.5 * NEIGHBOURS for die in dice
    )
    paler = norm(body) < _REFLECTED * norm(own.ground - floor) or spot.contrast < _REFLECTED * own.contrast
    return in_a_cube and bool(paler)
