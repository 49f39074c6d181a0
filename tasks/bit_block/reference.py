from nurb import Align, Axis, Box, Cylinder, Part, Pos, chamfer, measured, part

COLUMNS = 5
ROWS = 2
CLEARANCE = 0.3
DEPTH = 12.0
FLOOR = 3.0
WEB = 2.0
CHAMFER = 0.8
SHANK = measured("shank_diameter")


@part
def bit_block(shank_diameter: float = SHANK, columns: int = COLUMNS) -> Part:
    pocket = shank_diameter + CLEARANCE
    pitch, first = pocket + WEB, WEB + pocket / 2
    width, length, height = columns * pitch + WEB, ROWS * pitch + WEB, FLOOR + DEPTH
    centres = [(first + i * pitch, first + j * pitch) for i in range(columns) for j in range(ROWS)]
    body = Box(width, length, height, align=Align.MIN)
    body -= [Pos(x, y, height) * Cylinder(pocket / 2, 2 * DEPTH) for x, y in centres]
    return chamfer(body.edges().group_by(Axis.Z)[-1], CHAMFER)
