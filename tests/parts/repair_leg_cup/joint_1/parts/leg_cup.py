from nurb import Align, Axis, Box, Part, Pos, concave_edges, measured, part, polish


@part
def leg_cup(
    pocket: float = 8.4,
    clearance: float = 0.5,
    wall: float = 2.1,
) -> Part:
    """A cup that raises the short leg of a table.

    pocket: how deep the leg sits
    clearance: room for the leg, in all, each way
    wall: thickness of the four walls
    """
    lift = measured("lift")
    inner_x, inner_y = measured("leg_width") + clearance, measured("leg_depth") + clearance
    width, depth, height = inner_x + 2 * wall, inner_y + 2 * wall, lift + pocket
    body = Box(width, depth, height, align=Align.MIN)
    body -= Pos(wall, wall, lift) * Box(inner_x, inner_y, height, align=Align.MIN)
    # Only the four outside corners: the pocket, the rim and the bed face stay sharp.
    inside = concave_edges(body)
    corners = [e for e in body.edges().filter_by(Axis.Z) if e not in inside]
    return polish(body, corners, 1.0)
