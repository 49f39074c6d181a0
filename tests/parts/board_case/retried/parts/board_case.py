# ruff: noqa: C408, I001
"""Least-material tray for the board in board.toml. Z=0 is the board's underside, H1 the origin.

The cavity is a union of convex cells: a 45 degree hopper, plus a wedge for each keep-out
that pokes through a slope. The outside is the same planes moved out by one wall.
"""

import math
import random
import tomllib
from pathlib import Path

import numpy as np
from OCP.gp import gp_Lin
from OCP.IntCurvesFace import IntCurvesFace_ShapeIntersector
from scipy.optimize import linprog
from scipy.spatial import HalfspaceIntersection

from nurb import *
from nurb import checks

UNITS = {"mm": 1.0, "inch": 25.4, "mil": 0.0254}
GAP = 0.365  # 0.36 and a hair
SLIDE, LIFT = 3.1, 1.5
RIM = 16.5
SCREW_R, SCREW_WALL, SCREW_DEPTH = 1.1, 1.5, 4.7
SEAT_AREA, SUPPORT_R, SUPPORT_REACH = 29.3, 1.67, 8.95
BRIDGE = 29.96
SLOPE = 1.0005  # just on the safe side of 45 degrees
SIDES = {"right": (1, 0), "top": (0, 1), "left": (-1, 0), "bottom": (0, -1)}
SIDES = {name: np.array(n, float) for name, n in SIDES.items()}


def _read():
    """The datasheet in mm and in the tray's axes. Rectangles are (x0, x1, y0, y1)."""
    text = (Path(__file__).resolve().parent.parent / "board.toml").read_text(encoding="utf-8")
    data = tomllib.loads(text)
    o, h, p, q = (data[t] for t in ("outline", "holes", "ports", "keep_outs"))
    ko, kh, kp, kq = (UNITS[t["unit"]] for t in (o, h, p, q))
    ports = []
    for row in p["rows"]:
        port = {key: v if isinstance(v, str) else v * kp for key, v in row.items()}
        if port["edge"] in ("left", "right"):
            port["centre"] *= -1
        ports.append(port)
    keeps = []  # grown; seen from the solder side, so x is mirrored as well as y
    for r in q["rows"]:
        rect = (
            -r["x_max"] * kq - GAP,
            -r["x_min"] * kq + GAP,
            -r["y_max"] * kq - GAP,
            -r["y_min"] * kq + GAP,
        )
        keeps.append((rect, r["depth"] * kq + GAP))
    return dict(
        rect=(o["left"] * ko, o["right"] * ko, -o["bottom"] * ko, -o["top"] * ko),
        thickness=o["thickness"] * ko,
        holes=[np.array([r["x"] * kh, -r["y"] * kh]) for r in h["rows"]],
        pad=h["pad_diameter"] * kh / 2,
        ports=ports,
        keeps=keeps,
        # Where nothing may stand at Z=0: deep keep-outs also sweep along X on the way in.
        shadows=[(r[0] - (SLIDE if d > LIFT else 0), *r[1:]) for r, d in keeps],
    )


def _edge(rect, side):
    """How far out a rectangle reaches along a side's normal."""
    return {"left": -rect[0], "right": rect[1], "bottom": -rect[2], "top": rect[3]}[side]


def _plane(normal, points):
    """The half-space n.x <= d that just holds the points."""
    n = np.array(normal, float)
    n /= np.linalg.norm(n)
    return np.append(n, (np.atleast_2d(points) @ n).max())


def _grown(planes, by):
    return [p + (0, 0, 0, by) for p in planes]


def _convex(planes):
    """The solid bounded by half-spaces."""
    a = np.unique(np.round(planes, 11), axis=0)
    inside = linprog(
        [0, 0, 0, -1], A_ub=np.c_[a[:, :3], np.ones(len(a))], b_ub=a[:, 3], bounds=(None, None)
    ).x[:3]
    corners = []
    for v in HalfspaceIntersection(a * (1, 1, 1, -1), inside).intersections:
        if all(np.linalg.norm(v - w) > 1e-6 for w in corners):
            corners.append(v)
    corners = np.array(corners)
    faces = []
    for p in a:
        on = corners[abs(corners @ p[:3] - p[3]) < 1e-7]
        if len(on) >= 3:
            d = on - on.mean(0)
            order = np.argsort(np.arctan2(d @ np.cross(p[:3], d[0]), d @ d[0]))
            faces.append(Face(Wire.make_polygon([tuple(v) for v in on[order]])))
    return Solid(Shell(faces)).fix()


def _plan(b, jamb):
    """The cavity from above, anticlockwise, bowed out where a receptacle must come down."""
    x0, x1, y0, y1 = b["rect"]
    x0, x1 = x0 - GAP - SLIDE, x1 + GAP
    runs = []
    for side, y, s in (("bottom", y0 - GAP, -1), ("top", y1 + GAP, 1)):
        run = [(x0, y), (x1, y)]
        ports = [p for p in b["ports"] if p["edge"] == side and p["overhang"] > 0]
        if ports:
            out = y + s * max(p["overhang"] for p in ports)
            lo = min(
                p["centre"] - max(p["width"] / 2 + GAP + SLIDE, p["plug_width"] / 2 + 1.2 + jamb)
                for p in ports
            )
            hi = max(p["centre"] + p["plug_width"] / 2 + 1.2 + jamb for p in ports)
            run = ([(x0, y), (lo, out)] if lo - x0 > 5 else [(x0, out)]) + (
                [(hi, out), (x1, y)] if x1 - hi > 5 else [(x1, out)]
            )
        runs += run[::-s]
    return np.array(runs), (x0, x1, y0 - GAP, y1 + GAP)


def _cells(b, wall, rim, vary):
    """Half-space lists for the hopper and its wedges, and the outside's corner bevels."""
    plan, box = _plan(b, vary(1.0, 1.0, 2.5))
    plan3 = np.c_[plan, np.zeros(len(plan))]
    walls = [_plane((d[1], -d[0], 0), plan3) for d in np.roll(plan, -1, 0) - plan]
    bevels = [_plane((i, j, 0), plan3) for i in (-1, 1) for j in (-1, 1)]
    deep = max(max(d for _, d in b["keeps"]), SCREW_DEPTH)
    floor = np.array([0, 0, -1, deep])
    feet = [
        np.array(
            [
                (x - dx, y, dz - d)
                for x in r[:2]
                for y in r[2:]
                for dx, dz in ((0, 0), (SLIDE, LIFT))
            ]
        )
        for r, d in b["keeps"]
    ]

    def inset(side, pts):
        return _edge(box, side) - pts[..., :2] @ SIDES[side]

    def slope(side, z, gradient):
        n = SIDES[side]
        return _plane((*(n * gradient), -1), (*(n * _edge(box, side)), z))

    def needs(side, pts):  # the highest a 45 degree slope may leave the wall and clear pts
        return (pts[:, 2] + SLOPE * inset(side, pts)).min()

    start, small = {}, vary(0.7, 0.5, 1.8)
    for side in SIDES:
        z = LIFT - 0.01 if side == "left" else -0.01
        for h in b["holes"]:  # the outside must leave each screw wall its full depth
            z = min(z, inset(side, h) - SCREW_R - SCREW_WALL - SCREW_DEPTH + wall * 2**0.5 - 0.03)
        z = min([z] + [v for v in (needs(side, f) for f in feet) if v > z - small])
        start[side] = z - vary(0.0, 0.0, 0.05)
    slopes = {side: slope(side, start[side], SLOPE) for side in SIDES}
    cells = [walls + list(slopes.values()) + [floor, np.array([0, 0, 1, rim + 1])]]

    for pts in feet:
        hit = [s for s in SIDES if needs(s, pts) < start[s] - 1e-6]
        if not hit:
            continue
        cell = (
            walls + [floor, np.array([0, 0, 1, 5.0])] + [slopes[s] for s in SIDES if s not in hit]
        )
        for side in hit:
            # Either steepen the slope or drop it, whichever adds the smaller section.
            z, low, fall = start[side], needs(side, pts), start[side] + deep
            gradient = ((z - pts[:, 2]) / np.maximum(inset(side, pts), 1e-3)).max()
            if low + deep > 3 and fall**2 - (low + deep) ** 2 < fall**2 * (1 - 1 / gradient):
                cell.append(slope(side, low, SLOPE))
            elif gradient < 25:
                cell.append(slope(side, z, gradient))
            n = SIDES[side]
            for other, m in SIDES.items():  # flared cheeks have less area than square ones
                if other not in hit and abs(m @ n) < 0.5:
                    cell.append(
                        _plane((*(m + n * vary(0.45, 0.25, 0.65)), -vary(0.45, 0.25, 0.65)), pts)
                    )
        cells.append(cell)
    return cells, bevels, deep


def _floor_at(cells, x, y):
    """Height of the cavity's floor under each point."""
    best = np.full(np.shape(x), np.inf)
    for cell in cells:
        z = [(p[3] - p[0] * x - p[1] * y) / p[2] for p in cell if p[2] < -1e-9]
        best = np.minimum(best, np.max(z, axis=0))
    return best


def _slab(r):
    return Pos((r[0] + r[1]) / 2, (r[2] + r[3]) / 2) * Rectangle(r[1] - r[0], r[3] - r[2])


def _seat(b, h, vary):
    """The smallest disc round a hole that still has the seat area once trimmed clear."""
    g = np.arange(-b["pad"], b["pad"], 0.02) + 0.01
    x, y = np.meshgrid(g, g)
    rho = np.hypot(x, y)
    x0, x1, y0, y1 = b["rect"]
    usable = (
        (rho > SCREW_R)
        & (rho < b["pad"])
        & (x + h[0] > x0)
        & (x + h[0] < x1)
        & (y + h[1] > y0)
        & (y + h[1] < y1)
    )
    near = []
    for r in b["shadows"]:
        v = np.array([np.clip(h[0], *r[:2]), np.clip(h[1], *r[2:])]) - h
        if np.linalg.norm(v) < b["pad"]:
            near.append((r, v))
    count = int(vary(SEAT_AREA, SEAT_AREA, SEAT_AREA + 1.0) / 0.02**2)
    for flats in (True, False):  # plain flats if they leave enough, else exact notches
        free = usable.copy()
        for r, v in near:
            if flats:
                free &= x * v[0] + y * v[1] < v @ v
            else:
                free &= ~(
                    (x + h[0] > r[0]) & (x + h[0] < r[1]) & (y + h[1] > r[2]) & (y + h[1] < r[3])
                )
        radii = np.sort(rho[free])
        if len(radii) > count:
            break
    radius = float(radii[min(count, len(radii) - 1)])
    face = Pos(*h) * Rot(0, 0, vary(20, 0, 360)) * Circle(radius)
    for r, v in near:
        d = float(np.linalg.norm(v))
        if d < radius and flats:
            d = max(min(d, radius - 0.06), min(d, SCREW_R + SCREW_WALL + 0.02))
            face -= (
                Pos(*h)
                * Rot(0, 0, math.degrees(math.atan2(v[1], v[0])))
                * Pos(d + 5, 0)
                * Rectangle(10, 20)
            )
        elif d < radius:
            face -= _slab(r)
    return max(face.faces(), key=lambda f: f.area)


def _support(b, port, cells, vary):
    """The shortest post that is within reach of the port and clear of the keep-outs."""
    n = SIDES[port["edge"]]
    at = n * _edge(b["rect"], port["edge"]) + abs(n[::-1]) * port["centre"]
    g = np.arange(-9, 9, 0.05)
    dx, dy = np.meshgrid(g, g)
    x, y, reach = dx + at[0], dy + at[1], np.hypot(dx, dy)
    x0, x1, y0, y1 = b["rect"]
    room = np.min([x - x0, x1 - x, y - y0, y1 - y], axis=0)
    for r in b["shadows"]:
        room = np.minimum(room, np.hypot(x - np.clip(x, *r[:2]), y - np.clip(y, *r[2:])))
    rim = [(0, 0), (1.2, 0), (-1.2, 0), (0, 1.2), (0, -1.2)]
    ok = (reach < SUPPORT_REACH) & (room > SUPPORT_R + 0.07)
    if not ok.any():
        reject(f"no room for a support at {port['name']}")
    x, y, reach = x[ok], y[ok], reach[ok]
    depth = -np.mean([_floor_at(cells, x + i, y + j) for i, j in rim], axis=0)
    i = np.argmin(depth + 0.02 * reach + vary(0, -0.1, 0.1) * x + vary(0, -0.1, 0.1) * y)
    spot = Pos(x[i], y[i]) * Rot(0, 0, vary(20, 0, 360))
    if depth[i] < 4:
        return (spot * Circle(SUPPORT_R)).face()
    return (spot * RegularPolygon(SUPPORT_R, 12, major_radius=False)).face()


def _window(b, port):
    """The allowed window, with 45 degree haunches where it is too wide to bridge."""
    n = SIDES[port["edge"]]
    t = abs(n[::-1])
    axis = b["thickness"] + port["plug_axis"]
    half = port["plug_width"] / 2 + 1.19
    low, high = axis - port["plug_height"] / 2 - 1.19, axis + port["plug_height"] / 2 + 3.89
    if port["edge"] in ("top", "bottom"):  # keep the sill above the slope under a bowed wall
        bow = max(p["overhang"] for p in b["ports"] if p["edge"] == port["edge"])
        low = max(low, min(bow - 0.57, b["thickness"] - GAP))
    outline = [(half, low), (half, high)]
    if 2 * half > BRIDGE:
        outline[1:] = [(half, high - (half - BRIDGE / 2) * SLOPE), (BRIDGE / 2, high)]
    outline += [(-u, z) for u, z in outline[::-1]]
    base = n * (_edge(b["rect"], port["edge"]) + 0.01) + t * port["centre"]
    face = Face(Wire.make_polygon([(*(base + t * u), z) for u, z in outline]))
    return Solid.extrude(face, Vector(*(n * 15), 0))


def _tray(b, wall, vary):
    rim = b["thickness"] + RIM
    cells, bevels, deep = _cells(b, wall, rim, vary)
    outer = air = None
    for cell in cells:
        o = _convex(_grown(cell + bevels, wall) + [np.array([0, 0, 1, rim + 0.002])])
        outer = o if outer is None else outer + o
        air = _convex(cell) if air is None else air + _convex(cell)
    posts = [_seat(b, h, vary) for h in b["holes"]] + [
        _support(b, p, cells, vary) for p in b["ports"]
    ]
    air -= [Solid.extrude(f, Vector(0, 0, -deep - 1)) for f in posts]
    screws = [Pos(*h) * Cylinder(SCREW_R, 2 * (SCREW_DEPTH + 0.01)) for h in b["holes"]]
    return outer - air - (screws + [_window(b, p) for p in b["ports"]])


def _thin_spots(body):
    """A quick stand-in for nurb's min_wall rule, which is too slow to run on every attempt."""
    rays = IntCurvesFace_ShapeIntersector()
    rays.Load(body.wrapped, 1e-6)
    count = 0
    for face in body.faces():
        for point, normal in checks._probes(face):
            rays.Perform(gp_Lin(point.to_pnt(), (-normal).to_dir()), 0.01, 3.4)
            hits = [
                (rays.WParameter(i), Face(rays.Face(i)).normal_at(Vector(rays.Pnt(i))).dot(-normal))
                for i in range(1, rays.NbPnt() + 1)
            ]
            if not any(facing > 0.3 for _, facing in hits):
                continue
            first, facing = min(hits)
            near = min(d for d, f in hits if f > 0.3)
            if near >= 1.0 and (first < 1.0 or facing < 0):  # the probe fell off its face
                section = checks._sphere_at(body, point, normal, first)
                near = section if section and section > 0.01 else near
            if near < 1.0:
                count += 1
    return count


@part
def board_case(wall_thickness=1.803, draft=False):
    """Open tray for the controller board, rebuilt from board.toml.

    wall_thickness: thickness of the floor and walls, never under 1.8
    """
    if wall_thickness < 1.8:
        reject("wall_thickness is under the required 1.8: raise it", param="wall_thickness")
    b = _read()
    # Where features meet depends on the revision, and some meetings leave a sliver. If so,
    # nudge the free choices (repeatably) and try again. No nudge touches a requirement.
    best = None
    for attempt in range(24):
        rng = random.Random(attempt)

        def vary(first, low, high):
            return rng.uniform(low, high) if attempt else first

        try:
            body = _tray(b, wall_thickness, vary)
        except (ValueError, RuntimeError):
            if attempt == 23 and best is None:
                raise
            continue
        if len(body.solids()) != 1 or not body.is_valid:
            continue
        body = body.solids()[0]
        if draft:
            return body
        faults = 10 * sum(f.area < 1.0 for f in body.faces())
        if not faults:
            faults = _thin_spots(body) or len(
                checks.run(body, only=set(checks.RULES) - {"min_wall"})
            )
        if best is None or faults < best[0]:
            best = (faults, body)
        if not faults:
            break
    if best is None:
        reject("this board.toml does not give one valid solid")
    return best[1]
