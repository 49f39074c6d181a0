"""The cable clip as an existing project, for `--suite repair`."""

from typing import Any

from pytest_nurb.repair import Design, Parameter, cues, repair_task

from .task import open_top
from .task import task as base


def extents(size: Any) -> tuple[float, float, float]:
    width = size.bundle_diameter + size.clearance + 2 * size.wall + size.tab_length
    return width, size.length, size.base + size.bundle_diameter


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
            "tab_length",
            "How far the tab reaches",
            4.0,
            "flange_length",
            ("tab|flange", f"{cues.LENGTH}|stick|project"),
        ),
        Parameter("wall", "Thickness of the two walls", 0.6, "wall_thickness", cues.WALL),
    ],
    extents=extents,
    what="A screw-down clip that keeps a bundle of cables on the underside of a shelf.",
    notes="The channel is a little wider than the bundle, so that cables slide along it. "
    "The tab lies on the bed, which keeps its hole round.",
    dont="Do not add lips over the channel. They snapped off when the bundle was pushed in.",
    heeded=open_top.measure,
)
task = repair_task(design, state_offset=0, version=2)
