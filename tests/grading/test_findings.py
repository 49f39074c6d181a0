"""nurb's findings count where the shape breaks the rule, and only there, however it is stored."""

import itertools
import textwrap
from typing import NamedTuple

import numpy as np
import pytest

from pytest_nurb.geometry import NARROW
from pytest_nurb.grading.findings.finding import Finding
from pytest_nurb.grading.measuring import findings_of
from tests.support import variations as v
from tests.support.variations import public, sampled

pytestmark = pytest.mark.slow

CLIP = public("cable_clip")
SOURCE = """
from nurb import *

def slab(x0, x1, y0, y1, z0, z1):
    return Pos(x0, y0, z0) * Box(x1 - x0, y1 - y0, z1 - z0, align=Align.MIN)

def post(diameter, z0, z1):
    return Pos(0, 0, (z0 + z1) / 2) * Cylinder(diameter / 2, z1 - z0)

def tunnel(diameter, z, seam=0):
    return Pos(0, 0, z) * Rot(90, 0, 0) * Rot(0, 0, seam) * Cylinder(diameter / 2, 99)

def prism(*outline, length=10):
    return extrude(Plane.XZ * Polygon(*outline, align=None), length, dir=(0, 1, 0))

@part
def cable_clip(bundle_diameter: float = 8.0):
{}
    return body
"""
STORAGE = {
    "plain": "",
    "turned": "body = Pos(-71.3, 9.1, -4.8) * Rot(0, 0, 37) * body",
    "split": v.SPLIT_FACES,
    "nurbs": v.AS_NURBS,
    "solid": "body = body.solid()",
}
WALL = "slab(-10, 0, 0, 10, 0, 14)"
BLOCK = "slab(-10, 10, -10, 10, 0, 10)"
LOBES = "Circle(14.1) + [Rot(0, 0, 60 * n) * RectangleRounded(36, 7, 3) for n in range(3)]"
STOOD = "(Pos(0, 0, -1) * Rot(0, -45, 0) * slab(0, {}, 0, 30, 0, 3.5)) & post(200, 0, 99)"


class Shape(NamedTuple):
    body: str
    costs: str = ""
    """Each true finding, with a ! after a failure."""


SOUND = {
    "lobes": f"extrude({LOBES}, 12)",
    "thin_tunnel": "(tunnel(11, 5) & slab(-9, 9, 0, 10, 5, 20)) + slab(-5.5, 5.5, 0, 10, -1, 5)"
    " - tunnel(8.6, 5, 270)",
    "faceted_cradle": "slab(-9, 9, 0, 20, 0, 8)"
    " - Pos(0, 25, 9) * extrude(Plane.XZ * RegularPolygon(6, 24), 30)",
    "wide_tunnel": "slab(-17, 17, 0, 10, 0, 34) - tunnel(29, 17, 250)",
    "oval_tunnel": "slab(-12, 12, 0, 10, 0, 14)"
    " - Pos(0, 20, 7) * extrude(Plane.XZ * Ellipse(9, 4), 30)",
    "rounded_slot": "slab(-12, 12, 0, 10, 0, 14)"
    " - Pos(0, 20, 7) * extrude(Plane.XZ * RectangleRounded(18, 8, 2.5), 30)",
    "tunnel_through_a_post": "post(20, 0, 14) - tunnel(8, 7, 300)",
    "bridge": "slab(-17, 17, 0, 10, 0, 10) - slab(-14.5, 14.5, -1, 11, -1, 7)",
    "narrow_bridge": "slab(-15, 15, 0, 2, 0, 10) - slab(-12, 12, -1, 3, 2, 7)",
    "pocket_ceiling": f"{BLOCK} - slab(-7, 7, -6, 6, -1, 4)",
    "ledge": f"{WALL} + slab(0, 1.5, 0, 10, 8, 14)",
    "rounded_ledge": f"{WALL} + (tunnel(3, 9) & slab(0, 2, 0, 10, 0, 14))",
    "collar": "post(14, 0, 9) + post(16.6, 6, 9)",
    "square_collar": f"{BLOCK} + slab(-11.5, 11.5, -11.5, 11.5, 7, 10)",
    "corbel": "prism((0, 0), (8, 0), (16, 8), (16, 12), (0, 12), length=20)"
    " + slab(-9, 0, 0, 20, 0, 12)",
    "air_slot": "slab(-2.6, 2.6, 0, 20, 0, 10) - slab(-0.2, 0.2, -1, 21, 3, 11)",
    "window_sill": "prism((0, 0), (9, 0), (9, 2), (12, 5), (8.8, 5), (8.8, 9), (0, 9), length=14)",
    "open_tunnel": "slab(-7, 7, 0, 10, 0, 12) - tunnel(8.6, 6, 270)"
    " - slab(-2.2, 2.2, -1, 11, 6, 13)",
    "teardrop": "slab(-8, 8, 0, 10, 0, 16) - tunnel(8, 6)"
    " - Pos(0, 0, 6) * Rot(0, -45, 0) * slab(0, 4, -1, 11, 0, 4)",
    "stepped_counterbore": f"{BLOCK} - counterbore(4.4, 8, 4, 10)",
    "filleted_slot": "slab(-6, 6, 0, 10, 0, 8)"
    " - Pos(0, 20, 8) * extrude(Plane.XZ * RectangleRounded(5, 10, 2), 30)",
    "rounded_top": f"fillet([e for e in {BLOCK}.edges() if e.center().Z > 1], 0.6)",
    "slotted_ring": "post(20, 0, 8) - post(12, -1, 9) - slab(0, 11, -0.25, 0.25, -1, 9)",
    "least_wall": "post(12, 0, 8) - post(10, 1, 9)",
    "wedge": "prism((0, 0), (12, 0), (0, 12))",
    "hanging_boss": f"{BLOCK} - slab(-7, 7, -7, 7, -1, 4) + post(6, 0, 5)",
    "stub": f"{BLOCK} + post(4, 0, 17)",
    "half_pin": f"{WALL} + Pos(0, 5, 0) * post(4, 0, 14)",
    "spire": f"{BLOCK} + Pos(0, 0, 12) * Cone(5, 0, 4)",
    "stood": STOOD.format(25),
    "round_plate": "post(180, 0, 3)",
    "fits_when_turned": "slab(0, 300, 0, 20, 0, 5)",
}
FAULTY = {
    "shelf": Shape(f"{WALL} + slab(0, 5, 0, 10, 8, 14)", "overhang! floating! floating!"),
    "deep_ledge": Shape(f"{WALL} + slab(0, 1.8, 0, 10, 8, 14)", "overhang! floating! floating!"),
    "mushroom": Shape("post(12, 0, 9) + post(20, 6, 9)", "overhang! floating!"),
    "slope": Shape("prism((-9, 0), (0, 0), (0, 3), (7, 9), (7, 12), (-9, 12))", "overhang!"),
    "foot_fillet": Shape(
        "fillet(post(20, 0, 9).edges().sort_by(Axis.Z)[0], 2)", "overhang! bed_bevel"
    ),
    "corner_shelf": Shape(f"{BLOCK} - slab(4, 11, 4, 11, -1, 6)", "overhang! floating!"),
    "finger": Shape(f"{WALL} + slab(0, 9, 4, 6, 8, 10)", "overhang! floating! floating!"),
    "slit_roof": Shape(
        f"{BLOCK} - slab(-6, 6, -11, 11, 3, 6) - slab(-0.1, 0.1, -11, 11, 4, 11)",
        "overhang! overhang!" + " floating!" * 4,
    ),
    "hanging_cone": Shape(
        "slab(-15, 15, -6, 6, 0, 14) - slab(-9, 9, -7, 7, 2, 11) + Pos(0, 0, 8.5) * Cone(0, 4, 5)",
        "floating!",
    ),
    "groove": Shape(
        "slab(-10, 10, 0, 10, 0, 4) - prism((0, 0.6), (4, 4.6), (-4, 4.6))", "min_wall"
    ),
    "pockets_corner_to_corner": Shape(
        f"{BLOCK} - slab(0.2, 6, 0.2, 6, 3, 11) - slab(-6, -0.2, -6, -0.2, 3, 11)", "min_wall"
    ),
    "pointed_pit": Shape("slab(-9, 9, -9, 9, 0, 4) - Pos(0, 0, 2.7) * Cone(0, 4, 4)", "min_wall"),
    "countersink": Shape(
        "slab(-9, 9, -9, 9, 0, 1.2) - Pos(0, 0, 1) * Cone(1, 5, 4)", "bed_bevel min_wall"
    ),
    "gable": Shape(
        "slab(-12, 12, 0, 10, 0, 14) - prism((-8, 2), (8, 2), (8, 6), (0, 10), (-8, 6))",
        "overhang! overhang!",
    ),
    "long_bridge": Shape("slab(-22, 22, 0, 10, 0, 10) - slab(-17, 17, -1, 11, -1, 7)", "overhang"),
    "long_tunnel": Shape("slab(-26, 26, 0, 10, 0, 46) - tunnel(36, 22)", "overhang"),
    "hanging_point": Shape(
        "prism((-15, 0), (0, 0), (0, 8), (4, 12), (10, 6), (14, 10), (14, 16), (-15, 16))",
        "floating! floating!",
    ),
    "counterbore": Shape(f"{BLOCK} - post(10, -1, 4) - post(4, 0, 11)", "hole_ceiling"),
    "fin": Shape(f"{BLOCK} + slab(0, 0.6, -4, 4, 10, 15)", "min_wall"),
    "thin_tube": Shape("post(12, 0, 8) - post(10.1, 2, 9)", "min_wall"),
    "hole_by_a_wall": Shape(f"{BLOCK} - Pos(6.6, 0, 0) * post(6, -1, 11)", "min_wall"),
    "feather_edge": Shape("prism((4, 0), (4, 4), (2, 4), (2, 1.6), (-3, 0))", "bed_bevel min_wall"),
    "slot_and_thin_floor": Shape(
        f"{BLOCK} - slab(-0.2, 0.2, -11, -2, 3, 11) - slab(2, 8, 2, 8, 0.7, 11)", "min_wall"
    ),
    "nick": Shape(f"{BLOCK} - slab(9.2, 11, 9.2, 11, 9.2, 11)", "sliver"),
    "inside_chamfer": Shape(
        "prism((0, 0), (12, 0), (12, 3), (4, 3), (3, 4), (3, 12), (0, 12), length=16)",
        "concave_cosmetic",
    ),
    "foot_chamfer": Shape(
        f"chamfer({BLOCK}.edges().group_by(Axis.Z)[0], 0.4)", " ".join(["bed_bevel"] * 4)
    ),
    "round_foot_chamfer": Shape(
        "chamfer(post(20, 0, 4).edges().sort_by(Axis.Z)[0], 1)", "bed_bevel"
    ),
    "pin": Shape(f"{BLOCK} + post(4, 0, 20)", "pin"),
    "frail_pin": Shape(f"{BLOCK} + post(2.5, 0, 18)", "pin!"),
    "leaning": Shape("prism((0, 0), (6, 0), (26, 24), (20, 24))", "stability"),
    "stood_tall": Shape(STOOD.format(80), "stability"),
    "on_an_edge": Shape("prism((0, 0), (8, 8), (-8, 8))", "stability!"),
    "plate": Shape("slab(0, 160, 0, 150, 0, 3)", "warp_risk"),
    "too_long": Shape("slab(0, 400, 0, 20, 0, 5)", "build_volume!"),
}


@pytest.fixture(scope="module")
def confirmed(grader, build_part):
    """A shape's printability stage for each list of findings. None stands for nurb's own."""
    from pytest_nurb.geometry.brep import read_solid, to_part
    from pytest_nurb.grading.findings.confirm import confirm

    def run(body, storage, *reports):
        source = SOURCE.format(textwrap.indent(f"body = {body}\n{storage}", "    "))
        _, brep = build_part(CLIP, {CLIP.part_path: source})
        with grader.borrow() as worker:
            own = findings_of(worker.nurb, brep, None)
        solid = read_solid(brep)
        part = to_part(solid)
        return [confirm(findings or own, solid, part) for findings in reports]

    return run


def test_findings_are_confirmed_on_the_careful_meshers_facets(build_part):
    """On the quick one's, the points that are tried in this tunnel all lie near short bridges."""
    from pytest_nurb.geometry.space import STRAY
    from pytest_nurb.grading.measure_jobs import CHECKS, printability

    body = f"body = {FAULTY['long_tunnel'].body}\n{v.AS_NURBS}"
    _, brep = build_part(CLIP, {CLIP.part_path: SOURCE.format(textwrap.indent(body, "    "))})
    checks = CHECKS.validate_json(printability(brep, (STRAY, STRAY), every_rule_raising()))
    assert costs(checks) == ["overhang"]


def costs(checks):
    return sorted(c.name + "!" * (c.weight == 0.5) for c in checks if not c.passed)


def every_rule_raising():
    from pytest_nurb.grading.findings.confirm import RULES

    return [Finding(rule=rule, severity="fail", message="raised", at=None) for rule in RULES]


SHAPES = {name: Shape(body) for name, body in SOUND.items()} | FAULTY


@pytest.mark.parametrize(
    ("name", "storage"),
    sampled((pytest.param(name, storage) for name in SHAPES for storage in STORAGE), every=17),
)
def test_a_shape_costs_the_same_however_it_is_stored(confirmed, name, storage):
    body, expected = SHAPES[name].body, sorted(SHAPES[name].costs.split())
    reported, anywhere = confirmed(body, STORAGE[storage], None, every_rule_raising())
    assert costs(anywhere) == expected
    # nurb misses some faults in some forms. What it does report must come out whole, and once.
    rules = {check.name for check in reported}
    seen = [each for each in expected if each.rstrip("!") in rules]
    assert costs(reported) == seen
    assert ("no_findings" in rules) == (not seen)
    for check in reported:
        assert bool(check.dismissed) == (check.passed and check.name != "no_findings")
        if not check.passed:
            assert check.witness
            assert check.margin < 1
            assert check.role == ("soundness" if check.weight == 0.5 else "preference")
            assert check.margin < NARROW or check.role == "preference"


@pytest.mark.parametrize(
    ("name", "storage", "rule", "reason"),
    [
        ("lobes", "plain", "concave_cosmetic", "convex or tangent"),
        ("faceted_cradle", "plain", "concave_cosmetic", "one facet of a curve"),
        ("thin_tunnel", "plain", "overhang", "a bridge of 8.6"),
        ("collar", "plain", "overhang", "too little to droop"),
        ("collar", "plain", "floating", "a small ledge"),
        ("air_slot", "solid", "min_wall", "crosses air"),
        ("corbel", "split", "sliver", "a piece of a larger"),
        ("half_pin", "split", "pin", "stand free"),
        ("round_plate", "split", "warp_risk", "no sharp corner"),
        ("foot_chamfer", "split", "bed_bevel", "already counted"),
        ("spire", "plain", "min_wall", "no wall is under 1"),
    ],
)
def test_a_finding_that_is_noise_is_kept_with_its_reason(confirmed, name, storage, rule, reason):
    (checks,) = confirmed(SHAPES[name].body, STORAGE[storage], None)
    dismissed = [check for check in checks if check.name == rule and check.passed]
    assert dismissed
    assert all(reason in check.dismissed and check.weight == 0 for check in dismissed)


def test_a_hole_that_a_split_hides_from_nurb_still_counts(confirmed):
    (checks,) = confirmed(FAULTY["counterbore"].body, v.SPLIT_FACES, None)
    assert costs(checks) == ["hole_ceiling"]


def test_a_false_spot_does_not_excuse_a_thin_wall_elsewhere(confirmed):
    floor = "(slab(2.6, 12, 0, 20, 0, 4) - slab(5, 9, 3, 7, 0.7, 5))"
    ((check,),) = confirmed(f"{SOUND['air_slot']} + {floor}", "", None)
    assert "found 0.70" in check.message
    assert check.at == pytest.approx((7, 5, 0.35), abs=0.3)


def test_the_witness_of_an_overhang_is_its_underside(confirmed):
    (checks,) = confirmed(FAULTY["shelf"].body, v.SPLIT_FACES, None)
    (check,) = [each for each in checks if each.name == "overhang" and not each.passed]
    corners = np.array(check.witness.vertices)
    assert corners.min(axis=0) == pytest.approx((0, 0, 8), abs=0.15)
    assert corners.max(axis=0) == pytest.approx((5, 10, 8), abs=0.15)


@pytest.mark.parametrize(
    ("rule", "body", "shrinking"),
    sampled(
        (
            pytest.param(*each)
            for each in [
                ("overhang", f"{WALL} + slab(0, {{}}, 0, 10, 8, 14)", (12, 5, 2, 1.7)),
                ("min_wall", f"{BLOCK} + slab(0, {{}}, -4, 4, 10, 15)", (0.2, 0.6, 0.9, 0.98)),
                ("floating", f"{WALL} + slab(0, {{}}, 0, 10, 8, 14)", (12, 5, 2, 1.7)),
                ("overhang", f"{WALL} + prism((0, 2), (6, {{}}), (6, 14), (0, 14))", (3, 6, 7.9)),
                ("overhang", "slab(0, 70, 0, 9, 0, 9) - slab(4, {}, 0, 9, 0, 6)", (60, 40, 34.2)),
                ("sliver", f"{BLOCK} - slab({{}}, 11, 9, 11, 9, 11)", (9.8, 9.5, 9.05)),
                ("bed_bevel", f"chamfer({BLOCK}.edges().group_by(Axis.Z)[0], {{}})", (2, 1, 0.2)),
                ("pin", f"{BLOCK} + post({{}}, 0, 24)", (1.5, 2.9, 3, 4.9)),
            ]
        ),
        every=7,
    ),
)
def test_a_findings_margin_rises_as_its_fault_shrinks(confirmed, rule, body, shrinking):
    stages = [confirmed(body.format(size), "", None)[0] for size in shrinking]
    margins = [min(c.margin for c in checks if c.name == rule) for checks in stages]
    assert all(a < b < 1 for a, b in itertools.pairwise(margins)), margins


def test_each_of_nurbs_rules_can_be_confirmed(build_part):
    """The part's own process has the pinned nurb, so it can say which rules there are."""
    ours = sorted(each.rule for each in every_rule_raising())
    lines = "from nurb.checks import RULES", f"assert sorted(RULES) == {ours}", f"body = {BLOCK}"
    source = textwrap.indent("\n".join(lines), "    ")
    assert build_part(CLIP, {CLIP.part_path: SOURCE.format(source)})


@pytest.mark.parametrize("turn", sampled(map(pytest.param, range(0, 60, 5)), every=12))
def test_rounded_lobes_are_sound_at_every_turn(confirmed, turn):
    (checks,) = confirmed(f"Rot(0, 0, {turn + 20}) * {SOUND['lobes']}", "", None)
    assert costs(checks) == []


@pytest.mark.parametrize("seam", sampled(map(pytest.param, range(0, 360, 30)), every=12))
def test_a_round_tunnel_is_a_bridge_wherever_its_seam_lies(confirmed, seam):
    (checks,) = confirmed(SOUND["thin_tunnel"].replace("270", str(seam + 90)), "", None)
    assert costs(checks) == []
