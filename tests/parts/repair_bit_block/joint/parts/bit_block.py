from nurb import Align, Axis, Box, Cylinder, Part, Pos, chamfer, measured, part

COLUMNS = 6
ROWS = 2
CLEARANCE = 0.4
WEB = 1.6
CHAMFER = 0.6
SHANK = measured("shank_diameter")


@part
def bit_block(
    shank_diameter: float = SHANK,
    columns: int = COLUMNS,
    depth: float = 9.2,
    floor: float = 3.3,
) -> Part:
    pocket = shank_diameter + CLEARANCE
    pitch, first = pocket + WEB, WEB + pocket / 2
    width, length, height = columns * pitch + WEB, ROWS * pitch + WEB, floor + depth
    centres = [(first + i * pitch, first + j * pitch) for i in range(columns) for j in range(ROWS)]
    body = Box(width, length, height, align=Align.MIN)
    body -= [Pos(x, y, height) * Cylinder(pocket / 2, 2 * depth) for x, y in centres]
    body = chamfer(body.edges().group_by(Axis.Z)[-1], CHAMFER)
    return body
