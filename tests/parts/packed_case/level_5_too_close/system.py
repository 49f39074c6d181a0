"""What the case, the lid and the assembly share.

layout.json holds boxes as [x0, y0, z0, x1, y1, z1], measured from the inside
corner of the cavity, so that none of them depends on the wall.
"""

import json
from pathlib import Path

from build123d import Align, Box, Cylinder, Pos

LAYOUT = json.loads((Path(__file__).parent / "layout.json").read_text())
X, Y, Z = LAYOUT["cavity"]
POST = 4.5  # how far a corner post reaches into the cavity


def block(x0, y0, z0, x1, y1, z1):
    return Pos((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2) * Box(x1 - x0, y1 - y0, z1 - z0)


def screw_holes(wall, diameter, bottom, top):
    """One hole in the middle of each corner post."""
    c = (POST - wall) / 2
    up = (Align.CENTER, Align.CENTER, Align.MIN)
    return [
        Pos(x, y, bottom) * Cylinder(diameter / 2, top - bottom, align=up)
        for x in (c, X - c)
        for y in (c, Y - c)
    ]
