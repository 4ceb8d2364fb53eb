"""Finds a fair table."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from pairadice.errors import Failure
from pairadice.maths.assignment import Assignment
from pairadice.maths.packing import Filling, pack_greedily
from pairadice.maths.target import Faces, Target
from reader.play.table import multisets, orderings


@dataclass(frozen=True)
class Solved:
    table: Assignment


def solve(dice: int, sides: int, target: Target, reroll: bool = False) -> Solved:
    stock = Counter(map(orderings, multisets(dice, sides)))
    shares = target.shares()
    for unit in range(sides**dice // target.outcomes, 0, -1):
        fillings = pack_greedily(stock, [unit * share for share in shares.values()])
        if fillings and (reroll or unit * target.outcomes == sides**dice):
            return Solved(_deal(dice, sides, target, dict(zip(shares, fillings, strict=True))))
    raise Failure("undecided")


def _deal(dice: int, sides: int, target: Target, fillings: dict[Faces, Filling]) -> Assignment:
    """Hand rows out in turn, like cards, so that similar rolls seldom share a result."""
    turns: dict[int, list[tuple[int, Faces]]] = defaultdict(list)
    for result, filling in fillings.items():
        for weight, count in filling.items():
            turns[weight] += [(turn, result) for turn in range(count)]
    takers = {weight: iter([result for _, result in sorted(queue)]) for weight, queue in turns.items()}
    return Assignment.from_rule(
        dice, sides, target, lambda roll: next(takers.get(orderings(roll), iter(())), None)
    )
