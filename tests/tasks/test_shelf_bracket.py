"""shelf_bracket's mechanics against theory, on solids that are made without a CAD kernel."""

import dataclasses
import itertools
import math
import random
import re

import numpy as np
import pytest
import shapely
from manifold3d import Manifold

from benchmarks.elasticity import TASK, beams
from pytest_nurb import geometry as g
from pytest_nurb.files import digest
from pytest_nurb.geometry import BACK, FRONT, Box, Part, Span, X, Z
from pytest_nurb.geometry.cells import cut
from pytest_nurb.geometry.movements import SOLVER_ERROR
from tasks.shelf_bracket.elasticity import Patch, compliance
from tasks.shelf_bracket.layout import deflections
from tasks.shelf_bracket.task import EDGE, HOLE_SLACK, REACH_RANGE, SPACING_RANGE, STEPS
from tasks.shelf_bracket.thinness import thick_throughout
from tests.support.variations import faults, varied

PUBLIC = TASK.instance(13)
SIZE = PUBLIC.size
MATERIAL = {f"material_{n + 1}" for n in range(len(STEPS))}


def slab(x, y, z):
    return g.block(Box(Span(*x), Span(*y), Span(*z)))


def evenly(body, *counts):
    box = Part(body).box
    return [
        np.linspace(*span, n + 1) for span, n in zip((box.x, box.y, box.z), counts, strict=True)
    ]


def end_compliance(body, lines, poisson=0.0):
    """Held at its low X and loaded at its high X."""
    box = Part(body).box
    root, tip = (box.inset(-1).but(x=Span.around(end, 0.01)) for end in box.x)
    return compliance(
        body, lines, [Patch(root, BACK)], Patch(tip, FRONT), poisson, list(g.Axis)
    ).along


def gusset(plate, web, size=SIZE):
    """An angle, with the largest plain gusset that clears the cabinet lying on the bed."""
    end, low = size.reach + size.pad / 2, -size.screw_spacing - size.foot
    angle = shapely.box(0, -plate, end, 0) | shapely.box(0, low, min(plate, size.seat), 0)
    corner = size.setback, -size.headroom
    outline = shapely.Polygon([(0, 0), (end, 0), (end, -plate), corner, (plate, low), (0, low)])
    body = g.prism(angle, Z, Span(0, size.width)) + g.prism(outline, Z, Span(0, web))
    for y in (-size.foot / 2, low + size.foot / 2):
        centre = y, size.width / 2
        body += g.pin(centre, size.screw.head, X, Span(0, size.seat))
        body -= g.pin(centre, size.screw.bore, X, Span(-1, end))
        body -= g.pin(centre, size.screw.head, X, Span(size.seat, end + 1))
    return body


def held(body, instance=PUBLIC):
    verdicts = instance.judge(Part(body), instance.measurements)
    return {check.name for check, verdict in verdicts if verdict}


@pytest.mark.slow
@pytest.mark.parametrize("beam", beams(), ids=lambda beam: beam.name)
def test_the_graders_cells_are_within_one_and_a_half_percent_of_beam_theory(beam):
    assert -0.015 < beam.error() < 0


@pytest.mark.parametrize("seed", range(3))
def test_a_rod_stretches_by_hookes_law_whatever_the_grid_cuts(seed):
    dice = random.Random(seed)
    corners = [(dice.uniform(0, 9), dice.uniform(0, 9)) for _ in range(7)]
    section = shapely.MultiPoint(corners).convex_hull
    rod = g.prism(section, X, Span(0, 20))
    stretch = end_compliance(rod, evenly(rod, 3, 4, 3))[0]
    assert stretch == pytest.approx(20 / section.area, rel=1e-4)


def test_a_wide_thin_layer_has_the_confined_and_the_shear_modulus():
    layer, poisson = slab((0, 1), (0, 1000), (0, 1000)), 0.35
    across = np.array([0, 1, 3, 10, 500, 990, 997, 999, 1000.0])
    found = 1e-6 / end_compliance(layer, [np.array([0, 1.0]), across, across], poisson)
    confined, shear = (1 - poisson) / (1 + poisson) / (1 - 2 * poisson), 1 / (2 + 2 * poisson)
    assert found == pytest.approx([confined, shear, shear], rel=0.01)


def test_a_gap_inside_a_cell_is_not_bridged():
    """Two leaves that slide on each other bend four times as far as one of their joint depth."""
    leaves = slab((0, 60), (0, 1), (0, 3)) + slab((0, 60), (1.01, 2.01), (0, 3))
    sag = end_compliance(leaves, evenly(leaves, 20, 1, 1))[1]
    assert sag == pytest.approx(60**3 / (3 * 2 * 3 / 12), rel=0.005)


def test_a_cavity_inside_a_cell_is_not_material():
    hollow = slab((0, 9), (0, 9), (0, 9)) - slab((1, 2), (1, 2), (1, 2))
    pieces = cut(hollow, evenly(hollow, 3, 3, 3))
    assert len(pieces) == 27
    assert np.linalg.det(pieces.triangles).sum() / 6 * 27 == pytest.approx(9**3 - 1)


@pytest.mark.slow
def test_place_mirror_and_facets_change_no_deflection():
    body = gusset(1.4, 1.4)
    moved = body.refine(2).mirror((0, 0, 1)).translate((-713.37, 91.1, -48.25))
    here, there = (deflections(Part(each), SIZE, 2).along for each in (body, moved))
    assert there == pytest.approx(here, rel=1e-5)


@pytest.mark.slow
def test_a_bracket_that_is_only_a_plate_bends_as_a_cantilever():
    """The arm ends on the upper foot, which clamps it."""
    size = dataclasses.replace(SIZE, width=SIZE.pad)
    arm = slab((0, 96), (-4, 0), (0, 12)) + slab((0, 0.2), (-61.6, 0), (0, 12))
    theory = [size.load / (12 * 4**3), size.push / (4 * 12**3)]
    theory = np.array(theory) * 4 * size.reach**3 / size.modulus
    assert deflections(Part(arm), size).along == pytest.approx(theory, rel=0.025)


@pytest.mark.thorough
@pytest.mark.parametrize(("plate", "web"), [(1.4, 1.4), (3, 6)])
def test_finer_cells_stay_within_the_stated_error(plate, web):
    part = Part(gusset(plate, web))
    shares = np.divide(deflections(part, SIZE).along, deflections(part, SIZE, 0.3).along)
    assert (shares > 1 - SOLVER_ERROR / 100).all()


@pytest.mark.slow
@pytest.mark.parametrize("seed", [13, pytest.param(4, marks=pytest.mark.thorough)])
@pytest.mark.parametrize(
    "plate", [3.5, *(pytest.param(each, marks=pytest.mark.thorough) for each in (1.6, 2.5, 5))]
)
def test_no_plain_gusset_that_is_light_enough_for_a_material_step_is_stiff_enough(seed, plate):
    """More material never softens it, so one that is just too heavy for every step decides."""
    instance = TASK.instance(seed)
    size = instance.size
    bodies = (gusset(plate, web, size) for web in np.arange(size.thickness, size.width, 0.1))
    body = next(each for each in bodies if each.volume() > max(STEPS) * size.reference_volume)
    shape = {"envelope", "screws", "driver_paths", "contact", "thickness"}
    assert held(body, instance) - {"sway", "prints"} == shape


@pytest.mark.slow
def test_a_plain_gusset_that_is_stiff_enough_works_but_misses_the_material_steps():
    assert held(gusset(5, 9)) == {c.name for c in TASK.checks} - {"budget", *MATERIAL}


@pytest.mark.parametrize("seed", range(3))
def test_a_wall_is_thick_enough_at_its_tolerance_however_it_leans(seed):
    dice = random.Random(seed)
    turn = [dice.uniform(0, 90) for _ in "xyz"]
    for thickness, holds in ((1.35, True), (1.33, False)):
        wall = slab((0, 4), (0, 12), (0, 12)) + slab((0, 16), (5, 5 + thickness), (0, 12))
        assert bool(thick_throughout(Part(wall.rotate(turn)), 1.4, EDGE)) == holds


@pytest.mark.parametrize(("diameter", "holds"), [(1.4, True), (1.3, False)])
def test_a_round_strut_is_as_thick_as_its_diameter(diameter, holds):
    strut = slab((0, 5), (-3, 3), (-3, 3)) + g.pin((0, 0), diameter, X, Span(0, 15))
    assert bool(thick_throughout(Part(strut), 1.4, EDGE)) == holds


@pytest.mark.parametrize(("angle", "holds"), [(30, True), (24, True), (19, False)])
def test_a_tapering_edge_is_reached_as_trigonometry_says(angle, holds):
    half = math.radians(angle / 2)
    assert (0.7 / math.sin(half) - 0.7 <= EDGE) == holds
    wedge = shapely.Polygon([(0, 0), (20, -20 * math.tan(half)), (20, 20 * math.tan(half))])
    verdict = thick_throughout(Part(g.prism(wedge, Z, Span(0, 8))), 1.4, EDGE)
    assert bool(verdict) == holds
    assert holds or verdict.at[0] == 0


@pytest.mark.parametrize(
    "make",
    [
        lambda: Manifold.cube((96, 61.6, 22)),
        lambda: Manifold.cube((0.01, 0.01, 0.01)),
        lambda: Manifold.cube((2000, 900, 900)),
        lambda: Manifold.cube((90, 0.01, 20)),
        lambda: Manifold.sphere(9, 32),
        lambda: Manifold.cube((20, 20, 20)) - slab((0.2, 19.8), (0.2, 19.8), (0.2, 19.8)),
    ],
    ids=["brick", "speck", "block", "film", "sphere", "shell"],
)
def test_any_solid_gets_a_verdict_and_no_credit_for_stiffness(make):
    verdicts = dict(PUBLIC.judge(Part(make()), PUBLIC.measurements))
    passed = {check.name for check, verdict in verdicts.items() if verdict}
    assert passed <= {"envelope", "contact", "thickness", "prints"}
    for verdict in verdicts.values():
        assert verdict or re.match("needs |expected .+, found .+ at ", verdict.message)


@pytest.mark.slow
def test_an_arm_that_hangs_by_a_thread_fails_and_shows_how_far_it_moves():
    body = (
        gusset(1.4, 1.4)
        - slab((40, 41), (-99, 1), (-1, 99))
        + slab((39, 42), (-0.01, 0), (0, 0.01))
    )
    verdicts = {c.name: verdict for c, verdict in PUBLIC.judge(Part(body), PUBLIC.measurements)}
    for name in ("sag", "sway"):
        found = float(re.search(r"found (?:at least )?([\d.e+]+) mm", verdicts[name].message)[1])
        assert found > 100 * getattr(SIZE, name)
        assert verdicts[name].witness.volume() > 0


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["reach", "screw_spacing"])
def test_a_clamped_parameter_loses_flex_and_nothing_else(grade, name):
    clamped = f"    {name} = min({name}, {getattr(SIZE, name)})\n    away ="
    result = grade(PUBLIC, varied(PUBLIC, swap=("    away =", clamped)))
    assert (result.stages.lint, result.stages.dims, result.stages.flex) == (1, 1, 0.5), faults(
        result
    )


@pytest.mark.slow
def test_another_seed_moves_every_dimension():
    # These follow from several others, and can meet seed 13's by chance.
    derived = {"sag", "sway", "reference_volume"}
    for seed in range(14, 514):
        instance = TASK.instance(seed)
        fields = dataclasses.asdict(instance.size).items()
        assert {name for name, value in fields if value == getattr(SIZE, name)} <= derived
        assert not re.search(r"\.\d{4}|[{}]", instance.instruction)


def test_a_hole_may_be_of_the_coarse_fit_on_every_seed():
    for screw in {TASK.instance(seed).size.screw for seed in range(30)}:
        assert screw.coarse <= round(screw.bore + HOLE_SLACK, 6)


def test_probes_go_both_ways_at_unround_values_within_the_stated_range():
    ranges = {"reach": REACH_RANGE, "screw_spacing": SPACING_RANGE}
    for seed, name in itertools.product(range(200), ranges):
        instance = TASK.instance(seed)
        values = [probe.values[name] for probe in instance.probes]
        moves = np.array(values) - getattr(instance.size, name)
        assert -ranges[name] <= moves.min() < 0 < moves.max() <= ranges[name]
        assert all(round(value, 1) != value for value in values)


def test_instances_never_change():
    """Stored results depend on these."""
    instances = [TASK.instance(seed) for seed in (0, 13, 77, 10**12)]
    said = (f"{each.instruction}{list(map(str, each.probes))}" for each in instances)
    assert digest(*said) == "739d96e41d75"
