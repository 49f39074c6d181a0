"""Each quick way to an answer gives the answer of the slow way."""

import random

import numpy as np
import pytest
import shapely
from manifold3d import Manifold
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import Delaunay, KDTree

from pytest_nurb import geometry as g
from pytest_nurb.geometry import regions
from pytest_nurb.geometry.delaunay import delaunay
from pytest_nurb.geometry.links import close_pairs, groups
from pytest_nurb.task.discovery import find_task
from tasks.bundle_holder.mounts import find_mounts
from tasks.bundle_holder.retention import _Search
from tests.support.holders import hook, random_holder
from tests.support.variations import sampled


@pytest.mark.parametrize("seed", range(10))
def test_close_points_and_their_groups_are_those_that_scipy_finds(seed):
    points = np.random.default_rng(seed).integers(0, 12, (40 * seed + 1, 3)) / 2
    pairs = close_pairs(points, 0.75)
    assert set(zip(*pairs, strict=True)) == KDTree(points).query_pairs(0.75)
    links = coo_array((np.ones(len(pairs[0])), pairs), shape=(len(points),) * 2)
    assert (groups(len(points), *pairs) == connected_components(links, directed=False)[1]).all()


@pytest.mark.parametrize("seed", range(10))
def test_turning_edges_gives_the_triangles_that_scipy_finds(seed):
    points = np.random.default_rng(seed).random((3 + 40 * seed, 2))
    squeezed = Delaunay(points * (1, 50)).simplices.astype(int)
    found, expected = delaunay(points, squeezed), Delaunay(points).simplices
    assert set(map(frozenset, found.tolist())) == set(map(frozenset, expected.tolist()))
    assert (delaunay(points, found) == found).all()
    squeezed[0] = squeezed[0, ::-1]
    assert delaunay(points, squeezed) is None


def scribble(dice):
    def stroke():
        line = shapely.LineString([(dice.uniform(0, 9), dice.uniform(0, 9)) for _ in range(2)])
        return line.buffer(dice.uniform(0.35, 1.5), cap_style=dice.choice(["round", "flat"]))

    return shapely.union_all([stroke() for _ in range(dice.randint(1, 3))])


def test_a_region_that_is_surely_thick_loses_nothing_to_the_exact_offsets(monkeypatch):
    shapes = [scribble(random.Random(seed)) for seed in range(120)]
    sure = [each for each in shapes if regions._surely_thick(each, (1 - g.PLAY) / 2)]
    assert 40 < len(sure) < 100
    monkeypatch.setattr(regions, "_surely_thick", lambda *_: False)
    assert max(each.area - g.thick(each, 1).area for each in sure) < 1e-5


@pytest.mark.parametrize("hair", [shapely.box(2, 5, 8, 5.0001), shapely.box(-1, 5, 8, 5.0001)])
def test_simplifying_keeps_a_foil_and_a_slit(hair):
    for region in (shapely.box(0, 0, 10, 10) - hair, shapely.box(0, 0, 1, 10) | hair):
        assert g.simplified(region, 0.001).length == pytest.approx(region.length, abs=0.01)


@pytest.mark.parametrize("enough", np.linspace(0.5, 9.5, 19).tolist())
def test_a_stretch_lasts_as_long_as_it_is(enough):
    """The ball's section has a radius of 3 or more over 8 of its 10."""
    slices = g.Slices(g.Part(Manifold.sphere(5, 48)), g.Z, 1.0)

    def wide(section):
        return section.area >= 9 * np.pi

    assert slices.length(wide, 99) == pytest.approx(7.97, abs=0.02)
    lasts = slices.lasts(slices.each(wide), lambda at: wide(slices.at(at)), enough)
    assert lasts == (enough < 7.97)


def test_a_whole_section_keeps_its_thin_material():
    slices = g.Slices(g.Part(Manifold.cube((4, 4, 10)) + Manifold.cube((9, 0.5, 10))), g.Z, 1.0)
    assert [slices.whole_at(5).area, slices.at(5).area] == pytest.approx([18.5, 16], abs=0.1)


def test_what_sections_have_in_common_leaves_out_a_thin_fin():
    part = g.Part(Manifold.cube((4, 4, 10)) + Manifold.cube((9, 4, 0.5)) + Manifold.cube((4, 7, 3)))
    slices = g.Slices(part, g.Z, 1.0)
    areas = [slices.common(length).area for length in (0.2, 2.5, 3.5, 11)]
    assert areas == pytest.approx([28, 28, 16, 0], abs=1e-3)


@pytest.mark.parametrize("has", [(0.9, 5), (0.5, 5), (2, 3.3), (0.7, 2), (0.01, 5), (2, 5)])
def test_nearby_values_give_the_same_answer(has):
    limits = {"wall": g.Limit(1, 0.3, 0.1, "wall"), "length": g.Limit(4, 1, 0.5, "length")}

    def search(wall, length):
        return "it" if wall <= has[0] and length <= has[1] else None

    quickly = g.from_nearby(search, "wall", limits["wall"])
    assert g.nearest_to(limits, search, quickly) == g.nearest_to(limits, search)


def search_of(body):
    part, size = g.Part(body), find_task("bundle_holder").instance(13).size
    mounts = find_mounts(part, size.screw)
    return _Search(part, size.bundle, mounts[0].profile() if mounts else None)


@pytest.mark.parametrize(("lip", "holds"), [(6, True), (1, False)])
def test_a_plain_hook_is_settled_without_growing_each_section(lip, holds):
    search = search_of(hook(lip=lip))
    assert search.has_pocket(**search.stated) == holds
    assert search.stopped.cache_info().misses == 0


@pytest.mark.slow
@pytest.mark.parametrize("seed", sampled([pytest.param(seed) for seed in range(40)], 8))
def test_a_quick_answer_on_a_holder_is_the_searchs(seed):
    search = search_of(random_holder(random.Random(seed)))
    for margin in (1, 0.7, 0.4, 0.1):
        values = {name: limit.eased(margin) for name, limit in search.limits.items()}
        assert search.has_pocket(**values) == (search.pocket(**values) is not None)
