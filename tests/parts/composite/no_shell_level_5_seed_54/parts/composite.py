from math import sqrt

from nurb import *


def teardrop(dia):
    k = dia / 2 / sqrt(2)
    return Circle(dia / 2) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)


def notch(wide, depth, round_bottom):
    """A slot's profile, with its lowest point on the origin."""
    tall = depth + wide
    face = SlotOverall(tall, wide, rotation=90) if round_bottom else Rectangle(wide, tall)
    return Pos(0, tall / 2) * face


@part
def composite(length: float = 159.5, width: float = 107.0, thickness: float = 4.4):
    t, rim = thickness, 3.4
    hx, hy = length / 2, width / 2
    ix, iy = hx - rim, hy - rim  # inner faces
    mx, my = hx - rim / 2, hy - rim / 2  # middles of the walls

    # Heights in these helpers are from the plate's top
    def rise(face, x, y, height, z=0.0):
        return Pos(x, y, t + z) * extrude(face, height)

    def drill(x, y, dia, top=0.0):
        return rise(Circle(dia / 2), x, y, t + top, -t)

    def across(plane, face, x, y, z, wall):
        return Pos(x, y, t + z) * extrude(plane * face, wall / 2 + 0.2, both=True)

    def cup(x, y, inside, wall, height):
        return rise(Circle(inside / 2 + wall) - Circle(inside / 2), x, y, height)

    def gusset(x, y, heading, height, reach):
        side = Plane.XZ * Polygon((0, 0), (reach, 0), (0, height), align=None)
        return Pos(x, y, t) * Rot(0, 0, heading) * extrude(side, 1.5, both=True)

    w1x, w1y = ix - 73.5 - 2.25, iy - 33
    w2y = -iy + 38.5 + 1.75
    s2x, s2y = w1x + 3.5, w2y - 22
    s3x, s3y = -61.5, w2y + 44
    s4x, s4y = ix - 31.5, s3y - 53
    w3x = -ix + 23
    s5x, s5y = s2x + 28.5, w1y + 20.5
    pad1_y = iy - 34.5
    pad2_x = -ix + 18
    boss1_x = s3x + 23
    pocket2_y = iy - 19 - 6.5
    neck, ear_y = 15.5 - 7, hy - 28.5

    body = extrude(Rectangle(length, width), t + 17)
    body -= rise(Rectangle(2 * ix, 2 * iy), 0, 0, 18)

    for solid in (
        rise(Rectangle(4.5, 34), w1x, w1y, 14),  # wall_1
        rise(Rectangle(32, 3.5), 0, w2y, 17),  # wall_2
        cup(s2x, s2y, 14.5, 3.6, 10),  # shell_2
        cup(s3x, s3y, 12.5, 3.8, 10.5),  # shell_3
        rise(Rectangle(40.5, 24) - Rectangle(32.5, 16), s4x, s4y, 11.5),  # shell_4
        rise(Rectangle(4.5, 25.5), w3x, 0, 14),  # wall_3
        cup(s5x, s5y, 10.5, 3.4, 6.5),  # shell_5
        rise(Rectangle(27, 16), s4x, pad1_y, 8.5),  # pad_1
        rise(Rectangle(20, 20.5), pad2_x, s2y, 7),  # pad_2
        rise(Rectangle(30, 3), s5x, 0, 3),  # rib_1
        rise(Circle(5.75), boss1_x, 0, 6),  # boss_1
        rise(Rectangle(3.5, 21), w3x + 2.25 + 9 + 1.75, -iy + 24, 5),  # rib_2
        gusset(pad2_x + 102.5, -iy, 90, 6.5, 7.5),  # rib_3
        gusset(s4x - 16.25, s4y + 12 - 10, 0, 6.5, 9.5),  # rib_4
        rise(Circle(7), pad2_x, s2y, 11, z=7),  # boss_2
        rise(Rectangle(3, 19), boss1_x, 0, 3),  # rib_5
        gusset(s4x + 20.25 - 14.5, s4y - 8, 90, 7, 6),  # rib_6
        gusset(w3x - 2.25, 12.75 - 6.5, 180, 11.5, 9),  # rib_7
        rise(
            Circle(7) + Pos(neck / 2, 0) * Rectangle(neck, 14), -hx - neck, ear_y, t, z=-t
        ),  # ear_1
    ):
        body += solid

    X, Y = Plane.YZ, Plane.XZ  # profiles for cuts along X and along Y
    for cutter in (
        drill(s3x, s3y, 6.3),  # hole_1
        drill(pad2_x, s2y, 4.1, top=18),  # hole_2
        drill(-hx - neck, ear_y, 5.7),  # hole_3
        rise(RectangleRounded(18.5, 7.5, 1.5), s4x + 13.5 - 13, pad1_y + 8 - 7, 7.2, z=8.5 - 7.2),
        rise(RectangleRounded(16, 13, 2), -16 - 4 - 8, pocket2_y, 2, z=-2),  # pocket_2
        rise(Circle(4), -ix + 48.5, s3y - 77, 2, z=-2),  # pocket_3
        across(X, teardrop(6), w1x, w1y + 17 - 16.5, 6, 4.5),  # teardrops 1 to 9
        across(X, teardrop(6), w1x, w1y - 17 + 6.5, 6.5, 4.5),
        across(Y, teardrop(3.6), pad2_x, -my, 6.5, rim),
        across(Y, teardrop(7.4), 0, my, 6.5, rim),
        across(X, teardrop(5.2), w3x, -12.75 + 11, 6, 4.5),
        across(Y, teardrop(5.6), pad2_x + 50, -my, 5, rim),
        across(X, teardrop(4.2), s4x + 18.25, s4y, 5.5, 4),
        across(X, teardrop(7.4), -mx, pocket2_y, 8.5, rim),
        across(X, teardrop(3.6), w1x, w1y + 17 - 6, 6, 4.5),
        across(X, notch(7.5, 11.5, False), -mx, hy - 49, 17 - 11.5, rim),  # slots 1 to 3
        across(Y, notch(5.5, 11, True), 0, w2y, 17 - 11, 3.5),
        across(X, notch(6.5, 13.5, True), -mx, -hy + 41.5, 17 - 13.5, rim),
    ):
        body -= cutter
    return body
