"""Reads rows of dice from text as spreadsheets save it and as people type it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from pairadice.errors import BadInput

MAX_BYTES = 32_000_000
MAX_LINES = 1_000_000
MAX_TITLE_LINES = 1000
DELIMITERS = ",;\t| "
_COLUMN = re.compile(r"(die|dice|result)([0-9]{1,3})")
_WHOLE_NUMBER = re.compile(r"[=']?\"?([+-]?[0-9]{1,18})(?:[.,]0{0,2}|[.,]0{4,})?\"?")
_FOOTER = re.compile(r"(grand)?(totals?|sum)")


@dataclass(slots=True)
class Row:
    path: Path
    number: int  # as a spreadsheet or an editor would show it
    dice: list[str]
    results: list[str]

    def error(self, cause: str) -> BadInput:
        return BadInput(f"{self.path}, row {self.number}: {cause}")

    def faces(self, kind: str, cells: list[str]) -> tuple[int, ...]:
        faces = []
        for place, cell in enumerate(cells, 1):
            if not cell:
                raise self.error(f"{kind}{place} is empty")
            match = _WHOLE_NUMBER.fullmatch(cell)
            if not match:
                raise self.error(f"{kind}{place} is {cell[:30]!r}, not a whole number")
            if int(match[1]) < 1:
                raise self.error(f"{kind}{place} is {match[1]}, out of range: faces start at 1")
            faces.append(int(match[1]))
        return tuple(faces)


@dataclass(frozen=True)
class Sheet:
    columns: list[str]
    dice: int
    results: int
    rows: list[Row]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path} is past the limit of {MAX_BYTES // 1_000_000} MB")
    return data


def parse_sheet(path: Path, data: bytes) -> Sheet:
    """The `die` and `result` cells of each row under the header. Other columns are ignored."""
    lines = list(islice(io.StringIO(_decode(path, data), newline=None), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise BadInput(f"{path} is past the limit of {MAX_LINES:,} rows")
    start, delimiter = _find_header(path, lines)
    records = _records(path, lines, start, delimiter)
    number, header = next(records)
    names = [_column_name(cell) for cell in header]
    dice, results = (_places(f"{path}, row {number}", names, kind) for kind in ("die", "result"))
    rows = []
    for number, cells in records:
        cells += [""] * (len(names) - len(cells))
        row = Row(path, number, [cells[place] for place in dice], [cells[place] for place in results])
        if _is_filler(row, cells):
            continue
        if any(_WHOLE_NUMBER.fullmatch(cell) for cell in cells[len(names) :]):
            raise row.error(f"it has more numbers than the header's {len(names)} columns")
        rows.append(row)
    return Sheet(names, len(dice), len(results), rows)


def bare(cell: str) -> str:
    """A word without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", cell.casefold())


def _decode(path: Path, data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput(f"{path} is a workbook; save it as CSV")
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data[:200].count(0) > len(data[:200]) // 4:
        encoding = "utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"
    else:
        encoding = "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeError:
        text = data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    # NFKC turns no-break spaces and full-width digits into plain ones.
    return re.sub("[\ufeff\u200b\x1a]", "", unicodedata.normalize("NFKC", text))


def _find_header(path: Path, lines: list[str]) -> tuple[int, str]:
    """The line with most column names, since a title may mention one too."""
    best: tuple[int, str] | None = None
    most = 0
    for start, line in enumerate(lines[:MAX_TITLE_LINES]):
        for delimiter in DELIMITERS:
            names = [_column_name(cell) for cell in line[:10_000].split(delimiter)]
            known = sum(bool(_COLUMN.fullmatch(name)) for name in names)
            # A title is prose, so a header split at spaces yields to a later one that is as good.
            yields = best is not None and best[1] == " " and start > best[0]
            if "die1" in names and (known > most or (known == most and yields and delimiter != " ")):
                best, most = (start, delimiter), known
    if best is None:
        raise BadInput(f"{path} has no header row; it needs one that names the columns die1, die2, ...")
    return best


def _records(path: Path, lines: list[str], start: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    body = [line.strip() for line in lines[start:]] if delimiter == " " else lines[start:]
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True)
    number = start + 1
    try:
        for cells in reader:
            # A quote that is never closed would silently swallow the rows after it.
            if any(cell.count("\n") and re.search(rf"\n\W*\d+\W*[{delimiter}]\W*\d", cell) for cell in cells):
                raise csv.Error("a quotation mark is not closed")
            yield number, [cell.strip() for cell in cells]
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{path}, row {number}: {error}") from error


@lru_cache(maxsize=1024)
def _column_name(cell: str) -> str:
    name = bare(cell)
    match = _COLUMN.fullmatch(name + "1" if name in ("die", "result") else name)
    return f"{match[1].replace('dice', 'die')}{int(match[2])}" if match else name


def _places(where: str, names: list[str], kind: str) -> list[int]:
    found = [name for name in names if name.startswith(kind) and _COLUMN.fullmatch(name)]
    wanted = [f"{kind}{number}" for number in range(1, len(found) + 1)]
    for name in wanted:
        if names.count(name) != 1:
            raise BadInput(f"{where}: the header has {'more than one' if name in names else 'no'} {name}")
    return [names.index(name) for name in wanted]


def _is_filler(row: Row, cells: list[str]) -> bool:
    """An empty row, a comment, a rule, a line of totals, or the header again."""
    if row.dice[0].isdigit():
        return False
    first = next(filter(None, cells), "")
    return (
        not any(cell.strip("-:=") for cell in row.dice + row.results)
        or re.match(r"#(?![A-Z/0]+[!?]|N/A|#+$)", first) is not None
        or _FOOTER.fullmatch(bare(first)) is not None
        or _column_name(row.dice[0]) == "die1"
    )
