from math import sqrt

from nurb import *


def up(face, x, y, z, height):
    return Pos(x, y, z) * extrude(face, height)


def along_y(face, x, y, z, span):
    return Pos(x, y + span / 2, z) * extrude(Plane.XZ * face, span)


@part
def composite(length: float = 120.0, width: float = 71.5, thickness: float = 6.9, draft=False):
    t = thickness
    w1x, w1y = length - 33, width - 25.5
    box_x, box_y = w1x - 10.25 - 6.5 - 20, width / 2
    cup_y = w1y - 22
    w2x, w2y = 36.5, 12.5
    boss_x, boss_y = w2x + 32, width - 13.5
    grid_x = box_x + 20 - 3.4 - 15.5
    ear1_y, ear2_x = w2y + 13, w2x + 18.5
    neck1, neck2 = 12.5 - 5.5, 14 - 6.25

    def hole(x, y, dia):
        return up(Circle(dia / 2), x, y, -1, t + 1)

    body = Box(length, width, t, align=Align.MIN)
    body = chamfer(body.edges().filter_by(Axis.Z), 3.5)
    body += up(Circle(5.5) + Pos(neck1 / 2, 0) * Rectangle(neck1, 11), -neck1, ear1_y, 0, t)
    body += up(Circle(6.25) + Pos(0, neck2 / 2) * Rectangle(12.5, neck2), ear2_x, -neck2, 0, t)
    body += up(Rectangle(20.5, 4), w1x, w1y, t, 13.5)
    body += up(Rectangle(40, 23) - Rectangle(40 - 6.8, 23 - 6.8), box_x, box_y, t, 12)
    body += up(Circle(9 + 3.6) - Circle(9), w1x, cup_y, t, 10.5)
    body += up(Rectangle(42.5, 4), w2x, w2y, t, 14.5)
    body += up(Circle(6.75), boss_x, boss_y, t, 12)

    if not draft:
        # Holes and slots are cut afterwards and stay sharp.
        # 1.1 keeps the corner triangles over 1 mm2.
        concave = concave_edges(body)
        keep = [e for e in body.edges() if t - 0.01 < e.bounding_box().min.Z and e not in concave]
        body = polish(body, keep, 1.1)

    k = 2.2 / sqrt(2)
    drop = Circle(2.2) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)
    body -= along_y(drop, w1x - 10.25 + 9, w1y, t + 6, 5)

    for x, side, wide, depth in ((grid_x, 1, 8, 7), (grid_x - 4.5, -1, 4.5, 7.5)):
        notch = Pos(0, 10) * SlotOverall(20, wide, rotation=90)
        body -= along_y(notch, x, box_y + side * (11.5 - 1.7), t + 12 - depth, 4.4)

    for x, y, dia, depth in ((w1x, cup_y, 8.5, 4.4), (box_x - 40, w1y - 16, 8.4, 4.5)):
        body -= hole(x, y, 4.5)
        body -= up(Circle(dia / 2), x, y, t - depth, depth)

    for dx in (-6.4, 0, 6.4):
        for dy in (-3.2, 3.2):
            body -= hole(grid_x + dx, box_y + dy, 3.4)
    body -= hole(-neck1, ear1_y, 4.2)
    body -= hole(ear2_x, -neck2, 4.7)
    body -= up(Circle(3.05), boss_x, boss_y, t + 12 - 11, 12)
    return body
