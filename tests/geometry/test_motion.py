"""Joints, sweeps, insertion and linkages, on Manifold models."""

import math

import numpy as np
import pytest
import shapely
from manifold3d import Manifold

from pytest_nurb import geometry as g
from pytest_nurb.geometry import NARROW, Body, Part, Span, X, Y, Z
from tests.support.mechanisms import gear, link, slab


def travel(bodies, tolerance=0, seated=0):
    jam = g.first_jam(bodies, tolerance, seated)
    return jam and jam.share * next(each.path for each in bodies if each.path).length


@pytest.mark.parametrize("seed", range(12))
def test_a_sweep_stops_where_the_gap_first_runs_out(seed):
    dice = np.random.default_rng(seed)

    def lumpy(centre):
        lumps = [Manifold.hull_points(dice.normal(centre, 3, (9, 3))) for _ in range(3)]
        return lumps[0] + lumps[1] - lumps[2]

    screw = g.Path(lambda s: g.shifted((0, 0, 3 * s)) @ g.turned(Z, (0, 0), 300 * s), 300, "°")
    mover = Body("one", Part(lumpy((20, 0, 0))), screw)
    other = Body("other", Part(lumpy((-20, 0, 2))), g.turn(X, (0, 2), 90) if seed % 2 else None)
    jam = g.first_jam([mover, other], 0.25)

    def gap(share):
        return mover.at(share).min_gap(other.at(share), 2)

    assert gap(jam.share) == pytest.approx(0.485, abs=0.01)
    assert min(map(gap, np.linspace(0, jam.share, 120))) > 0.475
    marker = Manifold.cube((0.01,) * 3, center=True).translate(jam.at)
    assert marker.min_gap(other.at(jam.share), 1) < 0.26


def test_no_film_is_stepped_over_however_long_the_way():
    foil = Body("the foil", slab(0, 0.01, 50, 60, 0, 5))
    film = Body("the film", slab(-700.01, -700, 0, 99, -9, 9))
    assert travel([foil.along(g.slide((-2000, 0, 0))), film]) == pytest.approx(700, abs=0.01)
    hair = Body("the hair", slab(-55, -54.99, -0.01, 0, -9, 9))
    assert travel([foil.along(g.turn(Z, (0, 0), 720)), hair]) == pytest.approx(90, abs=0.02)


@pytest.mark.parametrize(("radius", "stops"), [(70.4, True), (70.6, False)])
def test_a_long_bar_meets_just_what_its_tip_reaches_inside_a_frame(radius, stops):
    bar = g.prism(shapely.LineString([(0, 0), (42, 56)]).buffer(0.5), Z, Span(0, 3))
    spike = slab(-90, -radius, -0.01, 0.01, 1, 2)
    frame = slab(-99, 99, -99, 99, 0, 3) - slab(-85, 85, -85, 85, -1, 4) + spike
    found = travel([Body("the bar", bar, g.turn(Z, (0, 0), 300)), Body("the frame", frame)])
    assert found == (pytest.approx(126.6, abs=0.1) if stops else None)


def test_faces_of_one_size_cannot_slide_into_each_other():
    one = Body("one", slab(0, 5, 0, 5, 0, 5), g.slide((20, 0, 0)))
    assert travel([one, Body("other", slab(9, 14, 0, 5, 0, 5))]) == pytest.approx(4, abs=0.01)
    inside = Body("other", slab(-50, 50, -50, 50, -50, 50))
    assert travel([one, inside]) == 0


def drawer(gap, stop=99):
    rails = slab(0, 60, -3, 13, -3, 13) - slab(-1, stop, -gap, 10 + gap, -gap, 10 + gap)
    sliding = Body("the drawer", Part(slab(0, 10, 0, 10, 0, 10)), g.slide((40, 0, 0)))
    return [sliding, Body("the rails", Part(rails))]


def test_the_margin_rises_with_the_way_that_is_free_and_then_with_the_room():
    designs = [drawer(0.1, 12), drawer(0.1, 30), drawer(0.03), drawer(0.12), drawer(0.17)]
    margins = [g.moves(each, 0.1).margin for each in [*designs, drawer(0.2)]]
    assert margins == sorted(set(margins))
    assert margins[1] < NARROW < margins[4] < margins[5] == 1
    verdict = g.moves(drawer(0.3, 30), 0.1)
    assert "the drawer and the rails touching after 20.0 mm at (30.00" in verdict.message
    assert verdict.motion.frames[-1][0][0, 3] == pytest.approx(20, abs=0.01)


def test_what_is_bought_has_no_print_error():
    sliding, rails = drawer(0.1)
    assert not g.moves([sliding, rails], 0.1)
    assert g.moves([sliding, Body("steel", rails.gauge)], 0.1)


def test_a_body_may_leave_its_seat_but_not_enter_it_or_scrape_along_it():
    floor, block = Body("floor", Part(slab(-9, 9, -9, 9, -2, 0))), Part(slab(0, 2, 0, 2, 0, 2))

    def leaves(way, seated=1):
        return bool(g.moves([Body("block", block, g.slide(way)), floor], 0.1, seated))

    assert leaves((0, 0, 5))
    assert not any([leaves((0, 0, 5), seated=0), leaves((0, 0, -5)), leaves((5, 0, 0))])


@pytest.mark.parametrize(("lip", "held"), [(-0.1, False), (0.15, False), (0.25, True), (2, True)])
def test_a_catch_holds_only_if_printing_cannot_take_it_away(lip, held):
    block = Body("the block", Part(slab(0, 9, 0, 9, 0, 5)), g.slide((0, 0, 2)))
    verdict = g.is_stopped([block, Body("the catch", Part(slab(-3, lip, 0, 9, 5.5, 8)))], 0.1)
    assert bool(verdict) == held
    assert (verdict.margin > 0) == (lip > 0)


def test_gears_turn_only_at_their_own_ratio():
    wheel = Body("the wheel", Part(gear((0, 0), 24, 0)), g.turn(Z, (0, 0), 15))
    pinion = Body("the pinion", Part(gear((27, 0), 12, 0, turned=15)))
    assert g.moves([wheel, pinion.along(g.turn(Z, (27, 0), -30))], 0.05)
    assert g.first_jam([wheel, pinion.along(g.turn(Z, (27, 0), -24))], 0)


def case(window):
    """A battery under a shelf, behind a door that lifts out."""
    shell = slab(0, 30, 0, 14, 0, 12) - slab(2, 24, 2, 12, 2, 9) - slab(24, 27, 2, 12, 2, 13)
    shell -= slab(26, 31, 7 - window / 2, 7 + window / 2, 2, 9)
    battery = Body("the battery", slab(3, 23, 3, 11, 2, 8))
    door = Body("the door", Part(slab(24.3, 26.7, 2.3, 11.7, 2, 12)))
    return [door, battery], 0.1, [Body("the case", Part(shell))]


def test_the_order_of_assembly_is_found_and_a_body_with_no_way_in_is_named():
    assert [each.name for each in g.order_of_assembly(*case(9))] == ["the battery", "the door"]
    assert np.allclose(g.assembles(*case(9)).motion.frames[-1], np.eye(4))
    assert g.order_of_assembly(*case(7)) is None
    blocked, tight = g.assembles(*case(7)), g.assembles(*case(8.15))
    assert blocked.message.startswith("the battery has no way in")
    assert blocked.at[0] == pytest.approx(27, abs=0.01)
    assert blocked.margin < NARROW < tight.margin < 1


def test_a_stated_way_may_go_round_a_corner():
    tunnel = slab(0, 30, 0, 30, 0, 9) - slab(2, 20, 2, 8, 2, 7) - slab(14, 20, 2, 31, 2, 7)
    key, around = Body("the key", slab(3, 7, 3, 7, 3, 6)), [Body("the lock", Part(tunnel))]
    assert not g.goes_in(key, around, 0.1)
    assert g.goes_in(key, around, 0.1, [g.slide((12, 0, 0)).then(g.slide((0, 40, 0)))])


def hinge(pin=4.0, off=0.0):
    teardrop = (g.disc((0, 0), 4.6) | shapely.Point(0, 2.3 * math.sqrt(2))).convex_hull
    fork = (
        slab(0, 30, -5, 5, -9, 5) - slab(8, 22, -6, 6, -6, 6) - g.prism(teardrop, X, Span(-1, 31))
    )
    leaf = slab(8.3, 21.7, -4, 4, -4, 9) - g.pin((off, 0), 4.5, X, Span(0, 30))
    flatted = g.pin((0, 0), pin, X, Span(2, 30)) - slab(0, 31, -3, 3, -3, -1.4)
    return [Part(each) for each in (fork, leaf, flatted)]


def test_a_joint_is_found_from_a_teardrop_a_bore_and_a_flatted_pin():
    fork, leaf, pin = parts = hinge()
    (joint,) = g.find_joints(parts, X)
    assert set(joint.parts) == {fork, leaf, pin}
    assert joint.centre == pytest.approx((0, 0), abs=0.005)
    assert [joint.bearing(fork), joint.bearing(leaf)] == pytest.approx([14, 13.4], abs=0.05)
    assert g.find_joints(parts, Y) == []
    assert [len(each.parts) for each in g.find_joints(hinge(off=0.3), X)] == [2]


@pytest.mark.parametrize(("pin", "fault"), [(4.08, ""), (4.15, "prints fat"), (3.9, "prints thin")])
def test_a_joint_runs_at_both_ends_of_the_tolerance(pin, fault):
    verdict = g.find_joints(hinge(pin), X)[0].runs(0.1, most_play=1.0)
    assert bool(verdict) == (not fault)
    assert fault in verdict.message


def four_bars(b, c, axis=Z):
    a, d = (0, 0), (40, 0)
    ground, *links = (link(p, n, axis) for n, p in enumerate([(a, d), (a, b), (b, c), (c, d)]))
    return g.find_joints([ground, *links], axis), [ground], links


@pytest.mark.parametrize(("axis", "hand"), [(Z, 1), (Y, -1)])
def test_a_parallelogram_carries_its_coupler_level_until_it_lies_flat(axis, hand):
    joints, ground, links = four_bars((0, 20), (40, 20), axis)
    linkage = g.drive(joints, ground, links, 60 * hand)
    assert linkage.verdict
    assert np.allclose(
        linkage.paths[links[0]].pose(0.7), g.turned(axis, (0, 0), 42 * hand), atol=0.01
    )
    swung = axis.point(0, (-20 * math.sin(math.radians(60)), -10))
    assert np.allclose(linkage.paths[links[1]].pose(1), g.shifted(swung), atol=0.01)
    flat = g.drive(joints, ground, links, 120 * hand)
    assert flat.paths[links[0]].length == pytest.approx(90, abs=0.6)
    assert "dead point" in flat.verdict.message
    assert "loose" in g.drive(joints[1:], ground, links, 10).verdict.message


def test_a_rocker_stops_where_its_links_line_up():
    joints, ground, links = four_bars((0, 30), (30, 20))
    reach = math.hypot(30, 10) + math.hypot(10, 20)
    limit = math.degrees(math.acos((30**2 + 40**2 - reach**2) / 2400)) - 90
    assert g.drive(joints, ground, links, 40).paths[links[0]].length == pytest.approx(
        limit, abs=0.5
    )
