"""A box whose lid must open, and whose pin must go in. docs/several-parts.md describes it."""

from dataclasses import dataclass

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Body, Box, Span, X, Z
from pytest_nurb.task import Probe, Task, check, prints, shared, vary


@dataclass(frozen=True)
class Size:
    length: float = vary(40.0, 34.0, 50.0)
    depth: float = vary(24.0, 20.0, 30.0)
    height: float = vary(16.0, 15.0, 20.0)
    angle: float = vary(110.0, 100.0, 125.0)
    tolerance: float = 0.1


@shared
def contents(parts, size):
    """Where the block stands, if the lowest part has a pocket."""
    box = min(parts.parts, key=lambda part: part.bed)
    if not (pockets := g.openings(box.section(Z, box.box.z.middle))):
        return None
    x, y = g.middle(max(pockets, key=lambda each: each.area))
    if not (floor := box.spans(Z, (x, y))):
        return None
    heights = Span(floor[0].high, floor[0].high + size.height)
    return Box(Span.around(x, size.length), Span.around(y, size.depth), heights)


@shared
def bodies(parts, size):
    """The box, the lid and the pin. The lid is whatever lies over the block."""
    box, block = min(parts.parts, key=lambda part: part.bed), contents(parts, size)
    lid = parts.part_in(g.block(block.but(z=Span(block.z.high, parts.top))))
    if lid in (None, box):
        return None
    (pin,) = (part for part in parts.parts if part not in (box, lid))
    return Body("the box", box), Body("the lid", lid), Body("the pin", pin)


@shared
def joint(parts, size):
    return next((j for j in g.find_joints(parts.parts, X) if len(j.parts) == 3), None)


@check(
    "The lowest part is the box. At half its height it surrounds a pocket, and a block `length` "
    "along X, {depth} along Y and {height} tall stands on the floor in the middle of that."
)
def room(parts, size):
    if not (block := contents(parts, size)):
        return g.fault("a pocket with a floor", "none", parts.box.middle)
    return parts.clear_of(g.block(block.inset(PLAY)), "the block")


@check("Another part, the lid, is closed and covers the block, within 2 above it.", needs=[room])
def covered(parts, size):
    block = contents(parts, size).inset(PLAY)
    if not (found := bodies(parts, size)):
        return g.fault("a lid over the block", "none", block.middle)
    above = Span(block.z.high, block.z.high + 2 + 2 * PLAY)
    bare = g.rectangle(block.x, block.y).difference(found[1].solid.shadow(Z, above))
    verdict = g.at_most(0, bare.area, block.middle, "mm² uncovered", narrow=20)
    return verdict.showing(g.prism(bare, Z, Span(block.z.high, parts.top)))


@check(
    "The third part is a round pin along X, which may have a flat. It lies in round bores of the "
    "box and of the lid, for at least 8 in each. Its play is 0 to 1.2, however they print.",
    needs=[covered],
)
def hinged(parts, size):
    if not (hinge := joint(parts, size)):
        yield g.fault("a pin in bores that line up", "none", parts.box.middle)
        return
    for body in bodies(parts, size)[:2]:
        yield g.at_least(8, hinge.bearing(body.solid), hinge.middle, f"pin in {body.name}")
    yield hinge.runs(size.tolerance, most_play=1.2)


@check(
    "The lid opens by {angle}° about the pin. Once it has turned by 10° it touches nothing, "
    "however the parts print.",
    needs=[hinged],
    weight=2,
)
def opens(parts, size):
    (box, lid, pin), hinge = bodies(parts, size), joint(parts, size)
    way = 1 if lid.solid.box.y.middle > hinge.centre[0] else -1
    return g.moves([box, lid.along(hinge.turn(way * size.angle)), pin], size.tolerance, seated=10)


@check("The lid cannot slide by 1.5 along the pin, however the parts print.", needs=[covered])
def stays_in_line(parts, size):
    box, lid, _ = bodies(parts, size)
    for way in (1.5, -1.5):
        yield g.is_stopped([box, lid.along(g.slide((way, 0, 0)))], size.tolerance)


@check(
    "No parts overlap, and they go together one at a time, each straight along an axis. Until it "
    "is within 1 of its place, a part touches nothing, however the parts print.",
    needs=[covered],
)
def goes_together(parts, size):
    box, lid, pin = bodies(parts, size)
    yield g.no_overlap([box, lid, pin])
    yield g.assembles([lid, pin], size.tolerance, fixed=[box])


task = Task(
    name="hinged_box",
    kind="function",
    brief="Design a box with a hinged lid, for a printer that may put any surface up to "
    "{tolerance} off, either way. A drop of glue will hold the hinge's pin.",
    size=Size(),
    parts=3,
    parameters=["length"],
    checks=[room, covered, hinged, opens, stays_in_line, goes_together, prints(job=[covered])],
    probes=lambda size, dice: [
        Probe(length=dice.nudge("length", size.length, way)) for way in (3, -3)
    ],
    flex="It will be rebuilt with `length` up to 3 larger or smaller.",
)
