"""The firmware as it goes onto a board."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import mpy_cross

from pairadice import FIRMWARE
from pairadice.errors import Failure
from reader.storage.layout import TABLES

MAIN = "/main.py"
PACKAGE = "/reader"


@cache
def build_bundle(architecture: str) -> dict[str, bytes]:
    """Each file's bytes by its path on the board. All but main.py, which must be source, are precompiled."""
    files = {f"{TABLES}/{path.name}": path.read_bytes() for path in sorted(FIRMWARE.glob("tables/*.tbl"))}
    with tempfile.TemporaryDirectory() as scratch:
        for source in sorted(FIRMWARE.glob("reader/**/*.py")):
            name = source.relative_to(FIRMWARE)
            files[f"/{name.with_suffix('.mpy').as_posix()}"] = _compile(source, architecture, Path(scratch))
    files[MAIN] = (FIRMWARE / "main.py").read_bytes()
    return files


def _compile(source: Path, architecture: str, scratch: Path) -> bytes:
    output = scratch / "compiled.mpy"
    # The name in tracebacks stays in the board's memory, so it is kept short.
    name = source.relative_to(FIRMWARE / "reader").as_posix()
    arguments = [f"-march={architecture}", "-s", name, "-o", str(output), str(source)]
    compiler = mpy_cross.run(*arguments, stderr=subprocess.PIPE, text=True)
    _, complaint = compiler.communicate()
    if compiler.returncode:
        raise Failure(f"could not compile {source}: {' '.join(complaint.split())}")
    return output.read_bytes()
