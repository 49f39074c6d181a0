from nurb import *


@part
def leg_cup(draft=False):
    """Cup that raises a short table leg. Its sizes come from measurements.toml."""
    wall, depth, clearance = 2.0, 8.0, 0.4
    lift = measured("lift")
    x = measured("leg_width") + clearance
    y = measured("leg_depth") + clearance
    up = (Align.CENTER, Align.CENTER, Align.MIN)
    body = Box(x + 2 * wall, y + 2 * wall, lift + depth, align=up)
    if not draft:
        # Before the pocket is cut, so it stays sharp; two passes, so no slivers.
        body = polish(body, body.edges().filter_by(Axis.Z), 1.0)
        body = polish(body, body.faces().sort_by(Axis.Z)[-1].edges(), 1.0)
    return body - Pos(0, 0, lift) * Box(x, y, depth + 1, align=up)
