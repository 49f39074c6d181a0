"""Reading a linkage from the solids: the plate, the brackets, the screws and the way it goes."""

from dataclasses import dataclass, replace
from functools import cached_property

from shapely import Polygon
from shapely.affinity import translate

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Assembly, Body, Gauge, Joint, Part, Point, Region, Span, Z

from .cabinet import HEAD_ACROSS, HEAD_TALL, LID_LONG, Size
from .kinematics import Loops, Pivot
from .way import Way

# A wider round hole is a window or a counterbore.
WIDEST_BORE = 5.0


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
    def joints(self) -> list[Joint]:
        narrow = (
            replace(joint, bores=[b for b in joint.bores if b.diameter < WIDEST_BORE], pins=[])
            for joint in g.find_joints(self.bodies, Z, within=PLAY)
        )
        return [joint for joint in narrow if len(joint.parts) > 1]

    def place_of(self, joint: Joint) -> complex:
        return complex(*joint.centre) - complex(*self.origin[:2])

    def span_of(self, joint: Joint) -> Span:
        """Of its screw, with the head and the nut, but for what is sunk in the wall."""
        span = joint.span.inset(-HEAD_TALL)
        return Span(max(span.low, self.wall), span.high) if self.plate in joint.parts else span

    def stacks(self, joint: Joint) -> list[Span]:
        """Where its screw has a head, a nut or spacers."""
        edges, stacks = self.span_of(joint), []
        low = edges.low
        for bore in sorted(each.span for each in joint.bores):
            stacks.append(Span(low, bore.low))
            low = max(low, bore.high)
        return [each for each in (*stacks, Span(low, edges.high)) if each.size > 2 * PLAY]

    def screw(self, joint: Joint) -> Gauge:
        """With its head, nut and spacers."""
        wide = (g.pin(joint.centre, HEAD_ACROSS, Z, each) for each in self.stacks(joint))
        return g.union([joint.shaft(self.size.screw), *wide])

    @cached_property
    def loops(self) -> Loops:
        pivots = [
            Pivot(self.place_of(joint), tuple(sorted(map(self.bodies.index, joint.parts))))
            for joint in self.joints
        ]
        lids = [self.bodies.index(part) for part in self.brackets if part]
        return Loops(pivots, len(self.bodies), lids, self.size.ends)

    @cached_property
    def way(self) -> Way:
        return Way.followed(self.loops, self.size)

    def in_motion(self) -> list[Body]:
        """All that is in the cabinet."""
        paths = [None, *(self.way.path(n, self.origin) for n in range(1, len(self.bodies)))]
        printed = {
            part: Body(self.name(part), part, path)
            for part, path in zip(self.bodies, paths, strict=True)
        }
        beyond = Span(self.top, self.top + LID_LONG)
        bodies = []
        for index, (lid, part) in enumerate(zip(self.size.lids, self.brackets, strict=True)):
            assert part
            board, box = (g.prism(self.placed(r.region), Z, beyond) for r in (lid.closed, lid.box))
            bodies.append(Body(self.lid_name(index), board, printed[part].path))
            bodies.append(Body(f"the box of {self.lid_name(index)}", box))
        for joint in self.joints:
            at = self.place_of(joint)
            holder = printed[min(joint.parts, key=self.bodies.index)]
            name = f"the screw at ({at.real:.1f}, {at.imag:.1f})"
            joined = [printed[part] for part in joint.parts]
            bodies.append(Body(name, self.screw(joint), holder.path, joined))
        across, room = Span(self.wall, beyond.high), self.placed(self.size.room.region)
        for index, pipe in enumerate(self.size.pipes, 1):
            heights = Span(self.wall, self.wall + pipe.length)
            bodies.append(Body(f"pipe {index}", g.prism(self.placed(pipe.region), Z, heights)))
        around = room.buffer(5, join_style="mitre")
        back = g.prism(around, Z, Span(self.wall - 5, self.wall))
        bodies.append(Body("the cabinet", g.prism(around - room, Z, across) + back))
        return [*bodies, *printed.values()]
