from nurb import *
from system import DIVIDER, GAP, INNER_Y, INNER_Z, PLUG_GAP, SPEC, UP, blank, layout, screws


@part
def case(wall=2.0):
    """The case, with a pocket for each component.

    wall: thickness of the floor and the outer walls
    """
    top = wall + INNER_Z
    body = blank(wall, top)
    placed = layout(wall)
    for (x, y, z), (w, l, h) in placed.values():
        body -= Pos(x, y, z - h / 2 - GAP) * Box(w + 2 * GAP, l + 2 * GAP, top, align=UP)

    (x, _, z), (w, _, _) = placed["isolator"]
    port = SPEC["isolator"]["port"]
    body -= Pos(x, -(INNER_Y + wall) / 2, z) * Box(
        port["width"] + 2 * PLUG_GAP, wall + 2, port["height"] + 2 * PLUG_GAP
    )
    # An open notch for the cable from the counter to the isolator.
    body -= Pos(x - w / 2 - GAP - DIVIDER / 2, 0, top - 11) * Box(DIVIDER + 2, 8, 12, align=UP)

    for x, y in screws():
        body -= Pos(x, y, top - 11) * Cylinder(2.6 / 2, 12, align=UP)
    return body
