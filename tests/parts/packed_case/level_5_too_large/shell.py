"""What the case and the lid share. Origin: the inside corner of the floor."""

import json
import tomllib
from pathlib import Path

from build123d import Align, Box, Cylinder, Pos

HERE = Path(__file__).parent
SPEC = tomllib.loads((HERE / "components.toml").read_text())["components"]
LAYOUT = json.loads((HERE / "layout.json").read_text())
INSIDE = LAYOUT["inside"]
PLACED = LAYOUT["components"]
SEAM = LAYOUT["seam"]  # height at which the lid rests on the case
POST = LAYOUT["post"]  # how far a corner post reaches in from the walls
NEST = LAYOUT["nest"]  # depth of the pocketed slab in each half
PLAY = 0.2  # between a component and its pocket
PLUG_PLAY = 0.3


def block(lo, hi):
    return Pos(*lo) * Box(*(b - a for a, b in zip(lo, hi)), align=(Align.MIN,) * 3)


def half(wall, upper):
    """One half of the box, where it stands in the assembly."""
    X, Y, Z = INSIDE
    if upper:
        body = block((-wall, -wall, SEAM), (X + wall, Y + wall, Z + wall))
        z0, z1 = SEAM - 1, Z - NEST
    else:
        body = block((-wall, -wall, -wall), (X + wall, Y + wall, SEAM))
        z0, z1 = NEST, SEAM + 1
    body -= block((POST, 0, z0), (X - POST, Y, z1)) + block((0, POST, z0), (X, Y - POST, z1))

    pockets, openings = [], []
    for name, c in PLACED.items():
        if c["upper"] != upper:
            continue
        lo = [v - PLAY for v in c["lo"]]
        hi = [v + PLAY for v in c["hi"]]
        for a in range(3):  # a ledge too slight to print goes
            slight = 0.45 if a < 2 else 0.01
            if lo[a] < slight:
                lo[a] = 0
            if hi[a] > INSIDE[a] - slight:
                hi[a] = INSIDE[a]
        if upper:
            lo[2] = Z - NEST - 0.5
        else:
            hi[2] = NEST + 0.5
        pockets.append(block(lo, hi))
        if "port" in c:
            a, far = c["port"]
            plug = SPEC[name]["port"]
            mid = [(p + q) / 2 for p, q in zip(c["lo"], c["hi"])]
            reach = [plug["width"] / 2 + PLUG_PLAY] * 2 + [plug["height"] / 2 + PLUG_PLAY]
            p = [m - r for m, r in zip(mid, reach)]
            q = [m + r for m, r in zip(mid, reach)]
            p[a], q[a] = (mid[a], INSIDE[a] + wall + 1) if far else (-wall - 1, mid[a])
            openings.append(block(p, q))
            # clear the ledge between the port and the wall
            p[a], q[a] = max(p[a], 0), min(q[a], INSIDE[a])
            p[2], q[2] = lo[2], hi[2]
            pockets.append(block(p, q))
    body = body.cut(*pockets).cut(*openings)

    props = [block(*p) for p in LAYOUT["lid_props" if upper else "case_props"]]
    if props:
        body = body.fuse(*props)

    inset = (POST - wall) / 2
    radius, bottom, length = (1.7, SEAM - 1, Z + wall) if upper else (1.3, SEAM - 10, 11)
    up = (Align.CENTER, Align.CENTER, Align.MIN)
    holes = [
        Pos(x, y, bottom) * Cylinder(radius, length, align=up)
        for x in (inset, X - inset)
        for y in (inset, Y - inset)
    ]
    return body.cut(*holes).clean()
