"""gear_train: its checks on Manifold models, its plant, and whole grades."""

import dataclasses
import itertools
import math
import tomllib

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely.affinity import rotate

from pytest_nurb import geometry as g
from pytest_nurb.files import digest
from pytest_nurb.geometry import Span, X, Z
from tests.support.gear_trains import (
    TASK,
    Design,
    involute,
    planted,
    plants,
    pose,
    reference,
    repeated,
    sizes,
    solid,
)
from tests.support.variations import faults, sweep

LEVELS = list(TASK.every_level)
WALL = ((-40.0, -50.0), (110.0, -50.0), (110.0, 50.0), (-40.0, 50.0))
OUTPUT = sizes.Output("A", (24.0, 0.0), -2 / 3)
SIZE = sizes.Size(3.0, sizes.Housing(20.0, WALL, (), (0.0, 0.0), (OUTPUT,)), 4, 5, 5)
# The tip circle of the gear on the output.
TIP = 1.2 * 12.9


def disc(diameter):
    return g.disc((0, 0), diameter)


def wheel(teeth, height=4, bore=3.2, **form):
    return solid((involute(teeth, **form), height), bore=bore)


def pair(first=None, second=None, x=24.0, z=1.0, turn=7.5, **form):
    """16 teeth on the input drive 24 on the output."""
    first = wheel(16, **form) if first is None else first
    second = wheel(24, **form) if second is None else second
    return Design(SIZE, ((first, pose(0, 0)), (second, pose(x, 0, z, turn))))


def scaled(module, **form):
    output = dataclasses.replace(OUTPUT, at=(20 * module, 0.0))
    return pair(x=20 * module, module=module, **form).housed(outputs=(output,))


def two_stages(last=20, z=5.7, middle=None):
    """The output is 44.4 from the input, past a gear of 24 and 14 teeth."""
    middle = solid((involute(24), 4), (involute(14), 5)) if middle is None else middle
    output = sizes.Output("A", (24 + 0.6 * (14 + last), 0.0), 16 / 24 * 14 / last)
    turn = 180 + (180 - 7.5 * 14) / last
    design = pair(second=middle).plus((wheel(last), pose(output.at[0], 0, z, turn)))
    return design.housed(outputs=(output,))


def past_an_idler():
    """The gear on the output is modelled again, and stands upside down."""
    output = sizes.Output("A", (48.0, 0.0), 1.0)
    return pair().plus((wheel(16), pose(48, 0, 5, 180, 180))).housed(outputs=(output,))


def out_of_step(by):
    return pair(turn=7.5 + math.degrees(by / 14.4))


def beside(room, heights=Span(0.0, 20.0), across=(10.0,), design=None):  # noqa: B008
    out = sizes.KeepOut((24.0, TIP + room + 5), across, heights)
    return (design or pair()).housed(keep_outs=(out,))


def between(floor, lid):
    """Keep-outs reach over and under the output's gear, and leave it these heights."""
    outs = [sizes.KeepOut((24.0, 12.0), (8.0,), h) for h in (Span(0.0, floor), Span(lid, 20.0))]
    return pair().housed(keep_outs=tuple(outs))


def asked(turns):
    return pair().housed(outputs=(dataclasses.replace(OUTPUT, turns=turns),))


def walled(room):
    right = 24 + TIP + room
    return pair().housed(wall=(WALL[0], (right, -50.0), (right, 50.0), WALL[3]))


def counterbored(left):
    return pair(second=wheel(24) - g.pin((0, 0), 4.5, Z, Span(left, 9)))


def with_a_hub(diameter):
    """The hub of the input's gear stands beside the top of a taller mate."""
    return pair(solid((involute(16), 4), (disc(diameter), 2)), wheel(24, 6))


def past_a_sleeve(room):
    """The input's gear has a wide foot, under its mate."""
    first = solid((disc(2 * (24 - 2.5 - room)), 2), (involute(16), 5))
    return pair(first, z=4)


def necked(width):
    """Thin only where a mate's tips never come."""
    whole = involute(24, dedendum=2.2)
    gaps = g.disc((0, 0), 25.4) - repeated(24, np.r_[5, 12.3, 13], width / 2 / np.r_[5, 12.3, 13])
    return pair(second=solid((whole - (gaps - disc(23.6)), 4)))


LIMITS = {
    "tight bore": (lambda v: pair(bore=v), 3.1, 3.08, "bores"),
    "loose bore": (lambda v: pair(bore=v), 3.3, 3.32, "bores"),
    "short bore": (counterbored, 3.46, 3.4, "bores"),
    "face": (lambda v: pair(z=5 - v), 3.46, 3.4, "teeth"),
    "module": (scaled, 0.995, 0.98, "teeth"),
    "overlap": (lambda v: pair(addendum=v / 2.4).asking(unevenness=1), 1.36, 1.3, "teeth"),
    "neck": (necked, 0.98, 0.9, "teeth"),
    "least backlash": (lambda v: pair(backlash=v), 0.265, 0.23, "turns"),
    "most backlash": (lambda v: pair(backlash=v), 0.47, 0.51, "turns"),
    "tip to root": (lambda v: pair(dedendum=0.9 + v / 1.2), 0.12, 0.06, "turns"),
    "ratio, high": (lambda v: asked(-2 / 3 * (1 + v / 100)), 0.0029, 0.0031, "ratios"),
    "ratio, low": (lambda v: asked(-2 / 3 * (1 - v / 100)), 0.0029, 0.0031, "ratios"),
    "centred": (lambda v: pair(x=24 + v), 0.1, 0.13, "ratios"),
    "stages": (lambda v: two_stages().asking(stages=v), 2, 1, "ratios"),
    "along the shafts": (lambda v: two_stages(z=5 + v), 0.56, 0.5, "clear"),
    "hub": (lambda v: with_a_hub(2 * (24 - TIP - v)), 0.56, 0.5, "clear"),
    "sleeve": (past_a_sleeve, 0.56, 0.5, "clear"),
    "wall": (walled, 0.56, 0.5, "fits"),
    "round keep-out": (beside, 0.56, 0.5, "fits"),
    "box": (lambda v: beside(v, across=(30.0, 10.0)), 0.56, 0.5, "fits"),
    "height": (lambda v: pair().housed(height=4 + 2 * v), 0.56, 0.5, "fits"),
    "between keep-outs": (lambda v: between(9.0, 13 + 2 * v), 0.56, 0.5, "fits"),
    "teeth in each other": (out_of_step, 0.2, 0.3, "goes_together"),
    "gears": (lambda v: two_stages().asking(gears=v), 3, 2, "few_gears"),
    "kinds": (lambda v: past_an_idler().asking(kinds=v), 2, 1, "few_kinds"),
}  # fmt: skip


@pytest.mark.parametrize("limit", LIMITS)
def test_a_design_passes_just_inside_a_limit_and_fails_that_check_alone_just_outside(limit):
    make, inside, outside, check = LIMITS[limit]
    assert make(inside).faults() == {}
    found = make(outside).faults()
    assert list(found) == [check]
    assert found[check].margin > 0
    assert check.startswith("few_") or not found[check].witness.is_empty()


def cycloidal(teeth):
    """With a rolling circle of 8 teeth, which gives the pinion radial flanks."""
    pitch, rolling, rolled = 0.6 * teeth, 4.8, np.linspace(0.02, 1, 60)

    def curve(side):
        centre = (pitch + side * rolling) * np.exp(1j * rolled * rolling / pitch)
        return centre * (1 - side * rolling / abs(centre) * np.exp(side * 1j * rolled))

    face, flank = (
        each[abs(abs(each) - pitch) < h] for each, h in ((curve(1), 1.1), (curve(-1), 1.5))
    )
    halves = np.r_[np.angle(flank[::-1]), -np.angle(face)] + (0.6 * math.pi - 0.19) / 2 / pitch
    return solid((repeated(teeth, abs(np.r_[flank[::-1], face]), halves), 4))


def chamfered(teeth):
    """At the tips of its teeth and in its bore, at both ends."""
    tip = 0.6 * teeth + 1.08
    corners = [(2, 0), (tip - 0.4, 0), (tip + 0.1, 0.5), (tip + 0.1, 4.5), (tip - 0.4, 5), (2, 5)]
    return wheel(teeth, 5) ^ g.ring((0, 0), [*corners, (1.5, 4.5), (1.5, 0.5)])


def spoked():
    windows = disc(21) - disc(7) - g.rectangle(Span(-20, 20), Span(-1, 1))
    return wheel(24) - g.prism(windows, Z, Span(-1, 9))


def lying_elsewhere(by):
    """Modelled far from the origin, and put back by the assembly."""
    first, (second, place) = pair().gears
    return Design(SIZE, (first, (second.transform(by[:3]), place @ np.linalg.inv(by))))


def lopsided(flip):
    """One flank of each tooth is at 20° and the other at 30°, so only like flanks may meet."""

    def gear(teeth):
        steep, usual = (shapely.get_coordinates(involute(teeth, pressure=p))[:-1] for p in (30, 20))
        ahead = np.arange(len(usual)) % 16 >= 8
        return solid((shapely.Polygon(np.where(ahead[:, None], steep, usual)), 4))

    second = pose(24, 0, 5 if flip else 1, 7.5, flip)
    return Design(SIZE, ((gear(16), pose(0, 0)), (gear(24), second)))


SOUND = {
    "25 degrees": lambda: pair(pressure=25),
    "shifted": lambda: pair(wheel(16, shift=0.3), wheel(24, shift=-0.3)),
    "module 2": lambda: scaled(2).housed(wall=tuple((2 * x, 2 * y) for x, y in WALL)),
    "cycloidal": lambda: pair(cycloidal(16), cycloidal(24)),
    "lopsided": lambda: lopsided(0),
    "chamfered": lambda: pair(chamfered(16), chamfered(24)),
    "spoked": lambda: pair(second=spoked()),
    "spacer between rings": lambda: two_stages(
        z=7, middle=solid((involute(24), 4), (disc(19), 1.3), (involute(14), 5))
    ),
    "off the origin": lambda: lying_elsewhere(pose(40, -7, 3, 33)),
    "anywhere": lambda: between(9.0, 14.4).moved(g.shifted((-311.37, 42.01, -77.7))),
    "over a keep-out": lambda: beside(-5, Span(0.0, 14.0)),
    "under a keep-out": lambda: beside(-5, Span(6.0, 20.0)),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_design_unlike_the_reference_passes(name):
    assert SOUND[name]().faults() == {}


def one_tooth(change):
    """Of the 24, the one that points away from the mesh."""
    sector = shapely.Polygon([(0, 0), (30, -3.9), (30, 3.9)])
    return pair(second=solid(((involute(24) - sector) | (change & sector), 4)))


def straight(teeth):
    radii = 0.6 * teeth + np.r_[-1.5, 1.1]
    return solid((repeated(teeth, radii, np.r_[1.2, 0.2] / radii), 4))


def helical(teeth, way):
    outline = g.prism(involute(teeth), Z, Span(0, 1)).slice(0.5)
    return outline.extrude(4, 2, way * 120 / teeth) - g.pin((0, 0), 3.2, Z, Span(-1, 9))


def sandwiched():
    """The output's ring runs between the input's flanges."""
    first = solid((disc(24), 1.2), (involute(16), 5.4), (disc(22.5), 1.2))
    return pair(first, z=2.9)


JUNK = {
    "a block": (lambda: pair(second=g.block(g.Box(*[Span(-5, 5)] * 3))), "gears", "round bore"),
    "a roller": (lambda: pair(second=solid((disc(28), 4))), "gears", "rings of teeth, found 0"),
    "a bead": (lambda: pair(second=g.ring((0, 0), [(2, 0), (9, 4), (2, 8)])), "gears", "found 0"),
    "helical": (lambda: pair(helical(16, 1), helical(24, -1)), "gears", "found 0"),
    "on its side": (lambda: pair().moved(g.turned(X, (0, 0), 90)), "gears", "along Z"),
    "three rings": (
        lambda: pair(second=solid(*[(involute(n), 4) for n in (24, 18, 12)])),
        "gears",
        "found 3",
    ),
    "a fat tooth": (lambda: one_tooth(involute(24, backlash=-0.2)), "turns", "print fat"),
    "a thin tooth": (lambda: one_tooth(involute(24, backlash=0.9)), "turns", "print thin"),
    "a lost tooth": (lambda: one_tooth(disc(25.8)), "turns", "23 teeth"),
    "unlike modules": (lambda: pair(second=wheel(20, module=1.44)), "turns", "20 teeth"),
    "straight flanks": (lambda: pair(straight(16), straight(24)), "turns", "of 16 and 24"),
    "lopsided, flipped": (lambda: lopsided(180), "turns", "print fat"),
    "the wrong way": (lambda: asked(2 / 3), "ratios", "found 0.6666667 turns in the opposite"),
    "out of mesh": (lambda: pair(z=6), "ratios", "drive from the input"),
    "an idle gear": (lambda: pair().plus((wheel(16), pose(80, 0))), "ratios", "[a gear]"),
    "two meshes": (
        lambda: pair(*(solid((involute(teeth), 4), (involute(20), 4)) for teeth in (16, 24))),
        "ratios",
        "a loop",
    ),
    "two on a shaft": (lambda: pair().plus((wheel(16), pose(0, 0, 9))), "clear", "sleeve"),
    "a sleeve in a boss": (lambda: beside(-TIP, Span(15.0, 20.0)), "fits", "sleeve to keep-out 1"),
    "outside": (lambda: walled(-40), "fits", "wall"),
    "sandwiched": (sandwiched, "goes_together", "2 gears that each lie under"),
}  # fmt: skip


@pytest.mark.parametrize("name", JUNK)
def test_a_design_that_would_not_work_fails_and_is_shown_why(name):
    make, check, said = JUNK[name]
    verdict = make().faults()[check]
    assert said in verdict.message
    assert not verdict.witness.is_empty()


@pytest.mark.slow
@settings(max_examples=5, derandomize=True, deadline=None, database=None)
@given(st.integers(14, 30), st.integers(14, 30), st.floats(0.1, 0.6), st.floats(0, 0.3))
def test_the_backlash_is_how_far_the_mate_can_really_be_turned(one, other, backlash, apart):
    centres = 0.6 * (one + other) + apart
    first, second = (involute(teeth, backlash=backlash) for teeth in (one, other))
    parts = [g.Part(solid((each, 4))) for each in (first, second)]
    (mesh,) = g.find_meshes(g.find_gears(g.Assembly(parts, [pose(0, 0), pose(centres, 0)])))

    def is_free(degrees):
        turned = rotate(second, 180 + 180 / other + degrees, (0, 0))
        return not first.intersects(shapely.transform(turned, lambda p: p + np.r_[centres, 0]))

    play = sum(abs(g.last_true(is_free, 0, way * 90 / other, 12)) for way in (1, -1))
    found = mesh.play(0).backlash[0]
    assert found == pytest.approx(math.radians(play) * centres * other / (one + other), abs=0.01)


def angles(verdict):
    """By how much each body has turned when the motion ends."""
    poses = np.array(verdict.motion.frames)
    return np.degrees(np.unwrap(np.arctan2(poses[..., 1, 0], poses[..., 0, 0]), axis=0))[-1]


def test_the_viewer_turns_a_train_at_its_ratios_and_stops_it_at_a_fat_tooth():
    (running,) = (v for check, v in two_stages().verdicts().items() if check.name == "turns")
    assert angles(running) == pytest.approx([360, -240, 168])
    stuck = one_tooth(involute(24, backlash=-0.6)).faults()["turns"]
    assert -180 < angles(stuck)[1] < -140


@pytest.mark.parametrize(
    ("make", "values"),
    [
        (lambda v: pair(backlash=v), [-0.2, 0.05, 0.2]),
        (lambda v: asked(-2 / 3 * v), [-1, 1.05, 1.0005]),
        (beside, [-3, 0, 0.4]),
    ],
)
def test_the_reward_rises_as_a_fault_shrinks_and_steps_up_once_the_train_works(make, values):
    worst, bad, narrow = (make(value).reward() for value in values)
    assert worst < bad < 0.5 < narrow < 1


@pytest.mark.slow
def test_the_reward_rises_with_each_output_that_is_served():
    whole = reference(1, 3)
    ends = [n for n, gear in enumerate(planted(1, 3)[1].gears) if gear.is_output]
    found = [
        Design(whole.size, tuple(e for n, e in enumerate(whole.gears) if n not in ends[kept:]))
        for kept in (1, 2)
    ]
    assert 0 < found[0].reward() < found[1].reward() < 0.5
    assert JUNK["a block"][0]().reward() <= 0.1


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_a_model_of_the_plant_passes_with_room_to_spare(level, pytestconfig):
    for seed in sweep(pytestconfig):
        assert reference(seed, level).asking(gap=0.85, face=3.8, module=1.04).faults() == {}, seed


@pytest.mark.slow
def test_the_train_of_one_seed_fails_on_others():
    for level, seed in itertools.product((1, 2), range(1, 4)):
        assert "ratios" in Design(planted(seed, level)[0], reference(13, level).gears).faults()


@pytest.mark.parametrize("level", LEVELS)
def test_the_file_says_all_of_the_housing_in_an_order_that_tells_nothing(level):
    instance, asked = TASK.instance(2, level), plants.LEVELS[level - 1]
    housing, listed = instance.size.housing, tomllib.loads(instance.fixture["housing.toml"])
    assert (listed["height"], tuple(map(tuple, listed["wall"]))) == (housing.height, housing.wall)
    assert (len(listed["output"]), len(listed["keep_out"])) == (asked.outputs, asked.keep_outs)
    for entry, output in zip(listed["output"], housing.outputs, strict=True):
        way = {"same": 1, "opposite": -1}[entry["direction"]]
        assert sizes.Output(entry["name"], tuple(entry["at"]), way * entry["turns"]) == output
    for entry, out in zip(listed["keep_out"], housing.keep_outs, strict=True):
        across = tuple(entry.get("size") or [entry["diameter"]])
        assert sizes.KeepOut(tuple(entry["at"]), across, Span(*entry["z"])) == out
    for table in ("output", "keep_out"):
        assert (places := [each["at"] for each in listed[table]]) == sorted(places)


def test_a_seed_draws_the_same_on_every_platform():
    drawn = [TASK.instance(13, level).fixture["housing.toml"] for level in LEVELS]
    assert digest(*drawn) == "44198fb78699"


@pytest.mark.thorough
def test_the_reference_passes_and_a_fixed_bore_loses_flex_alone(grade):
    instance = TASK.instance(13, 1)
    result = grade(instance, files := instance.solution())
    assert result.score == 1.0, faults(result)
    fixed = files[instance.part_path].replace("shaft=shaft", f"shaft={instance.size.shaft}")
    stages = grade(instance, files | {instance.part_path: fixed}).stages
    assert (stages.lint, stages.dims, stages.flex) == (1, 1, 0)
