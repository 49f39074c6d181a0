from nurb import *


@part
def bit_block(shank_diameter=5.8, columns=4):
    """shank_diameter: width of a bit's round shank
    columns: pockets in each of the two rows
    """
    hole, web, height, floor = shank_diameter + 0.45, 1.7, 12.0, 2.9
    pitch = hole + web
    up = (Align.CENTER, Align.CENTER, Align.MIN)
    body = Box(columns * pitch + web, 2 * pitch + web, height, align=up)
    for i in range(columns):
        for y in (-pitch / 2, pitch / 2):
            body -= Pos((i - (columns - 1) / 2) * pitch, y, floor) * Cylinder(
                hole / 2, height, align=up
            )
    return chamfer(body.faces().sort_by(Axis.Z)[-1].edges(), 0.65)
