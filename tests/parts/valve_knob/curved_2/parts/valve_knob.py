from nurb import *
from stem import stem_socket


@part
def valve_knob(shaft_diameter=8.0, shaft_across_flat=6.5, draft=False):
    """An oval handwheel: open rim, four spokes, and a revolved bell for a hub.

    shaft_diameter: how wide the round of the stem is
    shaft_across_flat: from the stem's flat to the opposite side
    """
    depth = measured("stem_height") - 0.5
    height = depth + 2.5
    neck = shaft_diameter / 2 + 3.0
    rim = extrude(Ellipse(23.0, 16.0) - Ellipse(19.8, 12.8), 10.0)
    if not draft:
        rim = fillet(rim.edges().group_by(Axis.Z)[-1], 1.2)
    spokes = (Rot(0, 0, 33) * Rectangle(60, 4.0) + Rot(0, 0, -33) * Rectangle(60, 4.0)) & Ellipse(
        21.4, 14.4
    )
    with BuildPart() as hub:
        with BuildSketch(Plane.XZ):
            with BuildLine():
                Polyline((neck, height), (0, height), (0, 0), (neck + 2.2, 0), (neck + 2.2, 6.5))
                Spline((neck + 2.2, 6.5), (neck, height), tangents=[(-1, 1.2), (0, 1)])
            make_face()
        revolve(axis=Axis.Z)
    body = rim + extrude(spokes, 5.0) + hub.part
    body -= stem_socket(shaft_diameter, shaft_across_flat, height, depth)
    return Pos(-52.0, 44.0, 0) * body
