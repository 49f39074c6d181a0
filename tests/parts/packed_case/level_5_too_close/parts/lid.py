from nurb import *
from system import LAYOUT, X, Y, Z, block, screw_holes


@part
def lid(wall=2.1):
    """The lid, top face on the bed, with ribs and pads for the upper layer.

    wall: thickness of the plate, and of the case's sides that it covers
    """
    body = block(-wall, -wall, Z, X + wall, Y + wall, Z + wall)
    body = body + [block(*b) for b in LAYOUT["lid"]]
    body = body - screw_holes(wall, 3.4, Z - 1, Z + wall + 1)
    return Pos(0, Y, Z + wall) * Rot(180, 0, 0) * body
