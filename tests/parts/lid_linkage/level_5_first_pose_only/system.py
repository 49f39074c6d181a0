"""Layout and link shape shared by every part, in cabinet coordinates, closed."""

from math import atan2, degrees, dist

from nurb import *

PLATE = (128.1, 124.0)
LID_Z = 67.7
THICK = 4.0
WIDTH = 11.0
LAYER = 7.4  # a link, a screw head or nut, and 0.4 of air
BORE_SLACK = 0.35
UP = (Align.CENTER, Align.CENTER, Align.MIN)

POINTS = {
    "crank_base": (20.03177, 25.64570),
    "pin1": (66.89165, -2.73391),
    "knee1": (138.17151, -54.91084),
    "base1": (118.48837, 20.02296),
    "post1": (36.14000, -6.30000),
    "pin2": (27.68756, 59.43755),
    "knee2": (73.18784, 77.62340),
    "base2": (24.71574, 84.79672),
    "post2": (-48.05000, 148.65600),
    "pin3": (53.82362, 17.98991),
    "knee3": (82.56929, 111.67922),
    "base3": (13.28054, 110.64579),
    "post3": (-115.65600, 6.65000),
}

# name: (layer above the plate, bars between named points)
LINKS = {
    "crank": (1, [("crank_base", "pin1"), ("crank_base", "pin2"), ("crank_base", "pin3")]),
    "bracket_1": (8, [("pin1", "knee1"), ("pin1", "post1")]),
    "rocker_1": (2, [("base1", "knee1")]),
    "bracket_2": (6, [("pin2", "knee2"), ("pin2", "post2")]),
    "rocker_2": (3, [("base2", "knee2")]),
    "bracket_3": (7, [("pin3", "knee3"), ("pin3", "post3")]),
    "rocker_3": (4, [("base3", "knee3")]),
}


def drill(body, names, screw):
    if not 0 < screw + BORE_SLACK < 5:
        reject("screw must be under 4.65, so that its bore is under 5", param="screw")
    for name in names:
        body -= Pos(*POINTS[name], -1) * Cylinder((screw + BORE_SLACK) / 2, THICK + 2, align=UP)
    return body


def link(name, screw):
    """A flat link on the bed. A bracket also has a post that reaches its lid."""
    layer, bars = LINKS[name]
    outline = None
    for a, b in bars:
        p, q = POINTS[a], POINTS[b]
        turn = degrees(atan2(q[1] - p[1], q[0] - p[0]))
        bar = (
            Pos((p[0] + q[0]) / 2, (p[1] + q[1]) / 2)
            * Rot(0, 0, turn)
            * SlotCenterToCenter(dist(p, q), WIDTH)
        )
        outline = bar if outline is None else outline + bar
    body = extrude(outline, THICK, dir=(0, 0, 1))
    names = sorted({n for bar in bars for n in bar})
    for n in names:
        if n.startswith("post"):
            body += Pos(*POINTS[n]) * Cylinder(WIDTH / 2, LID_Z - layer * LAYER, align=UP)
    return drill(body, [n for n in names if not n.startswith("post")], screw)
