"""Reads a Screen as a player would: from its pixels alone."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from reader.screens.font import GLYPHS

_COLUMNS = {chr(32 + place): GLYPHS[5 * place : 5 * place + 5] for place in range(1, len(GLYPHS) // 5)}
# Glyphs are known by their top seven rows, which tell all but g and q apart.
_LETTERS = {
    sum((column & 0x7F) << 7 * place for place, column in enumerate(columns)): letter
    for letter, columns in _COLUMNS.items()
}
_MARGIN = 48
_SMALLEST_DIE = 25


class Run(NamedTuple):
    top: int
    left: int
    scale: int
    text: str


def says(screen, phrase):
    """Whether the phrase is there, dark or light, at any size, on one line or wrapped over several."""
    return " ".join(phrase.split()) in " ".join(text_of(screen).split())


def text_of(screen):
    """Top to bottom, then left to right."""
    lines = {}
    for run in runs_on(screen):
        lines.setdefault(run.top, []).append(run.text)
    return "\n".join("  ".join(texts) for texts in lines.values())


@lru_cache(maxsize=64)
def runs_on(screen):
    """Each stretch of text with its place. Where two readings share pixels, the longer is the true one."""
    lit = screen.lit
    found = [run for ink in (lit, ~lit) for scale in range(1, 7) for run in _runs(ink, scale)]
    taken, runs = np.zeros_like(lit), []
    for run in sorted(found, key=lambda run: -sum(map(str.isalnum, run.text)) * run.scale):
        top, left, scale, text = run
        box = taken[top : top + 7 * scale, left : left + (6 * len(text) - 1) * scale]
        if any(map(str.isalnum, text)) and not box.any():
            box[:] = True
            runs.append(run)
    return sorted(runs)


def dice_on(screen):
    """The pips on each die, left to right."""
    lit, dice = screen.lit, []
    for top, left, height, width in _shapes(lit):
        if height == width >= _SMALLEST_DIE:
            face = lit[top + 3 : top + height - 3, left + 3 : left + width - 3]
            marks = _shapes(face != face[0, 0])
            if marks and all(mark[2] == mark[3] >= 5 for mark in marks):
                dice.append((left, len(marks)))
    return [pips for _, pips in sorted(dice)]


def _runs(ink, scale):
    ink = np.pad(ink, ((0, _MARGIN), (0, _MARGIN))).astype(np.int64)
    columns = sum(ink[row * scale : row * scale + 64] << row for row in range(7))
    cells = sum(columns[:, place * scale : place * scale + 128] << 7 * place for place in range(6))
    letters = {}
    for y, x in np.argwhere(np.isin(cells, list(_LETTERS))).tolist():
        block = ink[y : y + 7 * scale, x : x + 5 * scale]
        if scale == 1 or (block == block[::scale, ::scale].repeat(scale, 0).repeat(scale, 1)).all():
            letter = _LETTERS[cells[y, x]]
            letters[y, x] = "g" if letter == "q" and ink[y + 7 * scale, x + scale] else letter
    pitch = 6 * scale
    while letters:
        y, left = next(iter(letters))
        text, x = "", left
        while (y, x) in letters or (x < 128 and not cells[y, x] and (y, x + pitch) in letters):
            text += letters.pop((y, x), " ")
            x += pitch
        yield Run(y, left, scale, re.sub(r"\w*O\w*", _tell_zeros, text))


def _tell_zeros(word):
    """O and 0 share a glyph. It is a zero among digits, in a table's ID, and in a pin's name."""
    return word[0].replace("O", "0") if re.fullmatch(r"(GP|[a-z])?[\dA-FO]+|.*\d.*", word[0]) else word[0]


def _shapes(ink):
    """The top, left, height and width of each connected patch."""
    unseen, shapes = set(map(tuple, np.argwhere(ink).tolist())), []
    while unseen:
        patch = [unseen.pop()]
        for y, x in patch:
            near = unseen & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}
            unseen -= near
            patch += near
        ys, xs = zip(*patch, strict=True)
        shapes.append((min(ys), min(xs), max(ys) - min(ys) + 1, max(xs) - min(xs) + 1))
    return shapes
