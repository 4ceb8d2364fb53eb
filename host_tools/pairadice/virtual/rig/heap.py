"""Stands in for `gc`. This heap also holds the flash and the parts, so collecting it on cue is only slow."""

import gc

mem_free = gc.mem_free


def collect() -> None:
    pass


def threshold(amount: int) -> None:
    pass
