"""The measuring vocabulary that checks are written in. Importing it loads no CAD kernel."""

from pytest_nurb.geometry.features import Hole, Walls, find_holes, find_walls, volume_near
from pytest_nurb.geometry.gauges import Gauge, bevel, block, pin, polished, prism, taper, union
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.regions import Region, disc, middle, rectangle
from pytest_nurb.geometry.space import (
    BACK,
    DOWN,
    FRONT,
    PLAY,
    POLISH,
    UP,
    Axis,
    Box,
    Facing,
    Span,
    X,
    Y,
    Z,
)
from pytest_nurb.geometry.verdict import HOLDS, Verdict, at_least, at_most, equal, fault

__all__ = [
    "BACK",
    "DOWN",
    "FRONT",
    "HOLDS",
    "PLAY",
    "POLISH",
    "UP",
    "Axis",
    "Box",
    "Facing",
    "Gauge",
    "Hole",
    "Part",
    "Region",
    "Span",
    "Verdict",
    "Walls",
    "X",
    "Y",
    "Z",
    "at_least",
    "at_most",
    "bevel",
    "block",
    "disc",
    "equal",
    "fault",
    "find_holes",
    "find_walls",
    "middle",
    "pin",
    "polished",
    "prism",
    "rectangle",
    "taper",
    "union",
    "volume_near",
]
