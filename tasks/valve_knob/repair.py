"""The valve knob as an existing project, for `--suite repair`."""

import math
from typing import Any

from shapely import Polygon

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Gauge, Span, Z
from pytest_nurb.repair import Design, Parameter, Shape, cues, repair_task

from .task import task as base


def extents(size: Any) -> tuple[float, float, float]:
    return size.across / math.cos(math.pi / 6), size.across, size.height + size.floor


def bore(size: Any) -> g.Region:
    room = (size.slip + size.jam) / 4
    radius = size.shaft_diameter / 2 + room
    flat = size.shaft_across_flat - size.shaft_diameter / 2 + room
    return g.disc((0, 0), 2 * radius) & g.rectangle(Span(-radius, flat), Span(-radius, radius))


def grip(size: Any) -> g.Region:
    return Polygon(g.circle_points((0, 0), extents(size)[0] / 2, 6))


def solid(size: Any) -> Gauge:
    top = size.height + size.floor
    return g.prism(grip(size), Z, Span(0, top)) - g.prism(bore(size), Z, Span(size.floor, top + 1))


def leeway(size: Any) -> dict[str, Gauge]:
    top, stem = size.height + size.floor, size.shaft_diameter + size.jam
    in_bore = g.pin((0, 0), stem + 2, Z, Span(size.floor, top))
    hub = g.pin((0, 0), stem + 4, Z, Span(-1, top + 1))
    round_hub = g.pin((0, 0), 2 * size.across, Z, Span(0, top)) - hub
    foot = g.prism(grip(size) - g.disc((0, 0), 11), Z, Span(0, 1.2))
    return {
        **dict.fromkeys(("bore_roomy", "no_flat", "film_in_the_bore"), in_bore),
        "bore_stops_short": in_bore + g.prism(grip(size), Z, Span(top, top + 4)),
        "no_lobes": round_hub,
        "on_a_narrow_foot": round_hub.trim_by_plane((0, 0, -1), -0.75 * top) + foot,
        "void_under_the_grip": g.prism(g.grow(grip(size), -0.2), Z, Span(1, 6)) - hub,
    }


design = Design(
    base=base,
    parameters=[
        Parameter(
            "shaft_diameter",
            "Across the round of the stem",
            0.6,
            "stem_diameter",
            ("stem|shaft", "diameter|round|(across|size)(?!.*flat)"),
        ),
        Parameter(
            "shaft_across_flat",
            "From the flat to the far side",
            0.5,
            "stem_across_flat",
            (r"flat\b", "stem|shaft|side|opposite|across"),
        ),
        Parameter(
            "across",
            "Across the flats of the grip",
            4.0,
            "grip_width",
            ("grip|hex|knob|flats|outer|outside", cues.DIAMETER),
            at_minimum=True,
        ),
        Parameter(
            "floor", "Material under the bore", 1.0, "floor_thickness", cues.FLOOR, default=2.0
        ),
    ],
    extents=extents,
    what="A replacement knob for a valve with a D-shaped stem.",
    notes="It prints upside down, so that the bore needs no support. "
    "The hexagon gives a wet hand something to hold.",
    dont="Do not add a set screw. It stripped the plastic within a week.",
    shape=Shape(solid, leeway),
)
task = repair_task(design, state_offset=0, version=2)
