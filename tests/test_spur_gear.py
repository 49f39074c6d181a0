"""spur_gear's mechanics against theory, on gears that are meshed without a CAD kernel."""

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
from pytest_nurb.geometry.regions import to_contours
from tasks.spur_gear.bending import beams
from tasks.spur_gear.ideal import Tooth, twist
from tasks.spur_gear.lightest import lowest
from tasks.spur_gear.meshing import POSITIONS, Mesh
from tasks.spur_gear.pair import Pair
from tasks.spur_gear.task import gear_in, shaft, task
from tasks.spur_gear.wheel import solid_rings
from tests.variations import faults, public, varied

PUBLIC = task.instance(13)
SIZE = PUBLIC.size
STEPS = {"budget", "material_1", "material_2", "material_3"}


def inv(angle):
    return np.tan(angle) - angle


def polygon(points):
    return shapely.Polygon(np.c_[points.real, points.imag])


def around(radii, halves, count):
    """The outline of `count` teeth, the first along +X."""
    flank = radii * np.exp(1j * halves)
    tip = radii[-1] * np.exp(1j * np.linspace(-1, 1, 9)[1:-1] * halves[-1])
    tooth = np.r_[flank.conj(), tip, flank[::-1]]
    return polygon(np.outer(np.exp(1j * math.tau * np.arange(count) / count), tooth).ravel())


def teeth_of(size, backlash=0.02, reshape=lambda radii, halves: halves):
    pair, backlash = size.pair, size.least_backlash + backlash
    tip = Tooth.of(pair, backlash, size.lag).tip(size.contact_ratio + 0.005)
    radii = pair.reach + (tip - pair.reach) * np.linspace(0.02, 1, 50) ** 2
    halves = reshape(radii, pair.fullest(radii) - backlash / 2 / pair.radius)
    gaps = pair.reach * np.exp(1j * pair.pitch * (np.arange(size.teeth) + 0.5))
    dips = shapely.buffer(shapely.points(gaps.real, gaps.imag), size.clearance, quad_segs=4)
    return around(radii, halves, size.teeth) - shapely.union_all(dips)


def solid(size, outline, helix=0, collar=True):
    """As tall as it may be, with a collar that flares at 45° from the root circle."""
    body = to_contours(outline).extrude(size.room, 8 if helix else 0, helix)
    root, tip = size.pair.reach - size.clearance, shapely.minimum_bounding_radius(outline)
    edge = min(root + size.room - size.mate_top - 1, tip - 0.5)
    under = [(root - 1, size.mate_top - 1), (edge, size.mate_top + edge - root)]
    if collar:
        body += g.ring((0, 0), [*under, (edge, size.room), (root - 1, size.room)])
    return body - g.prism(shaft(size, size.slip + 0.05), Z, Span(-1, 99))


def failed(body, instance=PUBLIC, probe=None):
    """The checks that fail in their own right, material aside."""
    verdicts = instance.judge(Part(body), instance.measurements, probe)
    return {
        check.name: verdict
        for check, verdict in verdicts
        if not verdict and not verdict.message.startswith("needs ") and check.name not in STEPS
    }


@pytest.mark.parametrize("shift", [-0.1, 0.0, 0.45])
def test_the_tooth_is_as_thick_as_its_profile_shift_says(shift):
    angle = math.radians(20)
    angles = np.linspace(0.2, 0.6, 100_000)
    working = np.interp(inv(angle) + 2 * shift * math.tan(angle) / 50, inv(angles), angles)
    pair = Pair(13, 37, 2.0, angle, 50 * math.cos(angle) / math.cos(working))
    thickness = 2 * pair.radius * pair.involute(pair.radius)
    assert thickness == pytest.approx(2.0 * (math.pi / 2 + 2 * shift * math.tan(angle)))


def test_a_rack_undercuts_fewer_than_eighteen_teeth():
    def first_contact(teeth):
        return Pair(teeth, 10**5, 1.0, math.radians(20), (teeth + 10**5) / 2).first_contact

    assert first_contact(17) < 0 < first_contact(18)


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


def square_teeth(height):
    bars = [affinity.rotate(shapely.box(0, -1.5, 18, 1.5), 360 * n / 13, (0, 0)) for n in range(13)]
    return g.prism(shapely.union_all([*bars, g.disc((0, 0), 27)]), Z, Span(0, height))


def test_a_square_tooth_has_the_stress_and_bending_of_a_cantilever():
    length, inertia = 18 - 13.5, 10 * 3**3 / 12
    for beam in beams(gear_in(Part(square_teeth(10)), SIZE)):
        assert beam.stresses.max() == pytest.approx(length * 1.5 / inertia, rel=0.002)
        assert beam.bending == pytest.approx(length**3 / (3 * inertia), rel=0.003)


def test_a_collar_counts_as_far_as_the_middles_of_the_gaps():
    body = square_teeth(10) + g.pin((0, 0), 40, Z, Span(8, 10))
    beam = beams(gear_in(Part(body), SIZE))[3]
    widths = 2 * beam.distances * math.tan(math.pi / 13)
    assert beam.section_moduli == pytest.approx((8 * 3**2 + 2 * widths**2) / 6, rel=0.002)
    assert beam.inertias == pytest.approx((8 * 3**3 + 2 * widths**3) / 12, rel=0.002)


def twist_of(body, hub=6):
    rings = solid_rings(gear_in(Part(body), SIZE), g.disc((0, 0), 2 * hub - 0.1), hub, 9)
    return twist(18, *rings)


@pytest.mark.parametrize(("height", "counted"), [(7, 7), (12, 9)])
def test_a_plain_disc_twists_as_the_textbook_says(height, counted):
    expected = 18**2 / (4 * math.pi * counted) * (6**-2 - 13.5**-2)
    assert twist_of(square_teeth(height)) == pytest.approx(expected, rel=0.002)


@pytest.mark.parametrize("seed", range(3))
def test_a_dished_web_twists_as_its_profile_says_and_ribs_add_nothing(seed):
    dice = random.Random(seed)
    knots, heights = np.linspace(5, 11, 5), [dice.uniform(2, 8) for _ in range(5)]
    dish = g.ring((0, 0), [*zip(knots, heights, strict=True), (11, 20), (5, 20)])
    rib = g.prism(shapely.box(-12, -1, 12, 1), Z, Span(0, 9))
    radii = np.linspace(6, 11, 5000)
    web = np.trapezoid(1 / (radii**3 * np.interp(radii, knots, heights)), radii)
    expected = 18**2 / math.tau * (web + (11**-2 - 13.5**-2) / 18)
    assert twist_of(square_teeth(9) - dish + rib) == pytest.approx(expected, rel=0.003)


def test_a_keyway_that_reaches_past_the_hubs_radius_adds_no_twist():
    size = dataclasses.replace(SIZE, key_height=2.6)
    assert failed(solid(size, teeth_of(size)), dataclasses.replace(PUBLIC, size=size)) == {}


@pytest.mark.parametrize(("above", "fouls"), [(0.0, set()), (-0.1, {"turns", "clearance"})])
def test_only_what_is_beside_the_mate_can_foul_it(above, fouls):
    lid = g.pin((0, 0), 50, Z, Span(SIZE.mate_top + above, 12)) - g.pin((0, 0), 20, Z, Span(0, 13))
    assert set(failed(solid(SIZE, teeth_of(SIZE)) + lid)) == fouls


@pytest.mark.parametrize("seed", range(3))
def test_the_ideal_teeth_pass_at_a_probe_wherever_they_stand(seed):
    dice, instance = random.Random(seed), task.instance(100 + seed)
    probe = instance.probes[seed]
    size = dataclasses.replace(instance.size, **probe.values)
    outline = affinity.rotate(teeth_of(size, 0.005), dice.uniform(0, 360), (0, 0))
    body = solid(size, outline).translate([dice.uniform(-700, 700) for _ in "xyz"])
    assert failed(body, instance, probe) == {}


def test_the_whole_flex_range_can_be_met():
    for seed in range(20):
        size = task.instance(seed).size
        assert size.contact_ratio >= 1.1
        for teeth in range(size.teeth - 2, size.teeth + 3):
            for by in np.linspace(-size.closer, size.further, 5):
                pair = size.pair._replace(teeth=teeth, centres=size.standard_centres(teeth) + by)
                tooth = Tooth.of(pair, size.least_backlash, size.lag)
                assert tooth.best_contact_ratio(size.land, size.clearance) > size.contact_ratio
                assert lowest(size, tooth) < size.room / 1.05


def test_bare_teeth_as_tall_as_the_room_fail_with_the_fewest_teeth():
    probe = PUBLIC.probes[0]
    size = dataclasses.replace(SIZE, **probe.values)
    bare = solid(size, teeth_of(size, 0.005), collar=False)
    assert set(failed(bare, PUBLIC, probe)) == {"strength"}


def test_the_largest_wheel_on_the_least_hub_can_be_made_stiff_enough():
    """Of all the corners of the seeds' ranges, this one leaves least of the give for bending."""
    fields = [each for each in dataclasses.fields(SIZE) if "values" in each.metadata]
    high = {"broken_teeth", "module", "further", "least_backlash", "land", "face", "rim"}
    high.add("stiffening")
    corner = {f.name: (max if f.name in high else min)(f.metadata["values"]) for f in fields}
    size = dataclasses.replace(SIZE, **corner)
    load, centres = 0.88 * size.face * size.stress * size.module, size.standard_centres(14) + 0.15
    size = dataclasses.replace(size, load=load, broken_centres=centres)
    pair = size.pair._replace(teeth=16, centres=size.standard_centres(16) + size.further)
    tip = Tooth.of(pair, size.least_backlash, size.lag).tip(size.contact_ratio)
    radii = np.linspace(size.hub_radius, pair.reach - size.clearance, 100)
    assert load / size.shear_modulus * twist(tip, radii, size.hub_length) < 0.95 * size.give


def test_a_seed_whose_teeth_are_sized_for_strength_alone_has_a_lightest_gear():
    size = task.instance(318).size
    assert size.stiffening == 1
    stiffer = dataclasses.replace(size, stiffening=1.01)
    assert size.reference_volume == pytest.approx(stiffer.reference_volume, rel=0.02)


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


def test_a_helical_twist_fails():
    assert "turns" in failed(solid(SIZE, teeth_of(SIZE), helix=3))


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


def test_radial_roots_foul_the_mate_where_it_undercuts():
    size = dataclasses.replace(SIZE, teeth=10, centre_distance=SIZE.standard_centres(10) - 0.2)
    radial = teeth_of(size, 0, lambda radii, _: size.pair.involute(radii) - 0.08 / size.pair.radius)
    verdict = failed(solid(size, radial), dataclasses.replace(PUBLIC, size=size))["turns"]
    assert math.hypot(*verdict.at[:2]) < size.pair.base
    assert verdict.witness.volume() > 0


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


@pytest.mark.parametrize("spread", [-0.07, 1.1])
def test_the_budget_is_the_instructions_table(spread):
    spreads = re.search(r"`centre_distance` is (.+) from the standard one, ", PUBLIC.instruction)[1]
    rows = re.findall(r"(\d[\d /]+) with (\d+) teeth", PUBLIC.instruction)
    assert [int(teeth) for _, teeth in rows] == [11, 12, 13, 14, 15]
    for volumes, teeth in rows:
        centres = 2.5 * (37 + int(teeth)) / 2 + spread
        size = dataclasses.replace(SIZE, teeth=int(teeth), centre_distance=centres)
        stated = (np.array(each.split(" / "), float) for each in (spreads, volumes))
        assert size.budget == pytest.approx(np.interp(spread, *stated))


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
        digest(*(f"{i.instruction}{list(map(str, i.probes))}" for i in instances)) == "0c9919041702"
    )
