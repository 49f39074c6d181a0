from nurb import Align, Box, Cylinder, Part, Pos, measured, part

CLEARANCE = 0.4
WALL = 2.4
BASE = 3.0
LENGTH = 12.0
TAB_LENGTH = 10.0
TAB_THICKNESS = 3.0
HOLE = 4.2
BUNDLE = measured("bundle_diameter")


@part
def cable_clip(bundle_diameter: float = BUNDLE) -> Part:
    channel = bundle_diameter + CLEARANCE
    width, height = channel + 2 * WALL, BASE + bundle_diameter
    body = Box(width, LENGTH, height, align=Align.MIN)
    body -= Pos(WALL, 0, BASE) * Box(channel, LENGTH, height, align=Align.MIN)
    body += Pos(width, 0, 0) * Box(TAB_LENGTH, LENGTH, TAB_THICKNESS, align=Align.MIN)
    body -= Pos(width + TAB_LENGTH / 2, LENGTH / 2, 0) * Cylinder(HOLE / 2, 4 * TAB_THICKNESS)
    return body
