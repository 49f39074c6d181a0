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


@pytest.fixture(scope="module")
def faceting():
    from pytest_nurb.geometry import faceting

    return faceting


@pytest.fixture
def meshed(faceting, monkeypatch):
    """The type of each shape that the kernel is asked to mesh."""
    kinds, mesh = [], faceting._mesh

    def noted(shape, *args, **options):
        kinds.append(shape.ShapeType())
        mesh(shape, *args, **options)

    monkeypatch.setattr(faceting, "_mesh", noted)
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
    tasks = [public(name).task for name in TASKS]
    assert {(task.stray, task.top_stray) for task in tasks} == {(STRAY, STRAY)}


@pytest.mark.parametrize("stray", [0, 0.003, 0.2, float("nan")])
@pytest.mark.parametrize("name", ["stray", "top_stray"])
def test_a_task_cannot_ask_for_any_stray(name, stray):
    with pytest.raises(ValueError, match=rf"^{name} must be from 0\.004 to 0\.02 mm"):
        replace(public("cable_clip").task, **{name: stray})


@pytest.fixture
def barrel(cq):
    """A ball of splines, cut to a cap above, a belt that leans by up to 9°, and a bowl below."""
    planes = (cq.Face.makePlane(40, 40, (0, 0, z)) for z in (-1.25, 1.25, 3))
    parts = cq.Workplane().sphere(8).val().split(*planes).Solids()
    return cq.Solid.fuse(*parts, glue=True).Solids()[0].toNURBS()


def test_a_top_stray_leaves_walls_and_ceilings_fine(brep, barrel, meshed):
    coarse = brep.to_part(barrel, STRAY, 0.02).triangles
    assert meshed == ["Compound", "Solid"]
    fine = brep.to_part(barrel).triangles
    off = np.abs(np.linalg.norm(coarse + np.roll(coarse, 1, axis=1), axis=2) / 2 - 8).max(axis=1)
    cap = coarse[..., 2].mean(axis=1) > 3
    assert off[coarse[..., 2].mean(axis=1) < 1.25].max() < 1.5 * STRAY < off[cap].max() < 0.03
    assert cap.sum() < (fine[..., 2].mean(axis=1) > 3).sum() / 3


def test_a_face_that_the_quick_mesher_drops_is_meshed_alone(brep, meshed, oval):
    assert brep.to_part(oval, 0.01).volume == pytest.approx(np.pi * 9 * 5 * 7, rel=1e-3)
    assert meshed == ["Solid", "Face"]


def test_the_quick_mesher_is_not_tried_on_splines_by_default(brep, meshed, oval):
    brep.to_part(oval)
    assert meshed == ["Solid"]


@pytest.mark.parametrize("cracked", [1, 2, 3, 4])
def test_a_cracked_mesh_is_made_again_another_way(brep, faceting, monkeypatch, oval, cracked):
    whole, losses = faceting._facets, iter([1] * cracked)

    def facets(*args):
        points, triangles = whole(*args)
        return points, triangles[next(losses, 0) :]

    monkeypatch.setattr(faceting, "_facets", facets)
    assert brep.to_part(oval, 0.01).volume == pytest.approx(np.pi * 9 * 5 * 7, rel=1e-3)
