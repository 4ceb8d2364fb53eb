import ast

from pairadice import FIRMWARE
from pairadice.device.shrink import shrink

SIZES = "WIDTH = 320\nAREA = WIDTH * 2\nLONG = 'more than ten letters'\n"
USER = """\
from pack import sizes
from pack.sizes import (
    LONG,
    WIDTH,
)
TYPE_CHECKING = False
if TYPE_CHECKING:
    from nowhere import Thing
_STEP = -3


class Counter:
    def __init__(self, start, named=0):
        self._total = start + named

    def _add(self, amount):
        self._total += amount

    def total(self):
        self._add(WIDTH - _STEP**2 + sizes.AREA)
        return self._total, LONG


def fail(reason):
    raise ValueError(reason, Counter(1, named=2).total())
"""


def test_a_shrunk_module_does_the_same_on_the_same_lines_without_its_private_names():
    shrunk = shrink({"pack.sizes": SIZES, "pack.user": USER})
    for name in ("WIDTH", "AREA", "_STEP", "_total", "_add", "amount", "reason", "nowhere"):
        assert name not in "".join(shrunk.values())
    lines = shrunk["pack.user"].split("\n")
    assert lines[:2] == ["from pack import sizes", "from pack.sizes import LONG"]
    scope = {}
    exec(shrunk["pack.sizes"] + "\n".join(lines[2:]), scope)
    assert scope["Counter"](1, named=2).total() == (3 + 320 - 9 + 640, "more than ten letters")
    assert lines[24].startswith("    raise ValueError")


def test_no_class_with_private_members_is_extended_in_another_module():
    """Each module shortens its own private names, so those of a base class would collide with them."""
    classes = [
        (path, node)
        for path in FIRMWARE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ClassDef)
    ]
    extended = {(path, ast.unparse(base)) for path, node in classes for base in node.bases}
    shared = [
        node for home, node in classes if any(name == node.name and path != home for path, name in extended)
    ]
    assert shared
    for node in shared:
        members = [getattr(each, "attr", None) or getattr(each, "name", "") for each in ast.walk(node)]
        assert [name for name in members if name.startswith("_") and not name.startswith("__")] == []
