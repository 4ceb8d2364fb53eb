"""One roll, as it is played, shown and stored."""


class Roll:
    def __init__(
        self, number: int, faces: "tuple[int, ...]", result: "tuple[int, ...] | None", table_id: int
    ) -> None:
        self.number = number  # from 1, since the history was last cleared
        self.faces = faces  # ascending
        self.result = result  # None for a re-roll
        self.table_id = table_id
        self.by_camera = False
        self.table_changed = False
        self.new_game = False
        self.game_state = 0  # as the rolls before it left the game, which is what Undo goes back to

    def describe(self) -> "dict[str, object]":
        return {
            "roll": self.number,
            "dice": self.faces,
            "result": self.result,
            "table_id": "%04X" % self.table_id,
            "source": "camera" if self.by_camera else "keys",
        }
