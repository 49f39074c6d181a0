"""board_case's boards and mechanics, on trays that are made without a CAD kernel."""

import dataclasses
import math
import random
import re
import tomllib

import numpy as np
import pytest
import shapely
from manifold3d import Manifold

from pytest_nurb import geometry as g
from pytest_nurb.files import digest
from pytest_nurb.geometry import Box, Part, Span, X, Y, Z
from tasks.board_case.board import BOTTOM, legs, overlap
from tasks.board_case.layout import MIL, lay_out
from tasks.board_case.size import REVISIONS
from tasks.board_case.task import task
from tests.support.trays import block, in_the_way, inside, tray
from tests.support.variations import faults, public

PUBLIC = task.instance(13)
SIZE = PUBLIC.size
BOARD = lay_out(SIZE).board
ECONOMY = {"allowance", "material_1", "material_2"}


def revisions(seed):
    size = task.instance(seed).size
    return [dataclasses.replace(size, revision=number) for number in (0, *REVISIONS)]


TRAY = tray(SIZE)
ROOM = inside(SIZE)


def verdicts(body, instance=PUBLIC, probe=None):
    """Of the checks that are this task's own."""
    own = [check for check in task.checks if check.name != "prints"]
    instance = dataclasses.replace(instance, task=dataclasses.replace(task, checks=own))
    judged = instance.judge(Part(body), instance.measurements, probe)
    return {check.name: verdict for check, verdict in judged}


def failed(body, instance=PUBLIC, probe=None):
    """The checks that fail in their own right, volume aside."""
    return {
        name: verdict
        for name, verdict in verdicts(body, instance, probe).items()
        if not verdict and not verdict.message.startswith("needs ") and name not in ECONOMY
    }


def figure(verdict):
    return float(re.search(r"found (?:the nearest )?([\d.]+)", verdict.message)[1])


@pytest.mark.parametrize("seed", [13, 5, 77])
def test_the_datasheet_read_as_its_comments_say_is_the_board_that_is_graded(seed):
    for size in revisions(seed):
        sheet, board = tomllib.loads(task.files(size)["board.toml"]), lay_out(size).board
        edges = [sheet["outline"][side] for side in ("left", "right", "bottom", "top")]
        assert np.multiply(edges, (1, 1, -1, -1)) == pytest.approx([*board.slab.x, *board.slab.y])
        holes = [(25.4 * row["x"], -25.4 * row["y"]) for row in sheet["holes"]["rows"]]
        assert np.array(holes) == pytest.approx(np.array(board.holes))
        assert holes[0] == (0, 0)
        for row, port in zip(sheet["ports"]["rows"], board.ports, strict=True):
            edge, centre = sheet["outline"][row["edge"]], row["centre"]
            foot = (edge, -centre) if row["edge"] == "right" else (centre, -edge)
            assert foot == pytest.approx(board.foot(port))
        boxes = dict(board.keep_outs)
        for row in sheet["keep_outs"]["rows"]:
            box = boxes.pop(row["name"])
            ends = [-0.0254 * row[key] for key in ("x_max", "x_min", "y_max", "y_min", "depth")]
            assert ends == pytest.approx([*box.x, *box.y, box.z.low])
        assert not boxes


def check_the_promises(seed):
    sizes = revisions(seed)
    first, *later = boards = [lay_out(size).board for size in sizes]

    def from_corner(board, points):
        return np.array(points) - (board.slab.x.low, board.slab.y.low)

    def along_edges(board):
        feet = from_corner(board, [board.foot(port) for port in board.ports])
        return feet[[0, 1, 2], [Y, X, X]]

    def deepest(board):
        boxes = sorted((box for _, box in board.keep_outs), key=lambda box: box.z.low)[:4]
        return np.array([[*sorted((box.x.size, box.y.size)), box.z.size] for box in boxes])

    holes = np.array([from_corner(b, b.holes) - from_corner(first, first.holes) for b in later])
    ports = np.array([along_edges(board) - along_edges(first) for board in later])
    for moves, most in ((holes, 2), (ports, 3)):
        assert np.abs(moves).max() <= most + 0.01
        assert (moves.min(axis=0) < -0.3).all()
        assert (moves.max(axis=0) > 0.3).all()
    assert all(len({board.ports[n].edge for board in boards}) == 2 for n in (1, 2))
    for size, board in zip(sizes, boards, strict=True):
        assert deepest(board) == pytest.approx(deepest(first), abs=1.01 * MIL)
        outline = g.rectangle(board.slab.x, board.slab.y)
        assert all(outline.covers(g.rectangle(box.x, box.y)) for _, box in board.keep_outs)
        free = outline - in_the_way(board, size)
        for hole in board.holes:
            assert free.covers(g.disc(hole, 2 * (size.core + 0.2)))
            assert (free & g.disc(hole, board.pad) - g.disc(hole, size.pilot)).area > size.seat
        for port, at in zip(board.ports, lay_out(size).supports, strict=True):
            assert free.covers(g.disc(at, size.prop + 0.4))
            assert math.dist(at, board.foot(port)) < size.reach - 0.2


@pytest.mark.slow
@pytest.mark.parametrize("count", [30, pytest.param(1000, marks=pytest.mark.thorough)])
def test_revisions_keep_the_instructions_promises(count):
    for seed in range(count):
        check_the_promises(seed)


def test_another_seed_moves_every_size():
    for seed in range(14, 214):
        sizes = dataclasses.asdict(task.instance(seed).size), dataclasses.asdict(SIZE)
        assert {name for name in sizes[0] if sizes[0][name] == sizes[1][name]} == {"revision"}


@pytest.mark.slow
def test_instances_never_change():
    """Stored results depend on these."""
    instances = [task.instance(seed) for seed in (0, 13, 10**12)]
    sheets = [task.files(size)["board.toml"] for i in instances for size in revisions(i.seed)]
    limits = [re.findall(r"(\d+) mm³", instance.instruction) for instance in instances]
    assert limits[1] == ["24827", "24232", "24450"]
    assert digest(*sheets, str(limits)) == "f8df94c10e54"


@pytest.mark.slow
@pytest.mark.parametrize("seed", [13, 1, 2])
def test_a_plain_box_is_sound_at_each_revision_and_at_no_other(seed):
    instance, sizes = task.instance(seed), revisions(seed)
    for size, probe in zip(sizes, (None, *instance.probes), strict=True):
        assert not failed(tray(size), instance, probe)
    assert not verdicts(tray(sizes[0]), instance)["allowance"]
    assert all(failed(tray(sizes[0]), instance, probe) for probe in instance.probes)


@pytest.mark.slow
def test_a_tray_may_stand_anywhere_but_not_be_mirrored_or_turned():
    assert not failed(TRAY.translate((-713.37, 91.1, -48.25)))
    assert failed(TRAY.mirror((0, 1, 0)))
    assert failed(TRAY.rotate((0, 0, 180)))


def test_the_three_legs_cover_what_a_box_passes_through_in_small_steps():
    box, shares = Box(Span(0, 3), Span(0, 2), Span(-1, 1)), np.linspace(0, 1, 101)
    path = [(-SIZE.slide, SIZE.lift + 9 * share) for share in shares]
    path += [(-SIZE.slide * share, SIZE.lift) for share in shares]
    path += [(0, SIZE.lift * share) for share in shares]
    places = [Box(Span(x, x + 3), box.y, Span(z - 1, z + 1)) for x, z in path]
    dice, met = random.Random(0), []
    for _ in range(400):
        at = dice.uniform(-4, 4), dice.uniform(-0.5, 2.5), dice.uniform(-2, 6)
        speck = Box(*(Span.around(value, 0.01) for value in at))
        met.append(any(overlap(speck, place) for place in places))
        assert met[-1] == any(overlap(speck, leg) for leg in legs(box, SIZE).values())
    assert 100 < sum(met) < 300


@pytest.mark.slow
def test_a_lip_over_the_boards_place_is_passed_by_the_slide_unless_it_is_too_deep():
    def lip(depth):
        wall, top = ROOM.x.high, ROOM.z.high
        corners = [(wall + 1, top), (wall - depth, top), (wall + 1, top - depth - 1)]
        return TRAY + g.prism(shapely.Polygon(corners), Y, Span(-1, 3))

    assert not failed(lip(SIZE.slide))
    ((name, verdict),) = failed(lip(SIZE.slide + 0.2)).items()
    assert name == "way_in"
    assert "the board, as it is lowered" in verdict.message


@pytest.mark.parametrize("cut", [2.0, 2.6, 3.5])
def test_a_chamfer_thins_a_corner_to_its_distance_from_the_inside_edge(cut):
    outer = ROOM.inset(-SIZE.wall)
    found = failed(g.bevel(TRAY, outer, [BOTTOM, g.DOWN], cut))
    assert list(found) == ["walls"]
    assert figure(found["walls"]) == pytest.approx((2 * SIZE.wall - cut) / math.sqrt(2), abs=1e-3)
    assert found["walls"].at[1:] == pytest.approx((ROOM.y.low, ROOM.z.low), abs=0.5)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_a_pinhole_anywhere_in_the_floor_is_found(seed):
    dice = random.Random(seed)
    x, y = dice.uniform(10, 20), dice.uniform(-35, -10)
    found = failed(TRAY - g.pin((x, y), 0.05, Z, Span(-20, -5)))
    assert list(found) == ["closed"]
    assert found["closed"].at[:2] == pytest.approx((x, y), abs=0.01)


@pytest.mark.slow
def test_a_screw_hole_may_go_right_through_and_have_a_lead_in():
    body = TRAY
    for hole in BOARD.holes:
        body -= g.pin(hole, SIZE.pilot, Z, Span(-20, 1))
    assert not failed(body)
    lead_in = g.taper(g.disc((0, 0), SIZE.pilot), g.disc((0, 0), SIZE.pilot + 1), Span(-0.5, 0))
    wider = g.pin((0, 0), BOARD.pad - 0.5, Z, Span(-11, 0))
    wider -= g.pin((0, 0), SIZE.pilot, Z, Span(-20, 1))
    wider -= g.prism(in_the_way(BOARD, SIZE), Z, Span(-20, 1))
    assert not failed(body + wider - lead_in)


def test_a_seat_is_the_annulus_that_has_no_air_under_it():
    radius = SIZE.core + 0.2
    groove = g.pin((0, 0), 9, Z, Span(-9, -8)) - g.pin((0, 0), 2 * radius, Z, Span(-9, -8))
    seat = failed(TRAY - groove)["seats"]
    assert figure(seat) == pytest.approx(math.pi * (radius**2 - SIZE.pilot**2 / 4), abs=0.03)


def test_a_support_out_of_reach_is_told_how_far_it_is():
    (x, y), (edge, centre) = lay_out(SIZE).supports[0], BOARD.foot(BOARD.ports[0])
    body = TRAY - g.pin((x, y), SIZE.prop + 0.1, Z, Span(ROOM.z.low, 1))
    body += g.pin((edge - 12, centre), SIZE.prop, Z, Span(-11, 0))
    assert figure(failed(body)["supports"]) == pytest.approx(12, abs=0.01)


@pytest.mark.parametrize("angle", [44, 45.9, 46.5, 60])
def test_an_overhang_is_measured_from_vertical(angle):
    wall, out = ROOM.x.low - SIZE.wall, 3 * math.tan(math.radians(angle))
    corbel = shapely.Polygon([(wall + 1, 5), (wall, 5), (wall - out, 8), (wall + 1, 8)])
    found = failed(TRAY + g.prism(corbel, Y, Span(-30, -20)))
    assert list(found) == ["overhangs"] * (angle > 46)
    assert all(figure(verdict) == angle for verdict in found.values())


def test_a_notch_does_not_shorten_a_bridge():
    window = BOARD.window(BOARD.ports[0], SIZE)
    (low, high), roof = window.y, window.z.high - 0.5
    middle = window.y.middle
    notch = [(middle + 0.3, roof), (middle, roof + 0.4), (middle - 0.3, roof)]
    outline = shapely.Polygon([(low, 5), (high, 5), (high, roof), *notch, (low, roof)])
    lintel = block(ROOM.x.high, ROOM.x.high + SIZE.wall, low, high, roof, ROOM.z.high)
    found = failed(TRAY + lintel - g.prism(outline, X, window.x))
    assert list(found) == ["overhangs"]
    assert figure(found["overhangs"]) == pytest.approx(window.y.size)


def test_a_brick_earns_nothing():
    assert not any(verdicts(g.block(ROOM)).values())


def drilled(body):
    return body - g.union(g.pin(hole, SIZE.pilot, Z, Span(-99, 99)) for hole in BOARD.holes)


AWKWARD = {
    "a speck": block(0, 0.01, 0, 0.01, 0, 0.01),
    "a ball": Manifold.sphere(40, 32),
    "a drilled ball": drilled(Manifold.sphere(60, 32).translate((36, -23, 0))),
    "a drilled foil": drilled(block(-9, 80, -55, 9, 0, 0.4)),
    "a drilled brick": drilled(g.block(ROOM)),
    "a lidded tray": TRAY + g.block(ROOM.inset(-1).but(z=Span.around(ROOM.z.high, 2))),
    "a tray on its side": TRAY.rotate((90, 0, 0)),
    "a tilted tray": TRAY.rotate((0.5, 0.5, 0)),
    "half a tray": TRAY.trim_by_plane((1, 1, 0), -5),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_geometry_gets_verdicts_that_say_what_and_where(name):
    found = failed(AWKWARD[name])
    assert found
    assert all(re.match("expected .+, found .+ at ", each.message) for each in found.values())
    assert not any(verdicts(AWKWARD[name])[step] for step in ECONOMY)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(2, 12))
def test_the_reference_scores_one(grade, seed):
    """tests/tasks/test_seeds.py has seeds 1 and 13."""
    instance = task.instance(seed)
    result = grade(instance, instance.solution())
    assert result.score == 1.0, faults(result)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(20, 32))
def test_seed_13s_part_fails_on_another_seeds_datasheet(failed_checks, seed):
    assert set(failed_checks(task.instance(seed), public("board_case").solution())) - ECONOMY
