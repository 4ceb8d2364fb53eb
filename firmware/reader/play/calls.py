"""The rules of each game, which Plain never loads."""

from reader.play.games import BACKGAMMON, CATAN, CRAPS, MONOPOLY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.play.games import Call
    from reader.play.table import Table

_ORDINARY = b"\x01\x02\x03\x04\x05\x06"


def suits(game: str, table: "Table") -> bool:
    if len(table.target) != 2:
        return False
    if game == CATAN:  # only the total counts, so relabelled dice will do
        return _totals(table.target[0], table.target[1]) == _totals(_ORDINARY, _ORDINARY)
    return table.target == [_ORDINARY, _ORDINARY]


def call(game: str, state: int, result: "tuple[int, ...]") -> "Call":
    first, second = result
    if game == BACKGAMMON:
        if first == second:
            return 0, "Four moves of %d" % first, True
        return 0, "Move %d and %d" % (first, second), False
    if game == MONOPOLY:
        return _monopoly(state, first + second, first == second)
    if game == CATAN:
        return (0, "SEVEN: the robber", True) if first + second == 7 else (0, "", False)
    return _craps(state, first + second, first == second)


def standing(game: str, state: int) -> str:
    if game == CRAPS:
        return "Point is %d" % state if state else "Come-out roll"
    return "Doubles so far: %d" % state if game == MONOPOLY and state else ""


def _totals(first: bytes, second: bytes) -> "list[int]":
    return sorted(a + b for a in first for b in second) if len(first) == len(second) == 6 else []


def _monopoly(streak: int, total: int, doubles: bool) -> "Call":
    if not doubles:
        return 0, "Move %d" % total, False
    if streak >= 2:
        return 0, "3rd doubles: JAIL", True
    return streak + 1, "2nd doubles: again" if streak else "Doubles: roll again", True


def _craps(point: int, total: int, doubles: bool) -> "Call":
    hard = "Hard %d: " % total if doubles and 4 <= total <= 10 else ""
    if not point:
        if total in (7, 11):
            return 0, "Natural: WIN", True
        if total in (2, 3, 12):
            return 0, "Craps: LOSE", True
        return total, hard + "point set" if hard else "Point set: %d" % total, False
    if total == point:
        return 0, (hard or "Point made: ") + "WIN", True
    if total == 7:
        return 0, "Seven out: LOSE", True
    return point, hard + "point is %d" % point if hard else "Point is %d" % point, False
