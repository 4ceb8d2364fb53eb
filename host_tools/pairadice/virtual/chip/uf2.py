"""Finds a MicroPython UF2 for the Pico."""

import os
from pathlib import Path
from urllib.request import urlopen

from platformdirs import user_cache_path

from pairadice.errors import Failure

OFFICIAL_URL = "https://micropython.org/resources/firmware/RPI_PICO-20250415-v1.25.0.uf2"


def find_uf2() -> Path:
    """$PICO_UF2, or else the official build of the oldest release that the firmware supports."""
    if named := os.environ.get("PICO_UF2"):
        if not Path(named).is_file():
            raise Failure(f"PICO_UF2 names {named}, which is not a file")
        return Path(named)
    path = user_cache_path("pairadice", ensure_exists=True) / OFFICIAL_URL.rsplit("/", 1)[1]
    if not path.exists():
        try:
            with urlopen(OFFICIAL_URL, timeout=60) as response:
                image = response.read()
        except OSError as error:
            advice = "set PICO_UF2 to a Pico's UF2, or build one with .ci/build-uf2"
            raise Failure(f"could not download {OFFICIAL_URL} ({error}): {advice}") from error
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_bytes(image)
        partial.replace(path)
    return path
