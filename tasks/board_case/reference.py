import itertools
import math
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from nurb import Align, Box, Cylinder, Face, Part, Plane, Polygon, Pos, Shell, Solid, extrude, part
from nurb.checks import run as findings
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeFace, BRepBuilderAPI_MakePolygon
from OCP.gp import gp_Pnt
from scipy.optimize import linprog
from scipy.spatial import ConvexHull, HalfspaceIntersection

CLEARANCE = 0.3
SLIDE = 2.5
LIFT = 1.2
WALL = 2.0
GAP = 1.0
HEADROOM = 3.6
RIM = 17.1
PILOT = 2.5
SCREW_DEPTH = 5.0
SCREW_WALL = 1.3
SEAT = 27
PROP = 3.0
REACH = 8.0
SPAN = 29.9  # of a flat roof
OVERLAP = 2.0  # a blister's face meets the upright wall this far below the top of the lean
FLARES = (0.6, 0.53, 0.68, 0.44, 0.32, 0.2, 0.8)  # how far a flank faces outward. 0.6 is lightest

MM = {"mm": 1.0, "inch": 25.4, "mil": 0.0254}
OUTWARD = {"right": (1, 0), "top": (0, 1), "bottom": (0, -1)}
SIDES = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])
DOWN = np.array([0, 0, -1])

Point = tuple[float, float, float]


class Block(NamedTuple):
    x0: float
    x1: float
    y0: float
    y1: float
    z0: float
    z1: float

    def grown(self, by: float) -> "Block":
        return Block(*(end + way * by for end, way in zip(self, (-1, 1) * 3, strict=True)))

    def swept(self) -> list["Block"]:
        """Set down, and slid. What is lowered lies straight above the second."""
        return [self, self._replace(x0=self.x0 - SLIDE, z0=self.z0 + LIFT, z1=self.z1 + LIFT)]

    def corners(self) -> list[Point]:
        return [(x, y, self.z0) for x in (self.x0, self.x1) for y in (self.y0, self.y1)]

    def solid(self) -> Part:
        sides = self.x1 - self.x0, self.y1 - self.y0, self.z1 - self.z0
        return Pos(self.x0, self.y0, self.z0) * Box(*sides, align=Align.MIN)


class Port(NamedTuple):
    foot: tuple[float, float]
    outward: tuple[int, int]
    receptacle: Block
    plug_width: float
    plug_bottom: float
    plug_top: float


class Board(NamedTuple):
    pcb: Block
    pad: float
    holes: list[tuple[float, float]]
    ports: list[Port]
    keep_outs: list[Block]


def read_board() -> Board:
    """With Y up the page, and Z up from the underside."""
    sheet = tomllib.loads((Path(__file__).parents[1] / "board.toml").read_text(encoding="utf-8"))

    def in_mm(table: str, row: dict[str, Any]) -> dict[str, Any]:
        unit = MM[sheet[table]["unit"]]
        return {key: v * unit if isinstance(v, int | float) else v for key, v in row.items()}

    def rows(table: str) -> list[dict[str, Any]]:
        return [in_mm(table, row) for row in sheet[table]["rows"]]

    edge = in_mm("outline", sheet["outline"])
    pcb = Block(edge["left"], edge["right"], -edge["bottom"], -edge["top"], 0, edge["thickness"])
    holes = [(row["x"], -row["y"]) for row in rows("holes")]
    keep_outs = [
        Block(-row["x_max"], -row["x_min"], -row["y_max"], -row["y_min"], -row["depth"], 0)
        for row in rows("keep_outs")
    ]
    ports = [read_port(row, pcb) for row in rows("ports")]
    return Board(pcb, in_mm("holes", sheet["holes"])["pad_diameter"], holes, ports, keep_outs)


def read_port(row: dict[str, Any], pcb: Block) -> Port:
    dx, dy = OUTWARD[row["edge"]]
    x, y = (pcb.x1, -row["centre"]) if dx else (row["centre"], pcb.y1 if dy > 0 else pcb.y0)
    ends = (row["overhang"], -row["width"] / 2), (row["overhang"] - row["length"], row["width"] / 2)
    x0, x1 = sorted(x + dx * out + dy * aside for out, aside in ends)
    y0, y1 = sorted(y + dy * out + dx * aside for out, aside in ends)
    receptacle = Block(x0, x1, y0, y1, pcb.z1, pcb.z1 + row["height"])
    axis, half = pcb.z1 + row["plug_axis"], row["plug_height"] / 2
    return Port((x, y), (dx, dy), receptacle, row["plug_width"], axis - half, axis + half)


def shell(board: Board, scraps: list[Point], out: float) -> Part:
    """A tight hollow round the way in that prints, with each face moved out."""
    # The receptacle in front slides into its window. Those at the sides are lowered past the rim.
    sideways = [port for port in board.ports if port.outward[1]]
    lowered = [board.pcb.grown(CLEARANCE)._replace(z0=0)]
    lowered += [port.receptacle.grown(CLEARANCE) for port in sideways]
    swept = [leg for each in lowered for leg in each.swept()]
    above = corners([*swept, *map(bay, sideways)])
    floor = min(each.z0 for each in board.keep_outs) - CLEARANCE - out
    height = board.pcb.z1 + RIM - floor + (0 if out else 1)
    upright = tight(above, plan(above[:, :2], out), out)
    upright += [(*DOWN, floor), (*-DOWN, -floor - height)]
    # A screw needs its wall to the bottom, even where that pushes the side out.
    bulge = PILOT / 2 + SCREW_WALL - math.sqrt(2) * WALL
    held = np.vstack([above, [(x, y, -SCREW_DEPTH - bulge) for x, y in board.holes]])
    # Shallow parts move a whole side out a little, if at all. Deep ones each get a blister.
    parts = [corners(each.grown(CLEARANCE).swept()) for each in board.keep_outs]
    held = np.vstack([held, *(points for points in parts if points[:, 2].min() > -SCREW_DEPTH)])
    blisters = []
    for points, side in itertools.product(parts, SIDES):
        if (points @ (side + DOWN)).max() > (held @ (side + DOWN)).max():
            others = [other + DOWN for other in SIDES if other @ side < 1]
            planes = upright + tight(points, blister(side, points, held, scraps), out)
            blisters.append(behind(planes + tight(np.vstack([held, points]), others, out)))
    return behind(upright + tight(held, SIDES + DOWN, out)) + list(filter(None, blisters))


def corners(blocks: list[Block]) -> Any:
    return np.array([corner for each in blocks for corner in each.corners()])


def unit(vector: Any) -> Any:
    return vector / np.linalg.norm(vector)


def tight(points: Any, normals: Any, out: float) -> list[Any]:
    """The equation of a plane of each normal, which passes `out` beyond the points."""
    return [(*normal, -(points @ normal).max() - out) for normal in map(unit, normals)]


def behind(planes: list[Any]) -> Any:
    """The solid behind every plane, or None. Splitting by each would be far slower."""
    normals, offsets = np.hsplit(np.array(planes), [3])
    rows = np.c_[normals, np.ones(len(planes))]
    *deepest, depth = np.asarray(linprog([0, 0, 0, -1], rows, -offsets, bounds=(None, None)).x)
    if depth < 1e-3:
        return None
    meeting = HalfspaceIntersection(np.array(planes), np.array(deepest))
    corners = list(zip(meeting.intersections, meeting.dual_facets, strict=True))
    faces = []
    for side in sorted({side for sides in meeting.dual_facets for side in sides}):
        ring = np.array([corner for corner, sides in corners if side in sides])
        arms = ring - ring.mean(axis=0)
        angles = np.arctan2(arms @ np.cross(planes[side][:3], arms[0]), arms @ arms[0])
        outline = BRepBuilderAPI_MakePolygon()
        for corner in ring[angles.argsort()]:
            outline.Add(gp_Pnt(*corner))
        outline.Close()
        faces.append(Face(BRepBuilderAPI_MakeFace(outline.Wire(), True).Face()))
    return Solid(Shell(faces))


def blister(side: Any, points: Any, held: Any, scraps: list[Point]) -> list[Any]:
    """The normals of a bulge in a leaning side. Its face runs up to where that side begins."""
    out = (held @ side).max()
    top = out - (held @ (side + DOWN)).max() - OVERLAP
    lean = np.clip(((out - points @ side) / (top - points[:, 2])).min(), 0, 1)
    flanks = [flank(side, way * np.cross(side, DOWN), points, scraps) for way in (1, -1)]
    return [side + lean * DOWN, *flanks]


def flank(side: Any, aside: Any, points: Any, scraps: list[Point]) -> Any:
    """Its normal. A flank that ends just short of a corner or a post leaves a scrap of a face
    there, so each scrap that was found on its way gives it the next flare."""
    arms = [scrap - points.mean(axis=0) for scrap in scraps]
    flare = FLARES[sum(arm @ aside > 0 and abs(arm @ side) < 15 for arm in arms)]
    return flare * side + math.sqrt(1 - flare**2) * aside + DOWN


def bay(port: Port) -> Block:
    """The wall runs straight past a window, because a bridge cannot turn a corner."""
    half = port.plug_width / 2 + GAP + 0.3
    return port.receptacle.grown(CLEARANCE)._replace(x0=port.foot[0] - half, x1=port.foot[0] + half)


def plan(points: Any, out: float) -> list[Any]:
    """The normals of the hull of these points. If it is moved out, sharp corners are cut off."""
    corners = points[ConvexHull(points).vertices]
    sides = np.roll(corners, -1, axis=0) - corners
    normals = [unit(np.array([y, -x, 0])) for x, y in sides]
    turns = zip(np.roll(normals, 1, axis=0), normals, strict=True)
    return normals + [before + after for before, after in turns if out and before @ after < 0.5]


def in_the_way(board: Board) -> list[Block]:
    """What passes lower than the board's seat."""
    swept = [leg for each in board.keep_outs for leg in each.grown(CLEARANCE).swept()]
    return [leg for leg in swept if leg.z0 < 0]


def free(board: Board, centre: tuple[float, float], radius: float, step: float, half: float) -> Any:
    """The points of a grid near `centre` that have room for a square post, and how far each is."""
    ticks = np.arange(-radius, radius, step) + step / 2
    x, y = centre[0] + ticks[:, None], centre[1] + ticks[None, :]

    def within(block: Block) -> Any:
        return ((block.x0 < x) & (x < block.x1)) & ((block.y0 < y) & (y < block.y1))

    away = np.hypot(ticks[:, None], ticks[None, :])
    room = within(board.pcb.grown(-half - 0.3 * bool(half))) & (away < radius)
    for block in in_the_way(board):
        room &= ~within(block.grown(half))
    return np.stack(np.broadcast_arrays(x, y, away), axis=-1)[room]


def standoff(board: Board, hole: tuple[float, float]) -> Part:
    """Just wide enough to have its seat once the keep-outs have trimmed it."""
    step, area = 0.02, SEAT + 0.5 + math.pi * PILOT**2 / 4
    distances = np.sort(free(board, hole, board.pad / 2, step, 0)[:, 2])
    radius = distances.take(round(area / step**2), mode="clip")
    post = Pos(*hole, -10) * Cylinder(radius, 20)
    for block in in_the_way(board):
        gaps = (
            max(block.x0 - hole[0], hole[0] - block.x1),
            max(block.y0 - hole[1], hole[1] - block.y1),
        )
        if max(gaps) < radius:
            post -= block._replace(z0=-21, z1=1).solid()
    return post


def support(board: Board, port: Port) -> Part:
    x, y, _ = min(free(board, port.foot, REACH, 0.1, PROP / 2), key=lambda place: place[2])
    return Block(x, x, y, y, 0, 0).grown(PROP / 2)._replace(z0=-20, z1=0).solid()


def window(port: Port) -> Part:
    half, top = port.plug_width / 2 + GAP, port.plug_top + HEADROOM
    # A sill in the leaning part of the wall would end in a knife edge.
    upright = port.receptacle.z0 - CLEARANCE if port.outward[1] else 0
    side = [(half, max(port.plug_bottom - GAP, upright)), (half, top)]
    if 2 * half > SPAN:
        side[1:] = [(half, top - 1.01 * (half - SPAN / 2)), (SPAN / 2, top)]
    outline = Polygon(*side, *((-u, z) for u, z in reversed(side)), align=None)
    dx, dy = port.outward
    return extrude(Plane((*port.foot, 0), x_dir=(-dy, dx, 0), z_dir=(dx, dy, 0)) * outline, 10)


def tray(board: Board, scraps: list[Point]) -> Part:
    posts = [standoff(board, hole) for hole in board.holes]
    posts += [support(board, port) for port in board.ports]
    hollow = shell(board, scraps, 0) - posts
    cuts = [window(port) for port in board.ports]
    cuts += [Pos(*hole, 0) * Cylinder(PILOT / 2, 2 * SCREW_DEPTH) for hole in board.holes]
    return shell(board, scraps, WALL) - [hollow, *cuts]


@part
def board_case() -> Part:
    board = read_board()
    scraps: list[Point] = []
    for _ in FLARES:
        body = tray(board, scraps)
        # On a few boards, a blister leaves a face too small to print cleanly.
        if not (found := findings(body, only=["sliver", "concave_cosmetic"])):
            break
        scraps.append(found[0].where)
    return body
