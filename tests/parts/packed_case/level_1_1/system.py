"""The layout shared by the case, the lid and the assembly.

The components lie along Y in one row, each in its own pocket. The pocket floors
are stepped so that all the tops are level, and a flat lid holds them all.
"""

import tomllib
from pathlib import Path

from nurb import *

SPEC = tomllib.loads((Path(__file__).parent / "components.toml").read_text())["components"]
ROW = ("gps", "counter", "isolator", "choke")  # gps and choke as far apart as they go
GAP = 0.3  # round every face of a component
DIVIDER = 2.0
PLUG_GAP = 0.4
SCREW_INSET = 2.8  # screw axis, inward from the wall's inner face
CORNER_CHAMFER = 1.0

INNER_X = sum(SPEC[n]["width"] + 2 * GAP for n in ROW) + DIVIDER * (len(ROW) - 1)
INNER_Y = max(SPEC[n]["length"] for n in ROW) + 2 * GAP
INNER_Z = max(SPEC[n]["height"] for n in ROW) + 2 * GAP
UP = (Align.CENTER, Align.CENTER, Align.MIN)


def layout(wall):
    """name -> (centre, size), with the case centred on the origin and standing on Z=0."""
    placed, x = {}, -INNER_X / 2
    for name in ROW:
        w, l, h = (SPEC[name][k] for k in ("width", "length", "height"))
        placed[name] = ((x + GAP + w / 2, 0.0, wall + INNER_Z - GAP - h / 2), (w, l, h))
        x += w + 2 * GAP + DIVIDER
    return placed


def screws():
    x, y = INNER_X / 2 - SCREW_INSET, INNER_Y / 2 - SCREW_INSET
    return [(i * x, j * y) for i in (-1, 1) for j in (-1, 1)]


def blank(wall, height):
    body = Box(INNER_X + 2 * wall, INNER_Y + 2 * wall, height, align=UP)
    return chamfer(body.edges().filter_by(Axis.Z), CORNER_CHAMFER)
