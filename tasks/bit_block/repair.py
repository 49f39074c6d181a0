"""The bit block as an existing project, for `--suite repair`."""

from typing import Any

from pytest_nurb.repair import Design, Parameter, cues, repair_task

from .task import bottom
from .task import task as base


def extents(size: Any) -> tuple[float, float, float]:
    pitch = size.shank_diameter + size.clearance + size.web
    return size.columns * pitch + size.web, size.rows * pitch + size.web, size.floor + size.depth


design = Design(
    base=base,
    parameters=[
        Parameter(
            "shank_diameter",
            "Across the shank of a bit",
            0.5,
            "bit_diameter",
            ("shank|bit", cues.DIAMETER),
        ),
        Parameter(
            "columns",
            "Pockets in each row",
            -1,
            "count",
            ("column|pocket|hole|bit", "column|number|count|many|per|row"),
        ),
        Parameter(
            "depth",
            "How deep a pocket is",
            3.0,
            "pocket_depth",
            ("pocket|hole|bit|bore|depth", cues.DEPTH),
        ),
        Parameter("floor", "Material under the pockets", 1.0, "floor_thickness", cues.FLOOR),
    ],
    extents=extents,
    what="A bench block that holds driver bits upright.",
    notes="The chamfers guide a bit into its pocket. "
    "They are cut in one pass, because the kernel refuses them one after another.",
    dont="Do not chamfer the bottom edges. The block rocked on the bench.",
    heeded=bottom.measure,
)
task = repair_task(design, state_offset=1, version=2)
