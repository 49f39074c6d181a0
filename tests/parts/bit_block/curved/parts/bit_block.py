from nurb import *
from pocket_tools import pocket_cutter


@part
def bit_block(shank_diameter=6.0, columns=5):
    """Bench block for driver bits.

    shank_diameter: how wide a bit's round shank is
    columns: how many pockets in each of the two rows
    """
    if columns < 1:
        reject("columns must be at least 1", param="columns")
    web, height, floor, bevel = 2.0, 15.0, 3.0, 0.8
    bore = shank_diameter + measured("pocket_clearance")
    pitch = bore + web
    cutter = pocket_cutter(bore, floor, height, bevel)
    with BuildPart() as block:
        Box(
            columns * pitch + web,
            2 * pitch + web,
            height,
            align=(Align.CENTER, Align.CENTER, Align.MIN),
        )
        chamfer(block.edges().group_by(Axis.Z)[-1], bevel)
        with GridLocations(pitch, pitch, columns, 2):
            add(cutter, mode=Mode.SUBTRACT)
    return Pos(61.0, -37.5, 0) * block.part
