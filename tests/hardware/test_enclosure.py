import numpy as np
import pytest
import trimesh

from hardware.breadboard import breadboard
from hardware.model import assembly, layout, mesh, transform
from tests.hardware.solids import box_corners, hull, solid, solids, struck_by

LOW, HIGH = layout()["travel"]
SHAPES = sorted({shape for _, shape, _ in layout()["placements"]})
each_printed_part = pytest.mark.parametrize("name", layout()["printed"])
INTO_PANEL = -np.array(layout()["on_panel"])[:3, 2]


def unsupported_mm2(part):
    """The area above the bed that leans out by more than 45 degrees. Bridges count."""
    leaning = part.face_normals[:, 2] < -np.sin(np.radians(45.1))
    return part.area_faces[leaning & (part.triangles[:, :, 2].max(axis=1) > 1e-3)].sum()


@pytest.mark.parametrize("shape", SHAPES)
def test_every_mesh_is_watertight(shape):
    assert mesh(shape).is_watertight
    assert mesh(shape).is_volume


@each_printed_part
def test_it_prints_on_a_180_mm_bed_without_supports(name):
    assert mesh(name).extents.max() <= 180
    assert unsupported_mm2(mesh(name)) < 0.01
    pieces = solid(mesh(name)).decompose()
    assert len(pieces) == (8 if name == "keycaps" else 1)
    assert all(piece.bounding_box()[2] == pytest.approx(0, abs=1e-3) for piece in pieces)


def test_the_overhang_check_rejects_an_upturned_cradle():
    upturned = (
        mesh("cradle").copy().apply_transform(trimesh.transformations.rotation_matrix(np.pi, [1, 0, 0]))
    )
    assert unsupported_mm2(upturned.apply_translation(-upturned.bounds[0])) > mesh("cube").extents[0] ** 2


@pytest.mark.parametrize("height", [LOW, layout()["usual_height"], HIGH])
def test_nothing_collides(height):
    parts = solids(height)
    assert {"pico", "oled", "camera", "cube", "usb-plug", "jumpers", "bundle"} <= parts.keys()
    assert {name: hit for name, part in parts.items() if (hit := struck_by(part, parts, name))} == {}


def test_the_carriage_runs_from_55_to_110_mm_and_stays_on_the_mast():
    for height in range(55, 111, 5):
        placed, parts = assembly(height), solids(height)
        assert placed["camera"].bounds[0, 2] - placed["cube"].bounds[1, 2] == pytest.approx(height, abs=0.01)
        assert placed["carriage"].bounds[1, 2] <= placed["mast"].bounds[1, 2]
        assert not struck_by(parts["carriage"] + parts["camera"], parts, "carriage", "camera")


@pytest.mark.parametrize(
    ("name", "push", "holder"),
    [
        ("panel", 0.1 * INTO_PANEL, "base"),
        ("oled", -0.15 * INTO_PANEL, "panel"),
        ("key-tray", -0.1 * INTO_PANEL, "panel"),
        ("switches", 0.1 * INTO_PANEL, "key-tray"),
        ("switches", (0.5, 0, 0), "key-tray"),
        ("keycaps", -0.6 * INTO_PANEL, "panel"),
        ("breadboard", (0, 1, 0), "base"),
        ("battery", (0, 2, 0), "base"),
        ("stage", (-0.1, 0, 0), "base"),
        ("mast", (0, 0, -0.1), "stage"),
        ("mast", (0.4, 0, 0), "stage"),
        ("carriage", (0, 0.4, 0), "mast"),
        ("camera", (0, 0, -0.1), "carriage"),
        ("left-diffuser", (0.5, 0, 0), "stage"),
        ("cube", (0, 0, -0.1), "cradle"),
        ("cube", (0.7, 0, 0), "cradle"),
        ("cube", (0, -0.7, 0), "cradle"),
    ],
)
def test_each_part_is_held(name, push, holder):
    assert holder in struck_by(solids()[name].translate(push), solids(), name)


def test_each_key_presses_its_own_switch_and_has_room_to_travel():
    caps = solids()["keycaps"].decompose()
    assert len(caps) == len(solids()["switches"].decompose()) == 8
    for cap in caps:
        assert struck_by(cap.translate(0.1 * INTO_PANEL), solids(), "keycaps") == {"switches"}
        assert struck_by(cap.translate(1.0 * INTO_PANEL), solids(), "keycaps") == {"switches"}


@pytest.mark.parametrize("off_normal_mm", [(0, 0), (0, -35), (0, 35), (-35, 0), (35, 0)])
def test_the_whole_screen_shows_from_35_degrees_off_its_axis(off_normal_mm):
    lit = np.array([[*corner, layout()["oled_face"]] for corner in layout()["oled_lit"]])
    sight = transform(np.vstack([lit, lit + np.array([*off_normal_mm, 50])]), layout()["on_panel"])
    assert not struck_by(hull(sight), solids())


@pytest.mark.parametrize("height", [LOW, HIGH])
def test_a_finger_and_thumb_can_lift_the_cube_out_to_the_front(height):
    low, high = assembly()["cube"].bounds
    lift, out, finger = np.array([0, 0, 7]), np.array([0, -150, 0]), 20
    cube = box_corners(low, high)
    hand = box_corners([low[0] - finger, low[1], low[2] + 8], [high[0] + finger, high[1], high[2] + 30])
    for shape in (cube, hand):
        assert not struck_by(hull(shape, shape + lift), solids(height), "cube")
        assert not struck_by(hull(shape + lift, shape + lift + out), solids(height), "cube")


def test_30_cm_jumpers_reach_the_camera_at_the_top_of_the_mast():
    housing, slack = 14, 10
    route = np.array(layout()["longest_route"])
    outside = np.linalg.norm(np.diff(route, axis=0), axis=1).sum()
    low, high = assembly()["breadboard"].bounds
    across = dict(
        zip("abcdefghij+-", [-5.5, -4.5, -3.5, -2.5, -1.5, 1.5, 2.5, 3.5, 4.5, 5.5, 8.5, 9.5], strict=True)
    )
    holes = [lead.hole for lead in breadboard("camera").leads if lead.terminals[0][0] == "U3"]
    assert len(holes) == 18
    for hole in holes:
        plug = (low + high) / 2 + [2.54 * (hole.row - 15.5), 2.54 * across[hole.column], 0]
        plug[2] = high[2] + housing + 5
        assert 2 * (housing + 5) + outside + np.linalg.norm(plug - route[-1]) + slack <= 300
