"""pole_rest on parts made with Manifold: rolling off, tipping over, and the reward."""

import random
import re

import pytest
import shapely

from pytest_nurb.geometry import Part, Span, X, disc, prism
from pytest_nurb.task.discovery import find_task
from tests.support.holders import along, random_rest, rest, tilts_to_lose
from tests.support.rewards import assert_rises, reward_of

REST = find_task("pole_rest").instance(13)


def faults(body):
    judged = REST.judge(Part(body), REST.measurements)
    return [f"{check.name}: {verdict.message}" for check, verdict in judged if not verdict]


def undercut(to):
    """A rest whose foot stops this far along it, with a 45° slope above."""
    wedge = shapely.Polygon([(to, 0), (30, 0), (30, 30 - to)])
    return rest() - prism(wedge, X, Span(-14, 14))


def on_a_stalk(thickness):
    side = thickness / 2
    base = BASE + along(shapely.box(-side, 0, side, 3), 0, 20)
    flare = shapely.Polygon([(-side, 1.6), (side, 1.6), (side + 14, 15.6), (-side - 14, 15.6)])
    return base + (rest(0.1) ^ along(flare, 0, 20))


def staggered(strip):
    """A keel on a base that is slit from each end, on both sides, leaving strips between."""
    body = rest(foot=(-0.5, 0.5)) + BASE
    for side in (-1, 1):
        for x, ends in ((1.9, (-1, 17)), (2.2 + strip, (3, 21))):
            body -= along(shapely.box(side * x, -1, side * (x + 0.3), 1.3), *ends)
    return body


SOUND = {
    "half_round": rest,
    "shallow": lambda: rest(left=60, right=60),
    "lopsided": lambda: rest(left=85, right=42),
    "keel": lambda: rest(foot=(-5, 5)),
    "two_saddles": lambda: rest() - along(shapely.box(-14, 1.2, 14, 20), 7, 13),
    "thick_strips_between_slits": lambda: staggered(1.2),
    "ribs": lambda: sum((rest(length=2.5).translate((0, 3.5 * n, 0)) for n in range(6)), BASE),
    "on_two_rails": lambda: rest() - along(shapely.box(-7, -1, 7, 4), -1, 21),
    "cradle_at_one_end": lambda: rest(length=14) + BASE,
    "lightened": lambda: rest() - along(disc((-8, 4), 4) | disc((8, 4), 4), -1, 21),
}
BASE = along(shapely.box(-13, 0, 13, 1.2), 0, 20)
BRIM = along(shapely.box(-13, 0, 13, 0.4), 0, 20)
USELESS = {
    "open_side": (lambda: rest(0.06, 90, 0.1), "support: .*rolls off"),
    "low_side": (lambda: rest(0.2, 90, 22), "support: .*rolls off"),
    "foot_beside_the_pole": (lambda: rest(foot=(-13, -0.5)), "stable: .*4.00, found -0.[45]"),
    "narrow_foot": (lambda: rest(foot=(-2, 2), length=50), "stable: .*4.00, found 2.0"),
    "foot_at_one_end": (lambda: undercut(11), "stable: .*4.00, found 2.0"),
    "narrow_foot_in_a_brim": (lambda: rest(foot=(-1, 1)) + BRIM, "stable: .*4.00, found 1.3"),
    "thin_stalk": (lambda: on_a_stalk(0.5), "stable: .*found 0.50.*thickness"),
    "thin_strips_between_slits": (lambda: staggered(0.45), "stable: .*4.00, found 2.7"),
    "one_short_saddle": (lambda: rest(length=4), "stable: .*4.00, found 2.0"),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_rest_passes(name):
    assert faults(SOUND[name]()) == []


@pytest.mark.parametrize("name", USELESS)
@pytest.mark.slow
def test_a_rest_that_loses_its_pole_is_told_why_and_does_not_work(name):
    make, said = USELESS[name]
    assert re.search(said, "\n".join(faults(make())))
    assert reward_of(REST, make()) <= 0.5


def test_a_thin_neck_is_pointed_at():
    judged = REST.judge(Part(on_a_stalk(0.5)), REST.measurements)
    x, _, z = next(verdict.at for check, verdict in judged if check.name == "stable")
    assert abs(x) <= 0.5
    assert 1.2 <= z <= 2


def test_a_rest_that_tips_over_when_empty_fails():
    weight = along(shapely.box(-5, 1, 40, 7), 0, 20) + along(shapely.box(30, 1, 40, 40), 0, 20)
    body = rest(foot=(-13, 5)) + weight + along(shapely.box(-40, 4, 0, 5), 9, 11)
    assert any("own centre of mass" in fault for fault in faults(body))


SWEEPS = {
    "gap_wide": (rest, [2.5, 1.5, 1, 0.7, 0.5, 0.4]),
    "gap_tight": (rest, [-2, -1, -0.4, -0.1, 0, 0.1]),
    "arc": (lambda v: rest(left=v, right=v), [10, 25, 40, 50, 56, 60]),
    "flank": (lambda v: rest(right=v), [1, 15, 25, 32, 36, 40]),
    "foot_across": (lambda v: rest(foot=(-13, v)), [-2, 0, 1.5, 3, 3.7, 4]),
    "foot_along": (undercut, [9, 10, 12, 13, 13.7, 14]),
    "stalk": (on_a_stalk, [0.05, 0.3, 0.5, 0.8, 0.9, 1]),
    "held_length": (lambda v: rest(length=v) + BASE, [2, 6, 10, 12, 13, 13.4]),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SWEEPS)
def test_the_reward_rises_as_a_fault_shrinks(name):
    worst, *_, near, mended = assert_rises(REST, *SWEEPS[name])
    assert worst <= 0.5
    assert 0.6 <= near <= 0.95
    assert mended == 1


@pytest.mark.slow
@pytest.mark.parametrize("count", [10, pytest.param(100, marks=pytest.mark.thorough)])
def test_no_random_rest_that_rolls_or_tips_earns_over_a_half(count):
    bodies = [random_rest(random.Random(seed)) for seed in range(count)]
    tilts = [tilts_to_lose(body, 20, 18) for body in bodies]
    useless = [seed for seed, (rolls, tips) in enumerate(tilts) if rolls < 20 or tips < 8]
    assert useless
    assert [seed for seed in useless if reward_of(REST, bodies[seed]) > 0.5] == []
