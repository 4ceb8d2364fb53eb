"""Reports rolls over USB to `pairadice watch`. Silent until asked, and never waits for the host."""

import json
import select
import sys

from micropython import const

_PING = b"\x12"  # Ctrl-R, which the REPL ignores if the program is not running
_OUTBOX_BYTES = const(1024)
_BYTES_A_STEP = const(64)


class Link:
    def __init__(self) -> None:
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)
        self._outbox = b""
        self._lost = 0
        self.watched = False

    def report(self, event: "dict[str, object]") -> None:
        line = json.dumps(event).encode() + b"\n"
        if self._lost or len(self._outbox) + len(line) > _OUTBOX_BYTES:
            self._lost += 1
        else:
            self._outbox += line

    def step(self) -> None:
        for _ in self._readable.ipoll(0):
            if sys.stdin.buffer.read(1) == _PING:
                self.watched = True
                if not self._outbox:
                    self._outbox = b'\n{"event": "ready"}\n'
        if self._lost and not self._outbox:
            lost, self._lost = self._lost, 0
            self.report({"event": "lost", "count": lost})
        # A byte at a time, since poll promises room for only one and a write with no room stalls 500 ms.
        for _ in range(min(_BYTES_A_STEP, len(self._outbox))):
            if not self._writable.poll(0):
                break
            sys.stdout.buffer.write(self._outbox[:1])
            self._outbox = self._outbox[1:]
