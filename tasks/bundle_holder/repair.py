"""The bundle holder as an existing project, for `--suite repair`."""

from typing import Any

from pytest_nurb.repair import Design, Parameter, repair_task

from .task import task as base


def extents(size: Any) -> tuple[float, float, float]:
    channel, head = size.bundle_diameter + size.clearance, 2 * size.shank + 0.4
    length = max(size.length, head + 1)
    height = max(size.floor + channel + head, (size.back_area + 30) / length)
    return size.seat + channel + size.lip, length, height


design = Design(
    base=base,
    parameters=[
        Parameter("bundle_diameter", "Across the bundle of cables", 1.5, "cable_diameter"),
        Parameter("lip", "Thickness of the front lip", 0.4, "lip_thickness", default=1.6),
        Parameter("floor", "Material under the bundle", 0.4, "floor_thickness", default=1.6),
    ],
    extents=extents,
    what="A hook that screws to a wall and carries a bundle of cables.",
    notes="The screw sits above the bundle, so that a driver reaches it with the cables in place.",
    dont="Do not close the top. The plugs are too big to thread through a ring.",
)
task = repair_task(design, state_offset=2, version=2)
