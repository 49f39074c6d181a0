from nurb import *


@part
def shelf_bracket(reach=90.0, screw_spacing=46.0):
    """An angle with a plain gusset on the bed, trimmed to clear the cabinet."""
    end, low, width = reach + 6, -screw_spacing - 15.6, 22
    outline = Polygon((0, 0), (0, low), (24, low), (24, -24), (end, -5), (end, 0), align=None)
    angle = Polygon((0, 0), (0, low), (2.5, low), (2.5, -3.5), (end, -3.5), (end, 0), align=None)
    body = extrude(outline, 6.5) + extrude(angle, width)
    for y in (-7.8, -7.8 - screw_spacing):
        body -= Pos(0, y, width / 2) * Rot(0, 90, 0) * Cylinder(2.2, 6)
    return body
