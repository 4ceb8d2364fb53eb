import zlib
from collections import Counter
from functools import cache
from itertools import count, islice, product
from random import Random

import pytest

from pairadice.errors import BadInput
from pairadice.maths import solver
from pairadice.maths.obstacles import Remainders
from pairadice.maths.pricing import find_overspend, overspend
from pairadice.maths.search import Search
from pairadice.maths.solver import EXHAUSTED, Impossible, Solved, Undecided, decide, solve
from pairadice.maths.target import Target
from pairadice.tables.text import as_csv


def recount(table):
    """The re-rolls of a fair table, from every ordered roll and with none of the solver's arithmetic."""
    rolls = product(range(1, table.sides + 1), repeat=table.dice)
    results = Counter(table.rows[tuple(sorted(roll))] for roll in rolls)
    rerolls = results.pop(None, 0)
    real = [tuple(sorted(r)) if table.target.unordered else r for r in product(*table.target.dice)]
    assert results == Counter(real * (results.total() // len(real))) != Counter()
    return rerolls


def brute_force(weights, shares):
    """Whether each row, taken singly, can go to some share or be left out so that all are filled."""

    @cache
    def place(row, room):
        if not any(room) or sum(room) > sum(weights[row:]):
            return not any(room)
        after = [
            (*room[:n], r - weights[row], *room[n + 1 :]) for n, r in enumerate(room) if r >= weights[row]
        ]
        return any(place(row + 1, tuple(sorted(option))) for option in (*after, room))

    return place(0, tuple(sorted(shares)))


def assert_packs(fillings, stock, shares):
    assert [sum(weight * n for weight, n in filling.items()) for filling in fillings] == shares
    assert sum(map(Counter, fillings), Counter()) <= stock


@pytest.mark.parametrize(
    ("dice", "to", "unordered", "reason", "fewest"),
    [
        (2, "d6", False, None, 0),
        (3, "2d6", False, None, 0),
        (3, "2d6", True, None, 0),
        *((3, to, False, None, 0) for to in ("d4", "d6", "d8", "d12", "sicherman")),
        (3, "d10", False, "10 outcomes do not divide the 216 rolls", 6),
        (3, "d20", False, "20 outcomes do not divide the 216 rolls", 36),
        (3, "d27", False, "by 3: the remainders", 54),
        (3, "d100", False, "100 outcomes do not divide", None),
        (4, "2d6", False, None, 0),
        (4, "3d6", False, "weight 24 is too heavy for any share, since the largest share is 6", None),
        (4, "3d6", True, "by 4: the remainders", 432),
    ],
)
def test_the_known_problems(dice, to, unordered, reason, fewest):
    target = Target.parse(to, unordered)
    strict, lenient = solve(dice, 6, target), solve(dice, 6, target, reroll=True)
    if reason:
        assert reason in strict.reasons[-1]
    else:
        assert recount(strict.table) == 0
    if fewest is None:
        assert isinstance(lenient, Impossible)
    else:
        assert recount(lenient.table) == fewest


def test_the_remainder_argument_gives_the_numbers_to_check():
    rows, shares, remainders = solve(4, 6, Target.parse("3d6", unordered=True)).reasons
    assert "6 of weight 1, 30 of weight 4, 15 of weight 6, 60 of weight 12, 15 of weight 24" in rows
    assert "6 shares of 6, 30 shares of 18, 20 shares of 36" in shares
    assert "need 72 in all" in remainders
    assert "supply only 36 (6 rows of 1 leaving 1, 15 rows of 6 leaving 2)" in remainders


@pytest.mark.parametrize(("dice", "sides", "to", "modulus"), [(8, 6, "2d6", 14), (4, 20, "2d20", 6)])
def test_the_large_problems_fail_on_remainders(dice, sides, to, modulus):
    assert f"by {modulus}:" in solve(dice, sides, Target.parse(to)).reasons[-1]


def test_a_proof_by_prices():
    assert solve(12, 2, Target.parse("d4")).reasons[-1].startswith("Price each row")


def test_prices_that_prove_nothing_are_not_believed():
    assert overspend({1: 4, 3: 2}, {5: 2}, {1: 1, 3: 0}) is None
    assert "worth 3" in overspend({1: 3, 3: 3}, {5: 2}, {1: 1, 3: 0})


def test_the_rerolls_must_be_whole_rows_too():
    assert recount(solve(6, 4, Target.parse("d6"), reroll=True).table) > 4096 % 6


@pytest.mark.parametrize(
    ("dice", "sides"), [(1, 7), (2, 3), (2, 5), (3, 3), (3, 4), (4, 2), (4, 3), (6, 2), (9, 2)]
)
def test_the_fewest_rerolls_agree_with_brute_force(dice, sides):
    rolls = Counter(tuple(sorted(roll)) for roll in product(range(sides), repeat=dice))
    weights = sorted(rolls.values(), reverse=True)
    for target in (*(Target.ordinary(1, n) for n in range(2, 8)), Target.ordinary(2, 2, unordered=True)):
        units = range(sides**dice // target.outcomes, 0, -1)
        unit = next((u for u in units if brute_force(weights, [u * s for s in target.shares().values()])), 0)
        answer = solve(dice, sides, target, reroll=True)
        if unit:
            assert recount(answer.table) == sides**dice - unit * target.outcomes
        else:
            assert isinstance(answer, Impossible)
        exact = unit * target.outcomes == sides**dice
        assert isinstance(solve(dice, sides, target), Solved if exact else Impossible)


@pytest.mark.parametrize("problems", [300, pytest.param(20_000, marks=pytest.mark.soak)])
def test_each_method_agrees_with_brute_force_on_seeded_packings(problems):
    random, kinds = Random(4), Counter()
    for _ in range(problems):
        stock = Counter({weight: random.randint(1, 3) for weight in random.sample(range(1, 19), 4)})
        weights, parts = sorted(stock.elements(), reverse=True), random.randint(2, 4)
        shares = [max(1, sum(weights) // parts - random.choice((0, 0, 1, 3))) for _ in range(parts)]
        possible = brute_force(weights, shares)
        outcome = next(filter(None, decide(stock, shares, Remainders(stock))))
        searched = next(filter(None, Search(stock, Remainders(stock)).run(shares)), None)
        assert isinstance(outcome, list) == bool(searched) == possible, (stock, shares)
        if possible:
            assert_packs(outcome, stock, shares)
            assert_packs(searched, stock, shares)
            assert not any(find_overspend(stock, Counter(shares)))
        kinds[possible] += 1
    assert min(kinds[True], kinds[False]) > problems // 10


def test_an_exhausted_search_is_the_last_resort(monkeypatch):
    monkeypatch.setattr(solver, "find_overspend", lambda *_: ())
    assert solve(12, 2, Target.parse("d4")).reasons[-1] == EXHAUSTED


def test_a_hard_table_is_the_same_with_and_without_highs(monkeypatch):
    def fingerprint():
        table = solve(6, 6, Target.parse("2d6")).table
        assert recount(table) == 0
        return zlib.crc32(as_csv(table).encode())

    with_highs = fingerprint()
    monkeypatch.setattr(solver, "find_overspend", lambda *_: ())
    assert fingerprint() == with_highs == 0xAE081ECA  # the same on every machine


@pytest.mark.parametrize("steps", [0, 1, 5, 40])
def test_running_out_of_time_is_undecided(steps):
    assert solve(6, 6, Target.parse("2d6"), time_limit_s=steps, clock=count().__next__) == Undecided(0)


def test_a_wrong_packing_never_leaves_the_solver(monkeypatch):
    monkeypatch.setattr(solver, "pack", lambda *_: islice([[{3: 30, 6: 4}, {1: 6, 6: 16}]], 1))
    with pytest.raises(AssertionError, match="failed its recount"):
        solve(3, 6, Target.parse("d2"))


@pytest.mark.parametrize(("dice", "sides"), [(11, 6), (21, 2), (7, 20), (2, 700), (10**30, 6), (3, 10**30)])
def test_limits(dice, sides):
    with pytest.raises(BadInput, match="limit"):
        solve(dice, sides, Target.parse("d6"))
