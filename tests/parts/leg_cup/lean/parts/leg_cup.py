from nurb import *


@part
def leg_cup(draft=False):
    """The leg's size and the lift come from measurements.toml."""
    px, py = measured("leg_width") + 0.25, measured("leg_depth") + 0.25
    lift, wall, depth = measured("lift"), 2.4, 10.0
    up = (Align.CENTER, Align.CENTER, Align.MIN)
    body = Box(px + 2 * wall, py + 2 * wall, lift + depth, align=up)
    if not draft:
        # Corners first, rim second: one pass leaves sliver triangles.
        body = chamfer(body.edges().filter_by(Axis.Z), 1.0)
    body -= Pos(0, 0, lift) * Box(px, py, depth + 1, align=up)
    if draft:
        return body
    return chamfer(body.faces().sort_by(Axis.Z)[-1].edges(), 1.0)
