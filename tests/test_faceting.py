"""The mesh that checks measure is close to the solid, and no denser than that needs."""

from dataclasses import replace

import numpy as np
import pytest

from pytest_nurb.geometry.space import CHORD, STRAY
from tests.variations import TASKS, public


@pytest.fixture(scope="module")
def cq():
    import cadquery

    return cadquery


@pytest.fixture(scope="module")
def brep():
    from pytest_nurb.geometry import brep

    return brep


@pytest.fixture
def meshed(brep, monkeypatch):
    """The type of each shape that the kernel is asked to mesh."""
    kinds, mesh = [], brep._mesh

    def noted(shape, *args, **options):
        kinds.append(shape.ShapeType())
        mesh(shape, *args, **options)

    monkeypatch.setattr(brep, "_mesh", noted)
    return kinds


@pytest.fixture
def oval(cq):
    return cq.Workplane().ellipse(9, 5).extrude(7).val()


@pytest.mark.parametrize(("stray", "most"), [(STRAY, 150_000), (0.01, 70_000)])
def test_a_trimmed_spline_face_is_faceted_closely_and_sparingly(cq, brep, stray, most):
    """A ball with a slanting flat, stored as splines and moved."""
    centre, normal = np.array([30, -20, 7]), np.array([1, 2, 2]) / 3
    above = cq.Workplane(cq.Plane(tuple(3 * normal), normal=tuple(normal))).rect(40, 40).extrude(9)
    ball = cq.Workplane().sphere(8).cut(above).val().toNURBS().moved(cq.Location(tuple(centre)))
    triangles = brep.to_part(ball, stray).triangles - centre
    curved = triangles[(triangles @ normal).min(axis=1) < 3 - CHORD]
    for spots in (curved.mean(axis=1), (curved + np.roll(curved, 1, axis=1)) / 2):
        assert np.abs(np.linalg.norm(spots, axis=-1) - 8).max() < 1.5 * stray
    assert len(triangles) < most


def test_a_larger_stray_leaves_round_outlines_alone(cq, brep):
    """The allowance on a flat area is too small for coarser ones."""
    rod = cq.Workplane().circle(6).extrude(5).val()
    assert brep.to_part(rod, 0.02).volume == brep.to_part(rod).volume


def test_the_core_tasks_keep_the_finest_facets():
    assert {public(name).task.stray for name in TASKS} == {STRAY}


@pytest.mark.parametrize("stray", [0, 0.003, 0.2, float("nan")])
def test_a_task_cannot_ask_for_any_stray(stray):
    with pytest.raises(ValueError, match=r"stray must be from 0\.004 to 0\.02 mm"):
        replace(public("cable_clip").task, stray=stray)


def test_a_face_that_the_quick_mesher_drops_is_meshed_alone(brep, meshed, oval):
    assert brep.to_part(oval, 0.01).volume == pytest.approx(np.pi * 9 * 5 * 7, rel=1e-3)
    assert meshed == ["Solid", "Face"]


def test_the_quick_mesher_is_not_tried_on_splines_by_default(brep, meshed, oval):
    brep.to_part(oval)
    assert meshed == ["Solid"]


@pytest.mark.parametrize("cracked", [1, 2, 3, 4])
def test_a_cracked_mesh_is_made_again_another_way(brep, monkeypatch, oval, cracked):
    whole, losses = brep._facets, iter([1] * cracked)

    def facets(*args):
        points, triangles = whole(*args)
        return points, triangles[next(losses, 0) :]

    monkeypatch.setattr(brep, "_facets", facets)
    assert brep.to_part(oval, 0.01).volume == pytest.approx(np.pi * 9 * 5 * 7, rel=1e-3)
