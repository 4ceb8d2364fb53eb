"""What a pair means in each game. A game's whole state is one small number, 0 at its start."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.play.table import Table

    Call = tuple[int, str, bool]  # the next state, a line for the screen, and whether to shout it

PLAIN, BACKGAMMON, MONOPOLY, CATAN, CRAPS = GAMES = ("plain", "backgammon", "monopoly", "catan", "craps")


def suits(game: str, table: "Table") -> bool:
    if game == PLAIN:
        return True
    from reader.play import calls

    return calls.suits(game, table)


def call(game: str, state: int, result: "tuple[int, ...] | None") -> "Call":
    if result is None or game == PLAIN:
        return state, "", False
    from reader.play import calls

    return calls.call(game, state, result)


def standing(game: str, state: int) -> str:
    """Where the game stands before a roll."""
    if game == PLAIN:
        return ""
    from reader.play import calls

    return calls.standing(game, state)
