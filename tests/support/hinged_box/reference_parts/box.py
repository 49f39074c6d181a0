from nurb import Align, Box, Cylinder, Plane, Polygon, Pos, Rot, extrude, part

DEPTH = 24.0
HEIGHT = 16.0
WALL = 2.0
BORE = 4.6
RIM = 1.6  # above the hinge's line
BACK = 4.8  # in front of it
KNUCKLE = 8.0


@part
def box(length=40.0):
    inside = length + 0.6, DEPTH + 0.6, HEIGHT + 0.5
    place = Pos(0, -BACK - WALL - inside[1] / 2, RIM)
    hanging = Align.CENTER, Align.CENTER, Align.MAX
    body = place * Box(inside[0] + 2 * WALL, inside[1] + 2 * WALL, inside[2] + WALL, align=hanging)
    body -= place * Box(*inside, align=hanging)
    # Its underside slopes back to the wall, so it needs no support.
    corners = [(-BACK, -11), (4, -1.6), (4, 1.6), (1.6, 4), (-1.6, 4), (-BACK, 0.6)]
    knuckle = extrude(Plane.YZ * Polygon(*corners, align=None), KNUCKLE / 2, both=True)
    knuckle -= Rot(0, 90, 0) * Cylinder(BORE / 2, 2 * KNUCKLE)
    for side in (1, -1):
        body += Pos(side * (length - KNUCKLE) / 2, 0, 0) * knuckle
    return body
