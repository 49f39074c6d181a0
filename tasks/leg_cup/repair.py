"""The leg cup as an existing project, for `--suite repair`."""

import tomllib
from pathlib import Path
from typing import Any

from pytest_nurb.files import read_text
from pytest_nurb.repair import Design, Parameter, cues, repair_task

from .task import solid_floor
from .task import task as base

RECORDED = read_text(Path(__file__).with_name("reference.toml"))
ROOM = "clearance|gap|room|slack|play|allowance|extra|added|larger|tolerance|space"


def extents(size: Any) -> tuple[float, float, float]:
    around = size.clearance + 2 * size.wall
    lift = size.lift or tomllib.loads(RECORDED)["lift"]["value"]
    return size.leg_width + around, size.leg_depth + around, lift + size.pocket


design = Design(
    base=base,
    parameters=[
        Parameter(
            "pocket",
            "How deep the leg sits",
            2.0,
            "pocket_depth",
            ("pocket|leg|recess|socket|cup|foot", cues.DEPTH),
        ),
        Parameter(
            "clearance",
            "Room for the leg, in all, each way",
            0.2,
            "slack",
            (f"leg|pocket|{ROOM}", ROOM),
        ),
        Parameter("wall", "Thickness of the four walls", 0.4, "wall_thickness", cues.WALL),
    ],
    extents=extents,
    what="A cup that goes under the short leg of a table.",
    notes="The leg and the lift are read from the measurements, so that measuring again is enough.",
    dont="Do not hollow the floor. It crept under the weight of the table.",
    heeded=solid_floor.measure,
    recorded=RECORDED,
)
task = repair_task(design, state_offset=2, version=2)
