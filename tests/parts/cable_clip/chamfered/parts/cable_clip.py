from nurb import *


@part
def cable_clip(bundle_diameter=8.0, draft=False):
    """Screw-down U channel with a mounting tab.

    bundle_diameter: how wide the bundle of cables is
    """
    wall, base, tab, length, hole = 2.4, 3.0, 10.0, 12.0, 4.2
    channel = bundle_diameter + 0.4
    width, height = channel + 2 * wall, base + bundle_diameter
    at = (Align.MIN, Align.CENTER, Align.MIN)
    body = Box(width, length, height, align=at) + Box(width + tab, length, base, align=at)
    body -= Pos(wall, 0, base) * Box(channel, length + 2, height, align=at)
    body -= Pos(width + tab / 2, 0, 0) * Cylinder(hole / 2, 4 * base)
    if draft:
        return body

    # Corners first, then the top edges: one pass would leave sliver triangles.
    corners = [
        e for e in body.edges().filter_by(Axis.Z) if not 0.01 < e.center().X < width + tab - 0.01
    ]
    body = polish(body, corners, 1.0)

    def exposed(e):
        b = e.bounding_box()
        if b.size.Z > 0.01 or e.geom_type != GeomType.LINE:
            return False
        if abs(b.min.Z - height) < 0.01:  # wall tops, but not the channel's mouth
            return b.size.X > 0.01 or not 0.01 < b.min.X < width - 0.01
        return abs(b.min.Z - base) < 0.01 and width + 0.01 < b.max.X  # the tab's top

    return polish(body, body.edges().filter_by(exposed), 1.0)
