"""The firmware as it goes onto a board."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import mpy_cross

from pairadice import FIRMWARE
from pairadice.device.shrink import keywords_in, shrink
from pairadice.errors import Failure
from reader.storage.layout import TABLES

MAIN = "/main.py"
PACKAGE = "/reader"


@cache
def build_bundle(architecture: str) -> dict[str, bytes]:
    """Each file's bytes by its path on the board. All but main.py, which must be source, are precompiled."""
    files = {f"{TABLES}/{path.name}": path.read_bytes() for path in sorted(FIRMWARE.glob("tables/*.tbl"))}
    package = FIRMWARE / "reader"
    sources = {
        path.relative_to(package).as_posix(): path.read_text("utf-8")
        for path in sorted(package.rglob("*.py"))
    }
    keywords = frozenset().union(*map(keywords_in, sources.values()))
    with tempfile.TemporaryDirectory() as scratch:
        for name, source in sources.items():
            path = f"{PACKAGE}/{name.removesuffix('.py')}.mpy"
            files[path] = _compile(shrink(source, keywords), path, architecture, Path(scratch))
    files[MAIN] = (FIRMWARE / "main.py").read_bytes()
    return files


def _compile(source: str, path: str, architecture: str, scratch: Path) -> bytes:
    text, output = scratch / "module.py", scratch / "module.mpy"
    text.write_text(source, "utf-8")
    # Tracebacks name the module as its __file__ does, so that the board keeps one string and not two.
    arguments = [f"-march={architecture}", "-s", path.lstrip("/"), "-o", str(output), str(text)]
    compiler = mpy_cross.run(*arguments, stderr=subprocess.PIPE, text=True)
    _, complaint = compiler.communicate()
    if compiler.returncode:
        raise Failure(f"could not compile {path}: {' '.join(complaint.split())}")
    return output.read_bytes()
