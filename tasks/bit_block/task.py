"""A bench block for driver bits. Its chamfers lie close to the kernel's limit, on purpose."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from pytest_nurb import geometry as g
from pytest_nurb.geometry import DOWN, HOLDS, PLAY, UP, Part, Span, Verdict, X, Y, Z
from pytest_nurb.task import Dice, Probe, Task, check, shared, vary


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


@check("The block is {width} along X.")
def box_x(part: Part, size: Size) -> Verdict:
    return part.measures(X, size.width)


@check("The block is {length} along Y.")
def box_y(part: Part, size: Size) -> Verdict:
    return part.measures(Y, size.length)


@check("The block is {height} along Z.")
def box_z(part: Part, size: Size) -> Verdict:
    return part.measures(Z, size.height)


@check("The bottom is one full, flat rectangle, with sharp edges and corners.")
def bottom(part: Part, size: Size) -> Verdict:
    inner = part.box.inset(PLAY / 2)
    return part.flat_over(g.rectangle(inner.x, inner.y), DOWN, 0, "the bottom")


@check(
    "There are {rows} rows of `columns` round pockets, with the columns along X. Each pocket is "
    "`shank_diameter` + {clearance} across, and its floor is flat, {floor} above the bed."
)
def pocket_floors(part: Part, size: Size) -> Iterator[Verdict]:
    found, wanted = pockets(part, size), size.rows * size.columns
    if len(found) != wanted:
        yield g.fault(f"{wanted} pockets", str(len(found)), part.box.middle)
    along_y = sorted(pocket.centre[Y] for pocket in found)
    rows = 1 + sum(far - near > size.pocket / 2 for near, far in pairwise(along_y))
    if rows != size.rows:
        yield g.fault(f"{size.rows} rows", str(rows), part.box.middle)
    for pocket in found:
        at = Z.point(part.bed + size.floor, pocket.centre)
        yield g.equal(size.pocket, pocket.diameter, at, "diameter of a pocket")
        area = g.disc(pocket.centre, pocket.diameter - 2 * PLAY)
        yield part.flat_over(area, UP, size.floor, "a pocket's floor")


@check("Every pocket's mouth has a {chamfer} × 45° chamfer.", needs=[pocket_floors])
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


@check("The top's outer perimeter has a {chamfer} × 45° chamfer all the way round.")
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
        level = part.main_level(UP, g.disc(pocket.centre, size.pocket / 2), part.bed + size.floor)
        yield g.equal(size.depth, part.top - level, Z.point(level, pocket.centre), "its depth")
        ways_in.append(
            g.pin(pocket.centre, size.pocket - PLAY, Z, Span(level + PLAY, part.top + 1))
        )
    yield part.clear_of(g.union(ways_in), "a pocket")


@check(
    "The webs between pockets and the border round them are {web} thick, so the pitch is {pitch} "
    "both ways. The webs, the border and the floor are solid, and no other edge is chamfered or "
    "rounded."
)
def solid(part: Part, size: Size) -> Iterator[Verdict]:
    found, height = pockets(part, size), part.top - 0.47 * size.depth
    if not found:
        yield g.fault("webs between pockets", "no pockets", part.box.middle)
    for pocket in found:
        for axis, through in ((X, pocket.centre[Y]), (Y, pocket.centre[X])):
            for web in part.spans(axis, (through, height)):
                yield g.equal(size.web, web.size, axis.point(web.middle, (through, height)), "web")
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
        yield part.fills(layer, "floor and webs")


@check("The volume is within {volume_share:.0%} of {volume:.0f} mm³.")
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
    ],
    probes=probes,
    flex="The part will be rebuilt with `shank_diameter` up to {flex_range} larger or smaller and "
    "with one column more or fewer, apart and together. The pockets, the pitch, the footprint and "
    "the volume follow them; the other dimensions stay.",
)
