"""The pole rest as an existing project, for `--suite repair`."""

from typing import Any

from pytest_nurb.repair import Design, Parameter, repair_task

from .task import task as base


def extents(size: Any) -> tuple[float, float, float]:
    return size.pole_diameter + 2 * (size.gap + size.wall), size.length, size.axis_height


design = Design(
    base=base,
    parameters=[
        Parameter("pole_diameter", "Across the pole", 1.0, "rod_diameter"),
        Parameter("length", "How much of the pole it supports", 10.0, "rest_length"),
        Parameter("wall", "Material on each side of the pole", 0.6, "wall_thickness", default=2.4),
    ],
    extents=extents,
    what="A rest that cradles a pole on the bench while its finish cures.",
    notes="The cradle follows the pole closely, which spreads its weight over the soft finish.",
    dont="Do not use a V-shaped notch. It left two dull lines along the pole.",
)
task = repair_task(design, state_offset=3, version=2)
