"""Open tray for the board in board.toml. Z = 0 is the board's underside.

The cavity is a union of convex cells, each a list of half-spaces. The outside is the
same cells with every plane moved out by one wall, so no wall can be thinner than that.
"""

import math
import tomllib
from pathlib import Path

import numpy as np
from nurb import *

UNITS = {"mm": 1.0, "inch": 25.4, "mil": 0.0254}
SIDES = {"right": (1, 0), "top": (0, 1), "left": (-1, 0), "bottom": (0, -1)}
UP = np.array([0.0, 0.0, 1.0])
GAP, SLIDE, LIFT, RIM = 0.302, 2.5, 1.2, 17.1
BORE, RING, SCREW_DEPTH, SEAT_AREA = 1.25, 2.56, 5.0, 27.1
SUPPORT, BRIDGE = 1.52, 29.9


def _axes(side):
    x, y = SIDES[side]
    return np.array([x, y, 0.0]), np.array([abs(y), abs(x), 0.0])


def _corners(x0, x1, y0, y1, z):
    return np.array([(x, y, z) for x in (x0, x1) for y in (y0, y1)])


def _swept(pts):
    """A box's bottom corners: in place, and at the start of the slide."""
    return np.vstack([pts, pts + (-SLIDE, 0, LIFT)])


def _touch(n, pts):
    """The half-space with outward normal n that just holds pts."""
    n = np.array(n, float) / np.linalg.norm(n)
    return n, float((pts @ n).max())


def _cell(planes):
    faces, unique = [], {}
    for n, c in planes:
        key = tuple(np.round(n, 7) + 0.0)
        if key not in unique or c < unique[key][1]:
            unique[key] = (n, c)
    planes = list(unique.values())
    for i, (n, c) in enumerate(planes):
        a = np.cross(n, UP if abs(n[2]) < 0.9 else (1, 0, 0))
        a /= np.linalg.norm(a)
        b = np.cross(n, a)
        poly = [n * c + 500 * v for v in (a, b, -a, -b)]
        for m, d in planes[:i] + planes[i + 1 :]:
            kept = []
            for p, q in zip(poly, poly[1:] + poly[:1]):
                s, t = p @ m - d, q @ m - d
                if s <= 0:
                    kept.append(p)
                if (s <= 0) != (t <= 0):
                    kept.append(p + (q - p) * s / (s - t))
            poly = kept
        poly = [p for p, q in zip(poly, poly[1:] + poly[:1]) if np.linalg.norm(p - q) > 1e-6]
        if len(poly) > 2:
            faces.append(Face(Wire.make_polygon([tuple(p) for p in poly])))
    return Solid(Shell(faces))


def _read():
    data = tomllib.loads((Path(__file__).resolve().parent.parent / "board.toml").read_text())
    o, k = data["outline"], UNITS[data["outline"]["unit"]]
    outline = (o["left"] * k, o["right"] * k, -o["bottom"] * k, -o["top"] * k)
    outline = tuple(round(v, 3) for v in outline)  # whole microns; GAP has 2 to spare
    thickness = o["thickness"] * k
    k = UNITS[data["holes"]["unit"]]
    holes = [(r["x"] * k, -r["y"] * k) for r in data["holes"]["rows"]]
    pad = data["holes"]["pad_diameter"] * k / 2
    k = UNITS[data["ports"]["unit"]]
    ports = [
        {n: v if isinstance(v, str) else v * k for n, v in r.items()} for r in data["ports"]["rows"]
    ]
    for p in ports:
        if p["edge"] in ("left", "right"):
            p["centre"] *= -1
    k = UNITS[data["keep_outs"]["unit"]]  # seen from the solder side, so x is mirrored too
    keeps = [
        (
            -r["x_max"] * k - GAP,
            -r["x_min"] * k + GAP,
            -r["y_max"] * k - GAP,
            -r["y_min"] * k + GAP,
            -r["depth"] * k - GAP,
        )
        for r in data["keep_outs"]["rows"]
    ]
    return outline, thickness, holes, pad, ports, keeps


def _depth(cells, x, y):
    """How far the cavity's floor lies under the board at (x, y)."""
    return np.max(
        [
            np.min([(c - n[0] * x - n[1] * y) / -n[2] for n, c in cell if n[2] < -1e-6], axis=0)
            for cell in cells
        ],
        axis=0,
    )


def _distance(rects, x, y):
    return np.min(
        [
            np.hypot(
                np.maximum(np.maximum(a - x, x - b), 0), np.maximum(np.maximum(c - y, y - d), 0)
            )
            for a, b, c, d in rects
        ],
        axis=0,
    )


def _rect(a, b, c, d):
    return Pos((a + b) / 2, (c + d) / 2) * Rectangle(b - a, d - c)


def _seat(hole, pad, outline, rects, cells, skip):
    """The screw wall, plus a sector of the pad where the floor is nearest."""
    hx, hy = hole
    x0, x1, y0, y1 = outline
    angles = np.radians(np.arange(360) + 0.5)
    need = SEAT_AREA - math.pi * (RING**2 - BORE**2)
    options = []
    for radius in (pad - 0.01, pad - 0.25, pad - 0.5, pad - 0.7):
        step = (radius - RING) / 24
        r = (RING + (np.arange(24) + 0.5) * step)[:, None]
        x, y = hx + r * np.cos(angles), hy + r * np.sin(angles)
        free = _distance(rects, x, y) > 0
        free = np.logical_and.accumulate(free, axis=0)  # only what is joined to the ring counts
        cell_area = r * step * math.pi / 180
        area = (free * cell_area * ((x > x0) & (x < x1) & (y > y0) & (y < y1))).sum(0)
        cost = (free * cell_area * _depth(cells, x, y)).sum(0)
        whole = free.all(0)
        for start in range(0, 360, 4):
            order = (start + np.arange(350)) % 360
            span = int(np.searchsorted(area[order].cumsum(), need)) + 1
            if span > 350:
                continue
            used = order[:span]
            fin = any(w.any() and not w.all() for w in (whole[used[:22]], whole[used[-22:]]))
            options.append((cost[used].sum() + 25 * fin, radius, start, span))
    near = [r for r in rects if _distance([r], hx, hy) < pad]
    at = Pos(hx, hy)
    for _, radius, start, span in sorted(options):
        a, m, b = (
            (hx + radius * math.cos(t), hy + radius * math.sin(t), 0)
            for t in np.radians([start, start + span / 2, start + span])
        )
        sector = Face(
            Wire(
                [
                    Edge.make_line((hx, hy, 0), a),
                    Edge.make_three_point_arc(a, m, b),
                    Edge.make_line(b, (hx, hy, 0)),
                ]
            )
        )
        shape = at * Rot(0, 0, start + span / 2) * Circle(RING) + sector
        for r in near:
            shape -= _rect(*r)
        face = max(shape.faces(), key=lambda f: f.area)
        if any(e.length * _depth(cells, (e @ 0.5).X, (e @ 0.5).Y) < 1.1 for e in face.edges()):
            continue
        if skip:
            skip -= 1
            continue
        return face
    shape = at * Circle(pad - 0.01)
    for r in near:
        shape -= _rect(*r)
    return max(shape.faces(), key=lambda f: f.area)


def _support(port, outline, rects, cells, skip):
    """The shortest clear column within reach of the port."""
    out, along = _axes(port["edge"])
    edge = _touch(out, _corners(*outline, 0))[1]
    t, u = (
        g.ravel()
        for g in np.meshgrid(np.arange(-8, 8, 0.05), np.arange(1.55 + 0.1 * skip, 8, 0.05))
    )
    x, y = (out[i] * (edge - u) + along[i] * (port["centre"] + t) for i in (0, 1))
    rim = np.array(
        [
            _depth(cells, x + SUPPORT * math.cos(a), y + SUPPORT * math.sin(a))
            for a in np.arange(8) * math.pi / 4
        ]
    )
    tall = rim.max(0) > 5.8  # a slender round column would be a pin
    ok = (np.hypot(t, u) < 7.98) & (_distance(rects, x, y) > np.where(tall, 1.64, SUPPORT + 0.01))
    if not ok.any():
        if skip:
            return _support(port, outline, rects, cells, 0)
        reject(f"no room for a support at {port['name']}")
    i = np.argmin(np.where(ok, rim.mean(0) + 0.002 * abs(t), np.inf))
    shape = RegularPolygon(1.635, 8, rotation=22.5) if tall[i] else Circle(SUPPORT)
    return (Pos(x[i], y[i]) * shape).face()


def _tray(wall, flare, ramp, nudge, skip):
    outline, thickness, holes, pad, ports, keeps = _read()
    x0, x1, y0, y1 = outline
    rim, floor = thickness + RIM, min(k[4] for k in keeps)
    board = _swept(_corners(x0 - GAP, x1 + GAP, y0 - GAP, y1 + GAP, 0))
    deep = [_swept(_corners(*k)) for k in keeps if k[4] < -4.5]
    held = np.vstack([board] + [_swept(_corners(*k)) for k in keeps if k[4] >= -4.5])

    # The hull: upright walls round the board, then 45 degrees down to the floor.
    walls, slopes = {}, {}
    for side in SIDES:
        out, _ = _axes(side)
        walls[side] = _touch(out, board)
        n, c = _touch(out - UP, held)
        screws = np.array([(x, y, -SCREW_DEPTH - 0.01) for x, y in holes]) + out * RING
        slopes[side] = n, max(c, _touch(n, screws)[1] - wall)
    base = (-UP, -floor)
    bevels = [
        _touch((i * math.cos(a), j * math.sin(a), 0), board)
        for i in (-1, 1)
        for j in (-1, 1)
        for a in (math.pi / 6, math.pi / 3)
    ]
    cells = [[base, *walls.values(), *slopes.values()]]

    # A flared pocket wherever a deep keep-out breaks through a slope.
    for pts in deep:
        broken = [s for s, (n, c) in slopes.items() if (pts @ n).max() > c]
        if not broken:
            continue
        cell = [base, *walls.values()] + [p for s, p in slopes.items() if s not in broken]
        for side in broken:
            out, along = _axes(side)
            edge = walls[side][1]
            crease = edge - slopes[side][1] * math.sqrt(2)
            lean = min(0.92, ((edge - pts @ out) / np.maximum(crease - pts[:, 2], 1e-6)).min())
            lean = lean if lean > 0.04 else 0.0
            cell.append(_touch(out - lean * UP, np.array([out * edge + UP * crease])))
            for way in (along, -along):
                if not any(_axes(s)[0] @ way > 0.5 for s in broken):
                    n, c = _touch(way + flare * (1 + lean) * out - flare * (1 + lean) * UP, pts)
                    cell.append((n, c + nudge))
        cells.append(cell)

    # A shallow bay wherever a receptacle has to come down outside the board's edge.
    windows = []
    for p in ports:
        side = p["edge"]
        out, along = _axes(side)
        edge = walls[side][1] - GAP - (SLIDE if side == "left" else 0)
        half = p["width"] / 2 + GAP
        far = max(
            half, p["plug_width"] / 2 + 1.45
        )  # the window's roof must land on wall at both ends
        pts = _swept(
            np.array(
                [
                    out * (edge + p["overhang"] + GAP)
                    + along * (p["centre"] + t)
                    + UP * (thickness - GAP)
                    for t in (-half, far)
                ]
            )
        )
        if (pts[2:] @ out).max() > walls[side][1]:
            cell = [base, _touch(out, pts)] + [
                d[s] for d in (walls, slopes) for s in SIDES if s != side
            ]
            n, c = _touch(out - UP, pts)
            proud = c > slopes[side][1]
            cell.append((n, max(c, slopes[side][1] + 0.2)) if proud else slopes[side])
            for way in (along, -along):
                n = out + ramp * way
                cell.append(_touch(n, pts))
                if proud:
                    foot = pts.copy()
                    foot[:, 2] = pts[:, 2].min()
                    cell.append(_touch(n - UP * np.linalg.norm(n), foot))
            cells.append(cell)
        half = p["plug_width"] / 2 + 0.995
        low = thickness + p["plug_axis"] - p["plug_height"] / 2 - 0.995
        high = thickness + p["plug_axis"] + p["plug_height"] / 2 + 3.595
        cut = max(0, half - BRIDGE / 2)
        profile = [(half, low), (half, high - cut)] + ([(half - cut, high)] if cut else [])
        profile += [(-t, z) for t, z in reversed(profile)]
        face = Face(
            Wire.make_polygon(
                [tuple(out * edge + along * (p["centre"] + t) + UP * z) for t, z in profile]
            )
        )
        windows.append(Solid.extrude(face, Vector(*(out * 20))))

    rects = [(a - (SLIDE if z + LIFT < 0 else 0), b, c, d) for a, b, c, d, z in keeps]
    posts = [_seat(h, pad, outline, rects, cells, skip) for h in holes]
    posts += [_support(p, outline, rects, cells, skip) for p in ports]

    body = cavity = None
    for cell in cells:
        outer = _cell([(n, c + wall) for n, c in cell + bevels] + [(UP, rim)])
        inner = _cell(cell + [(UP, rim + 1)])
        body = outer if body is None else body + outer
        cavity = inner if cavity is None else cavity + inner
    for face in posts:
        cavity -= Solid.extrude(face, Vector(0, 0, floor - 1))
    bores = [Pos(x, y, 0) * Cylinder(BORE, 2 * SCREW_DEPTH + 0.01) for x, y in holes]
    return body - cavity - windows - bores


@part
def board_case(wall_thickness=2.001, draft=False):
    """Open tray for the board in board.toml.

    wall_thickness: how thick the floor and walls are
    """
    from nurb.checks import run

    if wall_thickness < 2.0:
        reject("walls must be at least 2.0 thick", param="wall_thickness")
    # Where a revision makes two features graze and leave a sliver, try a nearby shape.
    best = None
    for shape in [
        (0.5, 0.33, 0, 0),
        (0.42, 0.42, 0, 0),
        (0.6, 0.27, 0, 1),
        (0.33, 0.5, 0.2, 2),
        (0.5, 0.22, 0.5, 3),
        (0.25, 0.36, 0, 5),
        (0.66, 0.6, 0.3, 7),
        (0.15, 0.45, 0.7, 9),
        (0.38, 0.18, 1.0, 4),
        (0.0, 0.7, 0.1, 12),
        (0.55, 0.4, 1.5, 6),
        (0.3, 0.3, 2.0, 8),
    ]:
        try:
            tray = _tray(wall_thickness, *shape)
        except Exception as error:
            failure = error
            continue
        if len(tray.solids()) != 1 or not tray.is_valid:
            failure = ValueError("the tray did not build into one valid solid")
            continue
        tray = tray.solids()[0]
        faults = sum(f.area < 1.0 for f in tray.faces())
        if not faults and not draft:
            faults = len(
                run(tray, only=["overhang", "floating", "pin", "bed_bevel", "concave_cosmetic"])
            )
        if not faults:
            return tray
        if best is None or faults < best[0]:
            best = faults, tray
    if best is None:
        raise failure
    return best[1]
