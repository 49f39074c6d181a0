from nurb import *


def outline(*corners):
    return Polygon(*corners, align=None)


@part
def shelf_bracket(reach=90.0, screw_spacing=46.0):
    """Four plain bars of one section from the bed up, with a tunnel for the upper driver."""
    end, heel, width = reach + 6, -screw_spacing - 2, 22
    profile = outline((0, 0), (0, heel), (2.5, heel), (24, -24), (end, -2.6), (end, 0))
    profile += Pos(1.25, -7.8 - screw_spacing) * Rectangle(2.5, 15.6)
    profile -= outline((2.5, -2.6), (2.5, -13), (22, -19.6), (reach - 12, -2.6))
    profile -= outline((0, -15.6), (-1, -15.6), (-1, heel + 2), (0.5, heel + 2), (20, -23.4))
    body = extrude(profile, width)
    for y in (-7.8, -7.8 - screw_spacing):
        body -= Pos(0, y, width / 2) * Rot(0, 90, 0) * Cylinder(2.2, 6)
    return body - Pos(124, -7.8, width / 2) * Rot(45, 0, 0) * Box(200, 8.4, 8.4)
