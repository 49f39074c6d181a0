from nurb import *


@part
def valve_knob(shaft_diameter=8.0, shaft_across_flat=6.5, draft=False):
    """Six-lobed hand wheel with a raised hub.

    shaft_diameter: how wide the stem is across its round
    shaft_across_flat: from the stem's flat to the opposite side
    """
    if not shaft_diameter / 2 < shaft_across_flat < shaft_diameter:
        reject(
            "shaft_across_flat must be between half of shaft_diameter and all of it",
            param="shaft_across_flat",
        )
    height, grip, floor, slack = 13.5, 8.5, 2.0, 0.25
    r = shaft_diameter / 2 + slack
    flat = shaft_across_flat - shaft_diameter / 2 + slack
    up = (Align.CENTER, Align.CENTER, Align.MIN)
    outline = Circle(14.3) + [at * Circle(4.5) for at in PolarLocations(12.7, 6)]
    outline = fillet(
        outline.vertices().filter_by(
            lambda v: 14.29 < Vector(v).length < 14.31 and abs(v.Y) > 0.01
        ),
        3.0,
    )
    body = extrude(outline, grip) + Cylinder(r + 3.5, height, align=up)
    if not draft:
        flats = body.faces().filter_by(Plane.XY).sort_by(Axis.Z)[1:]
        body = polish(body, [e for f in flats for e in f.outer_wire().edges()], 1.0)
    bore = Circle(r) - Pos(flat + r, 0) * Rectangle(2 * r, 4 * r)
    return body - Pos(0, 0, floor) * extrude(bore, height)
