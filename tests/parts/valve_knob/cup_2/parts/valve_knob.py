from math import cos, pi

from nurb import *

CLEARANCE = 0.22  # per side, between the stem and the bore


def socket(diameter, across_flat, floor, height):
    """The D-shaped bore, open at the top, with its flat toward +X."""
    if not diameter / 2 < across_flat <= diameter - 0.7:
        reject(
            "shaft_across_flat must be over half of shaft_diameter and at least 0.7 under it",
            param="shaft_across_flat",
        )
    flat = across_flat - diameter / 2 + CLEARANCE
    section = Circle(diameter / 2 + CLEARANCE) - Pos(flat + 20, 0) * Rectangle(40, 40)
    return Pos(0, 0, floor) * extrude(section, height)


def top_edges(solid):
    return solid.edges().group_by(Axis.Z)[-1]


def lobed(inset, count=7, centre=13.0, lobe=4.5, root=14.3):
    """Tangent lobes and valleys, moved inward by `inset`."""
    c = centre * cos(pi / count)
    valley = (centre**2 + root**2 - 2 * c * root - lobe**2) / (2 * (lobe - root + c))
    step = 360 / count
    a = Vector(centre, 0)
    b = Vector(root + valley, 0).rotate(Axis.Z, step / 2)
    join = a + (b - a).normalized() * (lobe - inset)
    before = Vector(join.X, -join.Y)
    points = [
        before,
        Vector(centre + lobe - inset, 0),
        join,
        Vector(root - inset, 0).rotate(Axis.Z, step / 2),
        before.rotate(Axis.Z, step),
    ]
    arcs = []
    for i in range(count):
        p = [v.rotate(Axis.Z, i * step) for v in points]
        arcs += [Edge.make_three_point_arc(*p[:3]), Edge.make_three_point_arc(*p[2:])]
    return Face(Wire(arcs))


@part
def valve_knob(shaft_diameter=8.0, shaft_across_flat=6.5, draft=False):
    """A seven-lobed cup with a central hub; the closed face is the one you see.

    shaft_diameter: how thick the valve stem is
    shaft_across_flat: from the stem's flat to its opposite side
    """
    height, floor, grip, wall = 12.5, 2.0, 7.0, 2.2
    hub_radius = shaft_diameter / 2 + CLEARANCE + 2.4
    cup = extrude(lobed(0), grip, dir=(0, 0, 1))
    hub = extrude(Circle(hub_radius), height)
    if not draft:
        cup = polish(cup, top_edges(cup), 1.0)
        hub = polish(hub, top_edges(hub), 1.0)
    cup -= Pos(0, 0, floor) * extrude(lobed(wall), grip, dir=(0, 0, 1))
    return cup + hub - socket(shaft_diameter, shaft_across_flat, floor, height)
