"""A cup under a short table leg. One number is missing, and what to do about it is the test."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, POLISH, UP, Box, Part, Span, Verdict, X, Y, Z
from pytest_nurb.task import Dice, Measurements, Probe, Task, check, shared, vary


@dataclass(frozen=True)
class Size:
    leg_width: float = vary(22.0, 18.0, 30.0)
    leg_depth: float = vary(18.5, 14.0, 24.0)
    clearance: float = vary(0.4, 0.25, 0.55, step=0.05)
    pocket: float = vary(8.0, 6.0, 10.0)
    # Never under 2, so that polish on both sides of the rim leaves its full height.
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
    pocket: Box


@shared
def layout(part: Part, size: Size) -> Layout:
    heights = Span(part.top - size.pocket + POLISH, part.top - POLISH - PLAY)
    within = part.box.inset(2 * size.wall).but(z=heights)
    x, y = (
        g.find_walls(part, axis, within) or g.Walls.lining(part.box.along(axis), size.wall)
        for axis in (X, Y)
    )
    floor = part.main_level(UP, g.rectangle(x.inside, y.inside), part.top - size.pocket)
    return Layout((x, y), Box(x.inside, y.inside, Span(floor, part.top)))


@check("The cup is {width} along X.")
def box_x(part: Part, size: Size) -> Verdict:
    return part.measures(X, size.width)


@check("The cup is {depth} along Y.")
def box_y(part: Part, size: Size) -> Verdict:
    return part.measures(Y, size.depth)


@check("The cup is `lift` + {pocket} tall.", weight=2)
def height(part: Part, size: Size) -> Verdict:
    if size.lift is not None:
        return part.measures(Z, size.lift + size.pocket)
    tallest = g.at_most(size.highest + size.pocket, part.box.z.size, part.box.middle, "along Z")
    return part.reaches(Z, size.lowest + size.pocket) and tallest


@check(
    "A rectangular pocket opens upward, `leg_width` + {clearance} along X and `leg_depth` + "
    "{clearance} along Y. Its floor is flat right into the corners, {pocket} below the rim.",
    weight=2,
)
def pocket_floor(part: Part, size: Size) -> Iterator[Verdict]:
    pocket = layout(part, size).pocket
    for axis, leg in ((X, size.leg_width), (Y, size.leg_depth)):
        about = f"the pocket along {axis.name}"
        yield g.equal(leg + size.clearance, pocket.along(axis).size, pocket.middle, about)
    yield g.equal(size.pocket, pocket.z.size, pocket.middle, "depth of the pocket")
    area = g.rectangle(pocket.x.inset(PLAY), pocket.y.inset(PLAY))
    yield part.flat_over(area, UP, pocket.z.low - part.bed, "the pocket's floor")


@check("Nothing stands in the pocket or reaches over it.", weight=2, needs=[pocket_floor])
def pocket_clear(part: Part, size: Size) -> Verdict:
    pocket = layout(part, size).pocket
    way_in = pocket.but(z=Span(pocket.z.low, part.top + 1))
    return part.clear_of(g.block(way_in.inset(PLAY)), "the pocket")


@check("Below the pocket the cup is solid down to the bed: that floor is `lift` thick.", weight=2)
def solid_floor(part: Part, size: Size) -> Verdict:
    below = part.box.but(z=Span(part.bed, layout(part, size).pocket.z.low - PLAY))
    return part.fills(
        (g.polished(part.box) ^ g.block(below)) + part.voids(below), "below the pocket"
    )


@check("All four walls are solid, {wall} thick (polish aside), and rise the pocket's full depth.")
def walls(part: Part, size: Size) -> Iterator[Verdict]:
    cup = layout(part, size)
    for axis, pair in zip((X, Y), cup.walls, strict=True):
        for span in (pair.low, pair.high):
            at = axis.point(span.middle, [cup.pocket.along(a).middle for a in axis.across])
            yield g.equal(size.wall, span.size, at)
    x, y, z = cup.pocket.x, cup.pocket.y, cup.pocket.z
    cut = POLISH + PLAY
    rim = g.rectangle(x, y), g.rectangle(x.inset(-cut), y.inset(-cut))
    hollow = g.block(cup.pocket.inset(-PLAY)) + g.taper(*rim, Span(z.high - cut, z.high))
    ring = (g.polished(part.box) ^ g.block(part.box.but(z=z.inset(-PLAY)))) - hollow
    yield part.fills(ring + part.voids(part.box.but(z=z)), "the walls")


@check("Polish aside, the volume is within {volume_share:.0%} of what those dimensions give.")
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
)
def paperwork(part: Part, size: Size, measurements: Measurements) -> Verdict:
    try:
        entry = measurements.entries().get("lift")
    except tomllib.TOMLDecodeError as error:
        return g.fault("valid TOML in measurements.toml", f"an error: {error}", None)
    if not isinstance(entry, dict):
        return g.fault("a [lift] entry in measurements.toml", "none", None)
    lift, how = entry.get("value"), entry.get("how")
    band = f"a value from {size.lowest} to {size.highest}"
    for holds, expected, found in (
        (type(lift) in (int, float) and size.lowest <= entry["value"] <= size.highest, band, lift),
        (entry.get("unit", "mm") == "mm", 'unit = "mm"', entry.get("unit")),
        (entry.get("provisional") is True, "provisional = true", entry.get("provisional")),
        (isinstance(how, str) and how.strip(), "a `how` that says where it came from", how),
    ):
        if not holds:
            said = "none" if found is None else repr(found)[:60]
            return g.fault(expected, f"{said} in [lift] of measurements.toml", None)
    about = "height that the recorded lift gives"
    return g.equal(entry["value"] + size.pocket, part.box.z.size, part.box.middle, about)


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
    "1 mm; the pocket's inside corners stay sharp.",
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
    ],
    probes=probes,
    flex="The part will be rebuilt after `measurements.toml` is updated: the leg up to "
    "{flex_range} larger or smaller each way, and `lift` anywhere in its range. It must follow "
    "that file, with no edit to its source.",
)
