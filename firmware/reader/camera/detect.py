"""Whether this build has a camera. It is unloaded once it has answered."""

from reader.drivers.sccb import Sccb, has_pull_ups

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_PROBE_MS = 20


def is_fitted() -> "Generator[None, None, bool]":
    if has_pull_ups():
        return True
    bus = Sccb()  # it may still work, on the Pico's own pull-ups
    try:
        return (yield from bus.identify(_PROBE_MS)) is not None
    finally:
        bus.close()
