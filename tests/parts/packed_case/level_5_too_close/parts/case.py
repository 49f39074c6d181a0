from nurb import *
from system import LAYOUT, POST, X, Y, Z, block, screw_holes


@part
def case(wall=2.1):
    """The tub, with corner posts, plug openings, and ribs and pads for the lower layer.

    wall: thickness of the floor and the four sides
    """
    body = block(-wall, -wall, -wall, X + wall, Y + wall, Z) - block(0, 0, 0, X, Y, Z + 1)
    posts = [block(x, y, 0, x + POST, y + POST, Z) for x in (0, X - POST) for y in (0, Y - POST)]
    body = body + (posts + [block(*b) for b in LAYOUT["case"]])
    cuts = [block(*b) for b in LAYOUT["openings"]] + screw_holes(wall, 2.6, Z - 9, Z + 1)
    return Pos(0, 0, wall) * (body - cuts)
