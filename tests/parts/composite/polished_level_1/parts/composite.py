from nurb import *


@part
def composite(length: float = 67.0, width: float = 44.0, thickness: float = 4.7, draft=False):
    wall = 3.6
    inner_x, inner_y = length / 2 - wall, width / 2 - wall
    wall_y = inner_y - 14

    body = extrude(Rectangle(length, width), thickness + 16)
    body -= Pos(0, 0, thickness) * extrude(Rectangle(2 * inner_x, 2 * inner_y), 17)
    body += Pos(inner_x - 9, wall_y, thickness) * extrude(Rectangle(3.5, 21.5), 11)

    if not draft:
        # 1.1 keeps the corner triangles over 1 mm2
        concave = concave_edges(body)
        keep = [e for e in body.edges() if e.bounding_box().max.Z > 0.01 and e not in concave]
        body = polish(body, keep, 1.1)

    # The slot takes a fastener, so it stays sharp
    return body - Pos(0, wall_y - 12.5, -1) * extrude(SlotOverall(11, 5.4), thickness + 2)
