from nurb import *
from system import GAP, INNER, LAYOUT, PLUG, POST, block, footprint, outline, screw_holes

RIB = 2.0
RIB_HEIGHT = 12.0
PLUG_GAP = 0.4


@part
def case(wall=2.0):
    """The lower part: a ribbed pocket for each component, and four screw posts.

    wall: thickness of the floor and the four outside walls
    """
    X, Y, Z = INNER
    body = outline(wall, -wall, Z) - block(0, X, 0, Y, 0, Z + 1)
    for x in (0, X - POST):
        for y in (0, Y - POST):
            body += block(x, x + POST, y, y + POST, 0, Z)
    for name in LAYOUT:
        body += footprint(name, GAP + RIB, 0, RIB_HEIGHT) & block(0, X, 0, Y, 0, Z)
    for name in LAYOUT:
        body -= footprint(name, GAP, 0, Z + 1)

    (_, y, z), (_, width, height) = LAYOUT["hub"]
    # Notch in the rib between hub and relay, for their cable.
    body -= block(15, 23, y - 4, y + 1, 4, Z)
    body -= Pos(-wall / 2, y + width / 2, z + height / 2) * Box(
        wall + 1, PLUG[0] + 2 * PLUG_GAP, PLUG[1] + 2 * PLUG_GAP
    )
    body -= screw_holes(2.6, Z - 10, Z + 1)
    return Pos(0, 0, wall) * body
