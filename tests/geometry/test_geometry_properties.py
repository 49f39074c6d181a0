"""Properties of the vocabulary, on seeded random shapes."""

import os

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from manifold3d import Manifold

from pytest_nurb import geometry as g
from pytest_nurb.geometry.refine import refine
from pytest_nurb.geometry.regions import disc, grow, rectangle, thick
from pytest_nurb.geometry.slices import Slices
from pytest_nurb.task import Measurements
from tasks.bit_block.rings import Ring, surely
from tests.support.variations import TASKS, public

seeded = settings(
    max_examples=int(os.environ.get("EXAMPLES", 25)), derandomize=True, deadline=None, database=None
)
costly = settings(seeded, max_examples=seeded.max_examples // 2)
lengths = st.sampled_from([0.01, 0.3, 1, 2, 2.4, 4.4, 8, 8.4, 12, 20, 30]) | st.floats(0.01, 30)
places = st.tuples(*[st.integers(-8, 8)] * 3)
turns = st.tuples(*[st.sampled_from([0, 0, 90, 45, 17])] * 3)


@st.composite
def lumps(draw):
    a, b, c = draw(lengths), draw(lengths), draw(lengths)
    shape = draw(
        st.sampled_from(
            [
                Manifold.cube((a, b, c), center=True),
                Manifold.cylinder(b, a / 2, a / 2, 64, center=True),
                Manifold.cylinder(b, a / 2, 0, 32),
                Manifold.sphere(a / 2, 16),
            ]
        )
    )
    return shape.rotate(draw(turns)).translate(draw(places))


@st.composite
def junk(draw):
    body = draw(lumps())
    for lump, added in draw(st.lists(st.tuples(lumps(), st.booleans()), max_size=5)):
        body = body + lump if added else body - lump
    assume(body.volume() > 1e-6)
    return g.Part(max(body.decompose(), key=lambda piece: piece.volume()))


@pytest.fixture(scope="module")
def reference_bodies(build_part):
    from pytest_nurb.geometry.brep import read_solid, to_part

    breps = {task: build_part(public(task), public(task).solution())[1] for task in TASKS}
    return {task: to_part(read_solid(brep)).body for task, brep in breps.items()}


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS)
@costly
@given(part=junk())
def test_any_solid_gets_a_verdict_from_every_check(task, part):
    """A check that raised would turn a bad part's low score into an error, outside every mean."""
    for _, verdict in public(task).judge(part, Measurements()):
        assert verdict.holds or verdict.message.startswith(("expected ", "needs "))
        assert verdict.at is None or np.isfinite(verdict.at).all()


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS)
@costly
@given(changes=st.lists(st.tuples(lumps(), st.booleans()), min_size=1, max_size=2))
def test_a_damaged_reference_gets_a_verdict_from_every_check(task, reference_bodies, changes):
    body = reference_bodies[task]
    for lump, added in changes:
        lump = lump.scale((0.4, 0.4, 0.4)).translate(g.Part(body).box.middle)
        body = body + lump if added else body - lump
    part = g.Part(max(body.decompose(), key=lambda piece: piece.volume()))
    verdicts = list(public(task).judge(part, Measurements()))
    assert len(verdicts) == len(public(task).task.checks)


@seeded
@given(corner=st.tuples(*[st.floats(1, 8)] * 3), size=st.tuples(*[st.floats(0.004, 1)] * 3))
def test_a_gauge_finds_any_void_or_speck(corner, size):
    whole = g.Box(*[g.Span(0, 10)] * 3)
    speck = g.Box(*(g.Span(low, low + step) for low, step in zip(corner, size, strict=True)))
    hollow = g.Part(g.block(whole) - g.block(speck))
    verdict = hollow.fills(g.block(whole.inset(g.PLAY)), "the block")
    assert not verdict
    assert verdict.at == pytest.approx(speck.middle, abs=1)
    assert hollow.voids(whole).volume() == pytest.approx(np.prod(size))
    assert not g.Part(g.block(speck)).clear_of(g.block(whole), "the block")


@seeded
@given(diameter=st.floats(1, 40), by=st.floats(0.1, 6))
def test_growing_a_hole_is_exact_to_a_fraction_of_the_tolerance(diameter, by):
    assume(diameter > 2 * by + 0.1)
    plate = rectangle(g.Span(-50, 50), g.Span(-50, 50))
    hole = plate.difference(grow(plate.difference(disc((0, 0), diameter)), by))
    assert hole.exterior.distance(hole.centroid) == pytest.approx(diameter / 2 - by, abs=0.002)


@seeded
@given(width=st.floats(0.01, 3), least=st.floats(0.5, 2))
def test_only_thick_material_is_kept(width, least):
    assume(abs(width - (least - g.PLAY)) > 0.002)
    strip = rectangle(g.Span(0, width), g.Span(0, 10))
    kept = strip.area if width > least - g.PLAY else 0
    assert thick(strip, least).area == pytest.approx(kept, abs=1e-3)


@seeded
@given(lumps(), st.sampled_from(list(g.Axis)))
def test_a_slice_that_is_not_cut_is_the_one_that_a_cut_would_give(lump, axis):
    part = g.Part(Manifold.cube((14, 12, 10), center=True) - lump + lump.translate((9, 0, 0)))
    slices = Slices(part, axis, 1.0)
    for station, section in zip(slices.stations, slices.sections, strict=True):
        assert (section ^ thick(part.section(axis, station), 1.0)).area < 1e-3


@pytest.mark.slow
@settings(seeded, max_examples=4 * seeded.max_examples)
@given(
    lump=lumps(),
    scale=st.sampled_from([0.003, 0.02, 0.2]),
    place=st.tuples(st.floats(2.8, 4.4), st.floats(0, 360), st.floats(-2.3, 0.2)),
    added=st.booleans(),
)
def test_the_quick_proof_on_rings_never_passes_what_a_boolean_fails(lump, scale, place, added):
    body = g.ring((0, 0), [(3, -4), (6, -4), (6, 0), (3.8, 0), (3, -0.8)])
    rings = {
        False: Ring((0, 0), [(3.03, -0.71), (3.74, 0), (3.03, 0)]),
        True: Ring((0, 0), [(3.03, -0.83), (3.8, -0.06), (4, -0.06), (4, -2), (3.03, -2)]),
    }
    radius, angle, height = place
    lump = lump.scale((scale,) * 3).translate((radius, 0, height)).rotate((0, 0, angle))
    sound, part = g.Part(body), g.Part(body + lump if added else body - lump)
    for solid, ring in rings.items():
        assert surely(sound, [ring], solid)
        assert not surely(sound, [ring], not solid)
        exact = (part.fills if solid else part.clear_of)(g.ring(*ring), "the ring")
        assert exact.holds or not surely(part, [ring], solid)


@pytest.mark.parametrize(("radius", "turn"), [(3, 1.0), (3, 6.0), (20, 3.0)])
def test_refining_leaves_no_inner_edge_far_from_the_surface(radius, turn):
    """A fan across a cylinder, whose outline is fine but whose inner edges are long."""

    def surface(uvs):
        u, v = uvs.T
        return np.c_[radius * np.cos(u), radius * np.sin(u), v]

    along = np.linspace(0, turn, 120)
    uvs = np.r_[[(turn / 2, 4)], np.c_[along, 0 * along], np.c_[along[::-1], 0 * along + 8]]
    ring = np.arange(1, len(uvs))
    fan = np.c_[0 * ring, ring, np.roll(ring, -1)]
    points, facets = refine(surface(uvs), uvs, fan, surface)
    middles = (points[facets] + points[np.roll(facets, 1, axis=1)]) / 2
    assert np.hypot(middles[..., 0], middles[..., 1]).min() > radius - 0.0045
