"""Rolls of dice that cannot be told apart."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence


def multisets(dice: int, sides: int) -> "Iterator[tuple[int, ...]]":
    """Every roll with its faces ascending, in the order of a table's rows."""
    faces = [1] * dice
    while True:
        yield tuple(faces)
        place = dice - 1
        while faces[place] == sides:
            place -= 1
            if place < 0:
                return
        faces[place:] = [faces[place] + 1] * (dice - place)


def orderings(ascending: "Sequence[int]") -> int:
    """In how many orders these faces can fall."""
    count = run = 1
    for place in range(1, len(ascending)):
        run = run + 1 if ascending[place] == ascending[place - 1] else 1
        count = count * (place + 1) // run
    return count
