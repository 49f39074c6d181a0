"""The margins of a part's own verdicts: narrow for a skin, wide for what blocks a gauge."""

import pytest
from manifold3d import Manifold

from pytest_nurb import geometry as g
from pytest_nurb.geometry import UP, Part, Span, Z
from pytest_nurb.geometry.overhangs import no_overhang, too_steep
from pytest_nurb.geometry.verdict import NARROW

BRICK = Manifold.cube((20, 20, 10))
PIN = g.pin((10, 10), 6, Z, Span(-1, 11))


def drilled(diameter):
    return BRICK - g.pin((10, 10), diameter, Z, Span(-1, 11))


def pocket(floor):
    return BRICK - Manifold.cube((10, 10, 10)).translate((5, 5, floor))


def test_a_tight_hole_misses_by_its_radius():
    margins = [Part(drilled(6 - 2 * by)).clear_of(PIN, "", 0.3).margin for by in (0.05, 0.3, 1.2)]
    assert margins == pytest.approx([0.3 / 0.35, 0.5, 0.2], abs=0.01)


def test_a_film_across_a_gauge_is_a_wide_miss():
    film = Manifold.cube((20, 20, 0.005)).translate((0, 0, 4))
    assert Part(drilled(6.1) + film).clear_of(PIN, "").margin < 0.15


def test_a_brick_comes_nowhere_near():
    assert Part(BRICK).clear_of(PIN, "").margin < 0.07
    assert Part(BRICK).clear_of(g.pin((10, 10), 0.2, Z, Span(1, 2)), "").margin == 0


@pytest.mark.slow
def test_one_blocked_hole_among_tight_ones_is_a_wide_miss():
    centres = [(x, y) for x in (4, 10, 16) for y in (4, 10, 16)]
    pins = g.union(g.pin(centre, 4, Z, Span(-1, 11)) for centre in centres)
    tight = BRICK - g.union(g.pin(centre, 3.9, Z, Span(-1, 11)) for centre in centres)
    film = Manifold.cube((5, 5, 0.01)).translate((7.5, 7.5, 5))
    assert Part(tight).clear_of(pins, "").margin > 0.8
    assert Part(tight + film).clear_of(pins, "").margin < 0.25


def test_a_hole_through_a_thin_gauge_is_a_wide_miss():
    layer = Manifold.cube((18, 18, 0.1)).translate((1, 1, 5))
    assert Part(drilled(6)).fills(layer, "").margin < 0.15


def test_a_gap_is_measured_from_what_is_allowed():
    core = Manifold.cube((18, 18, 8)).translate((1, 1, 1))
    verdict = Part(drilled(6.2)).fills(core, "", apart_from=[PIN], narrow=0.3)
    assert verdict.margin == pytest.approx(0.75, abs=0.01)


def test_a_sealed_void_rises_as_it_shrinks():
    core = Manifold.cube((8, 8, 8), center=True).translate((10, 10, 5))
    cube = Manifold.cube((1, 1, 1), center=True)
    voids = [cube.scale((side,) * 3).translate((10, 10, 5)) for side in (7, 5, 2, 0.3)]
    margins = [Part(BRICK - void).fills(core, "").margin for void in voids]
    assert margins == sorted(margins)
    assert margins[2] < NARROW < margins[3]


@pytest.mark.parametrize("sign", [-1, 1])
def test_a_floor_rises_to_its_height(sign):
    area = g.rectangle(Span(6, 14), Span(6, 14))
    floors = [pocket(4 + sign * by) for by in (3, 1, 0.3, 0.1, 0)]
    margins = [Part(each).flat_over(area, UP, 4, "").margin for each in floors]
    assert margins == sorted(set(margins))
    assert margins[1] < NARROW < margins[2]
    assert Part(BRICK).flat_over(area, UP, 4, "").margin < 0.06


def test_an_overhang_rises_as_it_steepens():
    cones = [Manifold.cylinder(3, 3, 3 + run, 64) for run in (12, 6, 4, 3.3, 3)]
    margins = [no_overhang(too_steep(Part(cone))).margin for cone in cones]
    assert margins == sorted(set(margins))
    assert margins[1] < NARROW < margins[3]
