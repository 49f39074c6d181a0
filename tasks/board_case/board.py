"""A board in the tray's axes, and the room that it needs on its way in."""

from typing import NamedTuple

from pytest_nurb.geometry import Axis, Box, Facing, Point, Point2, Span, X, Y

from .dimensions import Dimensions

FAR = 5000.0
"""Further than any part reaches."""

LEFT, RIGHT, TOP, BOTTOM = Facing(X, -1), Facing(X, 1), Facing(Y, 1), Facing(Y, -1)


class Port(NamedTuple):
    name: str
    edge: Facing
    centre: float
    """Along the edge."""
    width: float
    height: float
    length: float
    overhang: float
    plug_width: float
    plug_height: float
    plug_axis: float
    """Above the board's top face."""


class KeepOut(NamedTuple):
    name: str
    box: Box


class Board(NamedTuple):
    slab: Box
    tallest: float
    pad: float
    holes: tuple[Point2, ...]
    ports: tuple[Port, ...]
    keep_outs: tuple[KeepOut, ...]

    @property
    def underside(self) -> float:
        return self.slab.z.low

    def moved(self, by: Point) -> "Board":
        return self._replace(
            slab=_moved(self.slab, by),
            holes=tuple((x + by[X], y + by[Y]) for x, y in self.holes),
            ports=tuple(
                p._replace(centre=p.centre + by[p.edge.axis.across[0]]) for p in self.ports
            ),
            keep_outs=tuple(KeepOut(name, _moved(box, by)) for name, box in self.keep_outs),
        )

    def foot(self, port: Port) -> Point2:
        """Where a port's centreline crosses the edge, seen from above."""
        edge = self.slab.along(port.edge.axis).end(port.edge.sign)
        return (edge, port.centre) if port.edge.axis is X else (port.centre, edge)

    def at_port(self, port: Port, outward: Span, width: float, heights: Span) -> Box:
        """A box on a port's centreline, `outward` from the edge."""
        edge = self.foot(port)[port.edge.axis]
        along = Span.between(*(edge + port.edge.sign * end for end in outward))
        across = Span.around(port.centre, width)
        return Box(along, across, heights) if port.edge.axis is X else Box(across, along, heights)

    def receptacle(self, port: Port) -> Box:
        top = self.slab.z.high
        outward = Span(port.overhang - port.length, port.overhang)
        return self.at_port(port, outward, port.width, Span(top, top + port.height))

    def plug(self, port: Port, length: float = FAR) -> Box:
        """Its body. By default, all that it passes through on the way in."""
        heights = Span.around(self.slab.z.high + port.plug_axis, port.plug_height)
        outward = Span(port.overhang, port.overhang + length)
        return self.at_port(port, outward, port.plug_width, heights)

    def window(self, port: Port, size: Dimensions) -> Box:
        low, high = self.plug(port).z
        heights = Span(low - size.gap, high + size.headroom)
        return self.at_port(port, Span(0, FAR), port.plug_width + 2 * size.gap, heights)

    def bodies(self, clearance: float) -> dict[str, Box]:
        """The board and all that is on it, with room all round except where it rests."""
        heights = Span(self.underside, self.slab.z.high + self.tallest + clearance)
        return {
            "the board": self.slab.inset(-clearance).but(z=heights),
            **{port.name: self.receptacle(port).inset(-clearance) for port in self.ports},
            **{name: box.inset(-clearance) for name, box in self.keep_outs},
        }


def legs(box: Box, size: Dimensions) -> dict[str, Box]:
    """What a box sweeps on each leg of its way in."""
    (back, front), (low, high) = box.x, box.z
    lifted = Span(low + size.lift, high + size.lift)
    return {
        "lowered": Box(Span(back - size.slide, front - size.slide), box.y, Span(lifted.low, FAR)),
        "slid": Box(Span(back - size.slide, front), box.y, lifted),
        "set down": box.but(z=Span(low, lifted.high)),
    }


def nearest_to(point: Point, box: Box, swept: Box) -> Box:
    """The box, moved within what it sweeps until its middle is nearest to a point."""

    def along(axis: Axis) -> Span:
        size = box.along(axis).size
        low, high = swept.along(axis).inset(size / 2)
        return Span.around(max(low, min(point[axis], high)), size)

    return Box(*map(along, Axis))


def overlap(one: Box, other: Box) -> bool:
    pairs = ((one.along(axis), other.along(axis)) for axis in Axis)
    return all(a.low < b.high and b.low < a.high for a, b in pairs)


def _moved(box: Box, by: Point) -> Box:
    return Box(*(Span(*(end + by[axis] for end in box.along(axis))) for axis in Axis))
