from math import sqrt

from nurb import *


class Spot:
    """A rectangular footprint, by centre and size."""

    def __init__(self, x, y, dx, dy):
        self.x, self.y, self.dx, self.dy = x, y, dx, dy
        self.x0, self.x1 = x - dx / 2, x + dx / 2
        self.y0, self.y1 = y - dy / 2, y + dy / 2

    def solid(self, z, height, wall=None):
        face = Rectangle(self.dx, self.dy)
        if wall:
            face -= Rectangle(self.dx - 2 * wall, self.dy - 2 * wall)
        return up(face, self.x, self.y, z, height)


def up(face, x, y, z, height):
    return Pos(x, y, z) * extrude(face, height)


def sideways(face, axis, x, y, z, span):
    plane = Plane.YZ if axis == "x" else Plane.XZ
    return Pos(x, y, z) * extrude(plane * face, span / 2, both=True)


def teardrop(dia):
    k = dia / 2 / sqrt(2)
    return Circle(dia / 2) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)


def flare(near, far, depth):
    return Polygon((-near / 2, 0), (near / 2, 0), (far / 2, depth), (-far / 2, depth), align=None)


def gusset(x, y, z, heading, thick, rise, reach):
    triangle = Polygon((0, 0), (reach, 0), (0, rise), align=None)
    return Pos(x, y, z) * Rot(0, 0, heading) * sideways(triangle, "y", 0, 0, 0, thick)


@part
def composite(length: float = 167.5, width: float = 106.5, thickness: float = 6.0):
    t, cx, cy = thickness, length / 2, width / 2

    def hole(x, y, dia, above=0.0):
        return up(Circle(dia / 2), x, y, 0, t + above)

    nut_x, nut_y = length - 36, 31.0
    wall_1 = Spot((11 + length - 10) / 2, width - 2.25, length - 21, 4.5)
    pad_1 = Spot(27.5, nut_y + 55.5, 30, 19)
    shell_1 = Spot(pad_1.x1 + 5.5 + 34.5 / 2, nut_y + 46.5, 34.5, 23.5)
    wall_2 = Spot(69.5, nut_y, 5, 26)
    wall_3 = Spot(2.25, (9.5 + width - 11.5) / 2, 4.5, width - 21)
    pad_2 = Spot(pad_1.x, nut_y - 8.5, 28.5, 22)
    wall_4 = Spot(nut_x - 66.5, wall_2.y0 - 6 - 2, 30.5, 4)
    boss_1 = Spot(cx, shell_1.y0 - 6.5 - 5.75, 11.5, 11.5)
    shell_3 = Spot(length - 63, 23, 22, 20.5)
    rib_6 = Spot(boss_1.x1 + 4.5 + 2, width - 15.5 - 30.5 / 2, 4, 30.5)
    slot_x, rail1_x, rail2_x = length - 13.5, length - 33, length - 19

    body = up(RectangleRounded(length, width, 3.5), cx, cy, 0, t)

    # Walls and shells, each with its own openings
    body += wall_1.solid(t, 20.5) - sideways(teardrop(7.8), "y", nut_x - 13.5, wall_1.y, t + 11, 7)
    body += wall_2.solid(t, 15)
    body += wall_3.solid(t, 11.5) - sideways(
        teardrop(4.2), "x", wall_3.x, wall_3.y + 22.5, t + 5.5, 7
    )
    body += wall_4.solid(t, 13.5) - sideways(
        teardrop(3.4), "y", slot_x - 82.5, wall_4.y, t + 6.5, 6
    )
    body += shell_1.solid(t, 9, wall=4)
    body += up(Circle(7.5 + 3.6) - Circle(7.5), pad_1.x, cy, t, 10)
    box = shell_3.solid(t, 15, wall=3.6)
    notch = Pos(0, 15) * SlotOverall(30, 8, rotation=90)  # lowest point on the origin
    box -= sideways(notch, "y", shell_3.x, shell_3.y0 + 1.8, t + 15 - 11.5, 5)
    box -= sideways(teardrop(6.6), "y", shell_3.x0 + 10.5, shell_3.y1 - 1.8, t + 5.5, 5)
    body += box

    # Pads, boss and ribs
    body += pad_1.solid(t, 6)
    body += pad_2.solid(t, 6)
    body += boss_1.solid(t, 5)
    body += up(Rectangle(23, 4), boss_1.x, boss_1.y, t, 3)
    body += rib_6.solid(t, 5)
    body += gusset(wall_4.x0 + 9, wall_4.y1, t, 90, 3.5, 10, 8)
    body += gusset(shell_1.x1 - 4, shell_1.y1 - 11, t, 180, 4, 7, 10.5)
    body += gusset(wall_2.x0, wall_2.y, t, 180, 3, 8, 10)
    body += gusset(wall_3.x1, wall_3.y, t, 0, 4, 8, 7)

    # Dovetails
    body += sideways(flare(7, 9.5, 4), "x", rail1_x, boss_1.y + 38.5, t, 23)
    body += sideways(flare(5, 9, 4.5), "y", rail2_x, cy, t, 19)
    body += up(Rot(0, 0, 180) * flare(6, 11, 5.5), cx, 0, 0, t)
    body -= up(flare(5.5, 9.5, 5.5), 14, 0, 0, t)

    # Ears
    for x, wide, reach, dia in ((length - 41.5, 11.5, 12.5, 5.3), (rail2_x, 13, 13.5, 6.2)):
        neck = reach - wide / 2
        body += up(Pos(0, neck / 2) * Rectangle(wide, neck) + Circle(wide / 2), x, -neck, 0, t)
        body -= hole(x, -neck, dia)

    # Nut traps and counterbore
    for x, y, flats, depth, turn in ((nut_x, nut_y, 5.8, 3.1, 30), (pad_1.x, cy, 5.7, 3.0, 0)):
        body -= up(RegularPolygon(flats / sqrt(3), 6, rotation=turn), x, y, t - depth, depth)
        body -= hole(x, y, 3.4)
    screw_x = shell_3.x1 - 3.6 - 7.5
    body -= hole(screw_x, shell_3.y, 3.4)
    body -= up(Circle(6.9 / 2), screw_x, shell_3.y, t - 3.4, 3.4)

    # Patterns, slots and pockets
    for i in (-0.5, 0.5):
        for j in (-1, 0, 1):
            body -= hole(nut_x - 16 + 8.6 * i, cy + 10.6 * j, 4.6)
            body -= hole(pad_1.x + 9.6 * j, pad_1.y + 7.6 * i, 4.6, above=6)
    for n in range(4):
        body -= up(SlotOverall(10, 3.5), cx, wall_2.y - 3.5 + 7 * (n - 1.5), 0, t)
    body -= up(SlotOverall(15.5, 3.6), slot_x, pad_2.y, 0, t)
    body -= up(Rectangle(18.5, 10.5), pad_2.x0 + 13, pad_2.y1 - 8.5, t + 6 - 3.4, 3.4)
    body -= up(RectangleRounded(11.5, 8.5, 3), rail1_x, width - 33, t - 3.2, 3.2)
    return body
