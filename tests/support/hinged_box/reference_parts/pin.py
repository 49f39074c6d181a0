from nurb import Box, Cylinder, Pos, Rot, part

DIAMETER = 4.0


@part
def pin(length=40.0):
    body = Rot(0, 90, 0) * Cylinder(DIAMETER / 2, length)
    # A flat to print on, wide enough that nothing overhangs.
    return body - Pos(0, 0, -0.83 * DIAMETER) * Box(2 * length, DIAMETER, DIAMETER)
