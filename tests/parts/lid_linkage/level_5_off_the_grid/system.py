"""Shapes shared by the plate, the links and the brackets."""

from math import atan2, degrees, dist

from layout import LINKS, PIVOTS
from nurb import *

PLATE = (122.6, 122.9, 3.0)
LID_Z = 67.7
THICKNESS = 3.02
GAP = 0.22
ARM_WIDTH = 8.3
POST_WIDTH = 10.1
BORE_PLAY = 0.3
ON_BED = (Align.CENTER, Align.CENTER, Align.MIN)


def height(name):
    """Z of a moving part's underside in the cabinet."""
    return PLATE[2] + GAP + LINKS[name]["level"] * (THICKNESS + GAP)


def drill(body, name, screw):
    for a, b, (x, y) in PIVOTS:
        if name in (a, b):
            body -= Pos(x, y, -1) * Cylinder((screw + BORE_PLAY) / 2, 6, align=ON_BED)
    return body.solid()


def link(name, screw):
    """A flat link lying on the bed. A bracket also has a post up to its lid."""
    arms, post = LINKS[name]["arms"], LINKS[name]["post"]
    pieces = []
    for p in sorted({p for arm in arms for p in arm}):
        pieces.append(Pos(*p) * Circle(ARM_WIDTH / 2))
    for arm in arms:
        for p, q in zip(arm, arm[1:]):
            turn = degrees(atan2(q[1] - p[1], q[0] - p[0]))
            middle = Pos((p[0] + q[0]) / 2, (p[1] + q[1]) / 2)
            pieces.append(middle * Rot(0, 0, turn) * Rectangle(dist(p, q), ARM_WIDTH))
    outline = pieces[0]
    for piece in pieces[1:]:
        outline += piece
    body = extrude(outline, THICKNESS, dir=(0, 0, 1))
    if post:
        body += Pos(*post) * Cylinder(POST_WIDTH / 2, LID_Z - height(name), align=ON_BED)
    return drill(body, name, screw)
