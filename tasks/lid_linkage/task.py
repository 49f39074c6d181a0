"""Links on screw pivots that carry a lid through its poses. README.md describes the ladder."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Assembly, Body, Part, Span, Verdict, X, Y, Z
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
from .levels import LEVELS
from .mechanism import WIDEST_BORE, Mechanism
from .sections import Stop, first_unreached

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
    holes = [g.pin(each.centre, WIDEST_BORE + 1, Z, slab.z.inset(-1)) for each in bores]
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
            yield g.fault(f"a part of its own against {name}", "none", at).showing(side)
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
    "room for them all, and do not cover the head or the nut, seen along Z.",
)
def pivots(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = mechanism(parts, size)
    if not found.joints:
        yield g.fault("bores that line up", "none", parts.box.middle)
    for joint in found.joints:
        for bore in joint.bores:
            yield replace(joint, bores=[bore]).runs(TOLERANCE, MOST_PLAY, size.screw)
        ends = Span(parts.bed - 1, joint.span.low), Span(joint.span.high, parts.top + 1)
        wide = [each.inset(PLAY) for each in (*found.stacks(joint), *ends)]
        room = g.union(g.pin(joint.centre, HEAD_ACROSS - 2 * PLAY, Z, each) for each in wide)
        room += joint.shaft(size.screw)
        for part in joint.parts:
            yield part.clear_of(
                room, f"a screw with its head, nut and spacers, in {found.name(part)}"
            )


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
        yield _stout(found, part)


def _stout(found: Mechanism, part: Part) -> Verdict:
    bores = [bore for joint in found.joints for bore in joint.bores if bore.part is part]
    if not bores:
        return g.fault(f"a pivot in {found.name(part)}", "none", g.largest_lump([part.body])[1])
    plugs = (g.pin(each.centre, each.diameter + 0.2, Z, each.span) for each in bores)
    filled = Part(g.union([part.body, *plugs]))
    stops = [Stop(g.disc(each.centre, PLAY), each.span.inset(-PLAY)) for each in bores]
    if part in found.brackets:
        face = found.glued(part, found.brackets.index(part))
        stops.append(Stop(face, Span(found.top - LEAST_THICKNESS - PLAY, found.top + PLAY)))
    if not (stop := first_unreached(filled, stops, LEAST_WIDTH, LEAST_THICKNESS)):
        return g.HOLDS

    def reaches(less: float) -> bool:
        return not first_unreached(
            filled, stops, LEAST_WIDTH * (1 - less), LEAST_THICKNESS * (1 - less)
        )

    expected = f"a section of {LEAST_WIDTH:g} by {LEAST_THICKNESS:g} all through {found.name(part)}"
    at = Z.point(stop.within.middle, g.spot(stop.region))
    verdict = g.fault(expected, "less on the way to the place", at).showing(part.body)
    return verdict.missed_by(g.least_slack(reaches, 0.9, 4), 0.2)


@check(
    "No part and no screw, with its head and nut, reaches past Z = {width}.",
    needs=[pivots],
    role="soundness",
)
def slim(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = mechanism(parts, size)
    beyond = parts.box.inset(-HEAD_ACROSS).but(z=Span(found.top + PLAY, parts.top + HEAD_TALL + 1))
    everything = Part(g.union([parts.body, *map(found.screw, found.joints)]))
    yield everything.clear_of(g.block(beyond), f"beyond the width of {size.width}")


@check(
    "The pivots leave just one way to move, and none is redundant: 3 × moving parts − 2 × pivots "
    "= 1, where a screw through k parts counts as k − 1 pivots. Moved that way from closed, the "
    "first lid rising, the linkage passes through each pose in turn. At a pose, both ends of "
    "every lid are within {near} of their places at the same moment. Each pivot is taken to be "
    "exactly on its bores' axis. The way ends once the last pose is reached.",
    needs=[brackets, pivots],
    weight=3,
)
def poses(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = mechanism(parts, size)
    if (freedom := found.loops.freedom) != 1:
        yield g.fault("1 degree of freedom", f"a count of {freedom}", parts.box.middle)
        return
    number, worst = max(enumerate(found.way.visits, 1), key=lambda each: each[1].miss)
    at = found.point(size.targets[number - 1, :2].mean(), found.top)
    yield g.at_most(size.near, worst.miss, at, f"off pose {number}", narrow=size.near)


@check(
    "Nowhere on the way is it near a dead point or a change of branch. Take the first lid's speed "
    "as the root mean square of its two ends' speeds. No pivot and no end of a lid moves more "
    "than {most_speed} times as fast as that. And if any one bore were out of place by a tiny "
    "distance in any direction, and the linkage then stood with the first lid's ends as near as "
    "they can be to where they were (by least squares), no other pivot and no end of a lid would "
    "have moved by more than {most_shift} times that distance.",
    needs=[poses],
    weight=2,
)
def no_dead_point(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = mechanism(parts, size)
    states = found.way.states(found.way.travels)
    leverage = found.loops.leverage(states)
    for limit, ratios, what in (
        (size.most_speed, leverage.speed, "times the first lid's speed"),
        (size.most_shift, leverage.shift, "times a bore's error"),
    ):
        step, point = np.unravel_index(ratios.argmax(), ratios.shape)
        at = found.point(found.loops.places(0 * states[0])[point], (found.wall + found.top) / 2)
        about = f"{what}, after {found.way.travels[step] / found.way.end:.0%} of the way"
        yield g.at_most(limit, float(ratios.max()), at, about, 0.01 * limit, 0.3 * limit)


@check(
    "All the way, nothing runs into or rubs on anything else: parts, screws, lids, boxes, pipes, "
    "the wall and the sides of the `room`. That holds however the parts print, so two parts keep "
    f"{2 * TOLERANCE:g} apart, and a part keeps {TOLERANCE:g} from the rest. Only what is glued "
    "together may touch, and a screw its own parts.",
    needs=[poses],
    weight=3,
)
def clears(parts: Assembly, size: Size) -> Iterator[Verdict]:
    bodies = mechanism(parts, size).in_motion()
    yield g.moves(bodies, TOLERANCE)
    for one, other in itertools.combinations(bodies, 2):
        if one.path is other.path and other not in one.rides_on:
            yield _apart(one, other)


def _apart(one: Body, other: Body) -> Verdict:
    """Of two that move as one. What is glued may lie off its place by the tolerance."""
    if isinstance(other.solid, Part) and "lid" in one.name:
        return g.HOLDS
    return g.no_overlap([one, other])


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
    *(plate, brackets, pivots, stout, slim, poses, no_dead_point, clears, goes_together),
    prints(job=[stout]),
)


def draw(dice: Dice) -> Drawn[Size]:
    found = planted(dice)
    return Drawn(
        found.size,
        _CHECKS,
        partial(_assembly, dice),
        parts=(2, found.chain.count),
        reference_parts=partial(_parts, dice),
    )


# An exported verifier leaves out what only these import.
def _assembly(dice: Dice) -> str:
    from .reference_source import assembly

    return assembly(planted(dice))


def _parts(dice: Dice) -> dict[str, str]:
    from .reference_source import parts

    return parts(planted(dice))


task = Task(
    name="lid_linkage",
    version=1,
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
