"""What the primer says is true of the real nurb."""

import pytest

from pytest_nurb.grading.completion.blocks import fenced_blocks
from pytest_nurb.task.chat import primer
from tests.support.levels import PEGS

PLATE = PEGS.instance(13)
EXAMPLE, ENTRY = (block.text for block in fenced_blocks(primer()))
FILES = {"measurements.toml": ENTRY, "sizes.py": "A = 1\n"}

STATEMENTS = """
import numpy, scipy, trimesh, sizes, nurb.checks, nurb.measurements
from pathlib import Path

def spans(shape, *expected):
    box = shape.bounding_box()
    found = [round(v, 3) for pair in zip(box.min, box.max) for v in pair]
    assert found == list(expected), found

spans(key_tag(50.0, 3), 0, 50, 0, 16, 0, 4)
spans(Box(2, 4, 6), -1, 1, -2, 2, -3, 3)
spans(Cone(2, 1, 6), -2, 2, -2, 2, -3, 3)
assert Cone(2, 1, 6).center().Z < 0
spans(Cylinder(1, 6, align=Align.MIN), 0, 2, 0, 2, 0, 6)
spans(Cylinder(1, 6, align=(Align.CENTER, Align.CENTER, Align.MIN)), -1, 1, -1, 1, 0, 6)
spans(Pos(0, 0, 5) * Rot(90, 0, 0) * Cylinder(1, 6), -1, 1, -3, 3, 4, 6)
spans(Rot(0, 90, 0) * Pos(0, 0, 3) * Cylinder(1, 6), 0, 6, -1, 1, -1, 1)
spans(Box(2, 4, 6) & Box(6, 4, 2), -1, 1, -2, 2, -1, 1)
assert len((Box(2, 2, 2) + Pos(2, 0, 0) * Box(2, 2, 2)).solids()) == 1
spans(extrude(Rectangle(2, 4), 3), -1, 1, -2, 2, 0, 3)
spans(extrude(Circle(2), 3), -2, 2, -2, 2, 0, 3)
spans(extrude(SlotOverall(8, 2), 3), -4, 4, -1, 1, 0, 3)
spans(extrude(RegularPolygon(2, 6), 3), -2, 2, -1.732, 1.732, 0, 3)
corner = Polygon((1, 2), (4, 2), (1, 6), align=None)
spans(extrude(corner, 3), 1, 4, 2, 6, 0, 3)
spans(extrude(Plane.XZ * corner, 3), 1, 4, -3, 0, 2, 6)
spans(extrude(Plane.YZ * corner, 3), 0, 3, 1, 4, 2, 6)
cube = Box(4, 4, 4)
assert [edge.center().Z for edge in cube.edges().group_by(Axis.Z)[-1]] == [2] * 4
assert round(chamfer(cube.edges().filter_by(Axis.Z), 1).volume) == 56
for fails in ("fillet(cube.edges(), 3)", "chamfer(cube.edges(), 3)", "measured('absent')"):
    try:
        eval(fails)
    except Exception:
        continue
    raise AssertionError("no error")
spans(counterbore(hole_dia=3, head_dia=6, head_depth=2, depth=9), -3, 3, -3, 3, -1, 9)
assert (Path(__file__).parents[1] / "sizes.py").exists()
assert [name for name, _ in nurb.measurements.provisional(".")] == ["ring_gap"]
# A rule that a new nurb adds belongs in the primer.
assert len(nurb.checks.RULES) == 13
"""

SHAPES = {
    "Box(20, 20, 10) - Pos(0, 0, 3) * Box(18.2, 18.2, 10)": "min_wall",
    "Box(20, 20, 10) - Pos(0, 0, 3) * Box(17.9, 17.9, 10)": None,
    "Box(20, 20, 10) - Pos(0, 0, 5) * Box(0.9, 0.9, 4)": "sliver",
    "Cone(10, 21, 10)": "overhang",
    "Cone(10, 19.5, 10)": None,
    "Box(50, 20, 10) - Pos(0, 0, -5) * Box(31, 20, 10)": "overhang",
    "Box(50, 20, 10) - Pos(0, 0, -5) * Box(30, 20, 10)": None,
    "Box(30, 20, 20) - Rot(90, 0, 0) * Cylinder(6, 30)": None,
    "Box(20, 20, 10) + Pos(0, 0, 6) * Box(22, 20, 2)": None,
    "Box(20, 20, 10) - Pos(0, 0, -5) * Cylinder(4, 6) - Cylinder(2, 20)": "hole_ceiling",
    "Box(20, 20, 10) - Pos(0, 0, -5) * counterbore(4, 8, 3, 20)": None,
    "Rot(90, 0, 0) * Cylinder(5, 20)": "stability",
    "chamfer(Box(20, 20, 10).edges().group_by(Axis.Z)[0], 1)": "bed_bevel",
    "fillet(Box(20, 20, 10).edges().group_by(Axis.Z)[0], 1)": "bed_bevel",
    "extrude(Polygon((0, 0), (20, 0), (20, 5), (6, 5), (5, 6), (5, 20), (0, 20)), 20)": (
        "concave_cosmetic"
    ),
    "Box(20, 20, 10) + Pos(0, 0, 10) * Cylinder(2.4, 10)": "pin",
    "Box(20, 20, 10) + Pos(0, 0, 12) * Cylinder(2.55, 14)": None,
    "Box(150, 150, 3)": "warp_risk",
    "fillet(Box(150, 150, 3).edges().filter_by(Axis.Z), 8)": None,
    "Box(400, 20, 10)": "build_volume",
}


def findings(grade, source):
    graded = grade(PLATE, FILES | {PLATE.part_path: source})
    assert graded.built, graded.error
    return {each.name for each in graded.failures("printability")}


@pytest.mark.slow
def test_its_example_prints_and_its_vocabulary_is_as_it_says(grade):
    assert findings(grade, EXAMPLE + STATEMENTS) == set()


@pytest.mark.thorough
@pytest.mark.parametrize("shape", SHAPES)
def test_its_rules_are_those_that_are_scored(grade, shape):
    source = f"from nurb import *\n\n@part\ndef sample():\n    return {shape}"
    found = findings(grade, source)
    assert SHAPES[shape] in found if SHAPES[shape] else not found
