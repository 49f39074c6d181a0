"""The valve knob as an existing project, for `--suite repair`."""

import math
from typing import Any

from pytest_nurb.repair import Design, Parameter, repair_task

from .task import task as base


def extents(size: Any) -> tuple[float, float, float]:
    return size.across / math.cos(math.pi / 6), size.across, size.height + size.floor


design = Design(
    base=base,
    parameters=[
        Parameter("shaft_diameter", "Across the round of the stem", 0.6, "stem_diameter"),
        Parameter("shaft_across_flat", "From the flat to the far side", 0.5, "stem_across_flat"),
        Parameter("across", "Across the flats of the grip", 4.0, "grip_width"),
        Parameter("floor", "Material under the bore", 1.0, "floor_thickness", default=2.0),
    ],
    extents=extents,
    what="A replacement knob for a valve with a D-shaped stem.",
    notes="It prints upside down, so that the bore needs no support. "
    "The hexagon gives a wet hand something to hold.",
    dont="Do not add a set screw. It stripped the plastic within a week.",
)
task = repair_task(design, state_offset=0, version=2)
