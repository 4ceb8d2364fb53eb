"""The firmware as it goes onto a board."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import mpy_cross

from pairadice import FIRMWARE
from pairadice.device.shrink import shrink
from pairadice.errors import Failure

MAIN = "/main.py"
PACKAGE = "/reader"


@cache
def build_bundle(architecture: str) -> dict[str, bytes]:
    """Each file's bytes by its path on the board. All but main.py, which must be source, are precompiled."""
    data = sorted([*FIRMWARE.glob("tables/*.tbl"), *FIRMWARE.glob("reader/**/*.net")])
    files = {f"/{path.relative_to(FIRMWARE).as_posix()}": path.read_bytes() for path in data}
    sources = {
        ".".join(path.relative_to(FIRMWARE).with_suffix("").parts): path.read_text("utf-8")
        for path in sorted(FIRMWARE.glob("reader/**/*.py"))
    }
    with tempfile.TemporaryDirectory() as scratch:
        for module, source in shrink(sources).items():
            if module.endswith(".__init__"):
                continue  # they hold only docstrings, and a plain folder is a package that costs less memory
            name = module.replace(".", "/") + ".mpy"
            files[f"/{name}"] = _compile(source, name, architecture, Path(scratch))
    files[MAIN] = (FIRMWARE / "main.py").read_bytes()
    return files


def _compile(source: str, name: str, architecture: str, scratch: Path) -> bytes:
    text, output = scratch / "module.py", scratch / "module.mpy"
    text.write_text(source, "utf-8")
    # Tracebacks name the module as its __file__ does, so that the board keeps one string and not two.
    arguments = [f"-march={architecture}", "-s", name, "-o", str(output), str(text)]
    compiler = mpy_cross.run(*arguments, stderr=subprocess.PIPE, text=True)
    _, complaint = compiler.communicate()
    if compiler.returncode:
        raise Failure(f"could not compile {name}: {' '.join(complaint.split())}")
    return output.read_bytes()
