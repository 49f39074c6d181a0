"""board_case's reward and explanations, on trays that are made without a CAD kernel."""

import dataclasses
import re

import pytest
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Box, Part, Span, X, Y, Z
from tasks.board_case.layout import lay_out
from tasks.board_case.size import Size
from tasks.board_case.task import task
from tests.support.rewards import assert_rises, reward_of
from tests.support.trays import block, inside, tray

pytestmark = pytest.mark.slow
thorough = pytest.mark.thorough


class Generous(Size):
    """With material enough for an upright tray."""

    reference_volume = 40_000


SIZE = Generous()
INSTANCE = dataclasses.replace(task.instance(13), size=SIZE)
BOARD, SUPPORTS = lay_out(SIZE)
TRAY, ROOM = tray(SIZE), inside(SIZE)
HOLE = BOARD.holes[1]


def changed(name, way):
    return lambda by: tray(SIZE, **{name: getattr(SIZE, name) + way * by})


def hole_moved(by):
    filled = TRAY + g.pin(HOLE, SIZE.pilot + 0.1, Z, Span(-6, 0))
    return filled - g.pin((HOLE[0], HOLE[1] + by), SIZE.pilot, Z, Span(-SIZE.screw_depth, 1))


def lowered(at, across):
    return lambda by: TRAY - g.pin(at, across, Z, Span(-by, 1))


def support_moved(by):
    edge, _ = BOARD.foot(BOARD.ports[0])
    body = TRAY - g.pin(SUPPORTS[0], SIZE.prop + 0.1, Z, Span(ROOM.z.low, 1))
    return body + g.pin((edge - SIZE.reach - by, SUPPORTS[0][1]), SIZE.prop, Z, Span(-11, 0))


def wall_nicked(by):
    x, y = HOLE[0] + SIZE.core - by, HOLE[1]
    return tray(SIZE, seat=SIZE.seat + 2) - block(x, x + 3, y - 0.4, y + 0.4, -3, 1)


def counterbored(engaged):
    """The screw passes through a clearance hole to all but this much of its depth."""
    return tray(SIZE, seat=SIZE.seat + 4) - g.pin(HOLE, 3.2, Z, Span(engaged - SIZE.screw_depth, 1))


def nib_in_a_window(by):
    plug, wall = BOARD.plug(BOARD.ports[2]).inset(-SIZE.clearance), ROOM.y.low
    return TRAY + block(plug.x.low - 2, plug.x.low + by, wall - 2, wall, 0, plug.z.low + 2)


def corbel_for_a_support():
    (x, y), wall = SUPPORTS[0], ROOM.x.high
    corbel = shapely.Polygon([(x - 2, 0), (wall + 1, 0), (wall + 1, x - wall - 4), (x - 2, -1)])
    body = TRAY - g.pin((x, y), SIZE.prop + 0.1, Z, Span(ROOM.z.low, 1))
    return body + g.prism(corbel, Y, Span.around(y, SIZE.prop))


# How each is made, a wide miss, and what is said of a miss of 0.3.
MISSES = {
    "holes tight": (changed("pilot", -1), 1.5, "holes: expected Ø2.50, found Ø2.20"),
    "holes loose": (changed("pilot", 1), 0.8, "screw_walls: .* to bite, found Ø2.80"),
    "holes short": (changed("screw_depth", -1), 4.75, "holes: expected at least 5.00, found 4.70"),
    "hole astray": (hole_moved, 0.9, "holes: .* found it 0.30 off"),
    "screw wall": (wall_nicked, 1.2, "screw_walls: expected solid material, found a gap"),
    "seats small": (lambda by: tray(SIZE, seat=SIZE.seat - 10 * by), 1.8, r"seats: .* found 24\."),
    "standoff low": (lowered(HOLE, BOARD.pad), 2, "seats: .* its top is 0.30 too low"),
    "support low": (lowered(SUPPORTS[1], 3.1), 2, "supports: .* top is 0.30 too low"),
    "supports thin": (changed("prop", -1), 2.5, "supports: .* found one of Ø2.70"),
    "support far": (support_moved, 5, r"supports: .* found the nearest 8\.3"),
    "rim low": (changed("rim", -1), 6, "closed: expected at least 17.10, found 16.80"),
    "windows wide": (changed("gap", 1), 3, "closed: expected a closed tray, found a gap"),
    "walls thin": (changed("wall", -1), 1.5, "walls: expected at least 2.000, found 1.700"),
    "floor high": (lambda by: changed("deepest", -1)(by + 0.2), 3, "fit: .*BT1"),
    "slide short": (changed("slide", -1), 2.5, "way_in: .*the board, as it is lowered"),
    "plug rubs": (nib_in_a_window, 2, "plugs: .*the plug of J3"),
}
QUICK = {"support low", "slide short"}
EACH_MISS = [pytest.param(name, marks=() if name in QUICK else thorough) for name in MISSES]


def first_failure(body):
    return next((c.name, v) for c, v in INSTANCE.judge(Part(body), INSTANCE.measurements) if not v)


def shown(verdict):
    return Box.from_bounds(verdict.witness.bounding_box())


@pytest.mark.parametrize("name", EACH_MISS)
def test_the_reward_rises_from_a_wide_miss_to_a_narrow_one(name):
    make, wide, _ = MISSES[name]
    misses = [wide, 0.3, 0.15] if name in QUICK else [wide, (wide + 0.3) / 2, 0.4, 0.3, 0.2, 0.15]
    rewards = dict(zip(misses, assert_rises(INSTANCE, make, misses), strict=True))
    assert rewards[wide] <= 0.5
    assert 0.6 <= rewards[0.3] < rewards[0.15] <= 0.95


@pytest.mark.parametrize("name", EACH_MISS)
def test_a_failure_names_the_real_fault(name):
    make, _, said = MISSES[name]
    check, verdict = first_failure(make(0.3))
    assert re.match(said, f"{check}: {verdict.message}")


@pytest.mark.parametrize("engaged", [0.25, pytest.param(2, marks=thorough)])
def test_a_screw_that_hardly_engages_holds_nothing(engaged):
    assert first_failure(counterbored(engaged))[0] == "screw_walls"
    assert reward_of(INSTANCE, counterbored(engaged)) <= 0.5


def test_a_wide_window_does_not_hide_thin_walls():
    assert reward_of(INSTANCE, tray(SIZE, gap=SIZE.gap + 0.2, wall=0.6)) <= 0.5


def test_a_ledge_is_no_pillar():
    check, verdict = first_failure(corbel_for_a_support())
    assert check == "supports"
    assert "one with air under it" in verdict.message


@thorough
def test_the_reward_rises_as_a_hole_in_the_floor_shrinks():
    rewards = assert_rises(
        INSTANCE, lambda across: TRAY - g.pin((20, -25), across, Z, Span(-20, -5)), [12, 4, 1, 0.2]
    )
    assert rewards[-1] <= 0.5


def test_a_leak_is_shown_in_the_wall_that_has_it():
    _, verdict = first_failure(TRAY - g.pin((-20, 8), 1, X, Span(-30, 0)))
    assert shown(verdict).x == pytest.approx((ROOM.x.low - SIZE.wall, ROOM.x.low))


def test_the_screw_the_board_and_the_plug_are_shown_where_they_hit():
    screw = shown(first_failure(hole_moved(0.3))[1])
    assert screw.middle[:2] == pytest.approx(HOLE)
    board = shown(first_failure(changed("slide", -1)(0.3))[1])
    grown = BOARD.bodies(SIZE.clearance)["the board"]
    assert board.x == pytest.approx([end - SIZE.slide for end in grown.x])
    assert board.z.size == pytest.approx(grown.z.size)
    _, verdict = first_failure(nib_in_a_window(0.3))
    assert shown(verdict).y.low < verdict.at[Y] < shown(verdict).y.high
    assert shown(verdict).y.size < 25
