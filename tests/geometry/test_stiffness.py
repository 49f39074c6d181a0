"""The solver that divides its cells, against theory and against a plain one on a fixed grid."""

import math

import numpy as np
import pytest
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import BACK, FRONT, Axis, Movements, Part, Span, X, Y, Z, elements
from pytest_nurb.geometry.creases import Creases
from pytest_nurb.geometry.dissection import cholesky
from pytest_nurb.geometry.levels import Levels
from pytest_nurb.geometry.residuals import free_areas
from pytest_nurb.geometry.stiffness import _solved, settled
from tasks.shelf_bracket.elasticity import Patch, _OnPatches


def cantilever(outline, width=1.0, cells=(4, 1, 1), poisson=0.0):
    body = g.prism(outline, Z, Span(0, width))
    box = Part(body).box
    root, tip = (box.inset(-1).but(x=Span.around(end, 0.01)) for end in box.x)
    lines = [np.linspace(*box.along(axis), cells[axis] + 1) for axis in Axis]
    return _OnPatches(poisson, [Patch(root, BACK)], Patch(tip, FRONT)), body, lines


def cracked(depth):
    return shapely.box(0, 0, 24, 2) - shapely.box(7.3, 2 - depth, 7.305, 3)


def test_dissection_agrees_with_a_sparse_solver():
    outline = shapely.box(0, 0, 12, 6) - g.disc((5, 3.2), 3.5)
    structure, body, lines = cantilever(outline, 3, (6, 4, 2), 0.35)
    pieces = elements.cut(body, lines)
    nodes = elements.numbered(pieces)
    nodes = elements.free_of(nodes, nodes[structure.held(pieces)])
    weights, _ = elements.rules(pieces, pieces.areas)
    # Straight from Hooke's law, at the Gauss points.
    slopes = elements.shapes(elements.GAUSS_POINTS)[:, :3] / pieces.size[:, None, :, None]
    volumes = weights * pieces.size.prod(axis=1, keepdims=True)
    local = np.einsum(
        "eq,eaiq,ebjq,minj->eambn", volumes, slopes, slopes, structure.law, optimize=True
    )
    matrix = elements.springs(nodes)
    matrix += elements.assembled(local, nodes, matrix.shape[0])
    shares = elements.gathered(structure.shares(pieces, weights), nodes, nodes.max() + 1)
    forces = np.kron(shares[:, None] / shares.sum(), np.eye(3))
    expected = (forces * elements.solve(matrix, forces)).sum(axis=0)
    levels = Levels(structure, pieces, Creases(body, ()))
    assert _solved(structure, levels, list(Axis)).work == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("kind", [float, complex])
def test_a_matrix_that_rounding_left_with_no_stiffness_is_still_factored(kind):
    rows = np.random.default_rng(0).normal(size=(30, 5, 2)) @ [1, 1j if kind is complex else 1]
    matrix = rows @ rows.conj().T
    root = np.tril(cholesky(matrix.copy(order="F")))
    assert root @ root.conj().T == pytest.approx(matrix, abs=1e-10)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_dividing_any_cells_opens_no_gap_and_never_stiffens(seed):
    """A rod's stretch is exact from the start, so a gap between two levels would add to it."""
    structure, body, lines = cantilever(shapely.box(0, 0, 12, 4), 3, (3, 2, 1))
    body = body.trim_by_plane((0, 1, 1), 1)
    levels = Levels(structure, elements.cut(body, lines), Creases(body, ()))
    dice, sags = np.random.default_rng(seed), []
    for _ in range(4):
        levels.divide(
            np.isin(np.arange(len(levels)), [dice.integers(len(levels)), len(levels) - 1])
        )
        stretch, sag = _solved(structure, levels, [X, Y]).work
        assert stretch == pytest.approx(12 / 11, rel=1e-4)
        sags.append(sag)
    assert len(levels.each) > 3
    assert sags == sorted(sags)


@pytest.mark.slow
@pytest.mark.parametrize("depth", [1.0, pytest.param(1.5, marks=pytest.mark.thorough)])
def test_a_hairline_crack_inside_a_cell_softens_a_beam_as_the_handbook_says(depth):
    """Tada's turn at an edge crack in bending, added to Timoshenko's beam."""
    share, moment = depth / 2, 24 - 7.3
    shape = np.polyval([13.12, -35.84, 37.14, -19.69, 5.93], share) * (share / (1 - share)) ** 2
    expected = 24**3 / 2 + 24 * 1.2 + 24 * shape * moment**2 / 2**2
    found = settled(*cantilever(cracked(depth)), [Y], 5000)
    assert not found.unsettled
    assert 0.95 * expected < found.along[0] < 1.005 * expected


@pytest.mark.slow
def test_a_neck_that_is_too_fine_is_refused_at_its_place():
    case = cantilever(cracked(1.98))
    found, part = settled(*case, [Y], 100), Part(case[1])
    verdict = found.within(0, 2 * found.along[0], "mm", part, part.body)
    assert "too fine to solve" in verdict.message
    assert math.dist(verdict.at[:2], (7.3, 0)) < 0.5
    assert verdict.margin == 0


def test_a_part_that_is_stiff_enough_whatever_the_doubt_is_not_refused():
    part = Part(g.pin((0, 0), 2, Z, Span(0, 2)))
    found = Movements(np.array([1.0]), (0, 0, 1), doubt=0.2)
    assert found.within(0, 1.21, "mm", part, part.body)
    assert not found.within(0, 1.19, "mm", part, part.body)


def test_a_neck_is_measured_from_the_crease_that_makes_it():
    creases = Creases(cantilever(cracked(1.75))[1], ())
    places = np.array([(7.3, 0.1, 0.5), (20, 1, 0.5)])
    assert creases.necks(places, np.ones(2)).tolist() == [0.25, math.inf]
    assert creases.planes(Y)[0] == pytest.approx([0.25 + g.ASIDE])


def test_a_pin_across_a_hairline_slit_is_a_neck():
    slit, pin = (g.prism(shapely.box(-r, -r, r, r), Z, Span(3, 3.01)) for r in (9, 0.0625))
    body = g.prism(shapely.box(-3, -3, 3, 3), Z, Span(0, 6)) - (slit - pin)
    assert Creases(body, ()).necks(np.array([(0, 0, 3)]), np.ones(1)).tolist() == [0.125]


def test_a_piece_with_no_free_surface_hides_nothing():
    structure, body, lines = cantilever(shapely.box(0, 0, 3, 3), 3, (3, 3, 3))
    pieces = elements.cut(body, lines)
    middle = np.flatnonzero((pieces.cell == 1).all(axis=1))
    inner, _ = pieces.divided(middle, [np.linspace(0, 3, 7)] * 3)
    assert len(inner) == 8
    assert not free_areas(structure, inner).any()
