"""Moving bodies along their paths, at both ends of a print tolerance.

`tolerance` is how far any printed surface may lie from the model, either way.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from manifold3d import Manifold

from pytest_nurb.geometry.approach import first_approach, may_meet, near_stretches
from pytest_nurb.geometry.assembly import placed
from pytest_nurb.geometry.bodies import Body, Motion, allowance, is_thicker
from pytest_nurb.geometry.limits import last_true
from pytest_nurb.geometry.part import largest_lump
from pytest_nurb.geometry.paths import Path, Pose, moved
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import Point
from pytest_nurb.geometry.verdict import HOLDS, Verdict, all_of, fault

# How far a straight step may lie from the path.
_SAG = 0.004
# That and the facets of two surfaces, which must never cost a design its pass.
_ERROR = 0.015
_TOUCH = 2e-4
# Bodies that rest on each other are swept from when they have moved by this much.
_OFF_THE_SEAT = 0.1
_FINEST_SHARE = 1e-7
_NARROW_SHARE = 0.1
_MARKER = 0.8
_PRESSING_STEP, _MOST_PRESSINGS = 0.25, 200


@dataclass(frozen=True)
class Jam:
    share: float
    """Of the way, from 0 to 1."""
    one: Body
    other: Body
    at: Point


def first_jam(bodies: Sequence[Body], tolerance: float, seated: float = 0) -> Jam | None:
    """Where two bodies first touch, if every part prints fat. All go along their paths together.

    They may start out resting on each other, if they part at once and have their room after
    `seated`, in the unit of the first path.
    """
    return _first(_pairs(bodies), tolerance, _seat(bodies, seated))


def moves(bodies: Sequence[Body], tolerance: float, seated: float = 0) -> Verdict:
    """Nothing jams. It misses by the room that is lacking or the way that is left, if less."""
    (lead, path), seat = _lead(bodies), _seat(bodies, seated)
    jams = {pair: jam for pair in _pairs(bodies) if (jam := jam_of(*pair, tolerance, seat))}
    if not jams:
        return Verdict(True, motion=Motion.of(bodies))
    jam = min(jams.values(), key=lambda each: each.share)
    touch = _first(jams, 0, seat) if tolerance else jam
    # Where it is merely tight, it cannot be told how far it would get.
    shown = touch or jam
    pair = f"{shown.one.name} and {shown.other.name}"
    gap = allowance(shown.one, shown.other, tolerance)
    verdict = fault(
        f"{lead.name} to move {path.length:.1f}{path.unit}",
        f"{pair} {'touching' if touch else f'under {gap:.2f} apart'} "
        f"after {shown.share * path.length:.1f}{path.unit}",
        shown.at,
    )
    if touch:
        room = _margin_of_way(touch.share) / 3
    else:
        spare = tolerance
        for one, other in jams:
            spare = _widest(one, other, seat, spare)
        room = 1 / (3 - 2 * spare / tolerance)
    return replace(
        verdict,
        margin=min(max(room, _margin_of_way(jam.share)), 0.99),
        witness=Manifold.sphere(_MARKER, 12).translate(shown.at),
        motion=Motion.of(bodies, shown.share),
    )


def is_stopped(bodies: Sequence[Body], tolerance: float) -> Verdict:
    """Something stops them before the end of their paths, even if every part prints thin."""
    lead, path = _lead(bodies)
    if (share := _pressing(bodies, tolerance)) is not None:
        return Verdict(True, motion=Motion.of(bodies, share))
    expected = f"{lead.name} to be stopped within {path.length:.2f}{path.unit}"
    if _pressing(bodies, 0) is None:
        found, margin = "nothing in its way", 0.0
    else:
        spare = last_true(lambda each: _pressing(bodies, each) is not None, 0, tolerance, 4)
        found, margin = "it free if the parts print thin", 1 / (3 - 2 * spare / tolerance)
    _, at = largest_lump(lead.at(1).decompose())
    verdict = fault(expected, found, at).showing(lead.at(1))
    return replace(verdict, margin=margin, motion=Motion.of(bodies))


def no_overlap(bodies: Sequence[Body]) -> Verdict:
    """No two share any space where they stand. They may touch."""

    def apart(one: Body, other: Body) -> Verdict:
        if not is_thicker(shared := one.gauge ^ other.gauge, _ERROR):
            return HOLDS
        size, at = largest_lump(shared.decompose())
        verdict = fault(f"{one.name} clear of {other.name}", f"an overlap ({size})", at)
        depth = 2 * shared.volume() / shared.surface_area()
        return verdict.missed_by(depth, 0.2).fatal().showing(shared)

    return all_of(itertools.starmap(apart, itertools.combinations(bodies, 2)))


def jam_of(one: Body, other: Body, tolerance: float, seat: float, until: float = 1) -> Jam | None:
    """Of one pair. `seat` and `until` are shares of the way."""
    mover, still = sorted((one, other), key=lambda each: np.ptp(each.facets.box, axis=0).max())
    gap = max(allowance(one, other, tolerance) - _ERROR, _TOUCH)
    if _are_far_apart(mover, still, gap):
        return None
    shares, poses = _steps(mover, still)
    if not may_meet(mover.facets, poses, still.facets, gap):
        return None
    start = min(float(np.interp(_OFF_THE_SEAT, _travels(mover.facets.box, poses), shares)), seat)
    for share in dict.fromkeys([0, start]):
        shared = one.at(share) ^ other.at(share)
        if is_thicker(shared, _ERROR if share < start else 0):
            return Jam(0, one, other, largest_lump(shared.decompose())[1])
    for low, high, room in ((start, min(seat, until), _TOUCH), (seat, until, gap)):
        if low < high:
            within = (low < shares) & (shares < high)
            some = [_seen_by(still, mover, low), *poses[within], _seen_by(still, mover, high)]
            if found := first_approach(mover.facets, np.array(some), still.facets, room):
                share = float(np.interp(found.step, range(len(some)), [low, *shares[within], high]))
                x, y, z = found.at.tolist()
                return Jam(share, one, other, placed((x, y, z), still.pose(share)))
    return None


def _first(pairs: Iterable[tuple[Body, Body]], tolerance: float, seat: float) -> Jam | None:
    found = None
    for one, other in pairs:
        found = jam_of(one, other, tolerance, seat, found.share if found else 1) or found
        if found and not found.share:
            break
    return found


def _widest(one: Body, other: Body, seat: float, most: float) -> float:
    """The widest tolerance, up to `most`, with which a pair that never touches is free."""

    def free(tolerance: float) -> bool:
        return not jam_of(one, other, tolerance, seat)

    return most if not most or free(most) else last_true(free, 0, most, 4)


def _seat(bodies: Sequence[Body], seated: float) -> float:
    return min(seated / _lead(bodies)[1].length, 1)


def _lead(bodies: Sequence[Body]) -> tuple[Body, Path]:
    for body in bodies:
        if body.path:
            return body, body.path
    raise ValueError("none of the bodies has a path")


def _pairs(bodies: Sequence[Body]) -> Iterator[tuple[Body, Body]]:
    for one, other in itertools.combinations(bodies, 2):
        if one.path is not other.path and one not in other.rides_on and other not in one.rides_on:
            yield one, other


def _margin_of_way(share: float) -> float:
    return share * _NARROW_SHARE / (_NARROW_SHARE + share * (1 - share))


def _seen_by(still: Body, mover: Body, share: float) -> Pose:
    pose = mover.pose(share)
    return np.asarray(np.linalg.solve(still.pose(share), pose))


def _stations(mover: Body, still: Body) -> Points:
    return np.unique([s for body in (mover, still) if body.path for s in body.path.stations])


def _seen_at(still: Body, mover: Body, shares: Points) -> Pose:
    return np.asarray(np.linalg.solve(still.poses(shares), mover.poses(shares)))


def _are_far_apart(mover: Body, still: Body, gap: float) -> bool:
    """By a rough look, which spares most pairs of a large linkage the fine steps."""
    shares = _stations(mover, still)
    poses, middles = (_seen_at(still, mover, s) for s in (shares, (shares[:-1] + shares[1:]) / 2))
    corners, between = moved(mover.facets.box, poses), moved(mover.facets.box, middles)
    # Along each axis by itself, so that links in other layers are far apart however they swing.
    reach = gap + 2 * np.abs(between - (corners[:-1] + corners[1:]) / 2).max(axis=(0, 1))
    low, high = still.facets.box[[0, -1]]
    beyond = (corners.min(axis=(0, 1)) - reach > high) | (corners.max(axis=(0, 1)) + reach < low)
    gap = math.hypot(*reach[:2])
    return bool(beyond.any()) or not near_stretches(mover.facets, poses, still.facets, gap).size


def _steps(mover: Body, still: Body) -> tuple[Points, Pose]:
    """Poses of one as the other sees it, so close that no corner's step strays from its path."""
    seen, shares = partial(_seen_at, still, mover), _stations(mover, still)
    poses, unsure = seen(shares), np.arange(len(shares) - 1)
    while len(unsure):
        between = seen(middles := (shares[unsure] + shares[unsure + 1]) / 2)
        sags = moved(mover.facets.box, between - (poses[unsure] + poses[unsure + 1]) / 2)
        bent = (np.linalg.norm(sags, axis=2).max(axis=1) > _SAG) & (
            middles - shares[unsure] > _FINEST_SHARE
        )
        shares = np.insert(shares, unsure[bent] + 1, middles[bent])
        poses = np.insert(poses, unsure[bent] + 1, between[bent], axis=0)
        halved = unsure[bent] + np.arange(bent.sum())
        unsure = np.sort(np.r_[halved, halved + 1])
    return shares, poses


def _travels(box: Points, poses: Pose) -> Points:
    """The most that any point has gone, by each pose."""
    steps = np.linalg.norm(np.diff(moved(box, poses), axis=0), axis=2).max(axis=1)
    return np.concatenate([[0.0], steps.cumsum()])


def _pressing(bodies: Sequence[Body], tolerance: float) -> float | None:
    """A share at which two overlap by more than printing could take off them.

    Unlike a jam it is sought at intervals, since what could be stepped over would hold nothing.
    """
    for one, other in _pairs(bodies):
        shares, poses = _steps(one, other)
        if not may_meet(one.facets, poses, other.facets, 0):
            continue
        travels = _travels(one.facets.box, poses)
        count = min(math.ceil(travels[-1] / _PRESSING_STEP), _MOST_PRESSINGS)
        for share in np.interp(np.linspace(0, travels[-1], count + 1)[1:], travels, shares):
            depth = max(allowance(one, other, tolerance) - _ERROR, _ERROR)
            if is_thicker(one.at(share) ^ other.at(share), depth):
                return float(share)
    return None
