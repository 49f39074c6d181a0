from nurb import *


@part
def bit_block(shank_diameter=6.0, columns=5, draft=False):
    """Bench block that holds driver bits upright.

    shank_diameter: how wide a bit's round shank is
    columns: how many pockets are in each of the two rows
    """
    if columns < 1:
        reject("columns must be at least 1", param="columns")
    rows, web, floor, height, bevel = 2, 2.0, 3.0, 15.0, 0.8
    pocket = shank_diameter + 0.3
    pitch = pocket + web
    up = (Align.CENTER, Align.CENTER, Align.MIN)
    body = Box(columns * pitch + web, rows * pitch + web, height, align=up)
    body -= [
        Pos(0, 0, floor) * at * Cylinder(pocket / 2, height, align=up)
        for at in GridLocations(pitch, pitch, columns, rows)
    ]
    if draft:
        return body
    # Both chamfers are specified, so one that cannot land should fail loudly.
    return chamfer(body.faces().sort_by(Axis.Z)[-1].edges(), bevel)
