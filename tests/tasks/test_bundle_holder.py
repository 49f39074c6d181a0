"""bundle_holder on parts made with Manifold: ways out, screw holes, explanations and the reward."""

import random
import re

import numpy as np
import pytest
import shapely

from pytest_nurb.geometry import Box, Part, Screw, Span, X, Y, Z, pin, prism
from pytest_nurb.task.discovery import find_task
from tests.support.holders import along, clip, hook, lift_to_free, on_plate, random_holder
from tests.support.rewards import assert_rises, reward_of
from tests.support.variations import sampled

HOLDER = find_task("bundle_holder").instance(13)


def verdict_of(body, name):
    (check,) = (each for each in HOLDER.task.checks if each.name == name)
    return check.judge(Part(body), HOLDER.size, HOLDER.measurements)


def middle_of(verdict):
    return Box.from_bounds(verdict.witness.bounding_box()).middle


def fingers(*stretches, lip=6.0):
    """A hook whose lip stands only over these stretches of its length."""
    post = shapely.box(10.9, 0, 12.5, 1.6 + lip)
    return sum((along(post, *stretch) for stretch in stretches), hook(lip=0.5))


def slotted(shape):
    return hook(bore=3) - prism(shapely.affinity.translate(shape, 5, 14.4), X, Span(-1, 3))


def staggered(strip):
    """A hook whose floor is slit from each end, which leaves a strip between the slits."""
    one, other = (shapely.box(x, -1, x + 0.3, 2) for x in (4, 4.3 + strip))
    return hook() - along(one, -1, 8.5) - along(other, 1.5, 11)


def on_a_strut(thickness):
    """A long hook that stands off its plate on one strut, which slants when seen from above."""
    plate = on_plate(shapely.box(0, 0, 1, 1), 14.4, length=60)
    channel = along(shapely.box(10.4, 0, 22.1, 7.6) - shapely.box(12, 1.6, 20.5, 9), 0, 60)
    strut = shapely.LineString([(1.2, 2), (11.2, 10)]).buffer(thickness / 2, cap_style="flat")
    return plate + channel + prism(strut, Z, Span(0, 1.6))


def bored_out(stretch, plate=3.0):
    """A hook with room for the head along this stretch of its bore."""
    return hook(seat=plate) - pin((5, 14.4), 8.8, X, stretch)


V_GROOVE = shapely.Polygon([(0, 0), (16, 0), (16, 9), (14.4, 9), (7.5, 2), (2.4, 7.1), (0, 7.1)])
RAMP_TO_THE_WALL = shapely.Polygon([(0, 0), (4, 0), (14, 10), (14, 12), (2.4, 1.5), (0, 1.5)])

SOUND = {
    "hook": hook,
    "hook_of_the_least_walls": lambda: hook(8.4, 2.8, 1.0),
    "roomy_hook": lambda: hook(12),
    "short_hook": lambda: hook(share=0.35),
    "two_fingers": lambda: fingers((0, 1.8), (8.2, 10)),
    "fingers_out_of_line": lambda: fingers((0, 2)) + along(shapely.box(10.9, 0, 13, 5), 8, 10),
    "thick_strip_between_slits": lambda: staggered(2),
    "slanting_strut": lambda: on_a_strut(1.2),
    "tunnel": lambda: clip(0, 90),
    "clip_open_above": lambda: clip(8.5, 90),
    "clip_open_at_the_front": lambda: clip(7, 0),
    "clip_open_at_45": lambda: clip(6.8, 45),
    "clip_open_below": lambda: clip(6, -90),
    "v_groove": lambda: on_plate(V_GROOVE, 17),
    "ramp_to_the_wall": lambda: on_plate(RAMP_TO_THE_WALL, 17),
    "octagonal_bore": lambda: slotted(shapely.Point(0, 0).buffer(2.45, 2)),
    "oblong_bore": lambda: slotted(shapely.LineString([(-0.5, 0), (0.5, 0)]).buffer(2.25, 32)),
    "second_bore_that_is_blocked": lambda: hook() - pin((5, 5), 4.5, X, Span(-1, 3)),
}
USELESS = {
    "shelf": lambda: hook(lip=0.001),
    "bump": lambda: hook(lip=0.5),
    "bump_and_a_post": lambda: fingers((4, 5.2)),
    "bump_and_fins": lambda: fingers(*((y, y + 0.5) for y in range(10))),
    "perched_on_a_narrow_channel": lambda: hook(7),
    "wide_mouth_at_the_front": lambda: clip(8.2, 0),
    "wide_mouth_below": lambda: clip(8.2, -90),
    "wide_mouth_round_a_corner": lambda: clip(8.2, -45),
    "mouth_that_barely_grips": lambda: clip(7.9, -90),
    "thin_joint": lambda: hook(joint=0.45),
    "narrow_joint": lambda: hook() - along(shapely.box(2.4, -1, 3.4, 2), 0.45, 11),
}


@pytest.mark.parametrize("name", SOUND)
@pytest.mark.slow
def test_a_sound_holder_holds_and_mounts(name):
    body = SOUND[name]()
    verdicts = [verdict_of(body, each) for each in ("retention", "bore", "seat", "driver_path")]
    assert [each.message for each in verdicts if not each] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", sampled(map(pytest.param, USELESS), every=2))
def test_a_holder_with_a_way_out_does_not_work(name):
    assert verdict_of(USELESS[name](), "retention").margin < 0.5


@pytest.mark.parametrize(
    ("shank", "holes"), [(3, (3.2, 3.6)), (3.5, (3.7, 4.2)), (4, (4.3, 4.8)), (5, (5.3, 5.8))]
)
def test_the_holes_of_a_screw_are_those_of_iso_273(shank, holes):
    assert (Screw(shank).fine, Screw(shank).coarse) == holes


@pytest.mark.parametrize("bore", [4.3, 4.4, 4.5, 4.8])
def test_any_standard_hole_passes(bore):
    assert reward_of(HOLDER, hook(bore=bore)) == 1


@pytest.mark.slow
def test_a_thin_strip_between_staggered_slits_is_no_joint():
    verdict = verdict_of(staggered(0.45), "retention")
    assert re.search("1.00, found 0.4. .*thickness", verdict.message)
    assert verdict.margin < 0.5


@pytest.mark.slow
def test_a_thin_joint_is_pointed_at():
    at = verdict_of(USELESS["narrow_joint"](), "retention").at
    assert np.allclose(at, (2.5, 0.22, 0.8), atol=0.2)


@pytest.mark.slow
def test_a_thin_seat_under_a_counterbore_is_told_so_and_pays_to_thicken():
    def counterbored(seat):
        return bored_out(Span(seat, 4))

    assert verdict_of(counterbored(0.3), "bore")
    assert "2.40, found 0.30" in verdict_of(counterbored(0.3), "seat").message
    assert max(assert_rises(HOLDER, counterbored, [0.1, 0.3, 0.6])) <= 0.5


def test_a_deep_recess_behind_the_bore_is_told_so():
    verdict = verdict_of(bored_out(Span(-1, 2), plate=4.4), "bore")
    assert "to open on the back face, found a recess 2.00 deep" in verdict.message


def test_a_bore_wall_of_foil_is_told_of_its_width():
    body = hook().trim_by_plane((0, 0, -1), -(14.4 + 2.2 + 0.05))
    assert re.search("1.00, found 0.0[45] .*round the bore", verdict_of(body, "seat").message)


def test_a_plate_that_holds_nothing_earns_far_less_than_a_hole_that_is_a_little_off():
    assert reward_of(HOLDER, on_plate(shapely.box(0, 0, 1, 1), 10)) < 0.25
    assert reward_of(HOLDER, hook(bore=5)) > 0.7


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "said", "place"),
    [
        (lambda: hook(lip=0.5), "2.80, found 0.50 .*rise", (11.3, 5.7)),
        (lambda: hook(8.1), "8.40, found 8.1. .*run", (6.45, 5.7)),
        (lambda: hook(joint=0.6), "1.00, found 0.60 .*thickness", (2.5, 0.8)),
        (lambda: clip(7.5, -90), "7.20, found 7.5. .*mouth", (6.65, 2.5)),
        (lambda: clip(8.4, -90), "rolls or falls out", None),
        (lambda: hook() + along(shapely.box(0, 0, 12, 7), 3, 3.01), "found material", (6.6, 5.8)),
    ],
)
def test_a_failure_names_the_fault_and_shows_it(make, said, place):
    verdict = verdict_of(make(), "retention")
    assert re.search(said, verdict.message), verdict.message
    assert place is None or np.allclose(middle_of(verdict)[::2], place, atol=1.5)


@pytest.mark.parametrize(
    ("axis", "centre", "span"), [(Z, (1.2, 5), Span(12, 17)), (Y, (1.2, 14), Span(2, 8))]
)
def test_a_hole_along_the_wrong_axis_is_told_so(axis, centre, span):
    body = hook(bore=0.001, seat=3) - pin(centre, 4.4, axis, span)
    assert (
        f"a bore along X, found a Ø4.40 hole along {axis.name}" in verdict_of(body, "bore").message
    )


def test_a_blind_bore_is_told_where_it_stops():
    verdict = verdict_of(hook(seat=4) + pin((5, 14.4), 5, X, Span(0, 2.5)), "bore")
    assert "found one that stops 2.50 short of the back face" in verdict.message
    assert np.allclose(verdict.at, (2.5, 5, 14.4), atol=0.01)


def test_a_failed_mount_shows_the_screw():
    shown = Box.from_bounds(verdict_of(hook(bore=4), "bore").witness.bounding_box())
    assert np.allclose([shown.x.high, *shown.z], [5.6, 10.2, 18.6])


SWEEPS = {
    "lip": (lambda v: hook(lip=v), [0.01, 0.5, 1, 1.5, 2, 2.3, 2.6, 2.8]),
    "channel": (hook, [5, 6, 7, 7.2, 7.4, 7.6, 7.7, 7.8, 8, 8.2, 8.4]),
    "tunnel": (lambda v: clip(0, 90, v), [4.5, 6, 7, 7.6, 8, 8.2, 8.4]),
    "mouth": (lambda v: clip(v, -90), [8.4, 8, 7.8, 7.6, 7.3, 7]),
    "wall": (lambda v: hook(wall=v), [0.1, 0.3, 0.5, 0.7, 0.85, 1]),
    "joint": (lambda v: hook(joint=v), [0.02, 0.3, 0.5, 0.7, 0.85, 1]),
    "held_length": (lambda v: fingers((0, v)), [0.5, 1.2, 2, 2.6, 3.1, 3.4]),
    "screw_low": (lambda v: hook(above=v, lip=3), [-5, -3, -1, 0, 0.5, 1, 1.6]),
    "bore_small": (lambda v: hook(bore=v), [1, 2, 3, 3.8, 4, 4.2, 4.3]),
    "bore_large": (lambda v: hook(bore=v), [8.6, 7.5, 6.5, 5.6, 5.2, 5, 4.8]),
    "seat": (lambda v: hook(seat=v), [0.5, 1, 1.5, 2, 2.2, 2.4]),
    "driver": (lambda v: hook(lip=v), [15, 13, 11, 9.5, 8.8, 8.5]),
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name == "bore_large" else pytest.mark.thorough)
        for name in SWEEPS
    ],
)
def test_the_reward_rises_as_a_fault_shrinks(name):
    worst, *_, near, mended = assert_rises(HOLDER, *SWEEPS[name])
    assert worst <= 0.5
    assert 0.6 <= near <= 0.95
    assert mended == 1


@pytest.mark.slow
@pytest.mark.parametrize("count", [4, pytest.param(60, marks=pytest.mark.thorough)])
def test_no_random_holder_that_loses_its_bundle_earns_over_a_half(count):
    bodies = [random_holder(random.Random(seed)) for seed in range(count)]
    useless = [seed for seed, body in enumerate(bodies) if lift_to_free(body, 8) < 2]
    assert useless
    assert [seed for seed in useless if reward_of(HOLDER, bodies[seed]) > 0.5] == []
