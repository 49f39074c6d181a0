"""A case and its lid for many components, under a limit on outer size. See README.md."""

import itertools
from collections.abc import Iterator
from functools import partial

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, POLISH, Assembly, Axis, Body, Box, Span, Verdict, Z
from pytest_nurb.task import Dice, Drawn, Probe, Task, check, prints

from .boxes import distance, gaps
from .holding import BEARING, SHIFT, TURN, Holding
from .levels import LEVELS
from .listing import FILE, listing
from .packed import SEAM, packed
from .plant import Plant, plant
from .screws import CLEAR, DEPTH, FROM_CORNER, PILOT, POST, screwed, screws_at
from .shell import RECESS, ROUND_A_PLUG, depth, enclosure, facing_out, plug_way
from .size import AISLE, TOLERANCE, WIRE, Size
from .wiring import wired

_FLEX = 0.4


@check(
    "Besides the case and the lid, it returns a dummy of each component where that lies: a plain "
    "`Box` of its size, which needs no file. Its height is along Z, and its length along X or Y.",
    role="soundness",
)
def dummies(parts: Assembly, size: Size) -> Iterator[Verdict]:
    yield g.HOLDS
    for each in packed(parts, size).missing:
        expected = f"a dummy of `{each.name}`, {each.length} × {each.width} × {each.height} tall"
        yield g.fault(expected, "none", parts.box.middle)


@check(
    "Closed, it is at most {length} + 2 × `wall` along X, {width} + 2 × `wall` along Y and "
    "{height} + 2 × `wall` along Z.",
    needs=[dummies],
    weight=3,
)
def outer_size(parts: Assembly, size: Size) -> Iterator[Verdict]:
    for axis, most in zip(Axis, (size.length, size.width, size.height), strict=True):
        yield packed(parts, size).printed.stops_within(axis, most + 2 * size.wall, narrow=1)


@check(
    "It is a closed box round the components: on all six sides, the outermost `wall` of its "
    "bounding box is solid. The only exceptions are the screws' holes, an opening for each plug "
    f"with up to {ROUND_A_PLUG:g} to spare on each side, a seam up to {SEAM} wide between case and "
    f"lid, and chamfers or fillets of up to {POLISH} on the box's twelve outer edges.",
    needs=[dummies],
)
def enclosed(parts: Assembly, size: Size) -> Iterator[Verdict]:
    centres = [each for each in screws_at(parts, size).values() if each]
    return enclosure(packed(parts, size), size.wall, centres)


@check(
    f"Any two components are at least {AISLE:g} apart along X or along Y, for air, unless one is "
    "wholly higher than the other. Then they may touch.",
    needs=[dummies],
    weight=2,
)
def spaced(parts: Assembly, size: Size) -> Iterator[Verdict]:
    yield g.HOLDS
    for one, other in itertools.combinations(packed(parts, size).placed.values(), 2):
        x, y, z = gaps(one.box, other.box)
        if (miss := min(AISLE - max(x, y), -z) - PLAY) > 0:
            near = g.block(one.box.inset(-AISLE).but(z=one.box.z)) ^ g.block(other.box)
            at = Box.from_bounds(near.bounding_box()).middle
            found = f"{max(x, y):.2f} apart" if max(x, y) >= 0 else "overlapping"
            verdict = g.fault(f"{one.name} and {other.name} {AISLE:g} apart", f"them {found}", at)
            yield verdict.missed_by(miss, 0.3).showing(near)


@check(
    "With the lid off, each component goes straight down to its place, the lower ones first. "
    f"There and on its way, all six of its faces are at least {TOLERANCE} from the case, even its "
    "underside. A dab of tack keeps it there until the lid is on.",
    needs=[dummies],
)
def way_in(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = packed(parts, size)
    for each in found.placed.values():
        fat = each.box.inset(PLAY - TOLERANCE)
        way = fat.but(z=Span(fat.z.low, parts.top + 1))
        yield found.case.clear_of(g.block(way), f"the way in of {each.name}")


@check(
    "The lid, which is the upper part, then goes straight down until it rests on the case. All "
    f"the way it stays at least {TOLERANCE} from every component. It does not overlap the case, "
    f"and stays {2 * TOLERANCE:g} from it until the last 1.",
    needs=[dummies],
)
def closes(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = packed(parts, size)
    for each in found.placed.values():
        fat = each.box.inset(PLAY - TOLERANCE)
        way = fat.but(z=Span(parts.bed - 1, fat.z.high))
        yield found.lid.clear_of(g.block(way), f"the lid's way over {each.name}")
    case, lid = Body("the case", found.case), Body("the lid", found.lid)
    lift = g.slide((0, 0, max(found.case.top - found.lid.bed, 0) + 5))
    yield g.no_overlap([case, lid])
    yield g.moves([lid.along(lift), case], TOLERANCE - PLAY / 2, seated=1)
    yield g.is_stopped([lid.along(g.slide((0, 0, -2 * PLAY))), case], 0)


@check(
    f"With the lid on, every component is held, even if each printed surface is {TOLERANCE} "
    f"further from it. Pushed either way along X, Y or Z, within {SHIFT:g} it bears on at least "
    f"{BEARING:g} mm² in all: of the case, of the lid, or of other components that are themselves "
    f"stopped in this way within the rest of that {SHIFT:g}. Nor can it turn by {TURN:g}°, about "
    "any of its edges or its three centre lines, without meeting a part or a component.",
    needs=[dummies],
    weight=2,
)
def held(parts: Assembly, size: Size) -> Iterator[Verdict]:
    holding = Holding(found := packed(parts, size))
    for each in found.placed.values():
        yield from holding.verdicts(each)


@check(
    "A `port` is in the middle of one of its component's two ends, whichever you like. Those are "
    "the faces that measure the component's `width` by its `height`. That end is at most `wall` + "
    f"{RECESS} from the outside of the box, on any of its four sides. The plug, a block of the "
    f"port's `width` and `height`, goes straight in to it with {TOLERANCE} to spare all round.",
    needs=[dummies],
)
def ports(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = packed(parts, size)
    outer = found.printed.box
    yield g.HOLDS
    for each in (each for each in found.placed.values() if each.component.plug):
        out, about = facing_out(each, found.printed), f"the plug of {each.name}"
        way, deep = plug_way(each, outer, out, TOLERANCE - PLAY), depth(each, outer, out)
        reaches = g.at_most(size.wall + RECESS, deep, way.middle, f"depth of {about}", narrow=1)
        yield reaches.showing(g.block(way))
        yield found.printed.clear_of(g.block(way), about)


@check(
    "Each of the `cables` has a way between its two components whose centre line is no longer than "
    f"its `length`. It is {WIRE} square, runs along X, Y and Z with any number of bends, and need "
    "only touch each of the two, anywhere. It stays inside the walls, and passes through no "
    "component or printed part. Cables may share a way.",
    needs=[dummies],
)
def cables(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = packed(parts, size)
    yield g.HOLDS
    yield from wired(found, size.cables, found.printed.box.inset(size.wall - PLAY))


@check(
    "In each of the `keep_outs`, the `component` is at least `distance` from every one in "
    "`away_from`, in a straight line between their nearest points.",
    needs=[dummies],
)
def keep_outs(parts: Assembly, size: Size) -> Iterator[Verdict]:
    placed = packed(parts, size).placed
    yield g.HOLDS
    for each in size.keep_outs:
        for name in each.away_from:
            shy, source = placed[each.component], placed[name]
            about, apart = f"from {shy.name} to {source.name}", distance(shy.box, source.box)
            verdict = g.at_least(each.distance, apart, shy.box.middle, about)
            yield verdict or verdict.showing(g.block(shy.box) + g.block(source.box))


@check(
    f"Four M3 screws hold the lid down, one within {FROM_CORNER:g} of each outer corner along both "
    "X and Y. Their heads lie on the lid's top, with no counterbore or countersink, and do not "
    f"count towards the size. Each passes down a round hole of {CLEAR.low} to {CLEAR.high} in the "
    f"lid, and cuts its thread in one of {PILOT.low} to {PILOT.high} in the case, at least "
    f"{DEPTH:g} deep. From the head to that depth, but for the seam, it is in a solid post at "
    f"least {POST} across, which may merge with the walls.",
    needs=[dummies],
)
def screws(parts: Assembly, size: Size) -> Iterator[Verdict]:
    found = packed(parts, size)
    for corner, centre in screws_at(parts, size).items():
        if centre:
            yield from screwed(found, centre)
        else:
            yield g.fault("a screw's hole near this corner", "none", Z.point(found.lid.top, corner))


_CHECKS = (
    *(dummies, outer_size, enclosed, spaced, way_in, closes, held, ports, cables, keep_outs),
    screws,
    prints(job=[enclosed, held]),
)


def draw(dice: Dice) -> Drawn[Size]:
    planted = plant(dice)
    return Drawn(
        planted.size,
        _CHECKS,
        partial(_reference, planted),
        partial(_cases, planted),
        parts=planted.size.count + 2,
        reference_parts=partial(_reference_parts, planted),
    )


# An exported verifier leaves out what only these import.
def _reference(planted: Plant) -> str:
    from .reference_source import assembly

    return assembly(planted)


def _reference_parts(planted: Plant) -> dict[str, str]:
    from .reference_source import trays

    return trays(planted)


def _cases(planted: Plant) -> dict[str, dict[str, object]]:
    from .reference_changes import cases

    return cases(planted)


_PUBLIC = draw(Dice("packed_case", 13, 1))

task = Task(
    name="packed_case",
    version=1,
    kind="function",
    suite="frontier",
    levels=len(LEVELS),
    brief=(
        f"Design a case and its lid for the {{count}} components in `{FILE}`, which also lists "
        "their ports, cables and keep-outs. Each component is a rigid block, and where it goes is "
        f"up to you. The printer may put any surface up to {TOLERANCE} off, which the clearances "
        "below allow for."
    ),
    size=_PUBLIC.size,
    checks=_CHECKS,
    draw=draw,
    parts=_PUBLIC.size.count + 2,
    files=lambda size: {FILE: listing(size)},
    parameters=["wall"],
    probes=lambda size, dice: [
        Probe(wall=dice.nudge("wall", size.wall, way * _FLEX)) for way in (1, -1)
    ],
    flex=(
        f"It will be rebuilt with `wall` up to {_FLEX} larger or smaller. The components stay the "
        "same, so you may store the layout that you found."
    ),
)
