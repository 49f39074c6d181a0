from nurb import *


def outline(*corners):
    return Polygon(*corners, align=None)


@part
def shelf_bracket(reach=90.0, screw_spacing=46.0):
    """A tray of the thinnest walls: one web on the bed, and a flange all round it."""
    end, heel, width, wall = reach + 6, -screw_spacing - 2, 22, 1.4
    profile = outline((0, 0), (0, heel), (wall, heel), (24, -24), (end, -wall), (end, 0))
    hollow = offset(profile, -wall, kind=Kind.INTERSECTION)
    body = extrude(profile, width) - Pos(0, 0, wall) * extrude(hollow, width, dir=(0, 0, 1))
    for y in (-7.8, -7.8 - screw_spacing):
        body += Pos(1.25, y, width / 2) * Box(2.5, 15.6, width)
        body -= Pos(0, y, width / 2) * Rot(0, 90, 0) * Cylinder(2.2, 6)
    return body - Pos(124, -7.8, width / 2) * Rot(45, 0, 0) * Box(200, 8.4, 8.4)
