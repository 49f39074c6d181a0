from math import cos, radians, sin, sqrt

from nurb import *


def up(face, x, y, z, height):
    return Pos(x, y, z) * extrude(face, height)


def along_x(face, x, y, z, span):
    return Pos(x - span / 2, y, z) * extrude(Plane.YZ * face, span)


def along_y(face, x, y, z, span):
    return Pos(x, y + span / 2, z) * extrude(Plane.XZ * face, span)


def trapezoid(near, far, depth):
    return Polygon((-near / 2, 0), (near / 2, 0), (far / 2, depth), (-far / 2, depth), align=None)


def teardrop(dia):
    k = dia / 2 / sqrt(2)
    return Circle(dia / 2) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)


def bore(x, y, dia, top, depth=None):
    """A hole down from `top`, to the bed unless it has a depth."""
    depth = top if depth is None else depth
    return up(Circle(dia / 2), x, y, top - depth, depth)


@part
def composite(length: float = 127.5, width: float = 94.5, thickness: float = 6.5):
    t = thickness
    body = Box(length, width, t, align=Align.MIN)
    body = chamfer(body.edges().filter_by(Axis.Z), 2.5)
    for x in (5, length - 5):
        for y in (5, width - 5):
            body -= bore(x, y, 3.8, t)

    # dovetail_1
    rail_y = width - 45.5
    body += along_x(trapezoid(8, 13.5, 5.5), length - 18.5, rail_y, t, 15.5)

    # shell_1, counterbore_1
    cup_x, cup_y = length - 46, 29.5
    body += up(Circle(8 + 3.4) - Circle(8), cup_x, cup_y, t, 6)
    body -= bore(cup_x, cup_y, 3.4, t)
    body -= bore(cup_x, cup_y, 6.8, t, 3.4)

    # wall_2, teardrop_1
    w2x, w2y = length - 23.5, rail_y - 29.5
    body += up(Rectangle(3.5, 27.5), w2x, w2y, t, 17.5) - along_x(teardrop(6.2), w2x, w2y, t + 8, 6)

    # wall_1, slot_1, teardrop_2
    w1x, w1y = 23.5, cup_y + 17.5
    wall = up(Rectangle(4.5, 37.5), w1x, w1y, t, 17)
    wall -= up(Rectangle(6.5, 6), w1x, w2y + 22.5, t + 17 - 13.5, 15)
    wall -= along_x(teardrop(6.4), w1x, w1y + 37.5 / 2 - 9.5, t + 7, 7)
    body += wall

    # pad_1, dovetail_3
    pads_start = w1x + 2.25 + 3.5
    p1x = pads_start + 33.5 / 2
    pad = up(Rectangle(33.5, 17.5), p1x, w1y, t, 9)
    body += pad - along_y(trapezoid(10, 7, 5.5), p1x, w1y, t + 9 - 5.5, 20)

    # pad_2, pocket_1
    p2y = w1y - 8.75 - 4.5 - 12.5
    body += up(Rectangle(20.5, 25), pads_start + 10.25, p2y, t, 7)
    body -= up(Rectangle(10.5, 9.5), pads_start + 20.5 - 4 - 5.25, p2y, t + 7 - 7.8, 9)

    # pad_3, pocket_2, pattern_2
    p3_front = w1y + 8.75 + 8
    body += up(Rectangle(32.5, 20), cup_x, p3_front + 10, t, 5.5)
    body -= up(RectangleRounded(8.5, 9, 3), cup_x - 16.25 + 7.5, p3_front + 8, t + 5.5 - 8, 9)
    for angle in map(radians, (270, 30, 150)):
        x = cup_x + 16.25 - 9.5 + 4.25 * cos(angle)
        body -= bore(x, p3_front + 9.5 + 4.25 * sin(angle), 3.2, t + 5.5)

    # wall_3, rib_1, rib_2
    w3y, rib_x = width - 20.5, 3.5 + 6
    body += up(Rectangle(26, 4), 3.5 + 13, w3y, t, 13.5)
    body += along_x(Polygon((-10.5, 0), (0, 0), (0, 8), align=None), rib_x, w3y - 2, t, 3.5)
    body += along_x(Polygon((0, 0), (10, 0), (0, 6), align=None), rib_x + 14.5, w3y + 2, t, 3.5)

    # boss_1, counterbore_2
    body += up(Circle(6.75), p1x, width - 21, t, 11)
    body -= bore(p1x, width - 21, 3.4, t + 11)
    body -= bore(p1x, width - 21, 6.9, t + 11, 3.3)

    # dovetail_2, dovetail_4
    body -= up(Rot(0, 0, -90) * trapezoid(5.5, 10, 5.5), 0, 30.5, 0, t)
    body += up(Rot(0, 0, 180) * trapezoid(8, 10, 3.5), 34.5, 0, 0, t)

    # ear_1, hole_1
    neck = 15.5 - 6.25
    body += up(Pos(neck / 2, 0) * Rectangle(neck, 12.5) + Circle(6.25), -neck, 46, 0, t)
    body -= bore(-neck, 46, 5.7, t)
    return body
