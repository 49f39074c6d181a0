"""Moving bodies along their paths, at both ends of a print tolerance.

`tolerance` is how far any printed surface may lie from the model, either way.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from manifold3d import Manifold

from pytest_nurb.geometry.approach import first_approach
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
    seat, found = min(seated / _lead(bodies)[1].length, 1), None
    for one, other in _pairs(bodies):
        found = jam_of(one, other, tolerance, seat, found.share if found else 1) or found
    return found


def moves(bodies: Sequence[Body], tolerance: float, seated: float = 0) -> Verdict:
    """Nothing jams. It misses by the room that is lacking or the way that is left, if less."""
    if not (jam := first_jam(bodies, tolerance, seated)):
        return Verdict(True, motion=Motion.of(bodies))
    lead, path = _lead(bodies)
    touch = first_jam(bodies, 0, seated) if tolerance else jam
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
        spare = last_true(lambda each: not first_jam(bodies, each, seated), 0, tolerance, 4)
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
    shares, poses = _steps(mover, still, [0, 1])
    start = min(_share_after(_OFF_THE_SEAT, mover.facets.box, shares, poses), seat)
    for share in dict.fromkeys([0, start]):
        shared = one.at(share) ^ other.at(share)
        if is_thicker(shared, _ERROR if share < start else 0):
            return Jam(0, one, other, largest_lump(shared.decompose())[1])
    for low, high, room in ((start, min(seat, until), _TOUCH), (seat, until, gap)):
        if low < high:
            shares, poses = _steps(mover, still, [low, high])
            if found := first_approach(mover.facets, poses, still.facets, room):
                share = float(np.interp(found.step, range(len(shares)), shares))
                x, y, z = found.at.tolist()
                return Jam(share, one, other, placed((x, y, z), still.pose(share)))
    return None


def _lead(bodies: Sequence[Body]) -> tuple[Body, Path]:
    for body in bodies:
        if body.path:
            return body, body.path
    raise ValueError("none of the bodies has a path")


def _pairs(bodies: Sequence[Body]) -> Iterator[tuple[Body, Body]]:
    return (pair for pair in itertools.combinations(bodies, 2) if pair[0].path is not pair[1].path)


def _margin_of_way(share: float) -> float:
    return share * _NARROW_SHARE / (_NARROW_SHARE + share * (1 - share))


def _steps(mover: Body, still: Body, ends: Sequence[float]) -> tuple[list[float], Pose]:
    """Poses of one as the other sees it, so close that no corner's step strays from its path."""

    def pose(share: float) -> Pose:
        return np.linalg.solve(still.pose(share), mover.pose(share))

    known = (each for body in (mover, still) if body.path for each in body.path.stations)
    first, *rest = sorted({*ends, *(each for each in known if ends[0] < each < ends[1])})
    done, ahead = [(first, pose(first))], [(each, pose(each)) for each in reversed(rest)]
    while ahead:
        (low, before), (high, after) = done[-1], ahead[-1]
        between = pose(middle := (low + high) / 2)
        sag = np.linalg.norm(moved(mover.facets.box, between - (before + after) / 2), axis=1).max()
        if sag > _SAG and high - low > _FINEST_SHARE:
            ahead.append((middle, between))
        else:
            done.append(ahead.pop())
    return [share for share, _ in done], np.array([pose for _, pose in done])


def _travels(box: Points, poses: Pose) -> Points:
    """The most that any point has gone, by each pose."""
    steps = np.linalg.norm(np.diff(moved(box, poses), axis=0), axis=2).max(axis=1)
    return np.r_[0, steps.cumsum()]


def _share_after(travel: float, box: Points, shares: Sequence[float], poses: Pose) -> float:
    return float(np.interp(travel, _travels(box, poses), shares))


def _pressing(bodies: Sequence[Body], tolerance: float) -> float | None:
    """A share at which two overlap by more than printing could take off them.

    Unlike a jam it is sought at intervals, since what could be stepped over would hold nothing.
    """
    for one, other in _pairs(bodies):
        shares, poses = _steps(one, other, [0, 1])
        travels = _travels(one.facets.box, poses)
        count = min(math.ceil(travels[-1] / _PRESSING_STEP), _MOST_PRESSINGS)
        for share in np.interp(np.linspace(0, travels[-1], count + 1)[1:], travels, shares):
            depth = max(allowance(one, other, tolerance) - _ERROR, _ERROR)
            if is_thicker(one.at(share) ^ other.at(share), depth):
                return float(share)
    return None
