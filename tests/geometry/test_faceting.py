"""The mesh that checks measure is close to the solid, and no denser than that needs."""

from dataclasses import replace

import numpy as np
import pytest

from pytest_nurb.geometry.overhangs import too_steep
from pytest_nurb.geometry.space import CHORD, STRAY, Z
from pytest_nurb.geometry.triangles import normals_of
from tests.support.variations import TASKS, public

pytestmark = pytest.mark.slow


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


@pytest.mark.parametrize(
    ("stray", "most", "quickly"),
    [(STRAY, 150_000, False), (STRAY, 150_000, True), (0.01, 70_000, False)],
)
def test_a_trimmed_spline_face_is_faceted_closely_and_sparingly(cq, brep, stray, most, quickly):
    """A ball with a slanting flat, stored as splines and moved."""
    centre, normal = np.array([30, -20, 7]), np.array([1, 2, 2]) / 3
    above = cq.Workplane(cq.Plane(tuple(3 * normal), normal=tuple(normal))).rect(40, 40).extrude(9)
    ball = cq.Workplane().sphere(8).cut(above).val().toNURBS().moved(cq.Location(tuple(centre)))
    triangles = brep.to_part(ball, stray, quickly=quickly).triangles - centre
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


@pytest.mark.parametrize("strays", [(0.01, STRAY), (STRAY, 0.02)])
def test_coarse_facets_follow_a_wavy_face(cq, brep, faceting, strays):
    xs = np.linspace(-20, 20, 25)
    grid = [[cq.Vector(x, y, 9 + np.sin(0.9 * x) * np.cos(0.8 * y) / 2) for y in xs] for x in xs]
    waves = cq.Face.makeSplineApprox(grid, tol=1e-3)
    halves = cq.Workplane().circle(18).circle(4).extrude(13).val().split(waves).Solids()
    part = brep.to_part(min(halves, key=lambda half: half.Center().z), *strays)
    spots = faceting.SurfacePoints(waves)(np.random.default_rng(0).random((2000, 2))).tolist()
    off = [part.spans(Z, (x, y))[-1].high - z for x, y, z in spots if 4.2 < np.hypot(x, y) < 17.8]
    assert np.abs(off).max() < 2 * max(strays)


@pytest.mark.parametrize("kind", ["torus", "sphere", "loft", "ring"])
def test_many_points_of_a_spline_are_the_kernels_own(cq, faceting, kind):
    from OCP.BRepAdaptor import BRepAdaptor_Surface

    corners = [(9, 0), (3, 7), (-5, 4), (-8, -3), (2, -6)]
    wavy = cq.Workplane().spline(corners, periodic=True, makeWire=True)
    solid = {
        "torus": lambda: cq.Solid.makeTorus(9, 2),
        "sphere": lambda: cq.Solid.makeSphere(5),
        "loft": lambda: cq.Workplane().circle(5).workplane(6).ellipse(7, 3).loft().val(),
        "ring": lambda: wavy.extrude(4).val(),
    }[kind]()
    moved = solid.toNURBS().moved(cq.Location((3, -40, 7), (1, 2, 3), 50))
    face = max(moved.Faces(), key=lambda face: face.Area() * (len(face.Edges()) > 1))
    surface = BRepAdaptor_Surface(face.wrapped)
    low, high = np.reshape(surface.BSpline().Bounds(), (2, 2)).T
    uvs = np.r_[[low, high], np.random.default_rng(0).uniform(low, high, (3000, 2))]
    uvs[::2] += (high - low) * [surface.IsUPeriodic(), surface.IsVPeriodic()]
    expected = np.array([surface.Value(u, v).Coord() for u, v in uvs])
    assert np.abs(faceting.SurfacePoints(face)(uvs) - expected).max() < 1e-10


def test_a_coarse_tops_needles_are_no_overhang_but_a_ceiling_is(cq, brep, barrel):
    side = cq.Workplane("XZ").moveTo(4.25, 0).lineTo(19, 0).lineTo(19, 6.6)
    side = side.threePointArc((16, 8.6), (13, 9.3)).threePointArc((10, 10.3), (7, 13))
    blank = side.lineTo(4.25, 13).close().revolve(360, (0, 0, 0), (0, 1, 0)).val().toNURBS()
    assert len(too_steep(brep.to_part(blank, STRAY, 0.02))) == 0
    steep = np.linalg.norm(normals_of(too_steep(brep.to_part(barrel, STRAY, 0.02))), axis=1) / 2
    assert 2 / 3 < steep.sum() / (2 * np.pi * 64 * (1 - np.sin(np.radians(45)))) < 1


@pytest.mark.parametrize("teeth", range(11, 17))
def test_one_face_of_upright_flanks_and_sloping_gaps_is_no_top(cq, faceting, teeth):
    def outline(z, deeper):
        turns = np.linspace(0, 1, 16 * teeth + 1)
        wave = np.cos(2 * np.pi * teeth * turns)
        radii = 18 - 2.5 * wave - deeper * (wave - 0.6).clip(0) ** 2
        points = [cq.Vector(p.real, p.imag, z) for p in radii * np.exp(2j * np.pi * turns)]
        edge = cq.Edge.makeSpline(points[:-1], periodic=True, parameters=list(turns))
        return cq.Wire.assembleEdges([edge])

    gear = cq.Solid.makeLoft([outline(0, 0), outline(6, 9)], ruled=True)
    assert not any(map(faceting._is_top, gear.Faces()))


def test_a_face_that_the_quick_mesher_drops_is_meshed_alone(brep, meshed, oval):
    assert brep.to_part(oval, 0.01).volume == pytest.approx(np.pi * 9 * 5 * 7, rel=1e-3)
    assert meshed == ["Solid", "Face"]


def facets_on(faceting, face):
    mesh = faceting.mesh_on(face)
    return {frozenset(map(tuple, each)) for each in mesh.nodes.round(9)[mesh.corners].tolist()}


@pytest.fixture
def petals(cq):
    """Its side is one long spline. The top slants, so that no two ways of meshing it are tied."""

    def outline(z, turn):
        angles = np.linspace(0, 2 * np.pi, 30, endpoint=False)
        spots = (17 + 1.9 * np.cos(5 * angles)) * np.exp(1j * (angles + turn))
        points = [cq.Vector(spot.real, spot.imag, z) for spot in spots]
        return cq.Wire.assembleEdges([cq.Edge.makeSpline(points, periodic=True)])

    above = cq.Workplane(cq.Plane((0, 0, 9), normal=(0.1, 0.07, 1))).rect(90, 90).extrude(20)
    return cq.Solid.makeLoft([outline(0, 0), outline(14, 0.2)]).cut(above.val()).Solids()[0]


@pytest.mark.parametrize(("folded", "meshings"), [(False, 1), (True, 2)])
def test_a_spline_gets_the_careful_meshers_facets(
    brep, faceting, monkeypatch, meshed, petals, folded, meshings
):
    if folded:
        monkeypatch.setattr(faceting, "delaunay", lambda *_: None)
    side = max(petals.Faces(), key=lambda face: face.geomType() == "BSPLINE")
    brep.to_part(petals, quickly=True)
    assert len(meshed) == meshings
    ours = facets_on(faceting, side)
    faceting._mesh(petals, CHORD, 0.5)
    careful = facets_on(faceting, side)
    faceting._mesh(petals, CHORD, 0.5, algorithm=faceting.IMeshTools_MeshAlgoType_Delabella)
    assert ours == careful != facets_on(faceting, side)


def test_the_careful_mesher_fills_in_what_the_quick_one_drops(brep, meshed, oval):
    assert brep.to_part(oval, quickly=True).volume == pytest.approx(np.pi * 9 * 5 * 7, rel=1e-3)
    assert meshed == ["Solid", "Solid"]


def test_the_quick_mesher_is_not_tried_on_splines_by_default(brep, meshed, oval):
    brep.to_part(oval)
    assert meshed == ["Solid"]


@pytest.mark.parametrize("cracked", [1, 2, 3, 4])
def test_a_cracked_mesh_is_made_again_another_way(brep, faceting, monkeypatch, oval, cracked):
    whole, losses = faceting._joined, iter([1] * cracked)

    def facets(*args):
        points, triangles = whole(*args)
        return points, triangles[next(losses, 0) :]

    monkeypatch.setattr(faceting, "_joined", facets)
    assert brep.to_part(oval, 0.01).volume == pytest.approx(np.pi * 9 * 5 * 7, rel=1e-3)


@pytest.mark.parametrize("quickly", [False, True])
@pytest.mark.parametrize("turn", [0, 90])
def test_a_tall_extrusion_of_splines_is_faceted_in_strips(cq, brep, turn, quickly):
    """A post that rises from the end of a bar."""
    bar = cq.Workplane().center(20, 0).slot2D(49, 9).extrude(3.1)
    solid = bar.union(cq.Workplane().circle(5.5).extrude(64.5)).val().Solids()[0]
    splines = solid.toNURBS().fix().rotate((0, 0, 0), (1, 0, 0), turn)
    part = brep.to_part(splines, quickly=quickly)
    assert len(part.triangles) < 2 * len(brep.to_part(solid).triangles)
    assert part.volume == pytest.approx(solid.Volume(), rel=1e-3)
