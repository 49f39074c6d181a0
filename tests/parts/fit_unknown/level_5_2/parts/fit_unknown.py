"""One adapter plate for many machines. sockets.json holds the layout, in printed mm."""

import json
from pathlib import Path

import numpy as np
from nurb import *

DATA = json.loads((Path(__file__).resolve().parent.parent / "sockets.json").read_text())
TO_MODEL = np.linalg.inv(DATA["printer_matrix"])  # undoes the printer's scale and skew
WALL_GROWTH = DATA["wall_growth"]  # how far every printed wall stands out


def _arcs(centre, radius, start, sweep, count):
    """Circular arcs which print as one arc of a true circle."""
    angles = start + sweep * np.linspace(0, 1, 2 * count + 1)
    points = (centre + radius * np.c_[np.cos(angles), np.sin(angles)]) @ TO_MODEL.T
    points = [Vector(float(x), float(y), 0) for x, y in points]
    return [Edge.make_three_point_arc(*points[2 * i : 2 * i + 3]) for i in range(count)]


def _socket(discs, oversize, tight):
    """The outline of one disc, or of two overlapping ones where two machines share it."""
    grow = oversize / 2 + WALL_GROWTH
    a, ra = np.array(discs[0][:2]), discs[0][2] + grow
    if tight:
        return Wire(_arcs(a, ra, DATA["arc_start"], 2 * np.pi, 4))
    if len(discs) == 1:
        # A plain circle prints under 0.02 out of round, which a lone socket has room for.
        x, y = TO_MODEL @ a
        radius = ra * np.sqrt(np.linalg.det(TO_MODEL))
        return Wire([Edge.make_circle(float(radius), Plane(origin=(float(x), float(y), 0)))])
    b, rb = np.array(discs[1][:2]), discs[1][2] + grow
    apart = np.hypot(*(b - a))
    towards = np.arctan2(*(b - a)[::-1])
    along = (apart**2 + ra**2 - rb**2) / (2 * apart)
    half_a, half_b = np.arccos(along / ra), np.arccos((along - apart) / rb)
    return Wire(
        _arcs(a, ra, towards + half_a, 2 * (np.pi - half_a), 4)
        + _arcs(b, rb, towards - half_b, 2 * half_b, 1)
    )


@part
def fit_unknown(height=6.0, oversize=0.0):
    """Adapter plate that pushes on to each machine's seven pegs.

    height: how thick the plate is
    oversize: how much larger in diameter the pegs are than the measured ones
    """
    outline = Wire.make_polygon([(0, 0, 0), (143.1, 0, 0), (143.1, 132.5, 0), (0, 132.5, 0)])
    holes = [_socket(d, oversize, i in DATA["tight"]) for i, d in enumerate(DATA["sockets"])]
    return Solid.extrude(Face(outline, holes), Vector(0, 0, height))
