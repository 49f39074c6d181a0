from math import sqrt

from nurb import *


def teardrop(dia):
    r = dia / 2
    k = r / sqrt(2)
    return Circle(r) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)


@part
def composite(length: float = 110.5, width: float = 67.5, thickness: float = 5.0):
    t, mid_y = thickness, width / 2

    def stand(face, x, y, height):
        return Pos(x, y, t) * extrude(face, height)

    def drill(x, y, dia, above=0.0):
        return Pos(x, y, -1) * extrude(Circle(dia / 2), t + above + 2)

    body = Box(length, width, t, align=Align.MIN)
    body = chamfer(body.edges().filter_by(Axis.Z), 2.5)
    for x in (6, length - 6):
        for y in (6, width - 6):
            body -= drill(x, y, 4)

    # wall_1 and rib_1
    w1x, w1y = length - 17, width - 20.5
    body += stand(Rectangle(22, 3.5), w1x, w1y, 14.5)
    brace = Plane.YZ * Polygon((0, 0), (9, 0), (0, 12), align=None)
    body += Pos(w1x - 11 + 10 - 1.75, w1y + 1.75, t) * extrude(brace, 3.5)

    # wall_2 and its teardrops
    w2x, w2y = 42.5 + 1.75, width - 25
    wall_2 = stand(Rectangle(3.5, 27), w2x, w2y, 14)
    for dia, y, z in ((5.4, w2y - 13.5 + 6, 5.5), (4.8, mid_y + 14.5, 6)):
        wall_2 -= Pos(w2x - 3, y, t + z) * extrude(Plane.YZ * teardrop(dia), 6)
    body += wall_2

    # pad_1 and hole_1
    pad_x = w2x + 1.75 + 4 + 27.5 / 2
    body += stand(Rectangle(27.5, 17), pad_x, mid_y, 3.5)
    body -= drill(pad_x + 27.5 / 2 - 11.5, mid_y, 6.2, 3.5)

    # rib_2 and rib_3
    body += stand(Rectangle(4, 38), 13.5, 29, 4)
    body += stand(SlotOverall(37.5, 3.5), w2x, w2y + 13.5 + 4.5 + 1.75, 4)

    # boss_1 and hole_2
    body += stand(Circle(7.25), w1x, mid_y, 9.5)
    body -= drill(w1x, mid_y, 6.6, 9.5)

    # dovetail_1
    tail = Polygon((0, -3.5), (0, 3.5), (-6, 6.5), (-6, -6.5), align=None)
    body += Pos(0, width - 30, 0) * extrude(tail, t)

    # ear_1 and hole_3
    ear = Pos(0, -3.75) * Rectangle(10, 7.5) + Pos(0, -7.5) * Circle(5)
    body += Pos(13.5, 0, 0) * extrude(ear, t)
    body -= drill(13.5, -7.5, 3.6)
    return body
