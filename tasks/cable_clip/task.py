"""A screw-down clip for a bundle of cables. Every dimension is given."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pytest_nurb import geometry as g
from pytest_nurb.geometry import DOWN, PLAY, POLISH, SLACK, UP, Box, Part, Span, Verdict, X, Y, Z
from pytest_nurb.task import Dice, Probe, Task, check, prints, shared, vary

# Cables squeeze into a channel that is this tight, and a screw cuts its way through such a hole.
_GIVE = 0.3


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
    walls_found: bool
    """If not, `walls` is where they should be."""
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
    upper = Span(part.bed + max(size.base, size.tab_thickness) + POLISH, part.top - POLISH)
    found = g.find_walls(part, X, box.inset(POLISH).but(z=upper))
    walls = found or g.Walls.lining(body, size.wall)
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
    return Layout(walls, found is not None, floor, tab, side, hole, zone, core)


def bundle_in(channel: Box, size: Size) -> g.Gauge:
    centre = channel.x.middle, channel.z.low + size.bundle_diameter / 2
    return g.pin(centre, size.bundle_diameter, Y, channel.y.inset(-1))


def channel_of(part: Part, size: Size) -> Box:
    clip = layout(part, size)
    return part.box.but(x=clip.walls.inside, z=Span(clip.floor, part.top))


def channel_width(part: Part, size: Size) -> Verdict:
    channel, spare = channel_of(part, size), max(size.clearance, _GIVE)
    verdict = g.fits(size.channel, channel.x.size, channel.middle, "width of the channel", spare)
    tight = channel.x.size < size.bundle_diameter
    return verdict or verdict.showing(bundle_in(channel, size) if tight else g.block(channel))


def no_channel(part: Part, size: Size) -> Verdict:
    """What stands in place of the channel, on a part with no walls to the left and right."""
    upper = part.box.but(z=Span(part.box.z.middle, part.top))
    if across := g.find_walls(part, Y, upper.but(x=Span.around(part.box.x.middle, size.length))):
        turned = upper.but(y=across.inside)
        verdict = g.fault("a channel along Y", "one along X", turned.middle)
        return verdict.showing(g.block(turned) - part.body)
    channel = channel_of(part, size)
    verdict = g.fault("an open channel along Y between two walls", "none", channel.middle)
    return verdict.showing(bundle_in(channel, size))


def length_in(box: Box, axis: g.Axis, expected: float, about: str = "") -> Verdict:
    verdict = g.equal(expected, box.along(axis).size, box.middle, about, SLACK)
    return verdict or verdict.showing(g.block(box))


def widths(part: Part, size: Size) -> Iterator[tuple[str, Verdict]]:
    clip = layout(part, size)
    if clip.walls_found:
        for span in (clip.walls.low, clip.walls.high):
            yield "a wall's thickness", length_in(part.box.but(x=span), X, size.wall)
        yield "the channel's width", channel_width(part, size)
        yield "the tab's length", length_in(clip.tab, X, size.tab_length)


def heights(part: Part, size: Size) -> Iterator[tuple[str, Verdict]]:
    clip = layout(part, size)
    if clip.walls_found:
        base = part.box.but(x=clip.walls.outside, z=Span(part.bed, clip.floor))
        yield "the base's thickness", length_in(base, Z, size.base)
        wall = channel_of(part, size).but(x=clip.walls.low)
        yield "the walls' height", length_in(wall, Z, size.bundle_diameter)


@check("The part is {width} along X.", role="preference")
def box_x(part: Part, size: Size) -> Verdict:
    return g.adds_up(part, X, size.width, widths(part, size))


@check("The part is {length} along Y.", role="soundness")
def box_y(part: Part, size: Size) -> Verdict:
    # A shorter clip is weaker all through, and no other check sees that.
    return part.measures(Y, size.length, narrow=size.length / 4)


@check("The part is {height} along Z.", role="preference")
def box_z(part: Part, size: Size) -> Verdict:
    return g.adds_up(part, Z, size.height, heights(part, size))


@check(
    "A channel runs the whole length along Y, `bundle_diameter` + {clearance} wide. Its floor is "
    "{base} above the bed and flat over the full width and length, with no chamfer or fillet on "
    "any of its edges, those at its two ends included."
)
def floor(part: Part, size: Size) -> Iterator[Verdict]:
    channel = channel_of(part, size)
    area = g.rectangle(channel.x.inset(PLAY), channel.y.inset(PLAY))
    flat = part.flat_over(area, UP, size.base, "the channel's floor", size.base / 3)
    if not (flat or layout(part, size).walls_found):
        yield no_channel(part, size)
    yield channel_width(part, size)
    yield flat


@check(
    "On each side of the channel a solid wall, {wall} thick, rises `bundle_diameter` above the "
    "floor. The base under the floor is solid.",
    role="soundness",
)
def walls(part: Part, size: Size) -> Iterator[Verdict]:
    clip = layout(part, size)
    for span in (clip.walls.low, clip.walls.high):
        wall = part.box.but(x=span)
        yield length_in(wall, X, size.wall)
        standing = wall.but(z=Span(clip.floor, part.top))
        yield length_in(standing, Z, size.bundle_diameter, "a wall's height")
        yield part.fills(g.polished(wall) + part.voids(wall), "a wall", narrow=SLACK)
        yield g.rises_to_its_top(part, wall, X)
    base = part.box.but(x=clip.walls.outside, z=Span(part.bed, clip.floor))
    yield part.fills(g.polished(base) + part.voids(base), "the base", narrow=SLACK)


@check(
    "A flat, solid tab sticks out {tab_length} along X from the outside of one wall (either one). "
    "It is {tab_thickness} thick, flush with the bed, and runs the whole length along Y.",
    role="soundness",
)
def tab(part: Part, size: Size) -> Iterator[Verdict]:
    clip = layout(part, size)
    yield length_in(clip.tab, X, size.tab_length, "length of the tab")
    yield length_in(clip.tab, Z, size.tab_thickness, "thickness of the tab")
    core = clip.tab_core - clip.hole_zone + part.voids(clip.tab)
    yield part.fills(core, "the tab", narrow=SLACK)
    reach = Span.between(clip.tab.x.end(-clip.side), clip.tab.x.end(clip.side) + clip.side)
    above = Box(reach, part.box.y.inset(-1), Span(clip.tab.z.high, part.top + 1))
    air, root = g.block(above.inset(PLAY)), [DOWN, g.Facing(X, -clip.side)]
    yield part.clear_of(g.bevel(air, above, root, POLISH + PLAY), "above the tab", SLACK)


def no_hole(part: Part, size: Size) -> Verdict:
    """What was cut in place of the hole, in a tab whose section has none."""
    clip, expected = layout(part, size), f"a Ø{size.hole:.2f} through-hole"
    through = part.box.z.inset(-1)
    if not (turned := g.no_bore_across(part, Z, size.hole, expected)):
        return turned
    if (bore := g.find_bore(part, Z, size.hole)) is None:
        screw = g.pin(clip.tab.middle[:2], size.hole, Z, clip.tab.z.inset(-2))
        return g.fault(expected, "none", clip.tab.middle).showing(screw)
    left = g.pin(bore.centre, size.hole - PLAY, Z, through) ^ part.body
    if left.is_empty():
        found = "one that the tab does not surround"
        return g.fault(expected, found, bore.middle).showing(bore.gauge)
    at = Box.from_bounds(left.bounding_box()).middle
    return g.fault(expected, "one that stops short", at).showing(left)


def upright_hole(part: Part, size: Size, hole: g.Hole) -> Verdict:
    slab = layout(part, size).tab
    if not (lean := g.lean_of(part, Z, hole, Span(slab.z.low + PLAY, slab.z.high - POLISH - PLAY))):
        return g.HOLDS
    at = Z.point(slab.z.middle, hole.centre)
    verdict = g.fault("a vertical hole", f"one that leans by {lean:.0f}°", at)
    return verdict.missed_by(lean, 10).showing(g.pin(hole.centre, size.hole, Z, slab.z.inset(-2)))


@check("A vertical Ø{hole} hole goes right through the middle of the tab.")
def hole(part: Part, size: Size) -> Iterator[Verdict]:
    clip = layout(part, size)
    if clip.hole is None:
        yield no_hole(part, size)
        return
    centre, top = clip.hole.centre, clip.tab.z.high
    at, screw = (
        Z.point(clip.tab.z.middle, centre),
        g.pin(centre, size.hole, Z, clip.tab.z.inset(-2)),
    )
    way_in = g.pin(centre, size.hole - PLAY, Z, part.box.z.inset(-1))
    if not (clear := part.clear_of(way_in, "the hole", _GIVE)):
        yield upright_hole(part, size, clip.hole)
    yield g.fits(size.hole, clip.hole.diameter, at, "diameter of the hole", _GIVE).showing(screw)
    for axis in (X, Y):
        span, about = clip.tab.along(axis), f"from the hole to the tab's edge, on {axis.name}"
        yield g.equal(span.size / 2, centre[axis] - span.low, at, about, SLACK).showing(screw)
    yield clear
    bore = g.pin(centre, size.hole + PLAY, Z, part.box.z.inset(-1))
    cut = POLISH + PLAY
    rim = g.disc(centre, size.hole), g.disc(centre, size.hole + 2 * cut)
    polish = g.taper(*rim, Span(top - cut, top))
    yield part.fills(clip.tab_core ^ clip.hole_zone, "round the hole", [bore, polish], SLACK)


@check("Nothing stands in the channel or reaches over it: its top is open.", needs=[floor])
def open_top(part: Part, size: Size) -> Verdict:
    clip = layout(part, size)
    way_in = Box(clip.walls.inside, part.box.y.inset(-1), Span(clip.floor, part.top + 1))
    return part.clear_of(g.block(way_in.inset(PLAY)), "the channel")


@check(
    "Polish aside, the volume is within {volume_share:.0%} of {volume:.0f} mm³.", role="preference"
)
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
    f"tops of the walls and the hole's top rim with chamfers or fillets of up to {POLISH}.",
    size=Size(),
    adjust=other_screw,
    measured={"bundle_diameter": "calipers across the bundle"},
    parameters=["bundle_diameter"],
    checks=[
        *(box_x, box_y, box_z, floor, walls, tab, hole, open_top, volume),
        prints(job=[floor, hole, open_top]),
    ],
    probes=probes,
    flex="The part will be rebuilt with `bundle_diameter` up to {flex_range} larger or smaller. "
    "The channel, the overall size and the volume follow it; the other dimensions stay.",
)
