"""Putting bodies in place, which is found by taking them out."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from pytest_nurb.geometry.bodies import Body, Motion
from pytest_nurb.geometry.paths import AT_REST, Path, slide
from pytest_nurb.geometry.sweeps import jam_of, moves
from pytest_nurb.geometry.verdict import Verdict, all_of

SEAT = 1.0
"""Over this much of its way out, a body need only not touch what it rested on."""

_BEYOND = 5.0
_STEPS_SHOWN = 10
_SAMPLES = (0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8)
_MOST_FAILURES = 3

Ways = Mapping[str, Sequence[Path]]


def ways_out(body: Body, others: Sequence[Body], tolerance: float) -> list[Path]:
    """Straight along each axis until it is clear, and sideways after a lift off its floor."""
    around = np.concatenate([each.facets.box for each in (body, *others)])
    ways = []
    for axis, sign in itertools.product((2, 0, 1), (1, -1)):
        way = sign * np.eye(3)[axis]
        ways.append(slide(way * ((around @ way).max() - (body.facets.box @ way).min() + _BEYOND)))
    lift = slide((0, 0, 2 * tolerance + 0.01))
    return [*ways, *(lift.then(sideways) for sideways in ways[2:])]


def goes_in(
    body: Body, others: Sequence[Body], tolerance: float, ways: Sequence[Path] = ()
) -> Verdict:
    """It has a way to its place among the others. `ways` lead out, and replace the usual ones."""
    return assembles([body], tolerance, others, {body.name: ways})


def assembles(
    bodies: Sequence[Body], tolerance: float, fixed: Sequence[Body] = (), ways: Ways | None = None
) -> Verdict:
    """There is an order in which each goes in, one at a time, even if every part prints fat."""
    every = [each.along(None) for each in (*bodies, *fixed)]
    out: list[Body] = []
    failures = []
    for body, left, free in _taking_apart(every, len(bodies), tolerance, ways or {}):
        if not free:
            verdict = moves([body, *left], tolerance, SEAT)
            said = f"{body.name} has no way in. On its best way out, {verdict.message}"
            assert verdict.motion
            shown = _one_by_one(every, out, body, [poses[0] for poses in verdict.motion.frames])
            failures.append(replace(verdict, message=said, motion=shown))
            if len(failures) == _MOST_FAILURES:
                break
        out.append(body)
    if failures:
        return all_of(failures)
    apart = _one_by_one(every, out)
    return Verdict(True, motion=replace(apart, frames=apart.frames[::-1]))


def order_of_assembly(
    bodies: Sequence[Body], tolerance: float, fixed: Sequence[Body] = (), ways: Ways | None = None
) -> list[Body] | None:
    """The bodies, first to last, each with its way out as its path. None if there is no order."""
    every = [each.along(None) for each in (*bodies, *fixed)]
    order = []
    for body, _, free in _taking_apart(every, len(bodies), tolerance, ways or {}):
        if not free:
            return None
        order.append(body)
    return order[::-1]


def _taking_apart(
    every: Sequence[Body], loose: int, tolerance: float, ways: Ways
) -> Iterator[tuple[Body, list[Body], bool]]:
    """Each of the first `loose` on its way out, those that it leaves, and whether it gets out.

    Taking one out never traps another, so any that is free may go next. If none is, the one with
    least in its way goes, so that the rest are judged too.
    """
    if len({each.name for each in every}) < len(every):
        raise ValueError("each body needs a name of its own")
    leaving = {
        body: [body.along(way) for way in ways.get(body.name) or ways_out(body, every, tolerance)]
        # The smallest first, as a person would do it.
        for body in sorted(every[:loose], key=lambda each: round(each.gauge.volume(), 1))
    }
    # The largest first, as the likeliest to be in the way.
    left = sorted(every, key=lambda each: -round(each.gauge.volume(), 1))

    @cache
    def passes(going: Body, other: Body, tolerance: float) -> bool:
        assert going.path
        return not jam_of(going, other, tolerance, min(SEAT / going.path.length, 1))

    @cache
    def in_the_way(going: Body, other: Body) -> float:
        return float(sum((going.at(share) ^ other.gauge).volume() for share in _SAMPLES))

    def is_free(body: Body, going: Body, tolerance: float) -> bool:
        return all(passes(going, other, tolerance) for other in left if other is not body)

    def blocked(body: Body, going: Body) -> float:
        return round(sum(in_the_way(going, other) for other in left if other is not body), 1)

    while leaving:
        tries = [(body, going) for body, each in leaving.items() for going in each]
        free = next((t for t in tries if is_free(*t, tolerance)), None)
        tight = (t for t in tries if is_free(*t, 0))
        body, going = free or next(tight, None) or min(tries, key=lambda t: blocked(*t))
        left.remove(body)
        del leaving[body]
        yield going, left[:], free is not None


def _one_by_one(
    every: Sequence[Body],
    out: Sequence[Body],
    stuck: Body | None = None,
    poses: Sequence[np.ndarray] = (),
) -> Motion:
    """The last of them all has nothing to leave, so it stays."""
    now = dict.fromkeys((each.name for each in every), AT_REST)
    shares = np.linspace(0, 1, _STEPS_SHOWN + 1)[1:].tolist()
    steps = [(body.name, body.pose(share)) for body in out[: len(every) - 1] for share in shares]
    steps += [(stuck.name, pose) for pose in poses[::4]] if stuck else []
    frames = [list(now.values())]
    for name, pose in steps:
        now[name] = pose
        frames.append(list(now.values()))
    return Motion(every, frames)
