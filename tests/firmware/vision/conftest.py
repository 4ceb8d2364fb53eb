import pytest

from pairadice.pictures.reading import FrameReader
from tests.firmware.vision.frames import to_bytes


@pytest.fixture(scope="session")
def read(micropython):
    """Reads an array with the firmware's recogniser, under MicroPython."""
    with FrameReader() as reader:
        yield lambda frame, dice=3, **options: reader.read(to_bytes(frame), dice, **options)
