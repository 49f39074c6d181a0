"""spur_gear's meshing against theory, on gears that are meshed without a CAD kernel."""

import dataclasses
import math
import random
import re
from types import SimpleNamespace

import numpy as np
import pytest
import shapely
from manifold3d import Manifold
from shapely import affinity

from pytest_nurb import geometry as g
from pytest_nurb.files import digest
from pytest_nurb.geometry import Part, Span, Z
from tasks.spur_gear import expected
from tasks.spur_gear.ideal import Tooth
from tasks.spur_gear.meshing import POSITIONS, Mesh
from tasks.spur_gear.pair import Pair
from tasks.spur_gear.task import gear_in, task
from tests.support.gears import PUBLIC, SIZE, around, solid, teeth_of
from tests.support.variations import faults, public, varied

STEPS = {"budget", "material_1", "material_2", "material_3"}
ASIDE = {"overhangs", "prints", "give", "tilt", *STEPS}


def inv(angle):
    return np.tan(angle) - angle


def failed(body, instance=PUBLIC, probe=None):
    """The checks on meshing that fail in their own right."""
    checks = [check for check in task.checks if check.name not in ASIDE]
    instance = dataclasses.replace(instance, task=dataclasses.replace(task, checks=checks))
    verdicts = instance.judge(Part(body), instance.measurements, probe)
    return {
        check.name: verdict
        for check, verdict in verdicts
        if not verdict and not verdict.message.startswith("needs ")
    }


@pytest.mark.parametrize("shift", [-0.1, 0.0, 0.45])
def test_the_tooth_is_as_thick_as_its_profile_shift_says(shift):
    angle = math.radians(20)
    angles = np.linspace(0.2, 0.6, 100_000)
    working = np.interp(inv(angle) + 2 * shift * math.tan(angle) / 50, inv(angles), angles)
    pair = Pair(13, 37, 2.0, angle, 50 * math.cos(angle) / math.cos(working))
    thickness = 2 * pair.radius * pair.involute(pair.radius)
    assert thickness == pytest.approx(2.0 * (math.pi / 2 + 2 * shift * math.tan(angle)))


def test_the_limits_assume_the_cone_that_the_reference_has():
    source = public("spur_gear").solution()[PUBLIC.part_path]
    roof, inside_roots, below_roof, beyond_key, slope = (
        float(re.search(pattern.replace("#", r"([\d.]+)"), source)[1])
        for pattern in (
            "\nROOF = #",
            "knee = profile.root - #",
            "MATE_TOP . ROOF - #",
            r"apex = max.OVER_KEY \+ #",
            r"ROOM - knee.1.. / #",
        )
    )
    assumed = expected.KNEE_HEIGHT, expected.CONE_SLOPE, expected.CONE_MARGINS
    assert assumed == pytest.approx((roof - below_roof, slope, inside_roots + beyond_key))


def test_a_rack_undercuts_fewer_than_eighteen_teeth():
    def first_contact(teeth):
        return Pair(teeth, 10**5, 1.0, math.radians(20), (teeth + 10**5) / 2).first_contact

    assert first_contact(17) < 0 < first_contact(18)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_play_is_how_far_the_gear_turns_before_two_polygons_meet(seed):
    dice, instance = random.Random(seed), task.instance(seed)
    size = dataclasses.replace(instance.size, **instance.probes[seed].values)
    pair, count, angle = size.pair, size.mate_teeth, math.radians(size.pressure_angle)
    wavy = teeth_of(size, 0.1, lambda radii, halves: halves + 0.004 * np.sin(2 * radii + seed))
    outline = affinity.rotate(wavy, dice.uniform(0, 360), (0, 0))
    gear = gear_in(Part(solid(size, outline)), size)
    plays = Mesh(gear).fouling.least

    radii = np.linspace(count / 2 - 1.25, count / 2 + 1, 60) * size.module
    angles = np.arccos(np.minimum(count / 2 * size.module * math.cos(angle) / radii, 1))
    mate = around(radii, math.pi / 2 / count + inv(angle) - inv(angles), count)
    for position in dice.sample(range(size.teeth * POSITIONS), 4):
        turn = position * pair.pitch / POSITIONS
        spun = math.pi + math.pi / count + turn * size.teeth / count
        placed = affinity.translate(affinity.rotate(mate, spun, (0, 0), True), pair.centres)
        shapely.prepare(placed)
        for side, sign in enumerate((1, -1)):
            for more, meets in ((-0.003, False), (0.003, True)):
                by = sign * (plays[side, position] + more) / pair.radius - turn - gear.angles[0]
                assert placed.intersects(affinity.rotate(outline, by, (0, 0), True)) == meets


def test_an_involute_has_the_backlash_and_contact_ratio_of_the_textbook():
    gear = gear_in(Part(solid(SIZE, teeth_of(SIZE))), SIZE)
    mesh = Mesh(gear)
    assert mesh.driving.least.sum(axis=0) == pytest.approx(SIZE.least_backlash + 0.02, abs=0.003)
    bases = np.array([13, 37]) * 1.25 * math.cos(math.radians(20))
    tips = np.array([gear.tips[0], 97.5 / 2])
    path = np.sqrt(tips**2 - bases**2).sum() - math.sqrt(62.77**2 - bases.sum() ** 2)
    start, end = mesh.contact(1, 5, SIZE.lag)
    assert end - start == pytest.approx(path, abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(("above", "fouls"), [(0.0, set()), (-0.1, {"turns", "clearance"})])
def test_only_what_is_beside_the_mate_can_foul_it(above, fouls):
    lid = g.pin((0, 0), 50, Z, Span(SIZE.mate_top + above, 12)) - g.pin((0, 0), 20, Z, Span(0, 13))
    assert set(failed(solid(SIZE, teeth_of(SIZE)) + lid)) == fouls


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_ideal_teeth_pass_at_a_probe_wherever_they_stand(seed):
    dice, instance = random.Random(seed), task.instance(100 + seed)
    probe = instance.probes[seed]
    size = dataclasses.replace(instance.size, **probe.values)
    outline = affinity.rotate(teeth_of(size, 0.005), dice.uniform(0, 360), (0, 0))
    body = solid(size, outline).translate([dice.uniform(-700, 700) for _ in "xyz"])
    assert failed(body, instance, probe) == {}


@pytest.mark.slow
def test_the_whole_flex_range_can_be_met():
    for seed in range(20):
        size = task.instance(seed).size
        assert size.contact_ratio >= 1.1
        for teeth in range(size.teeth - 2, size.teeth + 3):
            for by in np.linspace(-size.closer, size.further, 5):
                pair = size.pair._replace(teeth=teeth, centres=size.standard_centres(teeth) + by)
                tooth = Tooth.of(pair, size.least_backlash, size.lag)
                assert tooth.best_contact_ratio(size.land, size.clearance) > size.contact_ratio


@pytest.mark.parametrize("seed", [13, 1, 9])
def test_no_straight_flank_of_any_slope_or_length_keeps_contact(seed):
    size = task.instance(seed).size
    pair = size.pair
    radii, middle = np.arange(pair.reach, pair.headroom, 0.02), pair.reach + pair.module
    swept = Mesh(SimpleNamespace(pair=pair, radii=radii)).swept
    half = pair.involute(middle) - size.least_backlash / pair.radius
    for lean in np.radians(np.arange(-5, 45)):
        flank = np.arcsin(np.minimum(middle * math.sin(half + lean) / radii, 1)) - lean
        gaps = (swept - flank).reshape(-1, POSITIONS, len(radii)).min(axis=0) * pair.radius
        plays_by_tip = np.minimum.accumulate(gaps, axis=1)
        in_mesh = np.isfinite(plays_by_tip).all(axis=0)
        assert np.ptp(plays_by_tip[:, in_mesh], axis=0).min() > 1.5 * size.lag


@pytest.mark.slow
@pytest.mark.parametrize(("proud", "fouls"), [(0.004, False), (0.015, True)])
def test_facets_that_stand_proud_of_a_gaps_floor_do_not_foul_the_mate(proud, fouls):
    exact, reach = teeth_of(SIZE, 0.002), SIZE.pair.reach
    raised = affinity.scale(exact, *[1 + proud / reach] * 2, origin=(0, 0))
    outline = exact | (raised & g.disc((0, 0), 2 * reach + 0.6))
    assert ("turns" in failed(solid(SIZE, outline))) == fouls


@pytest.mark.slow
def test_a_helical_twist_fails():
    assert "turns" in failed(solid(SIZE, teeth_of(SIZE), helix=3))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "sign", "way"), [(4, 1, "anticlockwise"), (12, -1, "clockwise")]
)
def test_one_worn_flank_loses_contact_one_way(number, sign, way):
    whole = teeth_of(SIZE)
    worn = whole - affinity.rotate(whole, -sign * 0.2, (0, 0))
    spot = 16.3 * np.exp(1j * SIZE.pair.pitch * (number + sign / 4))
    outline = whole - worn.intersection(g.disc((spot.real, spot.imag), 4))
    (verdict,) = failed(solid(SIZE, outline)).values()
    assert f"[driving {way}]" in verdict.message
    assert math.dist(verdict.at[:2], (spot.real, spot.imag)) < 2


@pytest.mark.slow
def test_radial_roots_foul_the_mate_where_it_undercuts():
    size = dataclasses.replace(SIZE, teeth=10, centre_distance=SIZE.standard_centres(10) - 0.2)
    radial = teeth_of(size, 0, lambda radii, _: size.pair.involute(radii) - 0.08 / size.pair.radius)
    verdict = failed(solid(size, radial), dataclasses.replace(PUBLIC, size=size))["turns"]
    assert math.hypot(*verdict.at[:2]) < size.pair.base
    assert verdict.witness.volume() > 0


@pytest.mark.slow
@pytest.mark.parametrize("probe", PUBLIC.probes, ids=str)
def test_a_gear_that_ignores_either_parameter_fails_the_probe(probe):
    teeth = probe.values["teeth"]
    standard = dataclasses.replace(SIZE, teeth=teeth, centre_distance=SIZE.standard_centres(teeth))
    for size in (SIZE, standard):
        assert failed(solid(size, teeth_of(size)), PUBLIC, probe)


@pytest.mark.thorough
@pytest.mark.parametrize("clamp", ["min", "max"])
def test_a_clamped_tooth_count_loses_flex_and_nothing_else(grade, clamp):
    gear = public("spur_gear")
    clamped = f"    teeth = {clamp}(teeth, 13)\n    spread ="
    result = grade(gear, varied(gear, swap=("    spread =", clamped)))
    assert (result.stages.lint, result.stages.dims) == (1.0, 1.0), faults(result)
    assert 0 < result.stages.flex < 1


def star(length):
    bars = [shapely.box(0, -1, length, 1)] * 13
    return shapely.union_all([affinity.rotate(b, 360 * n / 13, (0, 0)) for n, b in enumerate(bars)])


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda: Manifold.cube((40, 40, 12)),
        lambda: Manifold.cube((0.01, 0.01, 0.01)),
        lambda: Manifold.cube((2000, 30, 9)) - Manifold.cube((1990, 9, 9)).translate((5, 9, 0)),
        lambda: Manifold.sphere(20, 64),
        lambda: g.ring((0, 0), [(30, 0), (40, 0), (35, 9)]),
        lambda: g.prism(star(900), Z, Span(0, 2000)),
        lambda: g.prism(star(16.6), Z, Span(0, 7)),
    ],
    ids=["brick", "speck", "slot", "sphere", "ring", "star", "stubs"],
)
def test_any_solid_gets_a_verdict_and_no_credit_for_meshing(make):
    verdicts = dict(PUBLIC.judge(Part(make()), PUBLIC.measurements))
    held = {check.name for check, verdict in verdicts.items() if verdict}
    assert held.isdisjoint({"contact", "contact_ratio", "backlash", "hub", *STEPS})
    for verdict in verdicts.values():
        assert verdict or re.match("needs |expected .+, found .+ at ", verdict.message)


def test_another_seed_moves_every_dimension():
    counts = {"teeth", "broken_teeth", "mate_teeth", "flex_range"}
    for seed in range(14, 214):
        instance = task.instance(seed)
        fields = dataclasses.asdict(instance.size).items()
        assert {name for name, value in fields if value == getattr(SIZE, name)} <= counts


@pytest.mark.parametrize("spread", [-0.07, 0.27, 0.8, 1.1])
def test_the_limits_are_the_instructions_table(spread):
    rows = re.findall(r"(?m)^\| (\d.+) \|$", PUBLIC.instruction)
    table = np.array([row.split(" | ") for row in rows], float).reshape(5, 3, 5)
    assert table[:, 0, 0].tolist() == [11, 12, 13, 14, 15]
    for counts, spreads, *stated in table.swapaxes(1, 2):
        teeth = int(counts[0])
        size = dataclasses.replace(SIZE, teeth=teeth, centre_distance=1.25 * (37 + teeth) + spread)
        assert size.limits == pytest.approx([np.interp(spread, spreads, each) for each in stated])


def test_no_instruction_has_a_stray_digit_or_brace():
    for seed in range(3):
        assert not re.search(r"\.\d{5}|[{}]", task.instance(seed).instruction)


def test_probes_go_both_ways_at_unround_values_within_the_stated_range():
    for seed in range(300):
        instance = task.instance(seed)
        size, probes = instance.size, [probe.values for probe in instance.probes]
        moves = [probe["teeth"] - size.teeth for probe in probes]
        assert -size.flex_range <= min(moves) < 0 < max(moves) <= size.flex_range
        for probe in probes:
            centres = probe["centre_distance"]
            assert -size.closer <= centres - size.standard_centres(probe["teeth"]) <= size.further
            assert round(centres, 1) != centres


def test_instances_never_change():
    """Stored results depend on these."""
    instances = [task.instance(seed) for seed in (0, 13, 77, 10**12)]
    assert (
        digest(*(f"{i.instruction}{list(map(str, i.probes))}" for i in instances)) == "8d7a90fdbb78"
    )
