"""Finds a MicroPython Unix port that can run the firmware, installing one if need be."""

import asyncio
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from pairadice.errors import Failure

CONDA_VERSION = "1.29"
_PROBE = """
import binascii, framebuf, sys, uctypes, vfs
assert sys.implementation.version >= (1, 25) and vfs.VfsLfs2 and binascii.crc32
@micropython.viper
def answer() -> int:
    return 42
print(answer())
"""
_ADVICE = (
    "put the Unix port of MicroPython 1.25 or later on PATH as `micropython`. It needs framebuf, littlefs "
    "and the viper compiler, which means an x86-64 build (use Rosetta on Apple silicon, WSL on Windows)"
)


def is_suitable(program: Path) -> bool:
    try:
        probe = subprocess.run([program, "-c", _PROBE], capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return probe.stdout.strip() == b"42"


@cache
def find_micropython() -> Path:
    on_path = shutil.which("micropython")
    if on_path and is_suitable(Path(on_path)):
        return Path(on_path)
    prefix = user_cache_path("pairadice") / f"micropython-{CONDA_VERSION}"
    program = prefix / "bin" / "micropython"
    if not is_suitable(program):
        _install(prefix)
        if not is_suitable(program):
            raise Failure(f"conda-forge's MicroPython cannot run the firmware on this machine: {_ADVICE}")
    return program


def _install(prefix: Path) -> None:
    import rattler

    async def fetch(folder: Path) -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"micropython {CONDA_VERSION}.*"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, folder, show_progress=False)

    print(f"Installing MicroPython {CONDA_VERSION} from conda-forge into {prefix}", file=sys.stderr)
    prefix.parent.mkdir(parents=True, exist_ok=True)
    # Built aside and renamed, so that an interrupted or parallel install leaves no half of one.
    with tempfile.TemporaryDirectory(dir=prefix.parent) as scratch:
        staged = Path(scratch) / "prefix"
        try:
            asyncio.run(fetch(staged))
        except Exception as error:  # rattler's errors share no base class
            cause = " ".join(str(error).split())
            raise Failure(f"could not install MicroPython ({cause}): {_ADVICE}") from error
        if not is_suitable(prefix / "bin" / "micropython"):
            shutil.rmtree(prefix, ignore_errors=True)
            staged.rename(prefix)
