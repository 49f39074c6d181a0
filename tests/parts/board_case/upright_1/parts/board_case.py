"""A plain box with upright walls: sound, and heavy. Z = 0 is the board's underside."""

import tomllib
from pathlib import Path

from nurb import *

MIL = 0.0254


def block(x0, x1, y0, y1, z0, z1):
    return Pos(x0, y0, z0) * Box(x1 - x0, y1 - y0, z1 - z0, align=Align.MIN)


@part
def board_case():
    sheet = tomllib.loads((Path(__file__).parents[1] / "board.toml").read_text())
    edge = sheet["outline"]
    x0, x1, y0, y1, face = edge["left"], edge["right"], -edge["bottom"], -edge["top"], 1.6
    swept = []
    for row in sheet["keep_outs"]["rows"]:
        slide = 2.5 if row["depth"] * MIL + 0.3 > 1.2 else 0
        a, b, c, d = (-row[key] * MIL for key in ("x_max", "x_min", "y_max", "y_min"))
        swept.append((a - 0.3 - slide, b + 0.3, c - 0.3, d + 0.3))
    floor = -10.4
    body = block(x0 - 4.8, x1 + 2.3, y0 - 4.4, y1 + 4.4, floor - 2, face + 17.1)
    body -= block(x0 - 2.8, x1 + 0.3, y0 - 2.4, y1 + 2.4, floor, 30)

    def is_free(x, y, half):
        return not any(a - half < x < b + half and c - half < y < d + half for a, b, c, d in swept)

    for row in sheet["holes"]["rows"]:
        x, y = row["x"] * 25.4, -row["y"] * 25.4
        post = Pos(x, y, floor / 2) * Cylinder(3.35, -floor)
        post -= [block(*each, floor, 1) for each in swept]
        body += post - Pos(x, y) * Cylinder(1.25, 10)
    for row in sheet["ports"]["rows"]:
        foot, turn = {
            "right": ((x1, -row["centre"]), -90),
            "top": ((row["centre"], y1), 0),
            "bottom": ((row["centre"], y0), 180),
        }[row["edge"]]
        frame = Pos(*foot) * Rot(0, 0, turn)
        grid = [(u / 5, -v / 5) for v in range(13, 40) for u in range(-20, 21)]
        places = (Plane(frame).from_local_coords((u, v)) for u, v in grid if u * u + v * v < 63)
        x, y, _ = next(at for at in places if is_free(at.X, at.Y, 1.5))
        body += block(x - 1.5, x + 1.5, y - 1.5, y + 1.5, floor, 0)
        half, axis = row["plug_width"] / 2 + 0.5, face + row["plug_axis"]
        low, high = axis - row["plug_height"] / 2 - 1, axis + row["plug_height"] / 2 + 3.6
        side = [(half, low), (half, high)]
        if half > 15:
            side[1:] = [(half, high - (half - 14.9)), (14.9, high)]
        outline = Polygon(*side, *[(-u, z) for u, z in reversed(side)], align=None)
        body -= frame * extrude(Plane.XZ * outline, 6, dir=(0, 1, 0))
    return body
