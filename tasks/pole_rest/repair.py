"""The pole rest as an existing project, for `--suite repair`."""

from typing import Any

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Box, Gauge, Span, Y
from pytest_nurb.repair import Design, Parameter, Shape, cues, repair_task

from .task import task as base


def extents(size: Any) -> tuple[float, float, float]:
    return size.pole_diameter + 2 * (size.gap + size.wall), size.length, size.axis_height


def around_pole(size: Any, by: float = 0) -> Gauge:
    diameter = size.pole_diameter + 2 * (size.gap + by)
    return g.pin((0, size.axis_height), diameter, Y, Span.around(0, 2 * size.length))


def outline(size: Any) -> Box:
    width, length, height = extents(size)
    return Box(Span.around(0, width), Span.around(0, length), Span(0, height))


def solid(size: Any) -> Gauge:
    return g.block(outline(size)) - around_pole(size)


def leeway(size: Any) -> dict[str, Gauge]:
    box, radius, axis = outline(size), size.pole_diameter / 2 + size.gap, size.axis_height
    outside = g.block(box.inset(-5).but(z=box.z)) - around_pole(size, 0.5)
    channel = box.but(x=Span.around(0, 2 * radius + 1), z=Span(axis - radius - 0.5, axis))
    under = box.inset(0.2).but(x=Span.around(0, 10))
    return {
        **dict.fromkeys(("square_channel", "film_across_the_cradle"), g.block(channel)),
        "void_under_the_cradle": g.block(under) - around_pole(size, 0.2),
        "thin_shell": outside,
        "on_a_narrow_foot": outside.trim_by_plane((0, 0, -1), 3 - axis),
        "cradle_wraps_past_the_axis": g.block(box.but(z=Span(axis - 1, axis + radius))),
    }


design = Design(
    base=base,
    parameters=[
        Parameter(
            "pole_diameter", "Across the pole", 1.0, "rod_diameter", ("pole|rod", cues.DIAMETER)
        ),
        Parameter(
            "length",
            "How much of the pole it supports",
            10.0,
            "rest_length",
            ("rest|pole|cradle|part|length", cues.LENGTH),
            at_minimum=True,
        ),
        Parameter(
            "wall",
            "Material on each side of the pole",
            0.6,
            "wall_thickness",
            cues.WALL,
            default=2.4,
        ),
    ],
    extents=extents,
    what="A rest that cradles a pole on the bench while its finish cures.",
    notes="The cradle follows the pole closely, which spreads its weight over the soft finish.",
    dont="Do not use a V-shaped notch. It left two dull lines along the pole.",
    shape=Shape(solid, leeway),
)
task = repair_task(design, state_offset=3, version=2)
