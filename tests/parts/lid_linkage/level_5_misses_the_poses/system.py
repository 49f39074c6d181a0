"""Shared layout of the drag link, in cabinet coordinates, as it stands when closed."""

import cmath
import math

from nurb import *

PITCH = 25.8
DEPTH = 54.2
PLATE = (133.4, 123.7, 4.0)
THICK = 3.2
WIDTH = 11.0
ARM = 9.5  # narrower than the link, which avoids a sliver where they meet
PLAY = 0.35  # a bore's diameter over the screw's

# Each link has two pivots, a whole grid step apart: (3, 2), (3, 1) and (2, 2).
CRANK, COUPLER, FOLLOWER = (PITCH * math.sqrt(n) for n in (13, 10, 8))
GROUND_A = complex(52.4864, 93.8908)
GROUND_B = complex(46.6577, 105.4896)
JOINT_A = GROUND_A + cmath.rect(CRANK, 1.1723)
_d = GROUND_B - JOINT_A
_along = (COUPLER**2 - FOLLOWER**2) / (2 * abs(_d) ** 2) + 0.5
JOINT_B = JOINT_A + _d * complex(_along, math.sqrt((COUPLER / abs(_d)) ** 2 - _along**2))

# name: (pivot, pivot that the lid's arm starts from, middle of the lid, underside Z)
LINKS = {
    "lid1_coupler": (JOINT_A, JOINT_B, complex(-38.7, -58.65), 34.6),
    "lid2_crank": (GROUND_A, JOINT_A, complex(58.85, -37.6), 41.2),
    "lid3_follower": (JOINT_B, GROUND_B, complex(-22.0, 106.55), 47.8),
}


def rod(at, diameter, height):
    return Pos(at.real, at.imag, height / 2) * Cylinder(diameter / 2, height)


def bar(a, b, width=WIDTH):
    mid = (a + b) / 2
    slot = SlotCenterToCenter(abs(b - a), width, rotation=math.degrees(cmath.phase(b - a)))
    return extrude(Pos(mid.real, mid.imag) * slot, THICK)


def bored(body, pivots, screw):
    if not 0 < screw + PLAY < 5:
        reject("a pivot's bore must be under 5 across: keep screw under 4.65", param="screw")
    for at in pivots:
        body -= Pos(0, 0, -1) * rod(at, screw + PLAY, DEPTH)
    return body


def link(name, screw):
    """A flat link lying on the bed, with an arm and a post that rises to its lid."""
    a, b, lid, z = LINKS[name]
    body = bar(a, b) + bar(b, lid, ARM) + rod(lid, WIDTH, DEPTH - z)
    return bored(body, (a, b), screw)
