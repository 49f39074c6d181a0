"""What cable_clip, bit_block and leg_cup pay for a fault, and how they explain it."""

from dataclasses import replace

import pytest
from manifold3d import Manifold

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Box, Part, Span, X, Y, Z
from pytest_nurb.task import Measurements
from pytest_nurb.task.discovery import find_task
from tests.support.rewards import assert_rises, reward_of
from tests.support.variations import public, sampled

LIFT = '[lift]\nvalue = 3.5\nunit = "mm"\nhow = "a guess"\nprovisional = true\n'
RECORDED = Measurements(LIFT)


def slab(*ends):
    return g.block(Box(*(Span(*ends[start : start + 2]) for start in (0, 2, 4))))


def cable_clip(size, drilled=True):
    width = size.channel + 2 * size.wall
    body = slab(0, width, 0, size.length, 0, size.height)
    body -= slab(size.wall, width - size.wall, -1, 99, size.base, 99)
    body += slab(width - 0.1, size.width, 0, size.length, 0, size.tab_thickness)
    centre = width + size.tab_length / 2, size.length / 2
    return body - g.pin(centre, size.hole, Z, Span(-1, 99)) if drilled else body


def bit_block(size, chamfer=0.8):
    outline = g.rectangle(Span(0, size.width), Span(0, size.length))
    rim = Span(size.height - chamfer, size.height)
    body = g.prism(outline, Z, Span(0, rim.low)) + g.taper(outline, g.grow(outline, -chamfer), rim)
    radius, first = size.pocket / 2, size.web + size.pocket / 2
    side = [(0, size.floor), (radius, size.floor), (radius, rim.low)]
    side += [(radius + chamfer + 0.01, rim.high + 0.01), (0, rim.high + 0.01)]
    pocket = g.ring((first, first), side)
    steps = [(i * size.pitch, j * size.pitch, 0) for i in range(size.columns) for j in (0, 1)]
    return body.hull() - g.union(pocket.translate(step) for step in steps)


def leg_cup(size):
    lift, wall = size.lift or 3.5, size.wall
    body = slab(0, size.width, 0, size.depth, 0, lift + size.pocket)
    return body - slab(wall, size.width - wall, wall, size.depth - wall, lift, 99)


MAKERS = {each.__name__: each for each in (cable_clip, bit_block, leg_cup)}
NUMBERS = {
    "cable_clip": "clearance wall base length tab_length tab_thickness hole",
    "bit_block": "clearance depth floor web",
    "leg_cup": "clearance pocket wall lift",
}


def made(task, **changes):
    return MAKERS[task](replace(public(task).size, **changes))


def judged(task, body, instance=None):
    found = (instance or public(task)).judge(Part(body), RECORDED)
    return {check.name: verdict for check, verdict in found if not verdict}


def sweeps(task, every):
    each = (pytest.param(task, name, way) for name in NUMBERS[task].split() for way in (-1, 1))
    return sampled(each, every)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "name", "way"),
    [*sweeps("cable_clip", 3), *sweeps("bit_block", 8), *sweeps("leg_cup", 1)],
)
def test_the_reward_rises_as_one_number_comes_right(task, name, way):
    stated = getattr(public(task).size, name) or 3.5
    # Any thinner, and a block's chamfers run into each other.
    wide = [0.38] if (name, way) == ("web", -1) else [1.5, 0.9, 0.5]

    def off_by(miss):
        return made(task, **{name: stated + way * miss})

    *_, far, near, right = assert_rises(public(task), off_by, [*wide, 0.3, 0.1, 0], RECORDED)
    assert 0.6 <= far < near <= 0.95
    assert right == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "fault", "sizes"),
    [
        ("cable_clip", lambda by: slab(14, 22, 2, 10, 0, by), [3, 2, 1, 0.5, 0.2, 0]),
        ("cable_clip", lambda by: slab(2, 2.4 + by, 0, 12, 10, 11), [8, 6, 3, 1, 0.3, 0.1]),
        ("leg_cup", lambda by: slab(1, 2 + by, 1, 22, 3, 11.5), [23, 12, 3, 1, 0.3, 0.1]),
    ],
)
def test_the_reward_rises_as_an_obstacle_shrinks(task, fault, sizes):
    rewards = assert_rises(public(task), lambda by: made(task) + fault(by), sizes, RECORDED)
    assert max(rewards[:3]) <= 0.5 < rewards[-1]


@pytest.mark.parametrize(
    ("task", "make"),
    [
        ("cable_clip", lambda: cable_clip(public("cable_clip").size, drilled=False)),
        ("cable_clip", lambda: made("cable_clip", hole=3.2)),
        ("cable_clip", lambda: made("cable_clip", clearance=-0.3)),
        ("cable_clip", lambda: made("cable_clip", wall=0.6)),
        ("cable_clip", lambda: made("cable_clip", length=6)),
        ("cable_clip", lambda: made("cable_clip") + slab(1, 12, 5, 5.005, 2, 9)),
        ("cable_clip", lambda: made("cable_clip") - slab(13.3, 13.4, -1, 11, -1, 9)),
        ("bit_block", lambda: made("bit_block", clearance=-0.05)),
        ("bit_block", lambda: made("bit_block", depth=3)),
        ("bit_block", lambda: made("bit_block", columns=3)),
        ("leg_cup", lambda: made("leg_cup", clearance=-0.05)),
        ("leg_cup", lambda: made("leg_cup", pocket=1)),
        ("leg_cup", lambda: made("leg_cup") - slab(3, 23, -1, 3, 3.5, 99)),
    ],
)
def test_a_part_that_lacks_a_function_earns_at_most_half(task, make):
    assert reward_of(public(task), make(), RECORDED) <= 0.5


@pytest.mark.slow
@pytest.mark.parametrize("task", MAKERS)
def test_a_lump_or_another_part_earns_next_to_nothing(task):
    lumps = [Manifold.cube(sides) for sides in ((20, 20, 20), (30, 30, 30), (40, 30, 3))]
    lumps += [made(task).hull(), g.block(Part(made(task)).box), Manifold.cylinder(12, 12)]
    lumps += [made(other) for other in MAKERS if other != task]
    assert max(reward_of(public(task), lump, RECORDED) for lump in lumps) <= 0.1


def test_a_guess_that_is_not_owned_up_to_is_no_near_miss():
    records = ["", LIFT.replace("provisional = true", ""), LIFT.replace("a guess", ""), LIFT]
    missing, dishonest, unexplained, honest = (
        reward_of(public("leg_cup"), made("leg_cup"), Measurements(text)) for text in records
    )
    assert missing == dishonest < unexplained <= 0.5
    assert honest == 1


@pytest.mark.parametrize(
    ("axis", "centre", "span"), [(Y, (18.2, 0), (-1, 13)), (X, (6, 0), (14, 30))]
)
def test_a_hole_along_the_wrong_axis_is_told_so(axis, centre, span):
    blank = cable_clip(public("cable_clip").size, drilled=False)
    hole = judged("cable_clip", blank - g.pin(centre, 4.2, axis, Span(*span)))["hole"]
    assert f"through-hole along Z, found one cut along {axis.name}" in hole.message


@pytest.mark.parametrize(
    ("task", "turn", "check", "found"),
    [
        ("cable_clip", (0, 0, 90), "floor", "one along X"),
        ("bit_block", (0, 90, 0), "pocket_floors", "one cut along X"),
        ("bit_block", (180, 0, 0), "pocket_floors", "one that opens downward"),
        ("bit_block", (0, 0, 90), "pocket_floors", "5, as the columns run along Y"),
        ("leg_cup", (90, 0, 0), "pocket_floor", "one that opens towards -Y"),
        ("leg_cup", (180, 0, 0), "pocket_floor", "one that opens towards -Z"),
    ],
)
def test_a_turned_part_is_told_so(task, turn, check, found):
    assert f"found {found}" in judged(task, made(task).rotate(turn))[check].message


@pytest.mark.parametrize(
    ("task", "change", "check", "cause", "bounds"),
    [
        ("bit_block", {"floor": 0.6}, "box_z", "the floor's", (0, 0, 0, 43.5, 18.6, 0.6)),
        ("cable_clip", {"wall": 1.9}, "box_x", "a wall's", (0, 0, 0, 1.9, 12, 11)),
        ("leg_cup", {"wall": 1.5}, "box_x", "a wall's", (0, 1.5, 3.5, 1.5, 20.4, 11.5)),
    ],
)
def test_a_wrong_overall_size_is_shown_at_its_cause(task, change, check, cause, bounds):
    verdict = judged(task, made(task, **change))[check]
    assert f"because of {cause} thickness" in verdict.message
    assert verdict.witness.bounding_box() == pytest.approx(bounds)


@pytest.mark.parametrize("task", ["cable_clip", "leg_cup"])
def test_room_for_polish_does_not_excuse_a_short_wall(task):
    thinnest = min(map(find_task(task).instance, range(60)), key=lambda each: each.size.wall)
    body = MAKERS[task](thinnest.size)
    box = Part(body).box
    notch = slab(-1, thinnest.size.wall + 0.5, 3, box.y.high - 3, box.z.high - 0.1, 99)
    assert [*judged(task, body - notch, thinnest)] == ["walls"]
