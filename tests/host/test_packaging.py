"""An installed wheel has no checkout beside it, so it must carry the firmware."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parents[2]


def test_a_wheel_carries_the_firmware_and_plays_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)

    def firmware_in(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.suffix in (".py", ".tbl")}

    assert firmware_in(site / "pairadice/firmware") == firmware_in(ROOT / "firmware")

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    where = python("-c", "import pairadice; print(pairadice.FIRMWARE)")
    assert Path(where.strip()).is_relative_to(site.resolve())
    (roll,) = json.loads(python("-m", "pairadice", "sim", "--keys", "2 4 1", "--json"))["rolls"]
    assert (roll["dice"], roll["result"]) == ([1, 2, 4], [1, 4])
