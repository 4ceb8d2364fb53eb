"""The networks' weights, which `python -m training` writes from rendered pictures alone.

A read uses the four in turn, so they take turns in one buffer. network.py gives their layout.
"""

import os

PIP = "pip"
ONE = "one"
DIAGONAL = "diagonal"
COMPANY = "company"

_PATH = __file__.rsplit("/", 1)[0] + "/%s.net"
_buffer = bytearray(max(os.stat(_PATH % name)[6] for name in (PIP, ONE, DIAGONAL, COMPANY)))
loaded = ""


def weights(name: str) -> bytearray:
    global loaded
    if name != loaded:
        loaded = ""
        with open(_PATH % name, "rb") as file:
            file.readinto(_buffer)
        loaded = name
    return _buffer
