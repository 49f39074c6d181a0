from math import cos, radians, sin, sqrt

from nurb import *


def up(face, x, y, z, height):
    return Pos(x, y, z) * extrude(face, height)


@part
def composite(length: float = 82.5, width: float = 53.5, thickness: float = 5.6, draft=False):
    t = thickness
    rib_y = width - 16.5
    row_x, row_y = length - 11, rib_y - 5.5

    body = up(RectangleRounded(length, width, 4), length / 2, width / 2, 0, t)
    body += Pos(length - 4.5, 10.5, t) * Box(4.5, width - 19.5, 20, align=Align.MIN)
    body += Pos(11.5, 0, t) * Box(length - 23, 5, 16.5, align=Align.MIN)
    body += up(Rectangle(3, 19), length / 2, rib_y, t, 5)

    if not draft:
        # Gussets, pegs and holes come afterwards and stay sharp.
        # 1.1 keeps the corner triangles over 1 mm2.
        concave = concave_edges(body)
        keep = [e for e in body.edges() if t + 0.01 < e.bounding_box().max.Z and e not in concave]
        keep += [
            e
            for e in body.edges()
            if abs(e.bounding_box().min.Z - t) < 0.01
            and e.bounding_box().size.Z < 0.01
            and e not in concave
        ]
        body = polish(body, keep, 1.1)

    for x, rise, reach in ((11.5 + 6, 9, 8.5), (length - 11.5 - 14, 10.5, 6.5)):
        side = Plane.YZ * Polygon((0, 0), (reach, 0), (0, rise), align=None)
        body += Pos(x - 1.75, 5, t) * extrude(side, 3.5)
    for a in map(radians, (90, 210, 330)):
        body += up(Circle(2.5), length - 26 + 5.5 * cos(a), rib_y + 4 + 5.5 * sin(a), t, 3)
    for n in (-1, 0, 1):
        body -= up(Circle(1.8), row_x, row_y + 8.1 * n, -1, t + 2)
    body -= up(RegularPolygon(7.3 / sqrt(3), 6), row_x - 40.5, row_y, t - 3.4, 4)
    body -= up(Circle(2.25), row_x - 40.5, row_y, -1, t + 2)
    return body
