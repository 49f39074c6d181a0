"""The print model: what is laid, what holds together, and what is in the air."""

import numpy as np
import pytest
from manifold3d import Manifold

from pytest_nurb.geometry import Box, Part
from pytest_nurb.geometry.dropped import FEATHER, drop_thin
from pytest_nurb.geometry.layers import Layers, joined
from pytest_nurb.geometry.support import unsupported
from pytest_nurb.geometry.thickness import thinnest
from tests.support import printed_shapes as s
from tests.support.printed_shapes import IN_THE_AIR, SHARP, SUPPORTED, post, slab

# Heights that put a foil on a slicing plane, between two, and on a layer's boundary.
PHASES = [2.0, 2.05, 2.09, 2.1, 2.15, 2.19]


def in_the_air(body):
    return joined(unsupported(Layers(Part(body)))).area()


def lost_volume(body):
    dropped = drop_thin(Layers(Part(body)))
    return dropped.lost.volume() if dropped else 0


@pytest.mark.parametrize("name", SUPPORTED)
def test_what_nurb_allows_is_supported(name):
    assert in_the_air(SUPPORTED[name]) == 0


@pytest.mark.parametrize("name", IN_THE_AIR)
def test_what_would_be_laid_on_air_is_found(name):
    assert in_the_air(IN_THE_AIR[name]) > 1


@pytest.mark.parametrize("link", [s.web, s.strap, s.notch, s.stalk])
@pytest.mark.parametrize(("thickness", "count"), [(0.02, 2), (0.2, 2), (0.4, 1), (1, 1)])
def test_a_neck_holds_if_it_is_a_line_thick(link, thickness, count):
    assert Layers(Part(link(thickness))).piece_count == count


@pytest.mark.parametrize("z", PHASES)
def test_no_slicing_plane_saves_a_foil_or_costs_a_sheet(z):
    counts = [Layers(Part(s.strap(thickness, z))).piece_count for thickness in (0.02, 0.19, 0.41)]
    assert counts == [2, 2, 1]
    assert lost_volume(s.shelf(0.02, z)) > 0.02 * 6 * (5.5 - FEATHER)
    assert lost_volume(s.shelf(0.41, z)) == 0


@pytest.mark.parametrize("z", PHASES)
@pytest.mark.parametrize(("neck", "count"), [(0.02, 2), (0.6, 1)])
def test_a_notch_or_a_slit_counts_between_two_planes_too(z, neck, count):
    notch = s.profile([(neck, z), (3, z - 0.3), (3, z + 0.3)])
    for cut in (notch, slab(neck, 3, 0, 6, z, z + 0.03)):
        assert Layers(Part(slab(0, 2.4, 1, 5, 0, 4) - cut)).piece_count == count


@pytest.mark.parametrize("thickness", [0.001, 0.0095, 0.05, 0.3])
def test_an_upright_foil_is_dropped(thickness):
    assert lost_volume(s.fin(thickness)) > thickness * 5 * (5.5 - FEATHER)


def test_a_foil_is_dropped_though_thick_material_is_just_across_a_gap():
    liner = post(8.1, 1, 6) - post(8, 0, 7)
    body = post(12, 0, 6) - post(8.5, 1, 7) + liner
    assert lost_volume(body) > 0.7 * liner.volume()


@pytest.mark.parametrize("name", SHARP)
def test_a_sharp_edge_loses_nothing(name):
    layers = Layers(Part(SHARP[name]))
    assert (layers.piece_count, drop_thin(layers)) == (1, None)


def test_what_is_left_keeps_its_true_surfaces_and_its_cavities():
    dome = Manifold.sphere(5, 48).trim_by_plane((0, 0, 1), 0) - slab(-1, 1, -1, 1, 1, 2)
    left, _ = drop_thin(Layers(Part(dome + slab(0, 12, 2, 2.02, 0, 2))))
    assert (dome - left.body).volume() < 1e-6
    assert (left.body - dome).volume() < 0.1


@pytest.mark.parametrize("link", [s.web, s.strap, s.notch, s.stalk])
def test_the_thinnest_place_is_measured(link):
    body = link(0.07)
    neck = thinnest(body, Box.from_bounds(body.bounding_box()), 0.8)
    assert neck.thickness == pytest.approx(0.07, abs=0.002)


def test_a_sharp_edge_is_no_neck():
    body = SHARP["ramp"].refine(12)
    assert thinnest(body, Box.from_bounds(body.bounding_box()), 0.8) is None


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.thorough)])
def test_where_a_part_stands_and_which_way_it_faces_change_nothing(seed):
    random = np.random.default_rng(seed)

    def moved(body):
        turned = body.mirror((1, 0, 0)).rotate((0, 0, random.uniform(0, 360)))
        return turned.refine(2).translate(random.uniform(-900, 900, 3))

    assert [name for name, body in SUPPORTED.items() if in_the_air(moved(body))] == []
    assert [name for name, body in IN_THE_AIR.items() if in_the_air(moved(body)) < 1] == []
    assert [name for name, body in SHARP.items() if lost_volume(moved(body))] == []
    walls = s.random_walls(seed)
    assert lost_volume(moved(walls)) == pytest.approx(lost_volume(walls), rel=0.1, abs=0.01)


def test_a_tall_part_is_cut_only_where_it_changes():
    layers = Layers(Part(slab(0, 9, 0, 9, 0, 2000) - slab(3, 6, 3, 6, 1000, 2001)))
    assert len({id(layer) for layer in layers.laid}) <= 5
    assert joined(unsupported(layers)).is_empty()
