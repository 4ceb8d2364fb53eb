"""Takes out of the firmware the names that only its readers need, just before it is compiled.

MicroPython keeps every name that it loads in RAM for good, and a Pico W has none to spare beside a camera
frame. Each statement stays on its line, so tracebacks still match the source.
"""

import ast
import builtins
from collections.abc import Iterator

Edit = tuple[int, int, int, int, str]  # from a line and byte, to a line and byte, and the new text
Constants = dict[str, int | str]

_FOR_THE_TYPE_CHECKER = ("TYPE_CHECKING = False", "if TYPE_CHECKING:")
_ARITHMETIC = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.Name, ast.Load, ast.Call)
_LONGEST_SHARED_STRING = 10  # MicroPython keeps one copy of these, and one for each module of any longer


def shrink(sources: dict[str, str]) -> dict[str, str]:
    """Each module's source, by its dotted name."""
    trees = {module: ast.parse(source) for module, source in sources.items()}
    constants = {module: _find_constants(tree) for module, tree in trees.items()}
    calls = (node for tree in trees.values() for node in ast.walk(tree) if isinstance(node, ast.keyword))
    keywords = {node.arg for node in calls if node.arg}
    shrunk = {}
    for module, source in sources.items():
        source = _apply(source, _drop_statements(trees[module], constants[module]))
        source = _apply(source, _inline(ast.parse(source), constants[module], constants))
        shrunk[module] = _apply(source, _rename(ast.parse(source), keywords))
    return shrunk


def _apply(source: str, edits: Iterator[Edit]) -> str:
    lines = source.encode().split(b"\n")
    for first, start, last, end, text in sorted(edits, reverse=True):
        joined = lines[first - 1][:start] + text.encode() + lines[last - 1][end:]
        lines[first - 1 : last] = [joined] + [b""] * (last - first)
    return b"\n".join(lines).decode()


def _replace(node: ast.stmt | ast.expr, text: str) -> Edit:
    return node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0, text


def _assigned_name(statement: ast.stmt) -> str:
    match statement:
        case ast.Assign([ast.Name(name)]):
            return name
    return ""


def _find_constants(tree: ast.Module) -> Constants:
    """Upper-case names for whole numbers and short strings."""
    found: Constants = {}
    for statement in tree.body:
        if isinstance(statement, ast.Assign) and (name := _assigned_name(statement)).isupper():
            nodes = list(ast.walk(statement.value))
            used = {node.id for node in nodes if isinstance(node, ast.Name)}
            if all(isinstance(node, _ARITHMETIC) for node in nodes) and used <= {*found, "const"}:
                value = eval(ast.unparse(statement.value), {"const": lambda value: value, **found})
                if type(value) is int or (type(value) is str and len(value) <= _LONGEST_SHARED_STRING):
                    found[name] = value
    return found


def _drop_statements(tree: ast.Module, own: Constants) -> Iterator[Edit]:
    for statement in tree.body:
        first_line = ast.unparse(statement).split("\n")[0]
        unneeded = (*_FOR_THE_TYPE_CHECKER, "from micropython import const")  # the compiler knows const
        if first_line in unneeded or _assigned_name(statement) in own:
            yield _replace(statement, "")


def _inline(tree: ast.Module, own: Constants, everyones: dict[str, Constants]) -> Iterator[Edit]:
    values = dict(own)
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            theirs = everyones.get(node.module or "", {})
            for alias in node.names:
                local = alias.asname or alias.name
                if alias.name in theirs:
                    values[local] = theirs[alias.name]
                members = everyones.get(f"{node.module}.{alias.name}", {})
                values |= {f"{local}.{name}": value for name, value in members.items()}
            rest = [alias for alias in node.names if alias.name not in theirs]
            if rest != node.names:
                yield _replace(node, ast.unparse(ast.ImportFrom(node.module, rest, 0)) if rest else "pass")
    for node in ast.walk(tree):
        if isinstance(node, ast.Name | ast.Attribute) and (name := ast.unparse(node)) in values:
            yield _replace(node, f"({values[name]!r})")


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.startswith("__")


def _rename(tree: ast.Module, keywords: set[str]) -> Iterator[Edit]:
    """Private names, and parameters that no call passes by name, take short names that all modules share."""
    nodes = list(ast.walk(tree))
    fixed = keywords | set(dir(builtins)) | {"self"} | set(_names_to_keep(tree))
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    short: dict[str, str] = {}
    for node in nodes:
        match node:
            case ast.Attribute(attr=name) if _is_private(name):
                line, start = node.end_lineno or 0, (node.end_col_offset or 0) - len(name)
            case ast.Name(id=name) | ast.arg(arg=name) if name in parameters or _is_private(name):
                line, start = node.lineno, node.col_offset
            case ast.FunctionDef(name=name) if _is_private(name):
                line, start = node.lineno, node.col_offset + len("def ")
            case _:
                continue
        if name not in fixed:
            yield line, start, line, start + len(name), short.setdefault(name, f"_{len(short)}")


def _names_to_keep(tree: ast.Module) -> Iterator[str]:
    """What other modules can reach, and what is bound in ways that `_rename` does not rewrite."""
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) if not _is_private(name):
                yield name
            case ast.alias():
                yield node.asname or node.name
            case ast.Global(names) | ast.Nonlocal(names):
                yield from names
            case ast.ExceptHandler(name=str(name)) | ast.ClassDef(name=name):
                yield name
        if isinstance(node, ast.Module | ast.ClassDef):
            for statement in node.body:
                if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
                    found = (each.id for each in ast.walk(statement) if isinstance(each, ast.Name))
                    yield from (name for name in found if not _is_private(name))
