"""Reading a linkage from the solids: the plate, the brackets, the screws and the way it goes."""

from dataclasses import dataclass
from functools import cached_property

from shapely import Polygon
from shapely.affinity import translate

from pytest_nurb import geometry as g
from pytest_nurb.geometry import (
    PLAY,
    Assembly,
    Body,
    Gauge,
    Loops,
    Part,
    Pivot,
    Point,
    Region,
    Span,
    Z,
)

from .cabinet import LID_LONG, Size
from .screws import Screw, find_screws
from .way import Way

_BOARD = 5.0


@dataclass(frozen=True)
class Mechanism:
    parts: Assembly
    size: Size

    @cached_property
    def plate(self) -> Part:
        return min(self.parts.parts, key=lambda part: round(part.bed, 2))

    @cached_property
    def bodies(self) -> list[Part]:
        return [self.plate, *(part for part in self.parts.parts if part is not self.plate)]

    @cached_property
    def origin(self) -> Point:
        """Where the cabinet's is, in the assembly."""
        box, plate = self.plate.box, self.size.plate
        return box.x.middle - plate.x.middle, box.y.middle - plate.y.middle, box.z.low

    @property
    def wall(self) -> float:
        return self.origin[2]

    @property
    def top(self) -> float:
        return self.wall + self.size.width

    def placed(self, region: Region) -> Region:
        return translate(region, *self.origin[:2])

    def point(self, at: complex, height: float) -> Point:
        return at.real + self.origin[0], at.imag + self.origin[1], height

    def name(self, part: Part) -> str:
        if part is self.plate:
            return "the plate"
        if part in self.brackets:
            return f"the bracket of {self.lid_name(self.brackets.index(part))}"
        return f"part {self.parts.parts.index(part) + 1} by size"

    def lid_name(self, index: int) -> str:
        return f"lid {index + 1}" if len(self.size.lids) > 1 else "the lid"

    def glued(self, part: Part, lid: int) -> Region:
        """The flat face with which a part lies against a lid."""
        if part.top < self.top - PLAY:
            return Polygon()
        return part.flat(g.UP, self.top) & self.placed(self.size.lids[lid].closed.region)

    @cached_property
    def brackets(self) -> list[Part | None]:
        found = (
            (lid, max(self.bodies[1:], key=lambda part: self.glued(part, lid).area))
            for lid in range(len(self.size.lids))
        )
        return [part if self.glued(part, lid).area else None for lid, part in found]

    @cached_property
    def screws(self) -> list[Screw]:
        return find_screws(self.plate, self.bodies[1:], self.size.screw)

    @cached_property
    def pivots(self) -> list[Pivot]:
        """One for each screw, in the cabinet's own coordinates."""
        return [
            Pivot(
                complex(*screw.joint.centre) - complex(*self.origin[:2]),
                tuple(sorted(map(self.bodies.index, screw.joint.parts))),
            )
            for screw in self.screws
        ]

    @cached_property
    def loops(self) -> Loops:
        lids = [self.bodies.index(part) for part in self.brackets if part]
        return Loops(self.pivots, len(self.bodies), lids, self.size.ends)

    @cached_property
    def way(self) -> Way:
        return Way.followed(self.loops, self.size)

    @cached_property
    def printed(self) -> list[Body]:
        return [
            Body(self.name(part), part, self.way.path(index, self.origin) if index else None)
            for index, part in enumerate(self.bodies)
        ]

    @cached_property
    def hardware(self) -> list[Body]:
        return [
            Body(
                f"the screw at ({pivot.at.real:.1f}, {pivot.at.imag:.1f})",
                screw.gauge,
                self.printed[pivot.bodies[0]].path,
                [self.printed[each] for each in pivot.bodies],
            )
            for screw, pivot in zip(self.screws, self.pivots, strict=True)
        ]

    @cached_property
    def lids(self) -> list[Body]:
        paths = {body.solid: body.path for body in self.printed}
        return [
            Body(self.lid_name(index), self.beyond(lid.closed.region), paths[part])
            for index, (lid, part) in enumerate(zip(self.size.lids, self.brackets, strict=True))
            if part
        ]

    @property
    def surroundings(self) -> list[Body]:
        boxes = (
            Body(f"the box of {self.lid_name(index)}", self.beyond(lid.box.region))
            for index, lid in enumerate(self.size.lids)
        )
        pipes = (
            Body(f"pipe {number}", self.standing(pipe.region, Span(0, pipe.length)))
            for number, pipe in enumerate(self.size.pipes, 1)
        )
        room = self.size.room.region
        around = room.buffer(_BOARD, join_style="mitre")
        sides = self.standing(around - room, Span(0, self.size.width + LID_LONG))
        wall = self.standing(around, Span(-_BOARD, 0))
        return [*boxes, *pipes, Body("the room's sides", sides), Body("the wall", wall)]

    def standing(self, region: Region, heights: Span) -> Gauge:
        return g.prism(region, Z, heights).translate(self.origin)

    def beyond(self, region: Region) -> Gauge:
        """Where a lid or a box is."""
        return self.standing(region, Span(self.size.width, self.size.width + LID_LONG))
