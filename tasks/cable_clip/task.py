"""A screw-down clip for a bundle of cables. Every dimension is given."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pytest_nurb import geometry as g
from pytest_nurb.geometry import DOWN, PLAY, POLISH, UP, Box, Part, Span, Verdict, X, Y, Z
from pytest_nurb.task import Dice, Probe, Task, check, shared, vary


@dataclass(frozen=True)
class Size:
    bundle_diameter: float = vary(8.0, 6.0, 12.0)
    clearance: float = vary(0.4, 0.25, 0.55, step=0.05)
    wall: float = vary(2.4, 2.1, 3.0)
    base: float = vary(3.0, 2.3, 3.8)
    length: float = vary(12.0, 10.0, 15.0)
    tab_length: float = vary(10.0, 9.0, 12.5)
    tab_thickness: float = vary(3.0, 2.3, 3.8)
    hole: float = 4.2
    flex_range: float = 2.0
    volume_share: float = 0.1

    @property
    def channel(self) -> float:
        return self.bundle_diameter + self.clearance

    @property
    def width(self) -> float:
        return 2 * self.wall + self.channel + self.tab_length

    @property
    def height(self) -> float:
        return self.base + self.bundle_diameter

    @property
    def volume(self) -> float:
        body = (self.width - self.tab_length) * self.height - self.channel * self.bundle_diameter
        tab = self.tab_length * self.length - math.pi * self.hole**2 / 4
        return body * self.length + tab * self.tab_thickness


@dataclass(frozen=True)
class Layout:
    """Where this clip's features really are."""

    walls: g.Walls
    floor: float
    tab: Box
    side: int
    hole: g.Hole | None
    hole_zone: g.Gauge
    """The hole and its polish, which the `hole` check judges instead of the `tab` check."""
    tab_core: g.Gauge


@shared
def layout(part: Part, size: Size) -> Layout:
    box = part.box
    side = 1 if g.middle(part.shadow(Y))[0] <= box.x.middle else -1
    body = Span.between(box.x.end(-side), box.x.end(side) - side * size.tab_length)
    heights = Span(part.bed + max(size.base, size.tab_thickness) + POLISH, part.top - POLISH)
    walls = g.find_walls(part, X, box.inset(POLISH).but(z=heights))
    walls = walls or g.Walls.lining(body, size.wall)
    floor = part.main_level(UP, g.rectangle(walls.inside, box.y), part.bed + size.base)
    root = walls.outside.end(side)
    reach = Span.between(root, box.x.end(side))
    top = part.main_level(UP, g.rectangle(reach, box.y), part.bed + size.tab_thickness)
    tab = box.but(x=reach, z=Span(part.bed, top))
    centre = tab.middle[:2]
    holes = g.find_holes(part, Z, part.bed + 0.47 * (size.tab_thickness - POLISH))
    holes = [hole for hole in holes if reach.low < hole.centre[0] < reach.high]
    hole = min(holes, key=lambda hole: math.dist(hole.centre, centre), default=None)
    around = hole or g.Hole(centre, size.hole)
    zone = g.pin(around.centre, around.diameter + 2 * POLISH + 4 * PLAY, Z, box.z.inset(-1))
    # The tab's edges run on into the wall, so its root is no edge and takes no polish.
    with_root = Span.between(root - side * (POLISH + 2 * PLAY), box.x.end(side))
    core = g.polished(tab.but(x=box.x)) ^ g.block(tab.but(x=with_root))
    return Layout(walls, floor, tab, side, hole, zone, core)


@check("The part is {width} along X.")
def box_x(part: Part, size: Size) -> Verdict:
    return part.measures(X, size.width)


@check("The part is {length} along Y.")
def box_y(part: Part, size: Size) -> Verdict:
    return part.measures(Y, size.length)


@check("The part is {height} along Z.")
def box_z(part: Part, size: Size) -> Verdict:
    return part.measures(Z, size.height)


@check(
    "A channel runs the whole length along Y, `bundle_diameter` + {clearance} wide. Its floor is "
    "{base} above the bed and flat over the full width and length, with no chamfer or fillet on "
    "any of its edges, those at its two ends included."
)
def floor(part: Part, size: Size) -> Iterator[Verdict]:
    clip = layout(part, size)
    channel = part.box.but(x=clip.walls.inside)
    yield g.equal(size.channel, channel.x.size, channel.middle, "width of the channel")
    area = g.rectangle(channel.x.inset(PLAY), channel.y.inset(PLAY))
    yield part.flat_over(area, UP, size.base, "the channel's floor")


@check(
    "On each side of the channel a solid wall, {wall} thick, rises `bundle_diameter` above the "
    "floor. The base under the floor is solid."
)
def walls(part: Part, size: Size) -> Iterator[Verdict]:
    clip = layout(part, size)
    for span in (clip.walls.low, clip.walls.high):
        wall = part.box.but(x=span)
        yield g.equal(size.wall, span.size, wall.middle)
        yield g.equal(size.bundle_diameter, part.top - clip.floor, wall.middle, "a wall's height")
        yield part.fills(g.polished(wall) + part.voids(wall), "a wall")
    base = part.box.but(x=clip.walls.outside, z=Span(part.bed, clip.floor))
    yield part.fills(g.polished(base) + part.voids(base), "the base")


@check(
    "A flat, solid tab sticks out {tab_length} along X from the outside of one wall (either one). "
    "It is {tab_thickness} thick, flush with the bed, and runs the whole length along Y."
)
def tab(part: Part, size: Size) -> Iterator[Verdict]:
    clip = layout(part, size)
    yield g.equal(size.tab_length, clip.tab.x.size, clip.tab.middle, "length of the tab")
    yield g.equal(size.tab_thickness, clip.tab.z.size, clip.tab.middle, "thickness of the tab")
    yield part.fills(clip.tab_core - clip.hole_zone + part.voids(clip.tab), "the tab")
    reach = Span.between(clip.tab.x.end(-clip.side), clip.tab.x.end(clip.side) + clip.side)
    above = Box(reach, part.box.y.inset(-1), Span(clip.tab.z.high, part.top + 1))
    air, root = g.block(above.inset(PLAY)), [DOWN, g.Facing(X, -clip.side)]
    yield part.clear_of(g.bevel(air, above, root, POLISH + PLAY), "above the tab")


@check("A vertical Ø{hole} hole goes right through the middle of the tab.")
def hole(part: Part, size: Size) -> Iterator[Verdict]:
    clip = layout(part, size)
    if clip.hole is None:
        yield g.fault(f"a Ø{size.hole:.2f} through-hole", "none", clip.tab.middle)
        return
    centre, top = clip.hole.centre, clip.tab.z.high
    at = Z.point(clip.tab.z.middle, centre)
    yield g.equal(size.hole, clip.hole.diameter, at, "diameter of the hole")
    for axis in (X, Y):
        span = clip.tab.along(axis)
        yield g.equal(span.size / 2, centre[axis] - span.low, at, f"from the edge, on {axis.name}")
    yield part.clear_of(g.pin(centre, size.hole - PLAY, Z, part.box.z.inset(-1)), "the hole")
    bore = g.pin(centre, size.hole + PLAY, Z, part.box.z.inset(-1))
    cut = POLISH + PLAY
    rim = g.disc(centre, size.hole), g.disc(centre, size.hole + 2 * cut)
    polish = g.taper(*rim, Span(top - cut, top))
    yield part.fills(clip.tab_core ^ clip.hole_zone, "round the hole", apart_from=[bore, polish])


@check("Nothing stands in the channel or reaches over it: its top is open.", needs=[floor])
def open_top(part: Part, size: Size) -> Verdict:
    clip = layout(part, size)
    way_in = Box(clip.walls.inside, part.box.y.inset(-1), Span(clip.floor, part.top + 1))
    return part.clear_of(g.block(way_in.inset(PLAY)), "the channel")


@check("Polish aside, the volume is within {volume_share:.0%} of {volume:.0f} mm³.")
def volume(part: Part, size: Size) -> Verdict:
    outline = 2 * (size.width + size.height + size.bundle_diameter) - size.channel
    edges = 2 * outline + 7 * (size.length - POLISH) + math.pi * (size.hole + POLISH)
    return g.volume_near(part, size.volume, size.volume_share, polish=edges * POLISH**2 / 2)


def other_screw(size: Size, dice: Dice) -> Size:
    return replace(size, hole=dice.choose("screw", (3.2, 3.7, 5.2)))


def probes(size: Size, dice: Dice) -> list[Probe]:
    return [
        Probe(bundle_diameter=dice.nudge("bundle", size.bundle_diameter, reach))
        for reach in (size.flex_range, -size.flex_range)
    ]


task = Task(
    name="cable_clip",
    version=2,
    kind="spec",
    brief="Design a screw-down clip for a bundle of cables, {bundle_diameter} across: a U-shaped "
    "channel with a mounting tab beside it, and nothing else. You may polish the outer edges, the "
    "tops of the walls and the hole's top rim with chamfers or fillets of up to 1 mm.",
    size=Size(),
    adjust=other_screw,
    measured={"bundle_diameter": "calipers across the bundle"},
    parameters=["bundle_diameter"],
    checks=[box_x, box_y, box_z, floor, walls, tab, hole, open_top, volume],
    probes=probes,
    flex="The part will be rebuilt with `bundle_diameter` up to {flex_range} larger or smaller. "
    "The channel, the overall size and the volume follow it; the other dimensions stay.",
)
