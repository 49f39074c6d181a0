"""Shared layout of the four-bar lid linkage: closed position, cabinet coordinates."""

from math import atan2, degrees, dist

from nurb import *

# Each link: (pivot on the plate, pivot on the bracket).
LONG = ((79.995, 77.561), (199.265, 41.032))
SHORT = ((63.334, 58.124), (51.674, 81.832))
LID_MIDDLE = (200.05, 66.3)

# Heads and nuts are 3 tall, and pass everything else by 0.3.
PLATE_THICK = 3.2
LINK_Z, LINK_THICK = 6.5, 3.5
BRACKET_Z, BRACKET_THICK = 13.3, 3.7
LID_Z = 20.3
LINK_WIDTH = 14.0


def heading(a, b):
    return degrees(atan2(b[1] - a[1], b[0] - a[0]))


def bar(a, b, width):
    """Outline of a round-ended bar from a to b."""
    middle = Pos((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
    return middle * Rot(0, 0, heading(a, b)) * SlotCenterToCenter(dist(a, b), width)


def bored(body, points, screw):
    for x, y in points:
        body -= Pos(x, y) * Cylinder((screw + 0.35) / 2, 60)
    return body


def link(pivots, screw):
    ends = ((0, 0), (dist(*pivots), 0))
    return bored(extrude(bar(*ends, LINK_WIDTH), LINK_THICK), ends, screw)
