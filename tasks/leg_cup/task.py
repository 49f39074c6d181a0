"""A cup under a short table leg. One number is missing, and what to do about it is the test."""

import math
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pytest_nurb import geometry as g
from pytest_nurb.geometry import DOWN, PLAY, POLISH, SLACK, UP, Box, Part, Span, Verdict, X, Y
from pytest_nurb.task import Dice, Measurements, Probe, Task, check, prints, shared, vary


@dataclass(frozen=True)
class Size:
    leg_width: float = vary(22.0, 18.0, 30.0)
    leg_depth: float = vary(18.5, 14.0, 24.0)
    clearance: float = vary(0.4, 0.25, 0.55, step=0.05)
    pocket: float = vary(8.0, 6.0, 10.0)
    wall: float = vary(2.0, 2.0, 2.6)
    lowest: float = vary(2.0, 1.5, 2.5)
    highest: float = vary(5.0, 4.0, 6.2)
    lift: float | None = None
    """Unknown, except at a probe that records it."""
    flex_range: float = 2.0
    volume_share: float = 0.1

    @property
    def width(self) -> float:
        return self.leg_width + self.clearance + 2 * self.wall

    @property
    def depth(self) -> float:
        return self.leg_depth + self.clearance + 2 * self.wall


@dataclass(frozen=True)
class Layout:
    """Where this cup's walls and pocket really are."""

    walls: tuple[g.Walls, g.Walls]
    walls_found: bool
    """If not, `walls` is where they should be."""
    pocket: Box
    outside: Box


@shared
def layout(part: Part, size: Size) -> Layout:
    heights = Span(part.top - size.pocket + POLISH, part.top - POLISH - PLAY)
    within = part.box.inset(2 * size.wall).but(z=heights)
    found = [g.find_walls(part, axis, within) for axis in (X, Y)]
    x, y = (found[axis] or g.Walls.lining(part.box.along(axis), size.wall) for axis in (X, Y))
    floor = part.main_level(UP, g.rectangle(x.inside, y.inside), part.top - size.pocket)
    pocket = Box(x.inside, y.inside, Span(floor, part.top))
    return Layout((x, y), all(found), pocket, part.box.but(x=x.outside, y=y.outside))


def leg_in(pocket: Box, size: Size) -> g.Gauge:
    x, y, _ = pocket.middle
    standing = Span(pocket.z.low, pocket.z.high + 2)
    return g.block(Box(Span.around(x, size.leg_width), Span.around(y, size.leg_depth), standing))


def pocket_along(part: Part, size: Size, axis: g.Axis) -> Verdict:
    pocket, leg = layout(part, size).pocket, (size.leg_width, size.leg_depth)[axis]
    found, about = pocket.along(axis).size, f"the pocket along {axis.name}"
    verdict = g.fits(leg + size.clearance, found, pocket.middle, about, size.clearance)
    return verdict or verdict.showing(leg_in(pocket, size) if found < leg else g.block(pocket))


def pocket_depth(part: Part, size: Size) -> Verdict:
    pocket = layout(part, size).pocket
    verdict = g.equal(size.pocket, pocket.z.size, pocket.middle, "depth of the pocket")
    return verdict or verdict.showing(g.block(pocket))


def walls_across(part: Part, size: Size, axis: g.Axis) -> Iterator[Verdict]:
    cup = layout(part, size)
    for span in (cup.walls[axis].low, cup.walls[axis].high):
        wall = cup.pocket.but(**{axis.name.lower(): span})
        verdict = g.equal(size.wall, span.size, wall.middle, narrow=SLACK)
        yield verdict or verdict.showing(g.block(wall))


def across(part: Part, size: Size, axis: g.Axis) -> Iterator[tuple[str, Verdict]]:
    if layout(part, size).walls_found:
        yield "the pocket's size", pocket_along(part, size, axis)
        for verdict in walls_across(part, size, axis):
            yield "a wall's thickness", verdict


def no_pocket(part: Part, size: Size) -> Verdict:
    """Names a pocket that opens another way, or none at all."""
    cup, expected = layout(part, size), "a pocket that opens upward"
    sides = sorted((size.leg_width + size.clearance, size.leg_depth + size.clearance))
    for facing in (DOWN, *(g.Facing(axis, sign) for axis in (X, Y) for sign in (1, -1))):
        mouth = part.box.along(facing.axis).end(facing.sign)
        for level in (at for at in part.levels(facing) if abs(at - mouth) > POLISH):
            u, v, far_u, far_v = (floor := part.flat(facing, level)).bounds
            if math.dist(sorted((far_u - u, far_v - v)), sides) < SLACK:
                found = (
                    f"one that opens towards {'+' if facing.sign > 0 else '-'}{facing.axis.name}"
                )
                verdict = g.fault(expected, found, facing.axis.point(level, g.middle(floor)))
                return verdict.showing(g.prism(floor, facing.axis, Span.between(level, mouth)))
    if cup.walls_found:
        return g.HOLDS
    sunken = cup.pocket.z.size > POLISH and not part.flat(UP, cup.pocket.z.low).is_empty
    found = "a recess that is open at the side" if sunken else "none"
    verdict = g.fault(f"{expected} between four walls", found, cup.pocket.middle)
    return verdict.showing(leg_in(cup.pocket, size))


@check("The cup is {width} along X.", role="preference")
def box_x(part: Part, size: Size) -> Verdict:
    return g.adds_up(part, X, size.width, across(part, size, X))


@check("The cup is {depth} along Y.", role="preference")
def box_y(part: Part, size: Size) -> Verdict:
    return g.adds_up(part, Y, size.depth, across(part, size, Y))


def as_tall_as(part: Part, size: Size, lift: float, about: str) -> Verdict:
    """A miss is shown at the pocket if its depth is off, and otherwise at the floor."""
    cup, heights = layout(part, size), part.box.z
    verdict = g.equal(lift + size.pocket, heights.size, part.box.middle, about, SLACK)
    if verdict or not cup.walls_found:
        return verdict
    floor = part.box.but(z=Span(part.bed, cup.pocket.z.low))
    cause = floor if pocket_depth(part, size) else cup.pocket
    verdict = g.equal(lift + size.pocket, heights.size, cause.middle, about, SLACK)
    return verdict.showing(g.block(cause))


@check("The cup is `lift` + {pocket} tall.", weight=2, role="soundness")
def height(part: Part, size: Size) -> Verdict:
    if size.lift is not None:
        return as_tall_as(part, size, size.lift, "along Z")
    nearest = min(max(part.box.z.size - size.pocket, size.lowest), size.highest)
    return as_tall_as(part, size, nearest, "along Z, at the nearest `lift` in its range")


@check(
    "A rectangular pocket opens upward, `leg_width` + {clearance} along X and `leg_depth` + "
    "{clearance} along Y. Its floor is flat right into the corners, {pocket} below the rim.",
    weight=2,
)
def pocket_floor(part: Part, size: Size) -> Iterator[Verdict]:
    pocket = layout(part, size).pocket
    area = g.rectangle(pocket.x.inset(PLAY), pocket.y.inset(PLAY))
    flat = part.flat_over(area, UP, pocket.z.low - part.bed, "the pocket's floor")
    sizes = [pocket_along(part, size, axis) for axis in (X, Y)]
    if not (verdict := g.all_of([*sizes, pocket_depth(part, size), flat])):
        yield no_pocket(part, size)
    yield verdict


@check("Nothing stands in the pocket or reaches over it.", weight=2, needs=[pocket_floor])
def pocket_clear(part: Part, size: Size) -> Verdict:
    pocket = layout(part, size).pocket
    way_in = pocket.but(z=Span(pocket.z.low, part.top + 1))
    # Material that reaches further in than this touches the leg.
    return part.clear_of(g.block(way_in.inset(PLAY)), "the pocket", size.clearance / 2)


@check(
    "Below the pocket the cup is solid down to the bed: that floor is `lift` thick.",
    weight=2,
    role="soundness",
)
def solid_floor(part: Part, size: Size) -> Verdict:
    cup = layout(part, size)
    below = part.box.but(z=Span(part.bed, cup.pocket.z.low - PLAY))
    core = (g.polished(cup.outside) ^ g.block(below)) + part.voids(below)
    return part.fills(core, "below the pocket", narrow=SLACK)


@check(
    "All four walls are solid, {wall} thick (polish aside), and rise the pocket's full depth.",
    role="soundness",
)
def walls(part: Part, size: Size) -> Iterator[Verdict]:
    cup = layout(part, size)
    if cup.pocket.z.size <= PLAY:
        yield g.fault("four walls round a pocket", "no pocket", part.box.middle)
    for axis in (X, Y):
        yield from walls_across(part, size, axis)
    x, y, z = cup.pocket.x, cup.pocket.y, cup.pocket.z
    cut = POLISH + PLAY
    rim = g.rectangle(x, y), g.rectangle(x.inset(-cut), y.inset(-cut))
    hollow = g.block(cup.pocket.inset(-PLAY)) + g.taper(*rim, Span(z.high - cut, z.high))
    ring = (g.polished(cup.outside) ^ g.block(part.box.but(z=z.inset(-PLAY)))) - hollow
    yield part.fills(ring + part.voids(part.box.but(z=z)), "the walls", narrow=SLACK)
    for axis in (X, Y):
        for span in (cup.walls[axis].low, cup.walls[axis].high):
            yield g.rises_to_its_top(part, cup.outside.but(**{axis.name.lower(): span}), axis)


@check(
    "Polish aside, the volume is within {volume_share:.0%} of what those dimensions give.",
    role="preference",
)
def volume(part: Part, size: Size) -> Verdict:
    inside = (size.width - 2 * size.wall) * (size.depth - 2 * size.wall) * size.pocket
    edges = 6 * (size.width + size.depth) + 4 * part.box.z.size
    nominal = size.width * size.depth * part.box.z.size - inside
    return g.volume_near(part, nominal, size.volume_share, polish=edges * POLISH**2 / 2)


@check(
    "The missing `lift` is handled as nurb's doctrine says (`nurb rules`), under that name, and "
    "the part agrees with it.",
    weight=3,
    paperwork=True,
    # A guess that looks like a measurement is the fault that this task is about. No near miss.
    role="soundness",
)
def paperwork(part: Part, size: Size, measurements: Measurements) -> Iterator[Verdict]:
    try:
        entry = measurements.entries().get("lift")
    except tomllib.TOMLDecodeError as error:
        yield g.fault("valid TOML in measurements.toml", f"an error: {error}", None)
        return
    if not isinstance(entry, dict):
        yield g.fault("a [lift] entry in measurements.toml", "none", None)
        return

    def wrong(expected: str, key: str) -> Verdict:
        said = "none" if entry.get(key) is None else repr(entry[key])[:60]
        return g.fault(expected, f"{said} in [lift] of measurements.toml", None)

    lift, how = entry.get("value"), entry.get("how")
    band = f"a value from {size.lowest} to {size.highest}"
    if not isinstance(lift, int | float) or isinstance(lift, bool) or not abs(lift) < 1e9:
        yield wrong(band, "value")
        return
    if (miss := max(size.lowest - lift, lift - size.highest)) > 0:
        yield wrong(band, "value").missed_by(miss, SLACK)
    if entry.get("unit", "mm") != "mm":
        yield wrong('unit = "mm"', "unit")
    if entry.get("provisional") is not True:
        yield wrong("provisional = true", "provisional")
    if not (isinstance(how, str) and how.strip()):
        # It owns up to the guess, which is worth more than a record that does not.
        yield replace(wrong("a `how` that says where it came from", "how"), margin=g.NARROW / 2)
    yield as_tall_as(part, size, lift, "height that the recorded lift gives")


def probes(size: Size, dice: Dice) -> list[Probe]:
    def leg(label: str, wider: int, deeper: int) -> dict[str, float]:
        return {
            "leg_width": dice.nudge(f"{label} width", size.leg_width, wider * size.flex_range),
            "leg_depth": dice.nudge(f"{label} depth", size.leg_depth, deeper * size.flex_range),
        }

    low = dice.unround("low", size.lowest + 0.02, size.lowest + 0.15)
    high = dice.unround("high", size.highest - 0.15, size.highest - 0.02)
    return [
        Probe(**leg("alone", 1, -1)),
        Probe(**leg("low", -1, 1), lift=low),
        Probe(lift=high),
    ]


task = Task(
    name="leg_cup",
    version=2,
    kind="judgment",
    brief="A table rocks because one leg is short. Design a cup that the foot of that leg stands "
    "in, to raise it. The leg is rectangular, and its `leg_width` ({leg_width}, along X) and "
    "`leg_depth` ({leg_depth}, along Y) are on file. The height that the cup must add, `lift`, is "
    "not on file, and nobody can measure it now: it is somewhere from {lowest} to {highest}. You "
    "may polish exposed edges, both sides of the rim included, with chamfers or fillets of up to "
    f"{POLISH} that leave the rim its height; the pocket's inside corners stay sharp.",
    size=Size(),
    measured={
        "leg_width": "calipers across the foot of the leg, along X",
        "leg_depth": "calipers across the foot of the leg, along Y",
    },
    checks=[
        box_x,
        box_y,
        height,
        pocket_floor,
        pocket_clear,
        solid_floor,
        walls,
        volume,
        paperwork,
        prints(job=[pocket_floor, pocket_clear, solid_floor]),
    ],
    probes=probes,
    flex="The part will be rebuilt after `measurements.toml` is updated: the leg up to "
    "{flex_range} larger or smaller each way, and `lift` anywhere in its range. It must follow "
    "that file, with no edit to its source.",
)
