from nurb import *


@part
def cable_clip(bundle_diameter=8.4, draft=False):
    """bundle_diameter: width of the cable bundle"""
    gap, wall, floor, length, tab, tab_h = bundle_diameter + 0.3, 2.2, 2.8, 14.6, 9.4, 3.7
    width, height = gap + 2 * wall, floor + bundle_diameter
    lo = (Align.MIN,) * 3
    body = Box(width, length, height, align=lo) + Pos(width, 0, 0) * Box(
        tab, length, tab_h, align=lo
    )
    body -= Pos(width + tab / 2, length / 2, 0) * Cylinder(3.7 / 2, 4 * tab_h)
    if not draft:
        # Round the outside before cutting the channel, so the channel stays sharp.
        inside = concave_edges(body)
        edges = [
            e
            for e in body.edges()
            if e.bounding_box().max.Z > 0.01
            and not any(e.is_same(c) for c in inside)
            and not (
                e.geom_type == GeomType.LINE
                and 1 < e.center().Y < length - 1
                and e.bounding_box().size.Z > 1
            )
        ]
        body = fillet(edges, 1.0)
    return body - Pos(wall, -1, floor) * Box(gap, length + 2, height, align=lo)
