"""The rewards of shelf_bracket and spur_gear: near misses work, and a fault that shrinks pays."""

import numpy as np
import pytest

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Box, Span, X, Z
from pytest_nurb.geometry.brep import read_solid, to_part
from tests.support import gears
from tests.support.rewards import assert_rises, reward_of
from tests.support.variations import public, varied

pytestmark = pytest.mark.slow

BRACKET, GEAR = public("shelf_bracket"), public("spur_gear")


def slab(x, y, z):
    return g.block(Box(Span(*x), Span(*y), Span(*z)))


@pytest.fixture(scope="module")
def bracket(build_part):
    _, brep = build_part(BRACKET, varied(BRACKET))
    return to_part(read_solid(brep)).body


def assert_works_from(first, rewards):
    assert max(rewards[:first]) <= 0.5, rewards
    assert 0.6 <= min(rewards[first:]) <= max(rewards) <= 0.95, rewards


@pytest.mark.thorough
def test_a_bracket_earns_more_as_a_cut_through_its_strut_closes(bracket):
    def cut(left):
        neck = slab((0, 30), (-37, -34), (-left / 2, left / 2))
        return bracket - (slab((-1, 30), (-36, -35), (-12, 12)) - neck)

    assert_works_from(1, assert_rises(BRACKET, cut, [0, 3.6, 5]))


@pytest.mark.thorough
def test_a_bracket_earns_more_as_its_thinnest_wall_thickens(bracket):
    def thinned(left):
        return bracket - slab((left, 1.45), (-63, -57), (-12, -2.5))

    assert_works_from(1, assert_rises(BRACKET, thinned, [0.8, 1.15, 1.3]))


@pytest.mark.thorough
def test_a_bracket_earns_more_as_a_screws_hole_opens(bracket):
    def bored(diameter):
        plug, bore = (g.pin((-53.8, 0), each, X, Span(0, 2.5)) for each in (5, diameter))
        return bracket + (plug - bore)

    assert_works_from(1, assert_rises(BRACKET, bored, [3.0, 4.0, 4.3]))


def gear(backlash=0.02, **changes):
    """Solid, so it works and is far too heavy."""
    return gears.solid(gears.SIZE, gears.teeth_of(gears.SIZE, backlash, **changes))


@pytest.mark.parametrize(
    "backlashes",
    [[-0.25, -0.1, -0.02], pytest.param([0.5, 0.3, 0.13], marks=pytest.mark.thorough)],
    ids=["tight", "loose"],
)
def test_a_gear_earns_more_as_its_backlash_comes_right(backlashes):
    assert_works_from(1, assert_rises(GEAR, gear, backlashes))


@pytest.mark.thorough
def test_a_gear_earns_more_as_its_flanks_come_nearer_to_involutes():
    def bowed(by):
        return gear(reshape=lambda radii, halves: halves - by / 16 * np.sin(np.pi * radii / 2) ** 2)

    assert_works_from(1, assert_rises(GEAR, bowed, [0.25, 0.06, 0.045]))


@pytest.mark.thorough
def test_a_gear_that_is_a_little_too_tall_still_works():
    def taller(by):
        return gear() + g.pin((0, 8), 2, Z, Span(12, 13 + by))

    assert_works_from(1, assert_rises(GEAR, taller, [1, 0.25, 0.1]))


def test_a_wheel_without_teeth_earns_next_to_nothing_for_its_bore():
    assert reward_of(GEAR, gears.solid(gears.SIZE, g.disc((0, 0), 27))) <= 0.1
