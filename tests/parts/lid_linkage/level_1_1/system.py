"""Layout of the four-bar, closed, in the cabinet's frame. Points are x + iy."""

from cmath import phase
from math import degrees, hypot

from nurb import *

PITCH = 26.5
SHORT = PITCH * hypot(2, 1)
LONG = PITCH * 6
SPAN = PITCH * hypot(7, 1)  # between the bracket's pivots


def _step(start, towards, length):
    return start + (towards - start) / abs(towards - start) * length


SHORT_BASE = 42.3737 + 63.1795j
SHORT_TIP = _step(SHORT_BASE, 46.3552 + 4.0576j, SHORT)
LONG_TIP = _step(SHORT_TIP, -140.8548 + 12.1141j, SPAN)
LONG_BASE = _step(LONG_TIP, 9.7251 + 63.1698j, LONG)
LID_MIDDLE = -144.8 + 71.6j

WIDTH = 11.0
THICK = 3.4
GAP = 0.3
LINK_Z = 6.3  # a screw head under a link passes over the plate
BRACKET_Z = LINK_Z + THICK + GAP
LID_Z = 16.7


def at(p, z=0.0):
    return Pos(p.real, p.imag, z)


def along(p, q, z=0.0):
    return at(p, z) * Rot(0, 0, degrees(phase(q - p)))


def bar(p, q):
    length = abs(q - p)
    return along(p, q) * Pos(length / 2, 0) * SlotCenterToCenter(length, WIDTH)


def drill(body, points, screw):
    for p in points:
        body -= at(p) * Cylinder((screw + 0.35) / 2, 40)
    return body


def link(length, screw):
    return drill(extrude(bar(0j, length + 0j), THICK), (0j, length + 0j), screw)
