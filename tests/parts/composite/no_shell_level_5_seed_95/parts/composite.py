from math import sqrt

from nurb import *


def up(face, at, z, height):
    """Extrude a face from the point (at.X, at.Y, z)."""
    return Pos(at.X, at.Y, z) * extrude(face, height)


def down(face, at, top, depth=None):
    """A cutter that goes `depth` below `top`, or else right through to the bed."""
    bottom = -1.0 if depth is None else top - depth
    return up(face, at, bottom, top + 1.0 - bottom)


def dia(d):
    return Circle(d / 2)


def flare(near, far, reach, turn=0):
    """A dovetail outline that widens from the origin towards +y, then is turned."""
    face = Polygon((-near / 2, 0), (near / 2, 0), (far / 2, reach), (-far / 2, reach), align=None)
    return Rot(0, 0, turn) * face


def drop(d):
    k = d / 2 / sqrt(2)
    return dia(d) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)


@part
def composite(length: float = 170.0, width: float = 100.0, thickness: float = 5.1):
    L, W, T = length, width, thickness
    P = Vector

    # Centres, seen from above
    nut_1 = P(9.5, W - 38)
    shell_1 = P(L - 77, nut_1.Y - 28.5)
    boss_1 = P(35.5, shell_1.Y + 29.5)
    boss_2 = P(shell_1.X - 51.5, nut_1.Y - 34.5)
    boss_3 = P(L / 2, W - 33.5)
    shell_2 = P(62.5, shell_1.Y + 24)
    boss_4 = P(shell_2.X, W - 12.5)
    shell_3 = P(L - 18.5, nut_1.Y - 18)
    pad_1 = P(21 + 31.5 / 2, W - 17)
    wall_2 = P(pad_1.X + 31.5 / 2 + 7.5 + 3.5 / 2, 24.5)
    boss_5 = P(pad_1.X, pad_1.Y + 18.5 / 2 - 8.5)
    rib_3 = P(shell_1.X + 15.5, 17.5)
    boss_6 = P(boss_4.X + 49, pad_1.Y + 4)
    rail = P(L - 48, W - 40.5)
    pocket_1 = P((pad_1.X + boss_6.X) / 2, wall_2.Y - 12)
    rib_4 = P(32.5, 6.5 + 3 / 2)
    pocket_2 = P(rail.X + 33, W - 25 - 7 / 2)
    pocket_3 = P(pocket_2.X - 14.5 / 2 - 5.5 - 16.5 / 2, rib_4.Y + 3 / 2 + 3 + 10.5 / 2)
    hole_5 = P((shell_3.X + rib_3.X) / 2, boss_4.Y)

    # shell_3's wall thickness, top and outer faces
    st, s_top = 3.6, T + 14
    sx0, sx1 = shell_3.X - 27.5 / 2, shell_3.X + 27.5 / 2
    sy0, sy1 = shell_3.Y - 23.5 / 2, shell_3.Y + 23.5 / 2

    # The plate and its outline
    body = Box(L, W, T, align=Align.MIN)
    body += up(SlotOverall(2 * 13.5, 13), P(L, W - 20), 0, T)  # ear_1
    body += up(flare(5.5, 8.5, 3.5, 180), P(pad_1.X, 0), 0, T)  # dovetail_2
    body += up(flare(8, 13.5, 6, -90), P(L, 21), 0, T)  # dovetail_4
    body += up(flare(6.5, 10, 4.5, 90), P(0, W - 17.5), 0, T)  # dovetail_5
    body -= down(flare(5, 7.5, 4, -90), P(0, W / 2), T)  # dovetail_1
    body -= down(flare(6, 10.5, 5.5, -90), P(0, rib_4.Y + 20.5), T)  # dovetail_6

    # What stands on it
    for face, at, height in (
        (Rectangle(L, 4), P(L / 2, W - 2), 13),  # wall_1
        (Rectangle(3.5, 24.5), wall_2, 16),
        (dia(13 + 2 * 3) - dia(13), shell_1, 11),
        (dia(17 + 2 * 3.2) - dia(17), shell_2, 7.5),
        (Rectangle(27.5, 23.5) - Rectangle(27.5 - 2 * st, 23.5 - 2 * st), shell_3, 14),
        (Rectangle(14, 14), boss_1, 5.5),
        (dia(13), boss_2, 8.5),
        (Rectangle(2 * 11.5, 3), boss_2, 3.5),  # rib_1, both sides
        (dia(11.5), boss_3, 8),
        (dia(11), boss_4, 6.5),
        (dia(9.5), boss_6, 6.5),
        (Rectangle(31.5, 18.5), pad_1, 7),
        (Rectangle(4, 26.5), rib_3, 3.5),
        (Rectangle(27, 3), rib_4, 4.5),
    ):
        body += up(face, at, T, height)
    body += up(dia(10.5), boss_5, T + 7, 8)

    # rib_2 and dovetail_3, both extruded towards +X
    triangle = Polygon((0, 0), (8, 0), (0, 9.5), align=None)
    body += up(Plane.YZ * triangle, P(sx0 + 11.5 - 2, sy0 + st), T, 4)
    body += up(Plane.YZ * flare(7.5, 12.5, 6), P(rail.X - 24.5 / 2, rail.Y), T, 24.5)

    # Nut traps 1 to 4. A turn of 0 has flats facing along Y, and 30 along X.
    for at, top, flats, depth, turn in (
        (nut_1, T, 5.7, 2.9, 0),
        (shell_2, T, 6.0, 2.8, 30),
        (boss_2, T + 8.5, 5.7, 2.6, 30),
        (shell_1, T, 5.8, 2.9, 0),
    ):
        body -= down(RegularPolygon(flats / sqrt(3), 6, rotation=turn), at, top, depth)
        body -= down(dia(3.4), at, top)

    # Holes 1 to 5
    body -= down(dia(6), boss_1, T + 5.5)
    body -= down(dia(5), boss_4, T + 6.5)
    body -= down(dia(5), boss_3, T + 8, 9.5)
    body -= down(dia(4), P(L + 13.5 - 13 / 2, W - 20), T)
    body -= down(dia(5.6), hole_5, T)

    # Pockets
    body -= down(dia(11), pocket_1, T, 2)
    body -= down(Rectangle(14.5, 7), pocket_2, T, 2.2)
    body -= down(Rectangle(16.5, 10.5), pocket_3, T, 2.6)

    # Slots 1 to 4
    body -= down(Rectangle(4.5, st + 1), P(sx1 - 13.5, sy1 - st / 2), s_top, 9)
    body -= down(Rectangle(3.4, 10), P(13, 21.5), T)
    u_shape = Plane.YZ * SlotOverall(2 * 6, 4.5, rotation=90)
    body -= up(u_shape, P(sx1 - st - 0.5, sy0 + 11.5), s_top, st + 1)
    body -= down(Rectangle(st + 1, 8), P(sx0 + st / 2, sy0 + 11.5), s_top, 8)

    # Teardrops 1 and 2
    body -= up(Plane.XZ * drop(3.4), P(nut_1.X, W + 0.5), T + 7.5, 5)
    body -= up(Plane.YZ * drop(6), P(wall_2.X - 2.25, shell_3.Y - 21.5), T + 5, 4.5)

    return body
