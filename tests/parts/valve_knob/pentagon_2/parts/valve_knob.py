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
def valve_knob(shaft_diameter=9.4, shaft_across_flat=7.4, draft=False):
    """A pentagonal plate, lightened by five holes, under a tall hub.

    shaft_diameter: how thick the valve stem is
    shaft_across_flat: from the stem's flat to its opposite side
    """
    height, floor, grip = 16.0, 2.0, 6.2
    hub_radius = shaft_diameter / 2 + CLEARANCE + 2.4
    if hub_radius > 8.2:
        reject("shaft_diameter must be at most 11.1 to clear the holes", param="shaft_diameter")
    outline = RegularPolygon(15.7, 5, major_radius=False)
    outline = fillet(outline.vertices(), 2.5)
    outline -= PolarLocations(12.4, 5) * Circle(3.0)
    plate = extrude(outline, grip)
    hub = extrude(Circle(hub_radius), height)
    if not draft:
        plate = polish(plate, top_edges(plate), 1.0)
        hub = polish(hub, top_edges(hub), 1.0)
    return plate + hub - socket(shaft_diameter, shaft_across_flat, floor, height)
