from nurb import Box, Cylinder, Pos, part

HOLES = 1


@part
def peg_plate(length=40.0):
    plate = Pos(length / 2, 0, 0) * Box(length, 12, 4)
    for n in range(1, HOLES + 1):
        plate -= Pos(8 * n, 0, 0) * Cylinder(2, 4)
    return plate
