"""Reports rolls over USB, and never waits for the host."""

import json
import select
import sys

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.play.roll import Roll
    from reader.play.table import Table

_MAX_BYTES = const(1024)
_BYTES_A_STEP = const(64)


class Outbox:
    def __init__(self) -> None:
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)
        self._unsent = b""
        self._lost = 0

    def say_ready(self) -> None:
        if not self._unsent:
            self._unsent = b'\n{"event": "ready"}\n'

    def report(self, event: str, roll: "Roll", table: "Table | None") -> None:
        fields = roll.describe()
        fields["event"] = event
        fields["table"] = table.name if table and table.id == roll.table_id else None
        self._post(fields)

    def step(self) -> None:
        if self._lost and not self._unsent:
            lost, self._lost = self._lost, 0
            self._post({"event": "lost", "count": lost})
        # A byte at a time, since poll promises room for only one and a write with no room stalls 500 ms.
        for _ in range(min(_BYTES_A_STEP, len(self._unsent))):
            if not self._writable.poll(0):
                break
            sys.stdout.buffer.write(self._unsent[:1])
            self._unsent = self._unsent[1:]

    def _post(self, fields: "dict[str, object]") -> None:
        line = json.dumps(fields).encode() + b"\n"
        if self._lost or len(self._unsent) + len(line) > _MAX_BYTES:
            self._lost += 1
        else:
            self._unsent += line
