from nurb import Align, Box, Cylinder, Part, Pos, measured, part

CLEARANCE = 0.3
BASE = 3.1
LENGTH = 12.9
TAB_THICKNESS = 2.5
HOLE = 5.2
BUNDLE = measured("bundle_diameter")


@part
def cable_clip(
    bundle_diameter: float = BUNDLE,
    tab_length: float = 9.0,
    wall: float = 2.5,
) -> Part:
    channel = bundle_diameter + CLEARANCE
    width, height = channel + 2 * wall, BASE + bundle_diameter
    body = Box(width, LENGTH, height, align=Align.MIN)
    body -= Pos(wall, 0, BASE) * Box(channel, LENGTH, height, align=Align.MIN)
    body += Pos(width, 0, 0) * Box(tab_length, LENGTH, TAB_THICKNESS, align=Align.MIN)
    body -= Pos(width + tab_length / 2, LENGTH / 2, 0) * Cylinder(HOLE / 2, 4 * TAB_THICKNESS)
    return body
