"""spur_gear's elasticity against theory, and against a whole wheel solved in the usual way."""

import dataclasses
import math
import random

import numpy as np
import pytest
import shapely
import skfem
from skfem.models.elasticity import lame_parameters, linear_elasticity

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Part, Span, Z
from pytest_nurb.geometry.cells import cut
from tasks.spur_gear.elasticity import compliance
from tasks.spur_gear.loads import POISSON
from tasks.spur_gear.sectors import repeated
from tasks.spur_gear.task import gear_in, movements_of, shaft
from tests.support.gears import PUBLIC, SIZE, solid, teeth_of

SHEAR = 1 / (2 * (1 + POISSON))


@pytest.fixture(autouse=True)
def first_cells(monkeypatch):
    """These tests compare like with like. test_calculix.py has gears whose cells are divided."""
    monkeypatch.setattr("pytest_nurb.geometry.stiffness._AIM", math.inf)


def ring(outside, height):
    """As much of it as any sector here needs."""
    plan = g.disc((0, 0), 2 * outside + 0.2) & shapely.box(3, -99, 99, 99)
    return g.prism(plan, Z, Span(0, height))


def lines(radii, count, columns, heights):
    return [np.array(radii), np.linspace(-1, 1, columns + 1) * math.pi / count, np.array(heights)]


def disc(outside, height, loaded):
    """With a count of 1, every sector is loaded alike."""
    radii = [*np.geomspace(6, outside - loaded, 9), outside]
    sector = ring(outside, height) ^ g.pin((0, 0), 2 * outside, Z, Span(0, height))
    grid = lines(radii, 24, 2, [-0.001, height + 0.001])
    return compliance(sector, 1, grid, outside - loaded, height, POISSON).along / 24


@pytest.mark.slow
def test_a_disc_twists_as_the_textbook_says():
    expected = 17.95**2 / (4 * math.pi * SHEAR * 5) * (6**-2 - 17.95**-2)
    assert disc(18, 5, 0.1)[0] == pytest.approx(expected, rel=0.003)


@pytest.mark.slow
def test_a_thin_disc_dishes_as_plate_theory_says():
    """Kirchhoff's: w = A r² ln r + B r² + C ln r + D, clamped inside and free of moment outside."""
    inside, outside, thickness = 6, 30, 0.6
    a = 12 * (1 - POISSON**2) / thickness**3 / (-8 * math.pi)

    def terms(r):
        log = math.log(r)
        height, slope = [r * r * log, r * r, log, 1], [2 * r * log + r, 2 * r, 1 / r, 0]
        moment = np.array([2 * log + 3, 2, -1 / r**2, 0]) + POISSON / r * np.array(slope)
        return height, slope, moment

    edges = np.array([*terms(inside)[:2], terms(outside)[2]])
    factors = [a, *np.linalg.solve(edges[:, 1:], -a * edges[:, 0])]
    expected = np.dot(factors, terms(outside - 0.02)[0])
    assert disc(outside, thickness, 0.04)[1] == pytest.approx(expected, rel=0.02)


@pytest.mark.slow
def test_a_spoke_bends_as_a_cantilever():
    spoke, length = g.prism(shapely.box(9, -1, 40, 1), Z, Span(0, 3)), 29.9
    grid = lines([10, 10.5, 11.5, *np.linspace(13, 39.8, 8), 40.1], 12, 2, [-0.001, 1.5, 3.001])
    expected = [length**3 / (3 * inertia) + length / (5 * SHEAR) for inertia in (2, 4.5)]
    found = compliance(spoke, 12, grid, 39.8, 3, POISSON).along
    assert found == pytest.approx(expected, rel=0.015)


@pytest.mark.slow
@pytest.mark.parametrize("count", [11, pytest.param(12, marks=pytest.mark.thorough)])
def test_the_waves_on_one_sector_add_up_to_the_whole_wheel(count):
    radii, heights, columns = [6, 8, 11, 13, 14], [0, 2, 4], 4
    mesh = skfem.MeshHex.init_tensor(radii, np.arange(count * columns + 1.0), heights)
    radius, column, z = mesh.p
    angle = math.tau * (column % (count * columns) - columns / 2) / (count * columns)
    mesh = skfem.MeshHex(np.array([radius * np.cos(angle), radius * np.sin(angle), z]), mesh.t)
    basis = skfem.Basis(
        mesh.remove_duplicate_nodes(), skfem.ElementVector(skfem.ElementHexS2()), intorder=4
    )
    matrix = linear_elasticity(*lame_parameters(1.0, POISSON)).assemble(basis)

    x, y, z = basis.global_coordinates()
    radius = np.hypot(x, y)
    loaded = (
        (radius.mean(axis=1)[:, None] > 13) & (z < 2) & (abs(np.arctan2(y, x)) < math.pi / count)
    )
    density = loaded / (loaded * basis.dx).sum()
    held = basis.get_dofs(lambda p: np.hypot(p[0], p[1]) < 6.01)
    expected = []
    for way in (np.array([-y, x, 0 * z]) / radius, np.array([0 * x, 0 * y, z * 0 + 1])):
        form = skfem.LinearForm(lambda v, w: (v * w.load).sum(axis=0))
        forces = form.assemble(basis, load=way * density)
        expected.append(forces @ skfem.solve(*skfem.condense(matrix, forces, D=held)))

    grid = lines(radii, count, columns, [-0.001, 2, 4.001])
    found = compliance(ring(14, 4), count, grid, 13, 2, POISSON).along
    assert found == pytest.approx(expected, rel=0.012)  # the whole wheel is a polygon


@pytest.fixture(scope="module")
def plain():
    """A gear with a pocket in its top."""
    pocket = g.ring((0, 0), [(8, 3), (12, 3), (12, 20), (8, 20)])
    return solid(SIZE, teeth_of(SIZE)) - pocket


def moved(body, size=SIZE):
    return movements_of(Part(body), size).along


def sector_of(body):
    return repeated(gear_in(Part(body), SIZE), SIZE, shaft(SIZE, SIZE.hub_wall - g.PLAY))


def spokes(turns):
    spoke = g.prism(shapely.box(7, -0.6, 13, 0.6), Z, Span(0, SIZE.room))
    return g.union(spoke.rotate((0, 0, 360 * turn)) for turn in turns)


@pytest.mark.slow
def test_only_spokes_that_every_tooth_has_count(plain):
    bare = moved(plain)
    assert (moved(plain + spokes(np.arange(13) / 13)) < (0.99, 0.8) * bare).all()
    assert moved(plain + spokes(np.arange(12) / 13)) == pytest.approx(bare, rel=0.002)


@pytest.mark.slow
def test_a_hairline_crack_in_one_tooth_counts(plain):
    crack = g.prism(shapely.box(14.8, -3, 14.805, 3), Z, Span(3, 20)).rotate((0, 0, 7 * 360 / 13))
    assert (moved(plain - crack) > 1.2 * moved(plain)).all()


@pytest.mark.slow
def test_place_and_phase_change_nothing(plain):
    dice = random.Random(1)
    keyway = g.prism(shapely.box(0, -1.75, 5.65, 1.75), Z, Span(-1, 99))
    filled = plain + (g.pin((0, 0), 12.2, Z, Span(0, 13)) - g.pin((0, 0), 8.3, Z, Span(-1, 99)))
    turned = filled.mirror((0, 1, 0)).rotate((0, 0, dice.uniform(0, 360))) - keyway
    elsewhere = turned.translate([dice.uniform(-700, 700) for _ in "xyz"])
    assert moved(elsewhere) == pytest.approx(moved(plain), rel=0.002)


@pytest.mark.thorough
def test_a_gear_with_too_much_fine_detail_is_refused_at_that_detail(plain, monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr("tasks.spur_gear.elasticity._MOST_ELEMENTS", 400)
    cut = g.ring((0, 0), [(10, 0.05), (10.02, 0.05), (10.02, 4), (10, 4)])
    found = movements_of(Part((plain - cut).translate((50, 60, 70))), SIZE)
    x, y, z = found.unsettled
    assert (math.hypot(x - 50, y - 60), z - 70) == pytest.approx((10, 0), abs=1)


@pytest.mark.slow
def test_a_keyway_that_reaches_past_the_hubs_radius_counts_as_solid():
    size = dataclasses.replace(SIZE, key_height=2.6)
    deep, usual = (moved(solid(each, teeth_of(each)), each) for each in (size, SIZE))
    assert deep == pytest.approx(usual, rel=0.002)


@pytest.mark.slow
@pytest.mark.parametrize("count", [4, pytest.param(0, marks=pytest.mark.thorough)])
def test_a_rim_that_nothing_repeating_holds_fails_both_limits(plain, count):
    gap = g.ring((0, 0), [(9, -1), (11, -1), (11, 20), (9, 20)])
    body = plain - gap + spokes(np.arange(count) / 4)
    verdicts = {check.name: each for check, each in PUBLIC.judge(Part(body), PUBLIC.measurements)}
    assert "no repeating material" in verdicts["give"].message
    assert "no repeating material" in verdicts["tilt"].message


@pytest.mark.slow
@pytest.mark.parametrize("radius", [7.0, 8.35, 8.5, 8.65, 11.0])
def test_a_flaw_in_one_sector_counts_at_any_radius(radius):
    """Sectors are compared in two zones, which meet near 8.5."""
    whole = solid(SIZE, teeth_of(SIZE))
    flaw = g.pin((radius, 0), 1.0, Z, Span(1, 4))
    kept, left = (
        sector_of(body).volume() for body in (whole, whole - flaw.rotate((0, 0, 1440 / 13)))
    )
    assert kept - left == pytest.approx(flaw.volume(), abs=0.1)


@pytest.mark.slow
def test_a_crack_just_between_two_sectors_counts(plain):
    crack = g.prism(shapely.box(12.3, -0.0005, 20, 0.0005), Z, Span(-1, 20))
    cracked = plain - crack.rotate((0, 0, 4.5 * 360 / 13))
    assert moved(cracked)[0] > 1.05 * moved(plain)[0]


def test_a_film_that_is_inside_out_is_no_piece():
    block = g.prism(shapely.box(0, 0, 1, 1), Z, Span(0, 1))
    film = g.prism(shapely.box(2.2, 0, 2.201, 1), Z, Span(0, 1)).warp(lambda p: (5 - p[0], *p[1:]))
    assert film.volume() < 0
    pieces = cut(block + film, [np.array(each) for each in ([-1, 2, 4], [-1, 2], [-1, 2])])
    assert pieces.cell.tolist() == [[0, 0, 0]]
