from nurb import Align, Box, Cylinder, Plane, Polygon, Pos, Rot, extrude, part

DEPTH = 24.0
WALL = 2.0
BORE = 4.6
THICKNESS = 2.4
BACK = 4.8  # in front of the hinge's line
KNUCKLE = 8.0  # each of the box's
SIDE_GAP = 0.4


@part
def lid(length=40.0):
    plan = length + 0.6 + 2 * WALL, DEPTH + 0.6 + 2 * WALL
    body = Pos(0, -BACK, -4) * Box(*plan, THICKNESS, align=(Align.CENTER, Align.MAX, Align.MIN))
    corners = [(-BACK, -4), (4, -4), (4, 1.6), (1.6, 4), (-1.6, 4), (-4, 1.6)]
    outline = Polygon(*corners, (-4, -1.6), (-BACK, -1.6), align=None)
    body += extrude(Plane.YZ * outline, length / 2 - KNUCKLE - SIDE_GAP, both=True)
    body -= Rot(0, 90, 0) * Cylinder(BORE / 2, length)
    return body
