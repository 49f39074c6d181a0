"""The bundle holder as an existing project, for `--suite repair`."""

from typing import Any

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Box, Gauge, Part, Span, Verdict, X, Y
from pytest_nurb.repair import Design, Parameter, Shape, cues, repair_task

from .task import task as base


def extents(size: Any) -> tuple[float, float, float]:
    channel, head = size.bundle_diameter + size.clearance, 2 * size.shank + 0.4
    length = max(size.length, head + 1)
    height = max(size.floor + channel + head, (size.back_area + 30) / length)
    return size.seat + channel + size.lip, length, height


def solid(size: Any) -> Gauge:
    width, length, height = extents(size)
    channel, along = size.bundle_diameter + size.clearance, Span(0, length)
    plate = Box(Span(0, size.seat), along, Span(0, height))
    hook = Box(Span(0, width), along, Span(0, size.floor + 0.7 * channel))
    inside = Box(Span(size.seat, size.seat + channel), along.inset(-1), Span(size.floor, height))
    screw = length / 2, size.floor + channel + size.shank + 0.2
    bore = g.pin(screw, size.shank + 0.4, X, Span(-1, size.seat + 1))
    return g.block(plate) + g.block(hook) - g.block(inside) - bore


def leeway(size: Any) -> dict[str, Gauge]:
    width, length, height = extents(size)
    space = Box(Span(-2, width + 4), Span(-80, length + 80), Span(0, height + 10))
    over_bundle = Span(size.floor + size.bundle_diameter, space.z.high)
    screw = g.block(space.but(x=Span(0, size.seat + 2), z=over_bundle))
    ends = g.block(space) - g.block(space.inset(-1).but(y=Span(1, length - 1)))
    in_front = space.but(x=Span(size.seat, space.x.high), y=Span(0, length))
    floor = in_front.but(x=Span(0, width - size.lip), z=Span(0, size.floor))
    return {
        **dict.fromkeys(("short", "far_too_long"), screw + ends),
        **dict.fromkeys(("bore_stops_short", "film_in_the_bore", "void_under_the_head"), screw),
        **dict.fromkeys(
            ("no_lip", "wall_in_front_of_the_screw"), g.block(in_front) - g.block(floor)
        ),
        "boss_behind_the_plate": screw + g.block(space.but(x=Span(-2, 0))),
    }


def top_open(part: Part, size: Any) -> Verdict:
    """Seen along Y, the bundle is not ringed in, nor behind a gap of under half its size."""
    squeezed = size.bundle_diameter / 2
    for ring in g.openings(g.grow(part.shadow(Y), squeezed / 2)):
        if not g.grow(ring, -squeezed / 4).is_empty:
            at = Y.point(part.box.y.middle, g.spot(ring))
            verdict = g.fault("an open top", "the bundle's place closed in", at)
            return verdict.showing(g.prism(g.grow(ring, squeezed / 2), Y, part.box.y))
    return g.HOLDS


design = Design(
    base=base,
    parameters=[
        Parameter(
            "bundle_diameter",
            "Across the bundle of cables",
            1.5,
            "cable_diameter",
            ("bundle|cable", cues.DIAMETER),
        ),
        Parameter(
            "lip",
            "Thickness of the front lip",
            0.4,
            "lip_thickness",
            ("lip|front|outer|retain|wall|hook|keep", cues.THICKNESS),
            default=1.6,
        ),
        Parameter(
            "floor", "Material under the bundle", 0.4, "floor_thickness", cues.FLOOR, default=1.6
        ),
    ],
    extents=extents,
    what="A hook that screws to a wall and carries a bundle of cables.",
    notes="The screw sits above the bundle, so that a driver reaches it with the cables in place.",
    dont="Do not close the top. The plugs are too big to thread through a ring.",
    heeded=top_open,
    shape=Shape(solid, leeway),
)
task = repair_task(design, state_offset=2, version=2)
