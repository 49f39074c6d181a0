"""A bench block for driver bits. Its chamfers lie close to the kernel's limit, on purpose."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

from pytest_nurb import geometry as g
from pytest_nurb.geometry import DOWN, HOLDS, PLAY, POLISH, SLACK, UP, Part, Span, Verdict, X, Y, Z
from pytest_nurb.task import Dice, Probe, Task, check, prints, shared, vary


@dataclass(frozen=True)
class Size:
    shank_diameter: float = vary(6.0, 4.0, 8.0)
    columns: int = vary(5, 4, 6)
    rows: int = 2
    clearance: float = vary(0.3, 0.2, 0.45, step=0.05)
    depth: float = vary(12.0, 9.0, 15.0)
    floor: float = vary(3.0, 2.3, 3.8)
    web: float = vary(2.0, 1.6, 2.6, gap=0.2)
    land: float = 0.4
    """The flat strip that is left between two chamfers."""
    flex_range: float = 1.0
    volume_share: float = 0.1

    @property
    def chamfer(self) -> float:
        return (self.web - self.land) / 2

    @property
    def pocket(self) -> float:
        return self.shank_diameter + self.clearance

    @property
    def pitch(self) -> float:
        return self.pocket + self.web

    @property
    def width(self) -> float:
        return self.columns * self.pitch + self.web

    @property
    def length(self) -> float:
        return self.rows * self.pitch + self.web

    @property
    def height(self) -> float:
        return self.floor + self.depth

    @property
    def volume(self) -> float:
        mouth = math.pi * (self.pocket + 2 * self.chamfer / 3) * self.chamfer**2 / 2
        pocket = math.pi * self.pocket**2 / 4 * self.depth + mouth
        rim = (self.width + self.length) * self.chamfer**2
        return self.width * self.length * self.height - self.rows * self.columns * pocket - rim


@shared
def pockets(part: Part, size: Size) -> list[g.Hole]:
    return g.find_holes(part, Z, part.top - 0.47 * size.depth)


def rim_zone(part: Part, size: Size) -> g.Gauge:
    """The chamfer round the top and its half of the land, which `perimeter_chamfer` judges."""
    band = part.box.but(z=Span(part.top - size.web, part.top))
    return g.block(band.inset(PLAY)) - g.block(band.inset(size.web / 2).but(z=part.box.z.inset(-1)))


def floor_of(part: Part, size: Size, pocket: g.Hole) -> float:
    return part.main_level(UP, g.disc(pocket.centre, size.pocket / 2), part.bed + size.floor)


def bit_in(part: Part, size: Size, centre: g.Point2) -> g.Gauge:
    return g.pin(centre, size.shank_diameter, Z, Span(part.bed + size.floor, part.top + 2))


def diameter(part: Part, size: Size, pocket: g.Hole) -> Verdict:
    at = Z.point(part.top - size.depth / 2, pocket.centre)
    verdict = g.fits(size.pocket, pocket.diameter, at, "diameter of a pocket", size.clearance)
    return verdict or verdict.showing(bit_in(part, size, pocket.centre))


def depth(part: Part, size: Size, pocket: g.Hole) -> Verdict:
    deep = Span(floor_of(part, size, pocket), part.top)
    at = Z.point(deep.low, pocket.centre)
    verdict = g.equal(size.depth, deep.size, at, "depth of a pocket", size.depth / 6)
    return verdict or verdict.showing(g.pin(pocket.centre, pocket.diameter, Z, deep))


def webs_along(part: Part, size: Size, axis: g.Axis, pocket: g.Hole) -> Iterator[Verdict]:
    """Each web and border on the line through a pocket."""
    line = pocket.centre[axis.across[0]], part.top - 0.47 * size.depth
    side = g.rectangle(Span.around(line[0], size.web), Span(part.bed + size.floor, part.top))
    for web in part.spans(axis, line):
        verdict = g.equal(size.web, web.size, axis.point(web.middle, line), "web", SLACK)
        yield verdict or verdict.showing(g.prism(side, axis, web))


def across(part: Part, size: Size, axis: g.Axis) -> Iterator[tuple[str, Verdict]]:
    for pocket in pockets(part, size):
        yield "the pockets' diameter", diameter(part, size, pocket)
        for verdict in webs_along(part, size, axis, pocket):
            yield "a web's thickness", verdict


def heights(part: Part, size: Size) -> Iterator[tuple[str, Verdict]]:
    for pocket in pockets(part, size):
        floor = Span(part.bed, floor_of(part, size, pocket))
        verdict = g.equal(size.floor, floor.size, Z.point(floor.middle, pocket.centre))
        yield "the floor's thickness", verdict.showing(g.block(part.box.but(z=floor)) ^ part.body)
        yield "the pockets' depth", depth(part, size, pocket)


@check("The block is {width} along X.", role="preference")
def box_x(part: Part, size: Size) -> Verdict:
    return g.adds_up(part, X, size.width, across(part, size, X))


@check("The block is {length} along Y.", role="preference")
def box_y(part: Part, size: Size) -> Verdict:
    return g.adds_up(part, Y, size.length, across(part, size, Y))


@check("The block is {height} along Z.", role="preference")
def box_z(part: Part, size: Size) -> Verdict:
    return g.adds_up(part, Z, size.height, heights(part, size))


@check("The bottom is one full, flat rectangle, with sharp edges and corners.", role="preference")
def bottom(part: Part, size: Size) -> Verdict:
    inner = part.box.inset(PLAY / 2)
    return part.flat_over(g.rectangle(inner.x, inner.y), DOWN, 0, "the bottom")


def out_of_place(part: Part, size: Size) -> g.Gauge:
    """A bit wherever the block has room for a pocket and lacks one, or has one off the grid."""
    found, first = [pocket.centre for pocket in pockets(part, size)], size.web + size.pocket / 2
    xs, ys = (
        [span.low + first + size.pitch * step for step in range(round(span.size / size.pitch))]
        for span in (part.box.x, part.box.y)
    )
    grid = list(product(xs[: size.columns], ys[: size.rows]))
    odd = [
        centre
        for these, those in ((grid, found), (found, grid))
        for centre in these
        if all(math.dist(centre, other) > size.pocket / 2 for other in those)
    ]
    return g.union(bit_in(part, size, centre) for centre in odd)


def all_there(part: Part, size: Size) -> Iterator[Verdict]:
    """The pockets are upright, and as many as they should be."""
    found, wanted = pockets(part, size), size.rows * size.columns
    if len(found) != wanted:
        yield g.no_bore_across(part, Z, size.pocket, "pockets")
        verdict = g.fault(f"{wanted} pockets", str(len(found)), part.box.middle)
        verdict = verdict.missed_by(abs(wanted - len(found)), 1).fatal() if found else verdict
        yield verdict.showing(out_of_place(part, size))
    along_y = sorted(pocket.centre[Y] for pocket in found)
    rows = 1 + sum(far - near > size.pocket / 2 for near, far in pairwise(along_y))
    if rows != size.rows:
        turned = ", as the columns run along Y" if rows == size.columns else ""
        verdict = g.fault(f"{size.rows} rows", f"{rows}{turned}", part.box.middle)
        yield verdict.missed_by(abs(rows - size.rows), 1).fatal()


def no_floor(part: Part, size: Size, pocket: g.Hole) -> Verdict:
    """Names a pocket that has nothing under it, or that leans."""
    height, bit = part.top - 0.47 * size.depth, bit_in(part, size, pocket.centre)
    at = Z.point(height, pocket.centre)
    if lean := g.lean_of(part, Z, pocket, Span.around(height, size.depth / 3)):
        verdict = g.fault("an upright pocket", f"one that leans by {lean:.0f}°", at)
        return verdict.missed_by(lean, 2).showing(bit)
    if (ends := part.spans(Z, pocket.centre)) and ends[0].low > height:
        return g.fault("a pocket that opens upward", "one that opens downward", at).showing(bit)
    return HOLDS


@check(
    "There are {rows} rows of `columns` round pockets, with the columns along X. Each pocket is "
    "`shank_diameter` + {clearance} across, and its floor is flat, {floor} above the bed."
)
def pocket_floors(part: Part, size: Size) -> Iterator[Verdict]:
    yield from all_there(part, size)
    for number, pocket in enumerate(pockets(part, size)):
        area = g.disc(pocket.centre, pocket.diameter - 2 * PLAY)
        flat = part.flat_over(area, UP, size.floor, "a pocket's floor", size.floor / 3)
        if not flat and number == 0:
            yield no_floor(part, size, pocket)
        yield diameter(part, size, pocket)
        yield flat


@check(
    "Every pocket's mouth has a {chamfer} × 45° chamfer.", needs=[pocket_floors], role="preference"
)
def mouth_chamfers(part: Part, size: Size) -> Iterator[Verdict]:
    from .rings import Ring, surely

    def mouth(pocket: g.Hole, chamfer: float, solid: bool) -> Ring:
        """The ring of air that a chamfer cuts, or the ring of material that it leaves."""
        wall, cut = pocket.diameter / 2 + PLAY / 2, pocket.diameter / 2 + chamfer
        slope = [(wall, part.top - (cut - wall)), (cut, part.top)]
        if not solid:
            return Ring(pocket.centre, [*slope, (wall, part.top)])
        edge, low, high = (pocket.diameter + size.web) / 2, part.top - size.web, part.top - PLAY
        outline = [slope[0], (cut - PLAY, high), (edge, high), (edge, low), (wall, low)]
        return Ring(pocket.centre, outline)

    found = pockets(part, size)
    air = [mouth(pocket, size.chamfer - PLAY, solid=False) for pocket in found]
    if not surely(part, air, solid=False):
        yield part.clear_of(g.union(g.ring(*ring) for ring in air), "a mouth's chamfer")
    beside = [mouth(pocket, size.chamfer + PLAY, solid=True) for pocket in found]
    if not surely(part, beside, solid=True):
        yield part.fills(g.union(g.ring(*ring) for ring in beside), "beside a mouth's chamfer")
    yield HOLDS


@check(
    "The top's outer perimeter has a {chamfer} × 45° chamfer all the way round.", role="preference"
)
def perimeter_chamfer(part: Part, size: Size) -> Iterator[Verdict]:
    def chamfered(gauge: g.Gauge, chamfer: float) -> g.Gauge:
        for side in (g.Facing(axis, sign) for axis in (X, Y) for sign in (1, -1)):
            gauge = g.bevel(gauge, part.box, [UP, side], chamfer)
        return gauge

    outside = g.block(part.box.inset(-PLAY / 10))
    wedge = outside - chamfered(outside, size.chamfer - PLAY)
    yield part.clear_of(wedge, "the perimeter's chamfer")
    yield part.fills(chamfered(rim_zone(part, size), size.chamfer + PLAY), "beside that chamfer")


@check(
    "A bit drops straight into every pocket: each is {depth} deep and clear over its full "
    "diameter.",
    needs=[pocket_floors],
)
def drop_in(part: Part, size: Size) -> Iterator[Verdict]:
    ways_in = []
    for pocket in pockets(part, size):
        yield depth(part, size, pocket)
        way_in = Span(floor_of(part, size, pocket) + PLAY, part.top + 1)
        ways_in.append(g.pin(pocket.centre, size.pocket - PLAY, Z, way_in))
    # Material that reaches further in than this touches the bit.
    room = (size.clearance - PLAY) / 2 + 2 * g.CHORD
    yield part.clear_of(g.union(ways_in), "a pocket", room)


@check(
    "The webs between pockets and the border round them are {web} thick, so the pitch is {pitch} "
    "both ways. The webs, the border and the floor are solid, and no other edge is chamfered or "
    "rounded.",
    role="soundness",
)
def solid(part: Part, size: Size) -> Iterator[Verdict]:
    if not (found := pockets(part, size)):
        yield g.fault("webs between pockets", "no pockets", part.box.middle)
    for pocket, axis in product(found, (X, Y)):
        yield from webs_along(part, size, axis, pocket)
    # Layer by layer, because cutting flat regions is far quicker than cutting solids.
    inner, land = part.box.inset(PLAY), part.box.inset(size.web / 2)
    whole = g.rectangle(inner.x, inner.y)
    floor, mouths = (
        min(at, inner.z.high) for at in (inner.z.low + size.floor - 2 * PLAY, part.top - size.web)
    )
    webs = lands = whole
    for pocket in found:
        webs -= g.disc(pocket.centre, pocket.diameter + PLAY)
        lands -= g.disc(pocket.centre, pocket.diameter + size.web)
    within_rim = lands & g.rectangle(land.x, land.y)
    layers = [
        g.prism(whole, Z, Span(inner.z.low, min(floor, mouths))),
        g.prism(webs, Z, Span(floor, mouths)),
        g.prism(lands, Z, Span(max(inner.z.low, mouths), mouths + PLAY)),
        g.prism(within_rim, Z, Span(max(inner.z.low, mouths), inner.z.high)),
    ]
    for layer in (layer for layer in layers if not layer.is_empty()):
        yield part.fills(layer, "floor and webs", narrow=POLISH)


@check("The volume is within {volume_share:.0%} of {volume:.0f} mm³.", role="preference")
def volume(part: Part, size: Size) -> Verdict:
    return g.volume_near(part, size.volume, size.volume_share)


def probes(size: Size, dice: Dice) -> list[Probe]:
    shank, columns = (dice.choose(label, (1, -1)) for label in ("shank way", "columns way"))
    one, other = (
        dice.nudge("shank", size.shank_diameter, way * size.flex_range) for way in (shank, -shank)
    )
    return [
        Probe(shank_diameter=one),
        Probe(columns=size.columns + columns),
        Probe(shank_diameter=other, columns=size.columns - columns),
    ]


task = Task(
    name="bit_block",
    version=2,
    kind="spec",
    brief="Design a bench block that holds driver bits upright by their round shanks, "
    "{shank_diameter} across. It is a plain rectangular block with pockets in its top. The two "
    "chamfers below are its whole finish: add no other polish.",
    size=Size(),
    measured={"shank_diameter": "calipers across a bit's shank"},
    parameters=["shank_diameter", "columns"],
    checks=[
        *(box_x, box_y, box_z, bottom, pocket_floors),
        *(mouth_chamfers, perimeter_chamfer, drop_in, solid, volume),
        prints(job=[pocket_floors, drop_in]),
    ],
    probes=probes,
    flex="The part will be rebuilt with `shank_diameter` up to {flex_range} larger or smaller and "
    "with one column more or fewer, apart and together. The pockets, the pitch, the footprint and "
    "the volume follow them; the other dimensions stay.",
)
