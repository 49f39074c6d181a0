from math import sqrt

from nurb import *

BASE = (Align.CENTER, Align.CENTER, Align.MIN)


@part
def composite(length: float = 113.5, width: float = 68.0, thickness: float = 6.0):
    t = thickness
    ix, iy = length / 2 - 3.4, width / 2 - 3.4  # inner faces of shell_1

    wall1_y = -iy + 21.5
    boss1_x, boss1_y = 10.5, wall1_y + 27
    shell2_x = -ix + 6 + 11
    boss2_x, boss2_y = -4.5 / 2 - 4 - 5.5, -iy + 11.5 + 5.5
    ear_x, ear_y = length / 2 - 23, width / 2 + 15 - 7
    nut = (shell2_x + 7 - 6.5, -12 + 8)

    with BuildPart() as tray:
        # plate and ear_1
        with BuildSketch():
            RectangleRounded(length, width, 5)
            with Locations((ear_x, width / 2 + 4)):
                Rectangle(14, 8)
            with Locations((ear_x, ear_y)):
                Circle(7)
        extrude(amount=t)

        # shell_1
        with BuildSketch(Plane.XY.offset(t)):
            RectangleRounded(length, width, 5)
            RectangleRounded(2 * ix, 2 * iy, 1.6, mode=Mode.SUBTRACT)
        extrude(amount=12)

        # shell_2 and slot_1
        with BuildSketch(Plane.XY.offset(t)), Locations((shell2_x, 0)):
            RectangleRounded(22, 32, 6.5)
            RectangleRounded(14, 24, 2.5, mode=Mode.SUBTRACT)
        extrude(amount=10.5)
        with Locations((shell2_x - 9, -16 + 15.5, t + 10.5 - 4)):
            Box(6, 7, 5, align=BASE, mode=Mode.SUBTRACT)

        with Locations((0, wall1_y, t)):  # wall_1
            Box(4.5, 31.5, 12, align=BASE)
        with Locations((boss1_x, boss1_y, t)):  # boss_1, rib_1
            Cylinder(5.5, 10.5, align=BASE)
            Box(19, 4, 7.5, align=BASE)
        with Locations((boss1_x + 35, 0, t)):  # wall_2
            Box(5, 41, 12, align=BASE)
        with Locations((boss2_x, boss2_y, t)):  # boss_2
            Box(11, 11, 5, align=BASE)

        # slot_2, slot_3, hole_1 and the nut trap's hole
        with BuildSketch():
            with Locations((boss1_x, wall1_y)):
                SlotOverall(10, 5, rotation=90)
            with Locations((ix - 17, boss1_y - 25)):
                Rectangle(4.8, 14.5)
            with Locations((ear_x, ear_y)):
                Circle(1.8)
            with Locations(nut):
                Circle(1.7)
        extrude(amount=t, mode=Mode.SUBTRACT)

        # nut_trap_1
        with BuildSketch(Plane.XY.offset(t - 3.1)), Locations(nut):
            RegularPolygon(5.7 / sqrt(3), 6, rotation=30)
        extrude(amount=3.1, mode=Mode.SUBTRACT)

        # pocket_1
        with Locations((boss2_x, iy - 8.5 - 8.5 / 2, t - 2.6)):
            Box(17, 8.5, 2.6, align=BASE, mode=Mode.SUBTRACT)

    return tray.part
