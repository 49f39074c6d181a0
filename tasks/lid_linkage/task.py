"""Links on screw pivots that carry a lid through its poses. README.md describes the ladder."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, POLISH, Assembly, Body, Span, Verdict, X, Y, Z
from pytest_nurb.task import Dice, Drawn, Probe, Task, check, prints, shared

from .cabinet import (
    FILE,
    GLUED_AREA,
    HEAD_ACROSS,
    HEAD_TALL,
    LEAST_THICKNESS,
    LEAST_WIDTH,
    MOST_PLAY,
    TOLERANCE,
    Size,
    files,
)
from .furnishing import planted
from .holes import nearest_holes
from .levels import LEVELS
from .mechanism import Mechanism
from .screws import WIDEST_BORE
from .sections import is_stout

_FLEX = 0.6
_LEAST_FIT = 2 * TOLERANCE

mechanism = shared(Mechanism)


@check(
    "The lowest part is the plate, which is glued to the wall. It covers just the rectangle "
    f"`plate`, and is solid there from the wall up to {LEAST_THICKNESS:g}, but for its bores.",
    role="soundness",
)
def plate(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = mechanism(parts, size)
    yield found.plate.measures(X, size.plate.x.size)
    yield found.plate.measures(Y, size.plate.y.size)
    slab = found.plate.box.but(z=Span(found.wall, found.wall + LEAST_THICKNESS))
    bores = (each for each in g.find_rounds(found.plate, Z) if each.is_bore)
    holes = [
        g.pin(each.centre, each.diameter + 2 * (POLISH + PLAY), Z, slab.z.inset(-1))
        for each in bores
        if each.diameter < 2 * WIDEST_BORE
    ]
    yield found.plate.fills(g.polished(slab), "the plate", holes)


@check(
    "Each lid is glued to a moving part of its own, its bracket, which lies against it at "
    f"Z = {{width}} with a flat face of at least {GLUED_AREA:g} mm².",
)
def brackets(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = mechanism(parts, size)
    for index, (lid, part) in enumerate(zip(size.lids, found.brackets, strict=True)):
        name, at = found.lid_name(index), found.point(lid.closed.middle, found.top)
        side = g.prism(found.placed(lid.closed.region), Z, Span.around(found.top, 0.2))
        if not part or part in found.brackets[:index]:
            under = found.standing(lid.closed.region, Span(0, size.width)) ^ parts.body
            short = found.top - max(under.bounding_box()[-1], found.wall)
            verdict = g.fault(f"a part of its own against {name}", "none", at).showing(side)
            yield verdict if part else verdict.missed_by(short, TOLERANCE).fatal()
            return
        area = found.glued(part, index).area
        yield g.at_least(GLUED_AREA, area, at, f"mm² against {name}", play=0.3).showing(side)


@check(
    f"Wherever round bores along Z, under {WIDEST_BORE:g} across, line up in two or more parts, a "
    "screw of diameter `screw` goes through them as a pivot. Each of those bores is "
    f"{_LEAST_FIT:g} to {MOST_PLAY - _LEAST_FIT:g} wider than the screw, as modelled. The screw "
    "has a head at one end of its bores and a nut at the other, and spacers wherever it is bare. "
    f"These are bought, and count as cylinders {HEAD_ACROSS:g} across, the head and the nut "
    f"{HEAD_TALL:g} tall. Those under the plate are sunk in the wall. The screw's own parts leave "
    "room for them all, and leave the head and the nut in view from their own ends of it.",
)
def pivots(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = mechanism(parts, size)
    if not found.screws:
        yield g.fault("bores that line up", "none", parts.box.middle)
    for screw in found.screws:
        for bore in screw.joint.bores:
            yield replace(screw.joint, bores=[bore]).runs(TOLERANCE, MOST_PLAY, size.screw)
        room = screw.room(parts.box.z.inset(-1))
        for part in screw.joint.parts:
            yield part.clear_of(room, f"room in {found.name(part)} for a screw's head and nut")


@check(
    f"In each part, a level disc {LEAST_WIDTH:g} across and {LEAST_THICKNESS:g} thick could slide "
    "within the material from each pivot's bore to all the others, and in a bracket on to the "
    "glued face. The bores count as material, and the disc must get wholly within each one's "
    "length, on its axis.",
    needs=[pivots],
    role="soundness",
)
def stout(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = mechanism(parts, size)
    for part in found.bodies:
        yield is_stout(found, part)


@check(
    "The print is a trial for links that will be cut from perforated sheet. So in each moving "
    "part, the pivots lie on the points of a square grid with a pitch of {pitch}. Each part's grid "
    "may lie anywhere, and be turned any way.",
    needs=[pivots],
    weight=3,
)
def on_grid(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = mechanism(parts, size)
    for index, part in enumerate(found.bodies[1:], 1):
        if own := [pivot.at for pivot in found.pivots if index in pivot.bodies]:
            holes = nearest_holes(np.array(own), size.pitch)
            misses, high = np.abs(holes - own), part.box.z
            at = found.point(own[misses.argmax()], high.middle)
            about = f"from a pivot of {found.name(part)} to the nearest grid"
            verdict = g.at_most(0, float(misses.max()), at, about, 2 * PLAY, size.pitch / 20)
            pins = (g.pin(found.point(each, 0)[:2], size.screw, Z, high) for each in holes)
            yield verdict or verdict.showing(g.union(pins))
    yield g.HOLDS


@check(
    "No part and no screw, with its head and nut, reaches past Z = {width}.",
    needs=[pivots],
    role="soundness",
)
def slim(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = mechanism(parts, size)
    for name, gauge in (
        *((found.name(part), part.body) for part in found.bodies),
        *(("a screw's head or nut", screw.gauge) for screw in found.screws),
    ):
        if (top := gauge.bounding_box()[-1]) > found.top + PLAY:
            beyond = gauge.trim_by_plane((0, 0, 1), found.top)
            at = g.largest_lump(beyond.decompose())[1]
            yield g.at_most(size.width, top - found.wall, at, name, narrow=0.2).showing(beyond)
    yield g.HOLDS


@check(
    "The pivots leave just one way to move, and none is redundant: 3 × moving parts − 2 × pivots "
    "= 1, where a screw through k parts counts as k − 1 pivots. Moved that way from closed, the "
    "first lid rising, the linkage passes through each pose in turn. At a pose, both ends of "
    "every lid are within {near} of their places at the same moment. Each pivot is taken to be "
    "exactly on its bores' axis. The way ends once the last pose is reached. If any is missed, it "
    "goes on to where that pose is nearest.",
    needs=[brackets, pivots],
    weight=3,
)
def poses(parts: Assembly, size: Size) -> Verdict:
    found = mechanism(parts, size)
    if not (free := _has_one_way(found)):
        return free
    number, worst = max(enumerate(found.way.visits, 1), key=lambda each: each[1].miss)
    at = found.point(size.targets[number - 1, :2].mean(), found.top)
    if verdict := g.at_most(size.near, worst.miss, at, f"off pose {number}", narrow=size.near):
        return verdict
    wanted = g.union(found.beyond(lid.region_in(lid.poses[number - 1])) for lid in size.lids)
    return _played(verdict.showing(wanted), found, worst.travel)


def _has_one_way(found: Mechanism) -> Verdict:
    if (freedom := found.loops.freedom) == 1:
        return g.HOLDS
    return g.fault("1 degree of freedom", f"a count of {freedom}", found.parts.box.middle)


def _played(verdict: Verdict, found: Mechanism, travel: float) -> Verdict:
    moving = [*found.lids, *found.hardware, *found.printed]
    return verdict or replace(verdict, motion=g.Motion.of(moving, travel / found.way.end))


@check(
    "Nowhere on the way is it near a dead point or a change of branch. Take the first lid's speed "
    "as the root mean square of its two ends' speeds. No pivot and no end of a lid moves more "
    "than {most_speed} times as fast as that. And if any one bore were out of place by a tiny "
    "distance in any direction, and the linkage then stood with the first lid's ends as near as "
    "they can be to where they were (by least squares), no other pivot and no end of a lid would "
    "have moved by more than {most_shift} times that distance.",
    needs=[brackets, pivots],
    weight=2,
)
def no_dead_point(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = mechanism(parts, size)
    if not (free := _has_one_way(found)):
        yield free
        return
    states = found.way.states(found.way.travels)
    leverage = found.loops.leverage(states)
    for limit, ratios, what in (
        (size.most_speed, leverage.speed, "times the first lid's speed"),
        (size.most_shift, leverage.shift, "times a bore's error"),
    ):
        step, point = np.unravel_index(ratios.argmax(), ratios.shape)
        at = found.point(found.loops.places(states[0])[point], (found.wall + found.top) / 2)
        travel = found.way.travels[step]
        about = f"{what}, after {travel / found.way.end:.0%} of the way"
        verdict = g.at_most(limit, float(ratios.max()), at, about, 0.01 * limit, 0.3 * limit)
        marker = g.pin(at[:2], HEAD_ACROSS, Z, Span(found.wall, found.top))
        yield _played(verdict.showing(marker), found, travel)


@check(
    "All the way, nothing runs into or rubs on anything else: parts, screws, lids, boxes, pipes, "
    "the wall and the sides of the `room`. That holds however the parts print, so two parts keep "
    f"{2 * TOLERANCE:g} apart, and a part keeps {TOLERANCE:g} from the rest. Two things that "
    "are not printed need no gap. What is glued together may touch, and a screw its own parts.",
    needs=[poses],
    weight=3,
)
def clears(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = mechanism(parts, size)
    yield g.no_overlap(found.hardware)
    yield g.moves([*found.lids, *found.hardware, *found.printed, *found.surroundings], TOLERANCE)


@check(
    "Before the screws go in, the parts go together one at a time, each straight along an axis, "
    "however they print.",
    role="soundness",
)
def goes_together(parts: Assembly, size: Size) -> Verdict:
    found = mechanism(parts, size)
    plate, *links = (Body(found.name(part), part) for part in found.bodies)
    return g.assembles(links, TOLERANCE, fixed=[plate])


_CHECKS = (
    *(plate, brackets, pivots, stout, on_grid, slim, poses, no_dead_point, clears, goes_together),
    prints(job=[stout]),
)


def draw(dice: Dice) -> Drawn[Size]:
    found = planted(dice)
    return Drawn(
        found.size,
        _CHECKS,
        partial(_assembly, dice),
        partial(_cases, dice),
        parts=(2, found.chain.count),
        reference_parts=partial(_parts, dice),
    )


# An exported verifier leaves out what only these import.
def _assembly(dice: Dice) -> str:
    from .reference_source import assembly

    return assembly(planted(dice))


def _cases(dice: Dice) -> dict[str, dict[str, object]]:
    from .reference_changes import cases

    return cases(planted(dice))


def _parts(dice: Dice) -> dict[str, str]:
    from .reference_source import parts

    return parts(planted(dice))


task = Task(
    name="lid_linkage",
    version=2,
    kind="function",
    suite="frontier",
    levels=len(LEVELS),
    brief=(
        "Design a linkage that carries {what} inside a cabinet. A person moves {hand} by hand. The "
        "linkage is a mounting plate and links on screw pivots, in any arrangement that works, "
        f"for a printer that may put any surface up to {TOLERANCE} off, either way. `{FILE}` has "
        "the layout in X and Y, and the poses that are wanted on the way. Z is the distance "
        "from the wall that the plate is on, and the plate fixes where the cabinet is. "
        "The linkage has the space from Z = 0 to {width}. Each lid and its box fill their "
        "rectangles from there outwards. Each pipe stands out from the wall by its `length`. "
        "Model only the printed parts, as they stand when closed."
    ),
    size=planted(Dice("lid_linkage", 13, 1)).size,
    checks=_CHECKS,
    parts=(2, LEVELS[0].bars),
    draw=draw,
    files=files,
    parameters=["screw"],
    pins_parameters=True,
    probes=lambda size, dice: [
        Probe(screw=dice.nudge("screw", size.screw, way * _FLEX)) for way in (1, -1)
    ],
    flex=f"It will be rebuilt with `screw` up to {_FLEX} larger or smaller. Nothing else changes.",
)
