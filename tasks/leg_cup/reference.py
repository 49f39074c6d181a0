from nurb import Align, Box, Part, Pos, measured, part

CLEARANCE = 0.4
POCKET = 8.0
WALL = 2.0


@part
def leg_cup() -> Part:
    lift = measured("lift")
    inner_x, inner_y = measured("leg_width") + CLEARANCE, measured("leg_depth") + CLEARANCE
    width, depth, height = inner_x + 2 * WALL, inner_y + 2 * WALL, lift + POCKET
    body = Box(width, depth, height, align=Align.MIN)
    body -= Pos(WALL, WALL, lift) * Box(inner_x, inner_y, height, align=Align.MIN)
    return body
