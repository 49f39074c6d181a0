"""An open, hopper-bottomed tray for the board described in board.toml.

The origin is hole H1 on the board's underside. The cavity is a union of convex cells, each a
set of half-spaces, and the outside is the same cells with every plane moved out by one wall.
"""

import tomllib
from itertools import product
from pathlib import Path

import numpy as np
from build123d import Box, Cylinder, Face, Pos, RegularPolygon, Shell, Solid, Wire, extrude
from nurb import part, reject
from scipy.spatial import ConvexHull, HalfspaceIntersection

DATASHEET = Path(__file__).resolve().parent.parent / "board.toml"
UNITS = {"mm": 1.0, "inch": 25.4, "mil": 0.0254}

CLEARANCE = 0.4
SLIDE = 2.9
LIFT = 1.3
WINDOW_MARGIN = 1.3
WINDOW_HEADROOM = 4.4
BRIDGE = 29.96
SCREW_DEPTH = 5.3
SCREW_WALL = 1.42
SEAT_AREA = 27.3
SUPPORT_RADIUS = 1.53  # to the corners of an octagon 2.82 across its flats
SUPPORT_REACH = 8.95
SUPPORT_HEIGHT = 2.4  # any shorter and its outer face is too small to print
FLARE = 6.0  # length over which a channel blends into the wall
GRAZE = 0.4  # a keep-out this little through a slope moves the slope, and gets no bay
SPARE = 0.005

COS45 = np.sqrt(0.5)
UP = np.array([0.0, 0.0, 1.0])
SIDES = np.array([[-1.0, 0, 0], [0, -1.0, 0], [1.0, 0, 0], [0, 1.0, 0]])
SLOPES = (SIDES - UP) * COS45
CORNERS = np.array(
    [[np.cos(a), np.sin(a), 0] for a in np.radians([d for d in range(0, 360, 30) if d % 90])]
)
EDGES = {"bottom": SIDES[1], "right": SIDES[2], "top": SIDES[3]}


class Board:
    """The datasheet in millimetres and tray axes. A rectangle is (x0, y0, x1, y1)."""

    def __init__(self, path):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        outline = self.scaled(data["outline"], data["outline"])
        self.rect = np.array(
            [outline["left"], -outline["bottom"], outline["right"], -outline["top"]]
        )
        self.thickness = outline["thickness"]
        self.pad_radius = self.scaled(data["holes"], data["holes"])["pad_diameter"] / 2
        self.holes = [(h["x"], -h["y"]) for h in self.rows(data["holes"])]
        self.ports = self.rows(data["ports"])
        for port in self.ports:
            port["out"] = EDGES[port["edge"]]
            port["at"] = np.array(
                {
                    "right": (self.rect[2], -port["centre"], 0),
                    "top": (port["centre"], self.rect[3], 0),
                    "bottom": (port["centre"], self.rect[1], 0),
                }[port["edge"]]
            )
        self.keep_outs = [
            (
                grown((-k["x_max"], -k["y_max"], -k["x_min"], -k["y_min"]), CLEARANCE),
                -k["depth"] - CLEARANCE,
            )
            for k in self.rows(data["keep_outs"])
        ]

    @staticmethod
    def scaled(row, table):
        unit = UNITS[table["unit"]]
        return {k: v * unit if isinstance(v, (int, float)) else v for k, v in row.items()}

    def rows(self, table):
        return [self.scaled(row, table) for row in table["rows"]]

    def shadows(self):
        """Where nothing may reach up to the underside, in place or while the board slides."""
        return [
            grown(rect, SPARE) - (SLIDE if z + LIFT < 0 else 0, 0, 0, 0)
            for rect, z in self.keep_outs
        ]


def grown(rect, by):
    return np.array(rect) + np.array([-by, -by, by, by])


def swept(rect, z):
    """The bottom corners of a box, in its place and at the start of the slide."""
    corners = np.array([(x, y, z) for x, y in product(rect[::2], rect[1::2])])
    return np.vstack([corners, corners + (-SLIDE, 0, LIFT)])


def tangent(normals, points):
    """Planes (nx, ny, nz, d) that just enclose the points, with n . p <= d inside."""
    return np.column_stack([normals, (points @ normals.T).max(axis=0)])


def printable_hull(points):
    """The planes of the points' hull that are vertical or overhang by at most 45 degrees."""
    normals = ConvexHull(points).equations[:, :3]
    return tangent(normals[(normals[:, 2] > -COS45 - 1e-9) & (normals[:, 2] < 1e-9)], points)


def polytope(planes, inside, bottom, top, offset=0.0):
    """The convex solid within the planes, each moved out by `offset`, between two heights."""
    unique = []
    for plane in sorted(planes + (0, 0, 0, offset), key=lambda p: p[3]):
        if all(np.linalg.norm(plane[:3] - other[:3]) > 1e-7 for other in unique):
            unique.append(plane)
    planes = np.array([*unique, (0, 0, -1, -bottom), (0, 0, 1, top)])
    vertices = []
    for vertex in HalfspaceIntersection(planes * (1, 1, 1, -1), inside).intersections:
        if all(np.linalg.norm(vertex - other) > 1e-6 for other in vertices):
            vertices.append(vertex)
    vertices = np.array(vertices)
    faces = []
    for plane in planes:
        ring = vertices[np.abs(vertices @ plane[:3] - plane[3]) < 1e-7]
        if len(ring) >= 3:
            spokes = ring - ring.mean(axis=0)
            angles = np.arctan2(spokes @ np.cross(plane[:3], spokes[0]), spokes @ spokes[0])
            faces.append(Face(Wire.make_polygon(ring[np.argsort(angles)].tolist())))
    return Solid(Shell(faces))


class Hopper:
    """The main cavity: upright round the board, then 45 degrees in to the smallest floor."""

    def __init__(self, board):
        points = swept(grown(board.rect, CLEARANCE), 0.0)
        self.walls = tangent(SIDES, points)
        self.corners = tangent(CORNERS, points)
        self.slopes = tangent(SLOPES, points)
        limit = self.slopes[:, 3] + GRAZE
        for box in board.keep_outs:
            reach = tangent(SLOPES, swept(*box))[:, 3]
            self.slopes[:, 3] = np.maximum(self.slopes[:, 3], np.where(reach < limit, reach, -1e3))
        self.floor = min(z for _, z in board.keep_outs)
        self.planes = np.vstack([self.walls, self.slopes])
        self.centre = points.mean(axis=0)

    def section(self, z, offset=0.0):
        """The low and high corners of the cavity's rectangle at a height."""
        reach = np.minimum((self.slopes[:, 3] + offset) / COS45 + z, self.walls[:, 3] + offset)
        return np.array([*-reach[:2], z]), np.array([*reach[2:], z])

    def pierced(self, points, offset=0.0):
        """Which slopes the points break through."""
        return np.flatnonzero(tangent(SLOPES, points)[:, 3] > self.slopes[:, 3] + offset + 1e-6)

    def lowered(self, point, z, offset=0.0):
        """The point carried down to a height, moving inward by at most 45 degrees per axis."""
        drop = point[2] - z
        step = np.clip(np.clip(point, *self.section(z, offset)) - point, -drop, drop)
        return point + step

    def bay(self, points):
        """A cell round a keep-out that breaks through a slope, or None if it is clear."""
        sides = self.pierced(points)
        if not len(sides):
            return None
        if 0 not in sides:  # one depth along the whole slide gives the bay one flat face
            points[:, 2] = points[:, 2].min()
        feet = np.array([self.lowered(p, self.floor) for p in points])
        blends = []
        for side in sides:
            out, axis = SIDES[side], side % 2
            knee = self.walls[side, 3] - self.slopes[side, 3] / COS45
            for point, foot in zip(points, feet, strict=False):
                drop = point[2] - self.floor
                lean = (self.walls[side, 3] - point @ out) / max(knee - point[2], SPARE)
                if drop < 2.5 and lean < 1:  # one plane to the floor leaves no bevel on the bed
                    foot[axis] = point[axis] - out[axis] * drop * lean
            span = points[:, 1 - axis]
            for z, along in product((knee, self.floor), (span.min(), span.max())):
                blend = out * 1e3
                blend[1 - axis] = along
                low, high = self.section(z)
                blends.append(np.clip(blend, low, high))
        points = np.vstack([points, feet, blends])
        planes = [self.walls, np.delete(self.slopes, sides, axis=0), printable_hull(points)]
        return np.vstack(planes), points.mean(axis=0)

    def channel(self, port):
        """A cell that lets a receptacle down past the top or bottom wall."""
        out, at = port["out"], port["at"]
        window = port["plug_width"] / 2 + WINDOW_MARGIN
        left = max(port["width"] / 2 + CLEARANCE + SLIDE, window)
        mouth = at + out * (port["overhang"] + CLEARANCE)
        points = np.array([mouth - (left, 0, 0), mouth + (window + 1.0, 0, 0)])
        tilt = port["overhang"] / FLARE
        normals = np.array([out + (k * tilt, 0, 0) for k in (-1, 0, 1)])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        others = self.walls[SIDES @ out < 0.5]
        return np.vstack([others, self.slopes, tangent(normals, points)]), self.centre

    def rib(self, hole, radius, wall):
        """An outside rib for a screw wall that would break through a slope, or None."""
        angles = np.radians(np.arange(22.5, 360, 45))
        ring = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(8)])
        ring = ring * radius / np.cos(angles[0]) + (*hole, -SCREW_DEPTH - 0.05)
        if not len(self.pierced(ring, wall)):
            return None
        feet = [self.lowered(p, self.floor - wall, wall) for p in ring]
        points = np.vstack([ring, ring + UP, feet])
        planes = [tangent(SIDES, points), tangent(SLOPES, points), printable_hull(points)]
        return polytope(np.vstack(planes), points.mean(axis=0), self.floor - wall, 0.0)


def depth_under(planes, floor, x, y):
    """How far below the board a cell reaches at each point."""
    depth = np.full(np.shape(x), -floor)
    for nx, ny, nz, d in planes:
        room = d - nx * x - ny * y
        depth = np.minimum(depth, room / -nz) if nz < -1e-6 else np.where(room < 0, 0, depth)
    return depth


def gap_to(rect, x, y):
    return np.hypot(x - np.clip(x, rect[0], rect[2]), y - np.clip(y, rect[1], rect[3]))


def grid(centre, reach, step):
    ticks = np.arange(-reach + step / 2, reach, step)
    u, v = (a.ravel() for a in np.meshgrid(ticks, ticks))
    return centre[0] + u, centre[1] + v, np.hypot(u, v)


def post(centre, radius, bottom, top=0.0):
    return Pos(centre[0], centre[1], (bottom + top) / 2) * Cylinder(radius, top - bottom)


def block(rect, bottom, top):
    x0, y0, x1, y1 = rect
    middle = Pos((x0 + x1) / 2, (y0 + y1) / 2, (bottom + top) / 2)
    return middle * Box(x1 - x0, y1 - y0, top - bottom)


def standoff(board, hopper, hole, bore):
    """The screw wall, and enough of the pad, from its shallow corner side, to make the seat."""
    step, boss, bottom = 0.01, bore + SCREW_WALL, hopper.floor - 1
    shadows = [s for s in board.shadows() if gap_to(s, *hole) < board.pad_radius]
    x, y, r = grid(hole, board.pad_radius, step)
    free = (r > boss) & (r < board.pad_radius) & (gap_to(board.rect, x, y) == 0)
    for shadow in shadows:
        free &= gap_to(shadow, x, y) > 0
    inward = np.sign(hopper.centre[:2] - hole) * COS45
    insets = np.sort(x[free] * inward[0] + y[free] * inward[1])
    wanted = int((SEAT_AREA - np.pi * (boss**2 - bore**2)) / step**2)
    seat = post(hole, board.pad_radius, bottom) & block(board.rect, bottom - 1, 1)
    if wanted < len(insets):
        planes = [*hopper.walls, (*-inward, 0, -insets[wanted] - step)]
        seat -= polytope(np.array(planes), hopper.centre, bottom - 1, 1.0)
    for shadow in shadows:
        seat -= block(shadow, bottom - 1, 1)
    return seat + post(hole, boss, bottom)


def support(board, hopper, cells, port):
    """A short post within reach of a port that clears every keep-out."""
    x, y, r = grid(port["at"], SUPPORT_REACH, 0.05)
    free = (r < SUPPORT_REACH) & (gap_to(grown(board.rect, -SUPPORT_RADIUS), x, y) == 0)
    for shadow in board.shadows():
        free &= gap_to(shadow, x, y) > SUPPORT_RADIUS
    if not free.any():
        reject(f"board.toml leaves no room for a support at {port['name']}")
    x, y, r = x[free], y[free], r[free]
    depth = np.max([depth_under(planes, hopper.floor, x, y) for planes, _ in cells], axis=0)
    best = np.argmin(np.abs(depth - SUPPORT_HEIGHT) + 0.01 * r)
    top = Pos(x[best], y[best]) * RegularPolygon(SUPPORT_RADIUS, 8, rotation=22.5)
    return extrude(top, 1 - hopper.floor, dir=(0, 0, -1))


def window(board, port, wall):
    """A port's window, with 45 degree haunches where the roof is too long to bridge."""
    out, at = port["out"], port["at"]
    along = np.cross(UP, out)
    half = port["plug_width"] / 2 + WINDOW_MARGIN - SPARE
    axis = board.thickness + port["plug_axis"]
    sill = axis - port["plug_height"] / 2 - WINDOW_MARGIN + SPARE
    if port["edge"] != "right":  # keep the sill above the channel's sloping underside
        knee = port["overhang"] - wall * np.tan(np.pi / 8)
        sill = max(sill, min(knee + 0.05, board.thickness - CLEARANCE))
    roof = axis + port["plug_height"] / 2 + WINDOW_HEADROOM - SPARE
    planes = [(*-out, -out @ at - SPARE), (*out, out @ at + 20)]
    for side in (along, -along):
        planes.append((*side, side @ at + half))
        planes.append(np.array([*(side + UP), side @ at + BRIDGE / 2 + roof]) * COS45)
    return polytope(np.array(planes), at + out + UP * axis, sill, roof)


@part
def board_case(wall_thickness=2.101, rim_height=16.9, screw_hole_width=2.1):
    """An open tray for the circuit board in board.toml.

    wall_thickness: how thick the floor and walls are
    rim_height: how far the rim stands above the component side
    screw_hole_width: the diameter of the four screw holes
    """
    board = Board(DATASHEET)
    hopper = Hopper(board)
    bore = screw_hole_width / 2
    bed, rim = hopper.floor - wall_thickness, board.thickness + rim_height

    cells = [(hopper.planes, hopper.centre)]
    cells += filter(None, (hopper.bay(swept(*box)) for box in board.keep_outs))
    cells += [hopper.channel(port) for port in board.ports if port["edge"] != "right"]

    body = cavity = None
    for planes, inside in cells:
        outer = polytope(np.vstack([planes, hopper.corners]), inside, bed, rim, wall_thickness)
        inner = polytope(planes, inside, hopper.floor, rim + 1)
        body = outer if body is None else body + outer
        cavity = inner if cavity is None else cavity + inner

    for hole in board.holes:
        rib = hopper.rib(hole, bore + SCREW_WALL, wall_thickness)
        if rib is not None:
            body += rib
        cavity -= standoff(board, hopper, hole, bore)
    for port in board.ports:
        cavity -= support(board, hopper, cells, port)

    body -= cavity
    for port in board.ports:
        body -= window(board, port, wall_thickness)
    for hole in board.holes:
        body -= post(hole, bore, -SCREW_DEPTH - 0.05, 1.0)
    return Pos(0, 0, -bed) * body
