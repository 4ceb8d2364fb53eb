"""A table as a packing problem: rows of equal weight are alike, so only their numbers matter."""

from collections import Counter
from collections.abc import Mapping, Sequence

Stock = Mapping[int, int]  # how many rows there are of each weight
Filling = dict[int, int]  # how many of them one result takes


def heaviest_filling(stock: Stock, share: int) -> Filling | None:
    """Make up `share` exactly, with as many as possible of the heaviest rows, then of the next, and so on."""
    weights = sorted(stock)
    lighter_sums = [1]  # bit n is set if the weights before this one can make n
    for weight in weights:
        lighter_sums.append(_add_rows(lighter_sums[-1], weight, stock[weight], share))
    if not lighter_sums.pop() >> share & 1:
        return None
    filling = {}
    for weight in reversed(weights):
        sums = lighter_sums.pop()
        count = min(stock[weight], share // weight)
        while not sums >> (share - count * weight) & 1:
            count -= 1
        if count:
            filling[weight] = count
            share -= count * weight
    return filling


def _add_rows(sums: int, weight: int, count: int, limit: int) -> int:
    count, batch, mask = min(count, limit // weight), 1, (2 << limit) - 1
    while count:
        batch = min(batch, count)
        sums |= (sums << batch * weight) & mask
        count -= batch
        batch *= 2
    return sums


def pack_greedily(stock: Stock, shares: Sequence[int]) -> list[Filling] | None:
    left = Counter(stock)
    fillings = []
    for share in shares:
        filling = heaviest_filling(left, share)
        if filling is None:
            return None
        left.subtract(filling)
        fillings.append(filling)
    return fillings
