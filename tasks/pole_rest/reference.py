from nurb import Align, Box, Cylinder, Part, Pos, Rot, measured, part

AXIS_HEIGHT = 18.0
LENGTH = 20.0
GAP = 0.1
WALL = 2.4
POLE = measured("pole_diameter")


@part
def pole_rest(pole_diameter: float = POLE) -> Part:
    radius = pole_diameter / 2 + GAP
    width = 2 * (radius + WALL)
    body = Box(width, LENGTH, AXIS_HEIGHT, align=(Align.CENTER, Align.CENTER, Align.MIN))
    body -= Pos(0, 0, AXIS_HEIGHT) * Rot(90, 0, 0) * Cylinder(radius, 2 * LENGTH)
    return body
