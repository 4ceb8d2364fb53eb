"""The assembled enclosure, read from the committed meshes. It needs no OpenSCAD."""

import json
from functools import cache
from typing import Any

import numpy as np
import trimesh

from hardware.export import LAYOUT, mesh_path

ON_THE_CARRIAGE = ("carriage", "camera")


@cache
def layout() -> Any:
    return json.loads(LAYOUT.read_text())


@cache
def mesh(shape: str) -> trimesh.Trimesh:
    """A shape where it was modelled: on the printer's bed, if it is printed."""
    return trimesh.load_mesh(mesh_path(shape, layout()["printed"]))


def transform(points: Any, matrix: Any) -> np.ndarray:
    # Not `@`: BLAS rounds differently from one processor to the next, and the pictures would follow.
    points, matrix = np.asarray(points, float), np.asarray(matrix, float)
    return np.asarray(sum(points[..., i, None] * matrix[:3, i] for i in range(3)) + matrix[:3, 3])


def assembly(height_mm: float | None = None) -> dict[str, trimesh.Trimesh]:
    """Every part in its place, with the front of the lens at a height above the cube's lid."""
    low, high = layout()["travel"]
    usual = layout()["usual_height"]
    height_mm = usual if height_mm is None else height_mm
    bundles = {"bundle-low": low, "bundle-usual": usual, "bundle-high": high}
    parts = {}
    for name, shape, matrix in layout()["placements"]:
        if bundles.get(name, height_mm) != height_mm:
            continue
        vertices = transform(mesh(shape).vertices, matrix)
        if name in ON_THE_CARRIAGE:
            vertices[:, 2] += height_mm - usual
        placed = trimesh.Trimesh(vertices, mesh(shape).faces, process=False)
        parts["bundle" if name in bundles else name] = placed
    return parts
