"""scan_cradle: its scans, the search for the remote's place, and its checks against theory."""

import dataclasses
import math
import re

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from manifold3d import Manifold

from pytest_nurb import geometry as g
from pytest_nurb.files import digest, write_files
from pytest_nurb.geometry.brep import MAX_FACES, MAX_SIZE
from pytest_nurb.grading.project import MAX_BYTES
from pytest_nurb.runtime.protocol import MB, Limits
from pytest_nurb.submissions.project_files import submitted_files
from pytest_nurb.task import Measurements
from tasks.scan_cradle import play, scanner
from tasks.scan_cradle.placing import ARM, Place
from tasks.scan_cradle.remote import Button, Remote, distances
from tasks.scan_cradle.seat import Seat
from tasks.scan_cradle.surface import Surface, surface_of
from tasks.scan_cradle.task import SCAN, task
from tests.support.cradles import SIZE, SQUARE, TRUE, forget_gauges, mould
from tests.support.variations import faults, public, varied

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)
other_seeds = st.integers(0, 10**9).filter(lambda seed: seed != 13)
thorough = pytest.mark.thorough

BALL = Remote(20, 20, 20, 0, 0, 2, 0, (-12, 0, 0, 0), (), Button(-8, 0, 2), Button(8, 0, 3))


@pytest.fixture(autouse=True, scope="module")
def _forget_gauges():
    yield
    forget_gauges()


def failed(body):
    """Its own failures, material and printing aside."""
    shape = dataclasses.replace(task, checks=[check for check in task.checks if check.probed])
    verdicts = shape.instance(13).judge(g.Part(body), Measurements())
    return {
        check.name: verdict
        for check, verdict in verdicts
        if not verdict and not verdict.message.startswith("needs")
    }


def read(text):
    rows = [line.split() for line in text.splitlines()[1:]]
    points = np.array([row[1:] for row in rows if row[0] == "v"], dtype=float)
    return points, np.array([row[1:] for row in rows if row[0] == "f"], dtype=int) - 1


@pytest.mark.slow
def test_instances_and_scans_never_change():
    """Stored results depend on these, on every platform."""
    instances = [task.instance(seed) for seed in (13, 10**12)]
    texts = [
        (repr(i.size), str(i.size.reference_volume), i.given[SCAN], *map(str, i.probes))
        for i in instances
    ]
    assert digest(*texts[0], *texts[1]) == "a13b51dcd356"


@pytest.mark.slow
@seeded
@given(seed=other_seeds)
def test_another_seed_moves_every_dimension(seed):
    ours, theirs = dataclasses.asdict(SIZE), dataclasses.asdict(task.instance(seed).size)
    assert {name for name in ours if ours[name] == theirs[name]} == {"tilt_slack", "heading_slack"}


@seeded
@given(seed=st.just(13) | other_seeds)
def test_probes_swap_in_a_longer_and_a_shorter_remote_within_the_stated_range(seed):
    instance = task.instance(seed)
    size, (longer, shorter) = instance.size, (probe.values for probe in instance.probes)
    assert 0.91 <= shorter["length"] / size.length < 0.97
    assert 1.03 < longer["length"] / size.length <= 1.09
    assert len({size.scan, longer["scan"], shorter["scan"]}) == 3
    assert size.noise > (size.snug - size.clearance) / 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", [13, *(pytest.param(s, marks=thorough) for s in range(1, 9))])
def test_a_scan_is_what_the_instruction_says(seed):
    instance = task.instance(seed)
    size, text = instance.size, instance.given[SCAN]
    remote, luck = Remote.numbered(size.scan, size.length), scanner.Luck(size.scan)
    assert len(text) < 600_000
    assert text.splitlines()[0] == "# units: mm"
    assert instance.measurements.text == ""
    assert not re.search(rf"\b{size.length}\b|[{{}}]", instance.instruction)

    points, quads = read(text)
    axes, origin = scanner.frame(luck)
    points = axes @ (points - origin).T
    errors = distances(remote.shell, points)[0]
    scene = scanner.Scene(remote, luck)
    on_it = (points[2] < -3) & (np.abs(errors) < 3.3)
    errors = errors[on_it & (np.linalg.norm(points - scene.rest, axis=0) > 20)]
    calm = errors[np.abs(errors) < 4 * size.noise]
    assert abs(calm.mean()) < 0.02
    assert calm.std() == pytest.approx(size.noise, rel=0.08)
    # Spikes are even over ±3, so some hide in the noise.
    assert 1 - len(calm) / len(errors) == pytest.approx(0.012, abs=0.006)

    # Nothing is learned from the order of the vertices, and holes are there but small.
    assert max(abs(np.corrcoef(np.arange(len(each)), each)[0, 1]) for each in points) < 0.05
    assert quads.min() == 0
    assert quads.max() == points.shape[1] - 1
    seen = points[:, on_it].T
    under = surface_of(size.scan, size.length).underside[0][::8]
    blind = np.linalg.norm(under[:, None] - seen, axis=2).min(axis=1)
    assert 2 < blind.max() < 7


def test_a_ball_has_the_area_volume_and_path_of_theory():
    ball = Surface(BALL)
    points, normals, areas = ball.underside
    assert areas.sum() == pytest.approx(2 * math.pi * 20**2, rel=1e-3)
    assert np.abs(normals - (points - [0, 0, -12]) / 20).max() < 1e-4
    assert ball.depths.max() < 1e-6
    swept = math.pi * 20.5**2 * (2 / 3 * 20.5 + 12 + 5)
    assert ball.lifted(np.eye(3), 0.5, 5).volume() == pytest.approx(swept, rel=2e-3)


@pytest.mark.slow
@pytest.mark.parametrize("number", [13, 2, 77])
def test_the_quick_forms_of_the_remote_agree_with_its_whole_gauge(number):
    surface = Surface(Remote.numbered(number, 80))
    whole, (points, normals, _) = surface.grown(0), surface.underside
    hull = whole.hull()
    depths = [hull.ray_cast(at, at + 20 * way) for at, way in zip(points, normals, strict=True)]
    assert surface.depths == pytest.approx(
        [20 * h[-1].distance if h else 0 for h in depths], abs=1e-4
    )
    place = Place(g.Part(whole), surface, np.array([5, -7, 30, 0.5, -0.5, 1.5]))
    assert place.bounds.ravel() == pytest.approx(place.put(whole).bounding_box(), abs=1e-6)
    for top in (-1, 8):
        block = g.Part(Manifold.cube((120, 80, 50), True).translate((0, 0, top - 25)))
        met = Place(block, surface, np.zeros(6)).intrusion(g.PLAY)
        assert met.volume() == pytest.approx(whole.trim_by_plane((0, 0, -1), -top).volume())


def test_the_gauge_of_the_remote_is_within_a_fortieth_of_its_surface():
    middles = g.Part(TRUE.grown(0.3)).triangles.mean(axis=1)
    assert np.abs(TRUE.gaps(middles[middles[:, 2] < -1])[0] - 0.3).max() < 0.025


@pytest.mark.slow
@pytest.mark.parametrize(("slide", "degrees"), [pytest.param(0.97, 0, marks=thorough), (1.04, 3)])
def test_a_ball_in_a_square_well_slides_to_the_corners(slide, degrees):
    """Raised by 6, with a gap of 0.75 at each wall: 0.75 √2 is 1.06, less the tolerance."""
    well = Manifold.cube((50, 50, 30), True) - Manifold.cube((41.5, 41.5, 40), True)
    place = Place(g.Part(well.translate((0, 0, -15))), Surface(BALL), np.zeros(6))
    # Nothing stops a ball from turning, but a plain slide is reported first.
    assert abs(play.escape(place, 6, slide, 3, 1.5).degrees) == degrees


@pytest.mark.slow
@pytest.mark.parametrize("number", [0, *(pytest.param(n, marks=thorough) for n in range(1, 12))])
def test_the_place_is_found_anywhere_within_the_slack(number):
    dice = np.random.default_rng(number)
    shift, turn = dice.uniform(-700, 700, 3), dice.uniform(-1, 1, 3) * [0.9, 0.9, 2.9]
    found = Seat(g.Part(mould().rotate(turn).translate(shift)), SIZE)
    assert np.abs(found.place.pose[:3] - shift).max() < 0.1
    assert np.abs(np.degrees(found.place.pose[3:] / ARM) - turn).max() < 0.15
    assert found.fits()


@pytest.mark.slow
def test_a_needle_between_the_samples_is_found():
    point, normal = (each[2000] @ SQUARE.T for each in TRUE.underside[:2])
    needle = Manifold.hull_points(
        [point - 2 * normal, *(point + 2 * normal + 0.05 * way for way in np.eye(3))]
    )
    assert list(failed(mould() + needle)) == ["seats"]


@thorough
def test_the_remote_moves_off_a_pimple_when_there_is_room():
    point = TRUE.underside[0][3900] @ SQUARE.T
    pimple = Manifold.sphere(1, 32).translate(point - [0, 0, 1])
    assert failed(mould() + pimple) == {}


@thorough
@pytest.mark.parametrize(
    ("gap", "fails"),
    [(-0.1, ["seats"]), (0.13, ["fits"]), (0.17, []), (0.69, []), (0.95, ["hollows"])],
)
def test_the_band_is_enforced_on_the_true_surface(gap, fails):
    """In a loose mould the remote sinks until its back fits, but its flanks never do."""
    assert list(failed(mould(gap))) == fails


@pytest.mark.slow
@settings(seeded, max_examples=3)
@given(depth=st.floats(2, 18), gap=st.floats(0.25, 0.6))
def test_the_supported_share_of_a_ball_is_that_of_archimedes(depth, gap):
    """A zone's area is in proportion to its height. A ray may enter by the rim."""
    outer = 20 + gap + 3
    bowl = Manifold.sphere(outer, 128) - Manifold.sphere(20 + gap, 128)
    bowl = bowl.trim_by_plane((0, 0, -1), depth).translate((0, 0, -12))
    place = Place(g.Part(bowl), Surface(BALL), np.zeros(6))
    areas = place.surface.underside[2]
    share = areas[place.backed(0.65, 1.8)].sum() / areas.sum()
    assert share == pytest.approx(1 - depth / (20.65 + g.PLAY), abs=0.002)
    assert not place.backed(gap - 0.08, 1.8).any()
    assert not place.backed(0.65, 3.08).any()


@pytest.mark.slow
def test_heights_and_stance_hold_at_their_values_and_no_further():
    found = Seat(g.Part(mould()), SIZE)
    lowest = 42 + TRUE.grown(0).bounding_box()[2]
    aside = abs((SQUARE @ [*TRUE.outline.centroid.coords[0], 0])[1])
    for name, value, verdict in [
        ("above_bed", lowest, found.stands_proud),
        ("below_face", 3, found.stands_proud),
        ("stance", 38 - aside, found.is_steady),
    ]:
        for more in (0.01, 0.09):
            found.size = dataclasses.replace(SIZE, **{name: value + more})
            assert bool(verdict()) == (more < 0.05), name


@thorough
@pytest.mark.parametrize(("thickness", "fails"), [(1.72, ["fits"]), (1.78, [])])
def test_support_is_as_thick_as_stated(thickness, fails):
    shell = mould() ^ TRUE.lifted(SQUARE, 0.42 + thickness, 5)
    assert [name for name in failed(shell) if name in ("seats", "fits", "hollows")] == fails


@thorough
def test_a_mould_of_the_convex_hull_loses_only_the_hollows():
    assert list(failed(mould() - TRUE.lifted(SQUARE, 0.42, 5).hull())) == ["hollows"]


@thorough
@pytest.mark.parametrize(("reach", "fails"), [(0.03, []), (0.09, ["lifts_out"])])
def test_a_lip_over_the_widest_line_stops_it_lifting_out(reach, fails):
    lip = mould(-reach) ^ g.block(g.Box(g.Span(-55, 55), g.Span(-38, 38), g.Span(-4, -3)))
    assert list(failed(mould() + lip)) == fails


@thorough
def test_a_cradle_of_level_terraces_fits():
    whole = mould(0.3)
    layers = (
        whole.slice(z + 0.3).extrude(0.31).translate((0, 0, z)) for z in np.arange(-42, -4, 0.3)
    )
    assert failed(g.union(layers)) == {}


@thorough
@pytest.mark.parametrize(("thickness", "fails"), [(1.35, ["holds"]), (1.55, [])])
def test_only_a_thick_collar_holds(thickness, fails):
    outline = shapely.Polygon(np.c_[TRUE.outline.exterior.coords, np.zeros(257)] @ SQUARE[:2].T)
    collar = g.prism(outline.buffer(0.42 + thickness), g.Z, g.Span(-20, -3))
    assert list(failed(mould(top=-17) + (mould() ^ collar)).keys() - {"fits", "hollows"}) == fails


@thorough
def test_a_cradle_on_a_long_rail_is_still_found():
    rail = Manifold.cube((1940, 30, 5)).translate((0, -15, -42))
    assert failed(mould() + rail) == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    "sides",
    [
        pytest.param((90, 50, 30), id="brick"),
        pytest.param((0.2, 0.2, 0.2), id="speck", marks=thorough),
        pytest.param(None, id="sphere", marks=thorough),
        pytest.param((2000, 2000, 2000), id="vast", marks=thorough),
        pytest.param((2000, 2000, 1), id="sheet", marks=thorough),
    ],
)
def test_a_solid_with_no_seat_earns_at_most_the_bed(sides):
    body = Manifold.cube(sides) if sides else Manifold.sphere(40, 200)
    assert set(failed(body)) - {"bed"} == {"seats"}


def test_a_submission_keeps_the_scan_however_the_part_names_it(tmp_path):
    instance = public("scan_cradle")
    write_files(tmp_path, {SCAN: "", instance.part_path: "scan = next(root.glob('*/*.obj'))"})
    assert SCAN in submitted_files(instance, tmp_path)


def test_the_stated_limits_are_the_graders():
    limits, words = Limits(), task.instance(13).instruction
    for stated in (
        f"{limits.cpu_s:g} s of CPU time and {limits.memory_bytes // 1024 // MB} GB",
        f"log {limits.output_bytes // MB} MB",
        f"hold {MAX_BYTES // MB} MB",
        f"{MAX_SIZE:,g} across, have {MAX_FACES:,} faces and fill {limits.result_bytes // MB} MB",
        f"within {task.rules_cpu_s} s of CPU time",
    ):
        assert stated in words


@thorough
def test_rules_that_outlast_their_stated_limit_cost_printability_and_nothing_else(grade):
    clip = public("cable_clip")
    hurried = dataclasses.replace(clip.task, rules_cpu_s=0.05).instance(13)
    knurled = "body += Pos(1.2, 6, 10) * extrude(RegularPolygon(1, 600), 4)"
    result = grade(hurried, varied(clip, knurled))
    (finding,) = result.failures("printability")
    assert (finding.name, result.stages.lint) == ("in_time", 0)
    assert finding.witness
    assert result.stages.dims > 0


@thorough
def test_a_part_that_reads_its_own_copy_of_the_scan_loses_flex_and_nothing_else(grade):
    instance = public("scan_cradle")
    source = instance.solution()[instance.part_path].replace(SCAN, "kept.obj")
    result = grade(instance, {instance.part_path: source, "kept.obj": instance.given[SCAN]})
    assert (result.stages.lint, result.stages.dims, result.stages.flex) == (1, 1, 0), faults(result)
