from nurb import *

BASE = (Align.CENTER, Align.CENTER, Align.MIN)


@part
def composite(length: float = 70.0, width: float = 49.5, thickness: float = 5.7):
    wall_y0 = -width / 2 + 10.0
    wall_y1 = width / 2 - 8.5
    screw_x = length / 2 - 22.5
    screw_y = -width / 2 + 13.0

    with BuildPart() as bracket:
        # plate
        with BuildSketch():
            RectangleRounded(length, width, 3.0)
        extrude(amount=thickness)

        # wall_1
        with Locations((length / 2 - 2.5, (wall_y0 + wall_y1) / 2, thickness)):
            Box(5.0, wall_y1 - wall_y0, 18.0, align=BASE)

        # rib_1
        with Locations((screw_x - 30.5, screw_y + 17.0, thickness)):
            Box(3.5, 17.5, 4.0, align=BASE)

        # counterbore_1
        with Locations((screw_x, screw_y, -1.0)):
            Cylinder(3.4 / 2, thickness + 2.0, align=BASE, mode=Mode.SUBTRACT)
        with Locations((screw_x, screw_y, thickness - 3.6)):
            Cylinder(7.3 / 2, 4.6, align=BASE, mode=Mode.SUBTRACT)

    return bracket.part
