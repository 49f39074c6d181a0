"""A desk cradle fitted to a phone scan of a remote control."""

from pathlib import Path

import numpy as np
import trimesh
from build123d import Face, Shell, Solid, Wire
from nurb import part
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeFace
from OCP.collections import Array1_double, Array1_int, Array2_gp_Pnt
from OCP.Geom import Geom_BSplineSurface
from OCP.gp import gp_Pnt
from scipy import sparse
from scipy.interpolate import make_interp_spline
from scipy.linalg import block_diag, circulant
from scipy.ndimage import gaussian_filter1d
from scipy.sparse.csgraph import connected_components
from scipy.spatial import ConvexHull, QhullError, cKDTree
from scipy.spatial.distance import cdist

SCAN = Path(__file__).resolve().parents[1] / "scans" / "remote.obj"
NOISE = 0.28
BROAD_LENGTH, BROAD_SPREAD = 1.3, 0.19
FINE_LENGTHS, FINE_SPREAD = np.array([0.25, 1.0, 1.1]), 0.06

STATIONS = 240  # sections round the ring
SECTORS = 8  # faces round the ring, short enough for the kernel to measure accurately
FLOOR = 2.7  # from the bed to the remote's lowest point
CEILING = -2.5  # the highest the rim may reach, from the face
FOOT = 1.1  # thickness of the foot
MIN_STANCE = 10.4  # from the remote's centre to the edge of the foot
MAX_LEAN = 0.88  # run over rise of an overhang
LIP_DOWNWARD = 0.8  # downward part of the remote's normal at the wall's lower lip
RIM_SLOPE = 1.8  # how fast the rim may fall per station
HOLLOW_SHARE = 0.76
JOLT, MAX_SLIDE, MAX_TURN = 5.8, 1.5, np.radians(3.7)


def unit(vectors):
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def largest_piece(graph, mask):
    """Indices of the largest connected group among the masked vertices."""
    index = np.flatnonzero(mask)
    labels = connected_components(graph[index][:, index], directed=False)[1]
    return index[labels == np.bincount(labels).argmax()]


def read_scan(path):
    """The main piece: points, smoothed points, normals, adjacency and open-edge flags."""
    mesh = trimesh.load(path, force="mesh", process=False)
    mesh.merge_vertices()
    count = len(mesh.vertices)
    edges, uses = np.unique(mesh.edges_sorted, axis=0, return_counts=True)
    graph = sparse.csr_matrix((np.ones(len(edges)), edges.T), shape=(count, count))
    graph = graph + graph.T + sparse.identity(count, format="csr")
    mean = sparse.diags(1 / np.asarray(graph.sum(1)).ravel()) @ graph
    points = np.array(mesh.vertices)
    smooth = mean @ (mean @ points)
    normals = trimesh.Trimesh(smooth, mesh.faces, process=False).vertex_normals
    normals = unit(mean @ normals)
    is_open = np.isin(np.arange(count), edges[uses == 1])
    keep = largest_piece(graph, np.ones(count, bool))
    return points[keep], smooth[keep], normals[keep], graph[keep][:, keep], is_open[keep]


def fit_plane(points):
    keep = np.ones(len(points), bool)
    for _ in range(4):
        origin = points[keep].mean(0)
        normal = np.linalg.svd(points[keep] - origin, full_matrices=False)[2][2]
        keep = abs((points - origin) @ normal) < 2.7 * NOISE
    return origin, normal


def find_planes(points, smooth, normals, is_open):
    """The face (normal away from the body) and the table (normal towards it)."""
    candidates = []
    for seed in range(0, len(points), max(1, len(points) // 500)):
        origin, normal = smooth[seed], normals[seed]
        for _ in range(3):
            near = (abs((smooth - origin) @ normal) < 0.3) & (abs(normals @ normal) > 0.97)
            if near.sum() < 40:
                break
            origin = smooth[near].mean(0)
            normal = np.linalg.svd(smooth[near] - origin, full_matrices=False)[2][2]
        else:
            if (smooth.mean(0) - origin) @ normal > 0:
                normal = -normal
            height = (smooth - origin) @ normal
            rim = (is_open & (abs(height) < 0.6)).sum()
            if (height > 3.5).mean() < 0.3:
                candidates.append((rim, near.sum(), normal, near))
    _, _, away, on_table = max(candidates, key=lambda c: c[0] * c[1])
    others = [c for c in candidates if c[2] @ away < 0 and not (c[3] & on_table).any()]
    _, _, outward, on_face = max(others, key=lambda c: c[1])
    face, up = fit_plane(points[on_face])
    table, rise = fit_plane(points[on_table])
    return face, up * np.sign(up @ outward), table, -rise * np.sign(rise @ away)


def find_buttons(smooth, graph, height):
    """The points of the two buttons."""
    proud = (height > 1.0) & (height < 3.0)
    large = largest_piece(graph, proud)
    proud[large] = False
    small = largest_piece(graph, proud)
    return smooth[large], smooth[small]


def outline_of(points):
    """Area and centroid of the convex outline of plan points."""
    ring = points[ConvexHull(points).vertices]
    after = np.roll(ring, -1, 0)
    cross = ring[:, 0] * after[:, 1] - ring[:, 1] * after[:, 0]
    return cross.sum() / 2, cross @ (ring + after) / (3 * cross.sum())


def remote_points(path):
    """Raw and smoothed points of the sculpted surface, face on z = 0, buttons along X."""
    points, smooth, normals, graph, is_open = read_scan(path)
    face, up, table, rise = find_planes(points, smooth, normals, is_open)
    above_table = (smooth - table) @ rise
    body = np.zeros(len(points), bool)
    body[largest_piece(graph, above_table > 1.2)] = True
    stub = np.zeros(len(points), bool)
    slab = (above_table > -2) & (above_table < 3.5)
    stub[largest_piece(graph, slab)] = True
    stub &= above_table > 1.2
    across = smooth - np.outer(above_table, rise)
    centre = across[stub].mean(0)
    reach = np.linalg.norm(across - centre, axis=1)
    radius = min(np.percentile(reach[stub], 90), 8.0)
    contact = np.median(above_table[body & (abs(reach - radius - 3) < 1) & (above_table < 18)])
    body &= ~((reach < radius + 2.5) & (above_table < contact + 7))

    height = (smooth - face) @ up
    first = unit(np.cross(up, np.eye(3)[abs(up).argmin()]))
    plan = np.array([first, np.cross(up, first)])
    discs = find_buttons(smooth, graph, np.where(body, height, 0))
    small, large = sorted((outline_of(d @ plan.T) for d in discs), key=lambda d: d[0])
    along = unit((large[1] - small[1]) @ plan)
    frame = np.array([along, np.cross(up, along), up])
    body &= height < -1.0
    return (points[body] - face) @ frame.T, (smooth[body] - face) @ frame.T


def sphere_points(count):
    z = 1 - (2 * np.arange(count) + 1) / count
    turn = np.arange(count) * np.pi * (3 - np.sqrt(5))
    return np.c_[np.sqrt(1 - z * z) * np.cos(turn), np.sqrt(1 - z * z) * np.sin(turn), z]


def kernel(first, second, lengths):
    """Matern 7/2 covariance between two sets of directions."""
    r = cdist(first / lengths, second / lengths) * 7**0.5
    return (1 + r * (1 + r * (0.4 + r / 15))) * np.exp(-r)


class Remote:
    """The sculpted surface as a radius about its middle: a broad form plus flank detail."""

    def __init__(self, points, smooth):
        self.axes = np.eye(3)
        x, y = np.linalg.eigh(np.cov(smooth[:, :2].T))[1][:, 1]
        self.axes[:2, :2] = np.array([[x, y], [-y, x]]) * np.sign(x)
        points, smooth = points @ self.axes.T, smooth @ self.axes.T
        low, high = smooth.min(0), smooth.max(0)
        self.middle, self.scale = (low + high) / 2, (high - low) / 2
        self.broad = sphere_points(230)[8:]
        self.fine = np.array(
            [
                (np.cos(a), side * np.sin(a) * np.cos(b), np.sin(a) * np.sin(b))
                for side in (-1, 1)
                for a in np.linspace(0.3, np.pi - 0.3, 36)
                for b in np.linspace(-1.2, 1.1, 7)
            ]
        )
        prior = block_diag(
            kernel(self.broad, self.broad, BROAD_LENGTH) / BROAD_SPREAD**2,
            kernel(self.fine, self.fine, FINE_LENGTHS) / FINE_SPREAD**2,
        )
        prior += 1e-6 * np.eye(len(prior))
        local = (points - self.middle) / self.scale
        basis = self.basis(unit(local))
        target = np.log(np.linalg.norm(local, axis=1))
        to_mm = 1 / np.linalg.norm(local / self.scale, axis=1)
        trust = 1 / (1 + (np.linalg.norm(points - smooth, axis=1) / 1.5) ** 6)
        for step in range(7):
            weight = np.sqrt(trust) * to_mm / NOISE
            rows = basis * weight[:, None]
            precision = rows.T @ rows + prior
            self.coef = np.linalg.solve(precision, rows.T @ (target * weight))
            if step == 1:
                to_mm = 1 / np.linalg.norm(self.gradient(smooth), axis=1)
            miss = (target - basis @ self.coef) * to_mm
            trust = 1 / (1 + (miss / 0.85) ** 8)
        self.root = np.linalg.inv(np.linalg.cholesky(precision))
        self.sample()

    def basis(self, directions):
        broad = kernel(directions, self.broad, BROAD_LENGTH)
        fine = kernel(directions, self.fine, FINE_LENGTHS)
        return np.c_[broad, fine * directions[:, 1:2] ** 2]

    def level(self, points):
        local = (points - self.middle) / self.scale
        return np.log(np.linalg.norm(local, axis=1)) - self.basis(unit(local)) @ self.coef

    def gradient(self, points):
        here = self.level(points)
        return np.stack([self.level(points + d) - here for d in np.eye(3) * 1e-3], 1) / 1e-3

    def sample(self):
        """Dense points with their normals, areas and standard errors."""
        directions = sphere_points(24000)
        radius, error = [], []
        for chunk in np.array_split(directions, 12):
            basis = self.basis(chunk)
            radius.append(np.exp(basis @ self.coef))
            error.append(np.linalg.norm(basis @ self.root.T, axis=1))
        arms = directions * np.concatenate(radius)[:, None] * self.scale
        faces = ConvexHull(directions).simplices
        inverted = np.linalg.det(directions[faces]) < 0
        faces[inverted] = faces[inverted, ::-1]
        mesh = trimesh.Trimesh(arms, faces, process=False)
        self.points = arms + self.middle
        self.normals = np.array(mesh.vertex_normals)
        self.areas = np.bincount(faces.ravel(), np.repeat(mesh.area_faces / 3, 3))
        self.errors = np.concatenate(error) * (arms * self.normals).sum(1)
        self.tree = cKDTree(self.points)

    def distance(self, points):
        """Signed distance from the surface, and the nearest sample."""
        near = self.tree.query(points)[1]
        return ((points - self.points[near]) * self.normals[near]).sum(-1), near

    def centre(self):
        """The centroid of the outline seen from above."""
        shadow = self.areas * abs(self.normals[:, 2])
        return shadow @ self.points[:, :2] / shadow.sum()

    def hollow_depth(self, index):
        """How far the given samples lie inside the convex hull, along their normals."""
        planes = ConvexHull(self.points[self.points[:, 2] < 0][::4]).equations
        depths = []
        for chunk in np.array_split(index, 20):
            room = -(self.points[chunk] @ planes[:, :3].T + planes[:, 3])
            rate = self.normals[chunk] @ planes[:, :3].T
            depths.append(np.where(rate > 0.3, room / np.maximum(rate, 0.3), np.inf).min(1))
        return np.concatenate(depths)


def ease(values, width):
    """Smooth values round the ring."""
    return gaussian_filter1d(values, width, axis=0, mode="wrap")


def look_up(x, xs, ys):
    """Interpolate each station's own table."""
    x = np.broadcast_to(x, len(ys)) if np.ndim(x) == 0 else x
    return np.array(
        [np.interp(*row) for row in zip(x, np.broadcast_to(xs, ys.shape), ys, strict=False)]
    )


class Sections:
    """Upright sections round the remote, as radii of the remote and of the wall's two sides."""

    def __init__(self, remote, gap, wall):
        self.lowest = remote.points[:, 2].min()
        self.z = np.linspace(self.lowest + 0.5, -1.5, 80)
        keel = remote.points[remote.points[:, 2] < self.lowest + 4, :2]
        half = np.ptp(keel, axis=0) / 2
        along = np.linalg.eigh(np.cov(keel.T))[1][:, 1]
        across = np.array([-along[1], along[0]])
        spine = max(0.8 * (half[0] - half[1]), 0)
        turn = np.linspace(0, 2 * np.pi, 2001)
        speed = np.hypot(remote.scale[0] * np.sin(turn), (remote.scale[0] - spine) * np.cos(turn))
        run = np.cumsum(speed) - speed[0]
        turn = np.interp(np.arange(STATIONS) / STATIONS * run[-1], run, turn)
        self.origin = outline_of(keel)[1] + np.outer(spine * np.cos(turn), along)
        self.ray = np.outer(np.cos(turn), along) + np.outer(np.sin(turn), across)

        self.remote = remote
        self.skin, self.near = self.radii(np.zeros(len(remote.points)))
        gaps = np.clip(0.22 + 2.6 * remote.errors, gap, gap + 0.4)
        self.inner = ease(np.maximum.accumulate(self.radii(gaps)[0], axis=1), 0.7)
        outer = np.maximum.accumulate(self.radii(gaps + wall)[0], axis=1)
        cone = MAX_LEAN * self.z
        outer = np.maximum.accumulate((outer - cone)[:, ::-1], axis=1)[:, ::-1] + cone
        self.outer = ease(outer, 1.0)
        self.outline = np.maximum.accumulate(self.skin, axis=1)
        self.downward = -remote.normals[self.near, 2]
        self.wall = wall

    def place(self, radius, z):
        """Points at the given radii and heights, one row per station."""
        radius = radius.reshape(STATIONS, -1)
        z = np.broadcast_to(z.reshape(STATIONS, -1), radius.shape)
        return np.dstack([self.origin[:, None] + radius[..., None] * self.ray[:, None], z])

    def radii(self, offsets):
        """Where each section meets the surface offset by the given amounts."""
        z = np.tile(self.z, (STATIONS, 1))
        radius = np.full(z.shape, self.remote.scale[1] + 6)
        for _ in range(8):
            distance, near = self.remote.distance(self.place(radius, z))
            rate = (self.remote.normals[near, :2] * self.ray[:, None]).sum(-1)
            radius = np.maximum(radius - (distance - offsets[near]) / np.maximum(rate, 0.2), 0)
        return radius, near

    def height_where(self, downward):
        """The height at which the underside steepens past the given downward normal."""
        steepening = -np.minimum.accumulate(self.downward, axis=1)
        return ease(look_up(-downward, steepening, np.tile(self.z, (STATIONS, 1))), 4)

    def plan_normals(self, radius):
        ring = ease(self.place(radius, radius)[:, 0, :2], 1.5)
        tangent = np.roll(ring, -1, 0) - np.roll(ring, 1, 0)
        return unit(tangent[:, ::-1] * [1, -1])


def cage_play(limits):
    """Worst slide or turn left by linear contact limits, as a share of what is allowed."""
    try:
        planes = ConvexHull(limits).equations
    except QhullError:
        return 100.0
    if planes[:, 3].max() > -1e-3:
        return 50.0 + planes[:, 3].max()
    corners = planes[:, :3] / planes[:, 3:]
    slide = np.hypot(corners[:, 0], corners[:, 1]).max() / MAX_SLIDE
    return min(max(slide, abs(corners[:, 2]).max()), 50.0)


def cage_tabs(sections, centre, rim):
    """Stations and heights of a few tabs that cage the remote when it is jolted."""
    z = sections.z
    lifted = look_up(np.tile(z - JOLT, (STATIONS, 1)), z, sections.skin)
    play = np.where(z < CEILING - 0.5, sections.inner - lifted, np.inf)
    reach = (play <= play.min(1, keepdims=True) + 0.12).argmax(1)
    stations = np.arange(STATIONS)
    heights = np.minimum(ease(z[reach], 2) + 0.6, CEILING)
    touch = lifted[stations, reach]
    normals = sections.plan_normals(touch)
    arms = sections.place(touch, heights)[:, 0, :2] - centre
    levers = arms[:, 0] * normals[:, 1] - arms[:, 1] * normals[:, 0]
    gaps = play[stations, reach] * (normals * sections.ray).sum(1) + 0.08
    limits = np.c_[normals, levers * MAX_TURN] / gaps[:, None]
    rise = np.maximum(heights - rim, 0)

    def cost(tabs):
        return 300 * max(cage_play(limits[tabs]), 0.88) + rise[tabs].sum()

    random = np.random.default_rng(0)
    for count in range(5, 11):
        found = []
        for start in range(6):
            tabs = np.linspace(start / 6, count + start / 6, count, endpoint=False)
            tabs = (tabs * STATIONS / count).astype(int)
            best = cost(tabs)
            for _ in range(500):
                steps = random.normal(0, random.choice([3, 10, 40]), count)
                trial = (tabs + (steps * (random.random(count) < 0.3)).astype(int)) % STATIONS
                if (score := cost(trial)) < best:
                    tabs, best = trial, score
            found.append((best, tabs))
        tabs = min(found, key=lambda f: f[0])[1]
        if cage_play(limits[tabs]) < 0.9:
            break
    return tabs, heights[tabs]


def lip_and_foot(sections, centre):
    """The wall's lower lip, and the foot under it, wide enough not to tip."""
    for downward in np.arange(LIP_DOWNWARD, 0.4, -0.03):
        lip = np.maximum(sections.height_where(downward), sections.lowest + 1.5)
        radius = look_up(lip, sections.z, sections.inner)
        run = sections.wall * np.sqrt(1 - downward**2)
        inside = ease(radius + run, 2)
        outside = inside + FOOT / ease((sections.plan_normals(inside) * sections.ray).sum(1), 2)
        planes = ConvexHull(sections.place(outside, lip)[:, 0, :2]).equations
        if -(planes[:, :2] @ centre + planes[:, 2]).max() > MIN_STANCE:
            break
    return lip, inside, outside


def spread_up(heights, slope):
    """Raise a height profile so that it falls no faster than `slope` per station."""
    apart = abs(np.arange(STATIONS) - np.arange(STATIONS)[:, None])
    return (heights - slope * np.minimum(apart, STATIONS - apart)).max(1)


def rim_heights(sections, centre, lip, share):
    """The rim: up through the hollows, up into tabs, and elsewhere as low as `share` allows."""
    remote, z = sections.remote, sections.z
    facing = (remote.normals[:, 2] < 0) & (remote.points[:, 2] < 0)
    depth = np.zeros(len(facing))
    depth[facing] = remote.hollow_depth(np.flatnonzero(facing))
    grid = sections.place(sections.skin, np.tile(z, (STATIONS, 1)))
    sideways = np.roll(grid, -1, 0) - np.roll(grid, 1, 0)
    area = np.linalg.norm(np.cross(sideways, np.gradient(grid, axis=1)), axis=2) / 2
    area *= (sections.downward > 0) & (sections.skin > sections.outline - 0.01)
    hollow = area * (depth[sections.near] > 0.35)
    errors = remote.errors[sections.near]
    good = area * (sections.outline < sections.skin + 0.01) * np.clip(1.7 - 7 * errors, 0, 1)
    good *= z > lip[:, None] + 0.1

    for downward in np.arange(0.3, -0.02, -0.01):
        needed = (hollow > 0) & (sections.downward > downward)
        if (good * needed).sum() > HOLLOW_SHARE * hollow.sum():
            break
    raised = np.where(needed, z + 0.5, z[0]).max(1)
    raised = np.maximum(raised, sections.height_where(0.4))
    for tab, height in zip(
        *cage_tabs(sections, centre, spread_up(raised, RIM_SLOPE)), strict=False
    ):
        plateau = (tab + np.arange(-2, 3)) % STATIONS
        raised[plateau] = np.maximum(raised[plateau], height)
    raised = spread_up(raised, RIM_SLOPE)
    for downward in np.arange(0.4, -0.01, -0.005):
        rim = np.maximum(np.maximum(raised, lip + 4), sections.height_where(downward))
        rim = np.minimum(ease(rim, 1.0), CEILING)
        covered = np.clip((rim[:, None] - z) / (z[1] - z[0]) + 0.5, 0, 1)
        if (good * covered).sum() > share * remote.areas[facing].sum():
            break
    return rim


def ring_faces(grid):
    """A closed spline surface through a grid of stations by rows, as one face per sector."""
    count, rows = grid.shape[:2]
    blend = np.zeros(count)
    blend[[-1, 0, 1]] = 1 / 6, 4 / 6, 1 / 6
    degree = min(3, rows - 1)
    spline = make_interp_spline(np.linspace(0, 1, rows), grid, k=degree, axis=1)
    poles = np.linalg.solve(circulant(blend), spline.c)
    net = Array2_gp_Pnt(1, count, 1, rows)
    for j, i in np.ndindex(rows, count):
        net.SetValue(i + 1, j + 1, gp_Pnt(*poles[j, i]))
    knots, repeats = np.unique(spline.t, return_counts=True)
    surface = Geom_BSplineSurface(
        net,
        occ_array(Array1_double, np.linspace(0, 1, count + 1)),
        occ_array(Array1_double, knots),
        occ_array(Array1_int, np.ones(count + 1, int)),
        occ_array(Array1_int, repeats),
        3,
        degree,
        True,
        False,
    )
    faces = []
    for sector in range(SECTORS):
        piece = surface.Copy()
        piece.Segment(sector / SECTORS, (sector + 1) / SECTORS, 0.0, 1.0)
        faces.append(Face(BRepBuilderAPI_MakeFace(piece, 1e-6).Face()))
    return faces


def occ_array(kind, values):
    array = kind(1, len(values))
    for i, value in enumerate(values.tolist(), 1):
        array.SetValue(i, value)
    return array


def cradle_grids(remote, gap, wall, share):
    """Point grids for the ring's faces, from the foot's inside over the rim to its outside."""
    sections = Sections(remote, gap, wall)
    z = sections.z
    centre = remote.centre()
    lip, inside, outside = lip_and_foot(sections, centre)
    rim = rim_heights(sections, centre, lip, share)
    bed = np.full(STATIONS, sections.lowest - FLOOR)

    heights = np.linspace(lip, rim, 18, axis=1)
    seat = sections.place(look_up(heights, z, sections.inner), heights)
    run = inside - look_up(lip, z, sections.inner)
    heel = np.maximum(lip - np.maximum(run / MAX_LEAN, 0.82 * wall), bed + 1)

    outer = np.c_[sections.outer[:, 0] - MAX_LEAN * 8, sections.outer]
    levels = np.r_[z[0] - 8, z]
    knee = look_up(outside, outer + 1e-6 * levels, np.tile(levels, (STATIONS, 1)))
    knee = np.maximum(ease(knee, 1.5), bed + 1)
    lean = ease(np.maximum(look_up(rim, z, sections.downward), 0), 1.5)
    heights = np.linspace(knee, rim - 0.9 * wall * lean, 14, axis=1)
    radii = look_up(heights, levels, outer)
    radii += np.outer(outside - radii[:, 0], np.linspace(1, 0, 14) ** 2)
    back = sections.place(radii, heights)[:, ::-1]

    foot = sections.place(np.c_[inside, inside], np.c_[bed, heel])
    grids = [
        foot,
        np.stack([foot[:, -1], seat[:, 0]], 1),
        seat,
        np.stack([seat[:, -1], back[:, 0]], 1),
        back,
        sections.place(np.c_[outside, outside], np.c_[knee, bed]),
    ]
    return [(grid - [0, 0, bed[0]]) @ remote.axes for grid in grids]


@part
def scan_cradle(gap=0.46, wall_thickness=2.38, supported_share=0.475):
    """A ring that follows the remote's underside, on a thin foot, with tabs that cage it.

    gap: the clearance between the remote and the cradle
    wall_thickness: how thick the wall under the remote is
    supported_share: how much of the remote's underside the wall follows
    """
    remote = Remote(*remote_points(SCAN))
    rings = [ring_faces(g) for g in cradle_grids(remote, gap, wall_thickness, supported_share)]
    outside, inside = (
        Wire([min(face.edges(), key=lambda edge: edge.position_at(0.5).Z) for face in ring])
        for ring in (rings[-1], rings[0])
    )
    faces = [face for ring in rings for face in ring]
    return Solid(Shell([*faces, Face(outside, [inside])])).fix()
