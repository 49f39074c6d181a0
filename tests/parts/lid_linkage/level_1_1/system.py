"""Shared layout of the four-bar, in cabinet coordinates with the lid closed."""

from math import atan2, degrees, dist

from nurb import *

PLATE = (126.0, 132.4)
# Each link: (pivot on the plate, pivot on the bracket).
SHORT = ((65.45, 47.03), (84.85, 45.11))
LONG = ((74.78, 62.41), (16.66, 88.64))
LID_MIDDLE = (8.3, -11.8)

THICK = 3.2
WIDTH = 12.0
GAP = 3.4  # a 3 tall head or nut, and 0.4 to spare
LINK_Z = THICK + GAP
BRACKET_Z = LINK_Z + THICK + GAP
LID_Z = 20.0


def plate_with_bores(outline, points, screw):
    for p in points:
        outline -= Pos(*p) * Circle((screw + 0.35) / 2)
    return extrude(outline, THICK, dir=(0, 0, 1))


def link(ends, screw):
    length = dist(*ends)
    outline = Pos(length / 2, 0) * SlotCenterToCenter(length, WIDTH)
    return plate_with_bores(outline, [(0, 0), (length, 0)], screw)


def link_place(ends):
    (x0, y0), (x1, y1) = ends
    return Pos(x0, y0, LINK_Z) * Rot(0, 0, degrees(atan2(y1 - y0, x1 - x0)))
