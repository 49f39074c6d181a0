"""Shared layout of the four-bar, in cabinet coordinates with the lid closed."""

from math import atan2, cos, degrees, dist, sin, sqrt

from nurb import *

PITCH = 24.3
LINK = PITCH * sqrt(5)  # 2 by 1 on the grid
SPAN = PITCH * sqrt(20)  # 4 by 2 on the grid


def _step(p, length, angle):
    return (p[0] + length * cos(angle), p[1] + length * sin(angle))


UPPER_FIXED = (19.7993277, 67.8797503)
UPPER_MOVING = _step(UPPER_FIXED, LINK, 1.2765167)
LOWER_MOVING = _step(UPPER_MOVING, SPAN, -1.3924554)
LOWER_FIXED = _step(LOWER_MOVING, -LINK, -0.5343261)

PLATE = (132.0, 124.1, 3.2)
LID_MIDDLE = (-72.15, -31.85)
LID_Z = 20.1
WIDTH = 12.0
# Screw heads pass between the plate and the links, nuts between the links and the bracket.
LINK_Z, LINK_THICK = 6.6, 3.2
BRACKET_Z, BRACKET_THICK = 13.3, 3.4
ON_BED = (Align.CENTER, Align.CENTER, Align.MIN)


def heading(p, q):
    return degrees(atan2(q[1] - p[1], q[0] - p[0]))


def bar(p, q):
    """The outline of a round-ended bar from p to q."""
    middle = Pos((p[0] + q[0]) / 2, (p[1] + q[1]) / 2)
    return middle * Rot(0, 0, heading(p, q)) * SlotCenterToCenter(dist(p, q), WIDTH)


def drill(body, points, screw):
    if not 1.7 <= screw <= 4.6:
        reject("screw must be from 1.7 to 4.6 to keep the bores 2 to 5 across", param="screw")
    for x, y in points:
        body -= Pos(x, y, -1) * Cylinder((screw + 0.35) / 2, LID_Z, align=ON_BED)
    return body
