from nurb import *


@part
def valve_knob(shaft_diameter=8.0, shaft_across_flat=6.5, draft=False):
    """Hollow square knob: a rim tied to the hub by four ribs and a cap.

    shaft_diameter: how wide the stem is across its round
    shaft_across_flat: from the stem's flat to the opposite side
    """
    if not shaft_diameter / 2 < shaft_across_flat < shaft_diameter:
        reject(
            "shaft_across_flat must be between half of shaft_diameter and all of it",
            param="shaft_across_flat",
        )
    height, floor, wall, rib, across, slack = 13.5, 2.0, 2.4, 2.0, 28.6, 0.25
    r = shaft_diameter / 2 + slack
    flat = shaft_across_flat - shaft_diameter / 2 + slack
    outline = chamfer(Rectangle(across, across).vertices(), 4.0)
    body = extrude(outline, height)
    if not draft:
        body = polish(body, body.edges().filter_by(Axis.Z), 1.0)
        body = polish(body, body.faces().sort_by(Axis.Z)[-1].edges(), 1.0)
    hollow = offset(outline, -wall, kind=Kind.INTERSECTION)
    hollow -= [Circle(r + 3.0), Rectangle(across, rib), Rectangle(rib, across)]
    bore = Circle(r) - Pos(flat + r, 0) * Rectangle(2 * r, 4 * r)
    for cut in (hollow, bore):
        body -= Pos(0, 0, floor) * extrude(cut, height, dir=(0, 0, 1))
    return body
