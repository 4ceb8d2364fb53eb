"""Listens on USB for `pairadice watch`. The code that answers is loaded only once somebody asks."""

import select
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.drivers.outbox import Outbox

_PING = b"\x12"  # Ctrl-R, which the REPL ignores if the program is not running


class Link:
    def __init__(self) -> None:
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self.outbox: Outbox | None = None

    def step(self) -> None:
        for _ in self._readable.ipoll(0):
            if sys.stdin.buffer.read(1) == _PING:
                from reader.drivers.outbox import Outbox

                self.outbox = self.outbox or Outbox()
                self.outbox.say_ready()
        if self.outbox:
            self.outbox.step()
