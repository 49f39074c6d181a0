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


@part
def valve_knob(shaft_diameter=8.4, shaft_across_flat=6.4, draft=False):
    """An open handwheel: four spokes, each ending in a thumb lug on the rim.

    shaft_diameter: how thick the valve stem is
    shaft_across_flat: from the stem's flat to its opposite side
    """
    height, floor, grip = 12.6, 2.0, 5.6
    outer, inner = 16.9, 13.9
    hub_radius = shaft_diameter / 2 + CLEARANCE + 2.4
    outline = Circle(outer) + PolarLocations(18.3, 4) * Circle(3.5)
    roots = [v for v in outline.vertices() if abs(Vector(v).length - outer) < 0.01]
    rim = extrude(fillet(roots, 3.0) - Circle(inner), grip)
    hub = extrude(Circle(hub_radius), height)
    if not draft:
        rim = polish(rim, top_edges(rim), 1.0)
        hub = polish(hub, top_edges(hub), 1.0)
    span = 2 * inner + 3
    spokes = extrude(Rectangle(span, 3.2) + Rectangle(3.2, span), 4.2)
    return rim + spokes + hub - socket(shaft_diameter, shaft_across_flat, floor, height)
