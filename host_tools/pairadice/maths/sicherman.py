"""Every pair of dice whose totals are those of an ordinary pair."""

from dataclasses import dataclass
from functools import reduce
from itertools import product
from math import prod

import numpy as np
from sympy import cyclotomic_poly, divisors

from pairadice.errors import BadInput
from pairadice.maths.target import Faces

MAX_SIDES = 100
LOWEST_FACE = -100

Polynomial = tuple[int, ...]  # the coefficients, from the constant up


@dataclass(frozen=True)
class Die:
    """Its polynomial is x to the power of its lowest face, times each factor to its power."""

    faces: Faces
    powers: tuple[int, ...]

    def shifted(self, step: int) -> "Die":
        return Die(tuple(face + step for face in self.faces), self.powers)


def factors(sides: int) -> dict[int, Polynomial]:
    """The cyclotomic polynomials whose product is 1 + x + ... + x^(sides - 1), by their order."""
    if not 2 <= sides <= MAX_SIDES:
        raise BadInput(f"--sides must be from 2 to {MAX_SIDES}, not {sides}")
    return {
        order: tuple(map(int, reversed(cyclotomic_poly(order, polys=True).all_coeffs())))
        for order in divisors(sides)[1:]
    }


def other_pairs(sides: int, min_face: int = 1) -> list[tuple[Die, Die]]:
    """The narrower die comes first. The ordinary pair itself is left out."""
    if min_face < LOWEST_FACE:
        raise BadInput(f"--min-face must be {LOWEST_FACE} or more, not {min_face}")
    dice = _dice(sides, list(factors(sides).values()))
    pairs = []
    for powers, one in dice.items():
        other = dice.get(tuple(2 - power for power in powers))
        if other and (one.faces[-1], one.faces) <= (other.faces[-1], other.faces):
            # Two ordinary dice are alike, so a shift one way is the same pair as a shift the other way.
            steps = range(min_face - 1, 0 if one == other else 2 - min_face)
            pairs += [(one.shifted(step), other.shifted(-step)) for step in steps]
    return sorted(pairs, key=lambda pair: (abs(pair[0].faces[0] - 1), pair[0].faces))


def _dice(sides: int, polynomials: list[Polynomial]) -> dict[tuple[int, ...], Die]:
    """Each choice from the pair's factors that has the right number of faces and none of them negative."""
    dice = {}
    values_at_one = [sum(polynomial) for polynomial in polynomials]
    for powers in product(range(3), repeat=len(polynomials)):
        if prod(map(pow, values_at_one, powers)) == sides:
            chosen = [np.array(p) for p, power in zip(polynomials, powers, strict=True) for _ in range(power)]
            counts = reduce(np.convolve, chosen)
            if counts.min() >= 0:
                dice[powers] = Die(tuple(np.repeat(np.arange(1, len(counts) + 1), counts).tolist()), powers)
    return dice


def polynomial_text(polynomial: Polynomial) -> str:
    text = ""
    for power, coefficient in enumerate(polynomial):
        if coefficient:
            size = "" if abs(coefficient) == 1 and power else abs(coefficient)
            text += f" {'-' if coefficient < 0 else '+'} {size}{power_text('x', power)}"
    return text.removeprefix(" + ")


def power_text(base: str, power: int) -> str:
    return {0: "", 1: base}.get(power, f"{base}^{power}")
