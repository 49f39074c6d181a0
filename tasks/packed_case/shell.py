"""The walls, and the openings that they may have."""

from collections.abc import Iterator

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Box, Facing, Part, Point2, Span, Verdict, Z

from .boxes import with_span
from .packed import Packed, Placed
from .screws import CLEAR

RECESS, ROUND_A_PLUG = 1.5, 1.0
_DEEP = 6.0


def facing_out(each: Placed, printed: Part) -> Facing:
    """A dummy's ends are alike, so the port is in the one that a plug could best reach."""

    def hindrance(way: Facing) -> float:
        in_the_way = g.block(plug_way(each, printed.box, way, 0)) ^ printed.body
        is_deep = depth(each, printed.box, way) > _DEEP
        return float(in_the_way.volume() + (1 + 1000 * is_deep) * depth(each, printed.box, way))

    return min((Facing(each.along, sign) for sign in (1, -1)), key=hindrance)


def depth(each: Placed, outer: Box, way: Facing) -> float:
    return way.sign * (outer.along(way.axis).end(way.sign) - each.box.along(way.axis).end(way.sign))


def plug_way(each: Placed, outer: Box, way: Facing, room: float) -> Box:
    """From the port to the outside, with this much room all round the plug."""
    plug, (axis, sign) = each.component.plug, way
    assert plug
    across = axis.across[0]
    box = each.box.but(z=Span.around(each.box.z.middle, plug.height + 2 * room))
    box = with_span(box, across, Span.around(box.along(across).middle, plug.width + 2 * room))
    ends = box.along(axis).end(sign), outer.along(axis).end(sign) + sign
    return with_span(box, axis, Span.between(*ends))


def enclosure(found: Packed, wall: float, screws: list[Point2]) -> Iterator[Verdict]:
    outer = found.printed.box
    skin = g.polished(outer) - g.block(outer.inset(wall - PLAY))
    allowed = [g.pin(centre, CLEAR.high + PLAY, Z, outer.z) for centre in screws]
    allowed += [
        g.block(plug_way(each, outer, facing_out(each, found.printed), ROUND_A_PLUG + PLAY))
        for each in found.placed.values()
        if each.component.plug
    ]
    yield found.fills_but_for_the_seam(skin, "the wall", [g.union(allowed)])
    for each in found.placed.values():
        if (beyond := g.block(each.box) - g.block(outer)).volume() > 1e-6:
            yield g.fault(f"{each.name} inside", "it outside", each.box.middle).showing(beyond)
