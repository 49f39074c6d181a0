"""The print model, against PrusaSlicer's toolpaths."""

import pytest

from pytest_nurb.geometry import Part
from pytest_nurb.geometry.layers import Layers
from tests.support import printed_shapes as s
from tests.support.slicer import SUPPORTS, disagreement, needs_slicer, sliced

pytestmark = [needs_slicer, pytest.mark.slow]


def test_the_same_necks_hold(tmp_path):
    bodies = [s.web(thickness) for thickness in (0.05, 0.3, 0.45, 1)]
    bodies += [link(thickness) for link in (s.strap, s.stalk) for thickness in (0.02, 0.5)]
    counts = [paths.piece_count() for paths in sliced(bodies, tmp_path)]
    assert counts == [2, 2, 1, 1, 2, 1, 2, 1]
    assert [Layers(Part(body)).piece_count for body in bodies] == counts


def test_the_same_material_is_laid_on_each_layer(tmp_path):
    bodies = [s.fin(0.05), s.fin(0.5), s.tube(0.05), s.tunnel(4.5), s.random_walls(0)]
    for body, paths in zip(bodies, sliced(bodies, tmp_path), strict=True):
        laid, only_ours, only_theirs = disagreement(body, paths)
        assert max(only_ours, only_theirs) < 0.002 * laid


def test_the_same_overhangs_need_support(tmp_path):
    sound = ["45° slope", "narrow bridge, askew"]
    faulty = ["stairs 0.9 by 0.2", "comb", "fingers that all but meet"]
    bodies = [s.SUPPORTED[name] for name in sound] + [s.IN_THE_AIR[name] for name in faulty]
    propped = [paths.propped for paths in sliced(bodies, tmp_path, **SUPPORTS)]
    assert propped == [False] * len(sound) + [True] * len(faulty)


@pytest.mark.thorough
def test_it_props_up_all_that_we_find_in_the_air_but_for_long_bridges(tmp_path):
    # It has no limit on a bridge.
    bodies = s.IN_THE_AIR
    paths = sliced(list(bodies.values()), tmp_path, **SUPPORTS)
    unpropped = [name for name, each in zip(bodies, paths, strict=True) if not each.propped]
    assert unpropped == ["long bridge", "wide roof"]
