"""Takes out of a firmware module the names that only its readers need, just before it is compiled.

MicroPython keeps every name that it loads in RAM for good, and a Pico W has none to spare beside a camera
frame. Each statement stays on its line, so tracebacks still match the source.
"""

import ast
import builtins
from collections.abc import Iterator

Edit = tuple[int, int, int, str]  # a line from 1, the first and last byte to replace, and the new text


def shrink(source: str, keywords: frozenset[str]) -> str:
    """`keywords` are the parameters that some call, in any module, passes by name."""
    tree = ast.parse(source)
    lines = source.encode().split(b"\n")
    kept = []
    for statement in tree.body:
        if _is_for_the_type_checker(statement):
            for line in range(statement.lineno - 1, statement.end_lineno or 0):
                lines[line] = b""
        else:
            kept.append(statement)
    tree.body = kept
    for line, start, end, text in sorted([*_inline_constants(tree), *_rename(tree, keywords)], reverse=True):
        lines[line - 1] = lines[line - 1][:start] + text.encode() + lines[line - 1][end:]
    return b"\n".join(lines).decode()


def keywords_in(source: str) -> set[str]:
    return {node.arg for node in ast.walk(ast.parse(source)) if isinstance(node, ast.keyword) and node.arg}


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.startswith("__")


def _is_for_the_type_checker(statement: ast.stmt) -> bool:
    first_line = ast.unparse(statement).split("\n")[0]
    return first_line in ("TYPE_CHECKING = False", "if TYPE_CHECKING:", "from micropython import const")


def _inline_constants(tree: ast.Module) -> Iterator[Edit]:
    """The compiler leaves no trace of a private const(), which modules that CPython imports cannot write."""
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(int()) as value) if (
                _is_private(name) and name.isupper()
            ):
                yield value.lineno, value.col_offset, value.end_col_offset or 0, f"const({value.value})"


def _rename(tree: ast.Module, keywords: frozenset[str]) -> Iterator[Edit]:
    """Private names and parameters take short names, which all modules share."""
    nodes = list(ast.walk(tree))
    fixed = set(keywords) | set(dir(builtins)) | {"self"} | _public_names(tree)
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not _is_private(node.name):
            fixed.add(node.name)
        elif isinstance(node, ast.alias):
            fixed.add(node.asname or node.name)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            fixed.update(node.names)
        elif isinstance(node, ast.ExceptHandler) and node.name:
            fixed.add(node.name)
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    short = _Shortener()
    for node in nodes:
        if isinstance(node, ast.Attribute) and _is_private(node.attr) and node.attr not in fixed:
            end = node.end_col_offset or 0
            yield node.end_lineno or 0, end - len(node.attr), end, short[node.attr]
        elif isinstance(node, ast.Name | ast.arg):
            name = node.id if isinstance(node, ast.Name) else node.arg
            if (name in parameters or _is_private(name)) and name not in fixed:
                yield node.lineno, node.col_offset, node.col_offset + len(name), short[name]
        elif isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name not in fixed:
            start = node.col_offset + len("def " if isinstance(node, ast.FunctionDef) else "class ")
            yield node.lineno, start, start + len(node.name), short[node.name]


def _public_names(tree: ast.Module) -> set[str]:
    """What other modules can reach, and all that a class body sets, which is both variable and attribute."""
    names = set()
    for owner in [tree, *(node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))]:
        for statement in owner.body:
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
                found = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
                names |= {name for name in found if owner is not tree or not _is_private(name)}
    return names


class _Shortener(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return self.setdefault(name, f"_{len(self)}")
