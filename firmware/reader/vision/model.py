"""The networks' weights, which `python -m training` writes from rendered pictures alone.

The file holds their four lengths in 16 bits each, and then the networks, laid out as network.py says.
A read uses them in turn, so they take turns in one buffer.
"""

import struct

PIP = 0
DIAGONAL = 1
ONE = 2
COMPANY = 3

# Kept open: opening it takes 3 ms, and a kilobyte in one piece that a full heap may not have.
_file = open(__file__.rsplit("/", 1)[0] + "/weights.net", "rb")
_lengths = struct.unpack("<4H", _file.read(8))
_buffer = bytearray(max(_lengths))
loaded = -1


def weights(network: int) -> bytearray:
    global loaded
    if network != loaded:
        loaded = -1
        _file.seek(8 + sum(_lengths[:network]))
        _file.readinto(memoryview(_buffer)[: _lengths[network]])
        loaded = network
    return _buffer
