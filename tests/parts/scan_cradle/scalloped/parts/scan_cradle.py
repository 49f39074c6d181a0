"""A ring cradle with a scalloped rim, fitted to the scan of a remote on every build."""

from itertools import chain
from pathlib import Path

import numpy as np
import trimesh
from build123d import Axis, Face, Shell, Solid, Wire
from nurb import part
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeFace, BRepBuilderAPI_Sewing
from OCP.collections import Array1_double, Array1_int, Array2_gp_Pnt
from OCP.Geom import Geom_BSplineSurface
from OCP.gp import gp_Pnt
from OCP.TopoDS import TopoDS
from scipy.interpolate import make_interp_spline
from scipy.ndimage import gaussian_filter1d, map_coordinates, maximum_filter1d
from scipy.optimize import least_squares
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial import ConvexHull, cKDTree
from scipy.spatial.distance import cdist

SCAN = Path(__file__).resolve().parent.parent / "scans" / "remote.obj"
NOISE = 0.3  # standard deviation of the scan
SCALES = ((0.15, 25.0), (0.025, 10.0), (0.007, 5.0))  # relative size and span of surface detail
STATIONS = 200  # upright sections round the ring
SECTOR = 10  # stations to a face
STEP = 0.25  # height between samples in a section
CEILING = -2.4  # highest the cradle may reach, from the remote's face
JOLT = 6.0  # lift at which the posts must still cage the remote
LEAN = 0.95  # greatest outward run per unit of rise
POSTS = 5


def unit(vectors):
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def largest_piece(links, keep):
    """Indices of the largest connected set among the kept vertices."""
    index = np.flatnonzero(keep)
    labels = connected_components(links[index][:, index], directed=False)[1]
    return index[labels == np.bincount(labels).argmax()]


def find_plane(points, normals, facing_body):
    """The largest flat patch with the body in front of it (table) or behind it (face)."""
    best, members = 0, None
    for i in range(0, len(points), max(1, len(points) // 1500)):
        near = ((points - points[i]) @ normals[i]) ** 2 < 1.0
        near &= normals @ normals[i] > 0.97
        normal = unit(normals[near].sum(0))
        height = (points - points[near].mean(0)) @ normal
        if (np.mean(height > 4.0) > 0.35) != facing_body or (
            not facing_body and np.mean(height < -4.0) < 0.35
        ):
            continue
        near = (abs(height) < 0.3) & (normals @ normal > 0.985)
        if near.sum() > best:
            best, members = near.sum(), near
    for _ in range(5):
        origin = points[members].mean(0)
        normal = np.linalg.svd(points[members] - origin, full_matrices=False)[2][2]
        normal *= np.sign(normal @ normals[members].sum(0))
        members = (abs((points - origin) @ normal) < 0.35) & (normals @ normal > 0.98)
    return origin, normal, members


def find_buttons(points, face):
    """Centres of the small and the large button, from levelled points."""
    hull = ConvexHull(points[face, :2]).equations
    points = points[(points[:, :2] @ hull[:, :2].T + hull[:, 2]).max(1) < 1.0]
    points = points[points[:, 2] > -1.5]
    xy, z = points[:, :2], np.clip(points[:, 2], -0.5, 2.5)
    apart = cdist(xy, xy)
    free, found = np.ones(len(xy), bool), []

    def misfit(disc):
        return 1.0 + np.tanh((disc[2] - np.linalg.norm(xy - disc[:2], axis=1)) / 0.5) - z

    for _ in range(2):
        radii = np.arange(2.0, 9.0, 0.5)
        score = np.array([(apart < r) @ ((z - 1.0) * free) for r in radii]) * free
        size, spot = np.unravel_index(score.argmax(), score.shape)
        disc = least_squares(misfit, [*xy[spot], radii[size]], loss="soft_l1", f_scale=0.4).x
        free &= np.linalg.norm(xy - disc[:2], axis=1) > disc[2] + 1.5
        found.append(disc)
    return [disc[:2] for disc in sorted(found, key=lambda disc: disc[2])]


def read_scan(path):
    """Sculpted points and normals (face on z = 0, length along X) and the buttons' heading."""
    mesh = trimesh.load(path, process=False, force="mesh")
    raw, count = np.array(mesh.vertices), len(mesh.vertices)
    edges = np.vstack([mesh.edges_unique, mesh.edges_unique[:, ::-1]])
    links = csr_matrix((np.ones(len(edges)), edges.T), shape=(count, count))
    degree = np.maximum(np.asarray(links.sum(1)), 1)
    smooth = raw
    for _ in range(3):
        smooth = (smooth + 2 * (links @ smooth) / degree) / 3
    normals = np.array(trimesh.Trimesh(smooth, mesh.faces, process=False).vertex_normals)
    normals = unit(normals + links @ normals)
    main = largest_piece(links, np.ones(count, bool))

    spot, rise, _ = find_plane(smooth[main], normals[main], True)
    height = (smooth - spot) @ rise
    body = largest_piece(links, height > 3.5)
    stub = np.setdiff1d(largest_piece(links, height > 1.5), body)
    offset = smooth[body] - np.median(smooth[stub], axis=0)
    radial = np.linalg.norm(offset - np.outer(offset @ rise, rise), axis=1)
    putty = (radial < 8.0) & (normals[body] @ rise < 0.5) & (height[body] < 22.0)
    body = body[~putty]

    origin, up, face = find_plane(smooth[body], normals[body], False)
    points = raw[body] - origin
    along = np.linalg.svd(points[face], full_matrices=False)[2][0]
    across = unit(np.cross(up, along))
    frame = np.array([np.cross(across, up), across, up])
    small, large = find_buttons(points @ frame.T, face)
    heading = float(np.degrees(np.arctan2(*(large - small)[::-1])))
    curved = (smooth[body] - origin) @ up < -1.2
    return (points @ frame.T)[curved], (normals[body] @ frame.T)[curved], heading


def sphere_points(count):
    z = 1 - (2 * np.arange(count) + 1) / count
    angle = np.arange(count) * np.pi * (3 - 5**0.5)
    ring = np.sqrt(1 - z * z)
    return np.c_[ring * np.cos(angle), ring * np.sin(angle), z]


class Remote:
    """A robust Gaussian-process fit of the radius about an enclosing ellipsoid."""

    def __init__(self, points, normals):
        low, high = np.percentile(points, [0.3, 99.7], axis=0)
        self.centre, self.axes = (low + high) / 2, (high - low) / 2
        self.knots = sphere_points(800) * self.axes
        values, vectors = np.linalg.eigh(self.kernel(self.knots))
        keep = values > values[-1] * 1e-11
        whiten = vectors[:, keep] / np.sqrt(values[keep])
        scaled = (points - self.centre) / self.axes
        radius, spots = np.linalg.norm(scaled, axis=1), unit(scaled) * self.axes
        basis = self.kernel(spots) @ whiten
        lever = np.maximum((spots * normals).sum(1), 0.4 * self.axes.min())
        weight = np.ones(len(points))
        for cutoff in (8.0, 4.0, 2.5, 1.6, 1.3, 1.2, 1.2, None):
            rows = basis * (weight * lever / NOISE)[:, None]
            system = rows.T @ rows + np.eye(rows.shape[1])
            fit = np.linalg.solve(system, rows.T @ ((radius - 1) * weight * lever / NOISE))
            self.misfit = (radius - 1 - basis @ fit) * lever
            if cutoff:
                weight = np.clip(1 - (self.misfit / cutoff) ** 4, 0, 1)
        self.weights = whiten @ fit
        self.spread = whiten @ np.linalg.inv(np.linalg.cholesky(system)).T

    def kernel(self, spots):
        square = cdist(spots, self.knots, "sqeuclidean")
        return sum(size**2 * np.exp(-square / (2 * span**2)) for size, span in SCALES)

    def at(self, directions):
        spots = unit(directions) * self.axes
        return self.centre + spots * (1 + self.kernel(spots) @ self.weights)[:, None]

    def sample(self, directions):
        """Surface points, their normals and the standard error along those."""
        first = unit(np.cross(directions, [0.6, 0.8, 0.013]))
        second = np.cross(directions, first)
        points = self.at(directions)
        slopes = [self.at(directions + 1e-3 * step) - points for step in (first, second)]
        normals = unit(np.cross(*slopes))
        spots = directions * self.axes
        error = np.linalg.norm(self.kernel(spots) @ self.spread, axis=1)
        return points, normals, error * (spots * normals).sum(1)


def blur(values, width):
    return gaussian_filter1d(values, width, axis=0, mode="wrap")


class Sections:
    """The remote as radius tables, by station and height, fanned out from a short spine."""

    def __init__(self, remote):
        self.points, self.normals, error = remote.sample(sphere_points(24000))
        self.doubt = np.clip(1.5 * (error - 0.06), 0.0, 0.25)
        self.tree = cKDTree(self.points)
        self.centre, self.axes = remote.centre, remote.axes
        angle = np.linspace(0, 2 * np.pi, 2001)
        arc = np.cumsum(np.hypot(self.axes[0] * np.sin(angle), self.axes[1] * np.cos(angle)))
        angle = np.interp(np.linspace(arc[0], arc[-1], STATIONS, endpoint=False), arc, angle)
        spine = np.c_[0.35 * self.axes[0] * np.cos(angle), 0 * angle]
        self.origin = self.centre[:2] + spine
        self.ray = unit(np.c_[np.cos(angle), np.sin(angle)] * self.axes[:2] - spine)
        self.bed = self.points[:, 2].min() - 2.25
        self.levels = np.arange(self.bed, CEILING + STEP, STEP)
        self.station, self.z = np.meshgrid(np.arange(STATIONS), self.levels, indexing="ij")

    def place(self, station, radius, z):
        origin, ray = (
            np.stack([np.interp(station, range(STATIONS), c, period=STATIONS) for c in pair.T], -1)
            for pair in (self.origin, self.ray)
        )
        xy = origin + ray * radius[..., None]
        return np.concatenate([xy, np.broadcast_to(z, radius.shape)[..., None]], -1)

    def radii(self, offset, cautious=True):
        """Radius of the surface offset outward, or zero where the level misses it."""
        radius = np.full(STATIONS, 0.7 * self.axes[0])
        table = np.zeros(self.z.shape)
        for level in reversed(range(len(self.levels))):
            for _ in range(4):
                spots = self.place(np.arange(STATIONS), radius, self.levels[level])
                near = self.tree.query(spots)[1]
                excess = ((spots - self.points[near]) * self.normals[near]).sum(1)
                excess -= offset + cautious * self.doubt[near]
                slope = np.maximum((self.normals[near, :2] * self.ray).sum(1), 0.15)
                radius = np.maximum(radius - excess / slope, 0.0)
            table[:, level] = radius
        return table

    def look(self, table, station, z):
        level = np.clip((z - self.bed) / STEP, 0, len(self.levels) - 1)
        return map_coordinates(
            table, np.broadcast_arrays(station, level), order=1, mode="grid-wrap"
        )

    def reaches(self, table, radius):
        """The height at which each station of a rising table first attains a radius."""
        rising = table + 1e-7 * self.z
        return np.array(
            [np.interp(r, row, self.levels) for r, row in zip(radius, rising, strict=False)]
        )


def choose_posts(outline, slack):
    """The stations whose posts leave the least play in sliding and turning together."""
    tangent = unit(np.roll(outline, -1, 0) - np.roll(outline, 1, 0))
    arm = outline - outline.mean(0)
    rows = np.c_[1.4 * tangent[:, 1], -1.4 * tangent[:, 0], np.radians(3) * (arm * tangent).sum(1)]
    rows /= slack[:, None]

    def play(posts):
        planes = ConvexHull(rows[posts], qhull_options="QJ").equations
        if planes[:, 3].max() > -1e-6:
            return 1e6 + planes[:, 3].max()
        corners = planes[:, :3] / planes[:, 3:]
        return np.sum(np.hypot(corners[:, 0], corners[:, 1]) ** 8 + corners[:, 2] ** 8)

    posts = [int(STATIONS * i / POSTS) for i in range(POSTS)]
    for i in list(range(POSTS)) * 3:
        others = np.array(posts[:i] + posts[i + 1 :])
        apart = (np.arange(STATIONS)[:, None] - others + STATIONS // 2) % STATIONS - STATIONS // 2
        free = np.flatnonzero(abs(apart).min(1) >= 18)
        posts[i] = min(free, key=lambda station: play([*others, station]))
    return posts


def rim_heights(cut, body, seat, share):
    """Rim height by station: a low band, raised into the hollows and into caging posts."""
    spots = cut.place(cut.station, body, cut.z)
    cross = np.cross(np.roll(spots, -1, 0) - np.roll(spots, 1, 0), np.gradient(spots, axis=1))
    swept = np.maximum.accumulate(body, axis=1)
    under = (body >= swept) & (body > 0)
    area = np.linalg.norm(cross, axis=2) / 2 * under
    hull = ConvexHull(cut.points[cut.points[:, 2] < 0][::5]).equations
    depth = np.array([-(row @ hull[:, :3].T + hull[:, 3]).max(1) for row in spots])
    hollow = under & (depth > 0.4) & (body > 5.0)
    shell = trimesh.Trimesh(
        cut.points, ConvexHull(sphere_points(len(cut.points))).simplices, process=False
    )
    middle = shell.triangles_center
    facing = cut.normals[shell.faces].mean(1)[:, 2] < 0
    underside = shell.area_faces[facing & (middle[:, 2] < CEILING)].sum()

    widest = swept[:, -1]
    shoulder = blur(cut.reaches(swept, widest - 0.08), 1.5)
    tall = np.minimum(shoulder + JOLT + 0.8, CEILING)
    station = np.arange(STATIONS)
    slack = 0.6 + widest - cut.look(swept, station, tall - JOLT)
    posts = np.full(STATIONS, cut.bed)
    chosen = choose_posts(cut.place(station, widest, 0.0)[:, :2], slack)
    posts[chosen] = tall[chosen]
    tabs = np.minimum(np.where(hollow, cut.z, cut.bed).max(1), shoulder)
    peaks = np.maximum(
        maximum_filter1d(posts, 9, mode="wrap"), maximum_filter1d(tabs, 3, mode="wrap")
    )
    for fraction in np.arange(0.1, 1.0, 0.01):
        band = seat + np.maximum(fraction * (blur(shoulder, 6) - seat), 3.0)
        rim = blur(np.maximum(band, peaks), 1.6)
        if area[(cut.z > seat[:, None]) & (cut.z < rim[:, None])].sum() > share * underside:
            break
    return rim


def knot_arrays(knots):
    values, counts = np.unique(knots, return_counts=True)
    reals, repeats = Array1_double(1, len(values)), Array1_int(1, len(values))
    for i, (value, count) in enumerate(zip(values, counts, strict=False), 1):
        reals.SetValue(i, float(value))
        repeats.SetValue(i, int(count))
    return reals, repeats


def ring_faces(grid):
    """A closed spline band through a grid of points, in sectors small enough to mesh well."""
    degree = min(3, grid.shape[1] - 1)
    spline = make_interp_spline(np.linspace(0, 1, grid.shape[1]), grid, k=degree, axis=1)
    eye = np.eye(STATIONS)
    net = np.linalg.solve((4 * eye + np.roll(eye, 1, 0) + np.roll(eye, -1, 0)) / 6, spline.c)
    poles = Array2_gp_Pnt(1, STATIONS, 1, len(net))
    for j, i in np.ndindex(net.shape[:2]):
        poles.SetValue(i + 1, j + 1, gp_Pnt(*net[j, i]))
    u_knots, u_repeats = knot_arrays(np.arange(STATIONS + 1))
    v_knots, v_repeats = knot_arrays(spline.t * 20)
    surface = Geom_BSplineSurface(poles, u_knots, v_knots, u_repeats, v_repeats, 3, degree, True)
    faces = []
    for start in range(0, STATIONS, SECTOR):
        patch = surface.Copy()
        patch.Segment(start, start + SECTOR, 0, 20)
        faces.append(Face(BRepBuilderAPI_MakeFace(patch, 1e-6).Face()))
    return faces


def ring_solid(grids):
    """Sew the bands of the ring, closed by a flat sole under the first and the last."""
    bands = [ring_faces(grid) for grid in grids]
    inner, outer = (
        Wire([min(face.edges(), key=lambda edge: edge.position_at(0.5).Z) for face in band])
        for band in (bands[0], bands[-1])
    )
    sewing = BRepBuilderAPI_Sewing(1e-4)
    for face in [*chain(*bands), Face(outer, [inner])]:
        sewing.Add(face.wrapped)
    sewing.Perform()
    return Solid(Shell(TopoDS.Shell(sewing.SewedShape())))


@part
def scan_cradle(gap=0.45, wall=1.92, foot_width=1.3, supported_share=0.52):
    """A desk cradle for the scanned remote.

    gap: clearance between the remote and the cradle
    wall: thickness of the wall that follows the remote
    foot_width: thickness of the ring that stands on the desk
    supported_share: how much of the remote's underside the wall lies against
    """
    points, normals, heading = read_scan(SCAN)
    cut = Sections(Remote(points, normals))
    body = cut.radii(0.0, cautious=False)
    inner = np.maximum.accumulate(cut.radii(gap), axis=1)
    outer = np.maximum.accumulate(cut.radii(gap + wall), axis=1)
    outer = np.maximum.accumulate((outer - LEAN * cut.z)[:, ::-1], axis=1)[:, ::-1] + LEAN * cut.z
    outer = gaussian_filter1d(outer, 1.5, axis=1, mode="nearest")
    station = np.arange(STATIONS)

    # The seat starts where the back gets steep enough to print as a thin wall.
    start = (inner - 1.45 * cut.z - 1e3 * (inner <= 0)).argmax(1)
    wide = np.array([np.maximum(inner[i, k], 5.0) for i, k in enumerate(start)])
    wide = blur(wide, 4)
    for _ in range(40):
        edge = cut.place(station, wide, 0.0)[:, :2]
        close = np.linalg.norm(edge - cut.centre[:2], axis=1) < 11.5
        wide += blur(0.2 * close, 4)
    seat = blur(cut.reaches(inner, wide), 1.5)
    rim = rim_heights(cut, body, seat + 0.3, supported_share)

    z = np.linspace(seat, rim, 22, axis=1)
    inside = cut.place(station[:, None], cut.look(inner, station[:, None], z), z)

    # The rim crosses the wall squarely, to the nearest point of the outer surface.
    shift, drop = (g.ravel() for g in np.meshgrid(np.linspace(-2, 2, 41), np.linspace(0, 2, 41)))
    near, z = station[:, None] + shift, rim[:, None] - drop
    options = cut.place(near, cut.look(outer, near, z), z)
    best = np.linalg.norm(options - inside[:, -1:], axis=2).argmin(1)
    tangent = unit(np.roll(edge, -1, 0) - np.roll(edge, 1, 0))
    square = cut.ray[:, 0] * tangent[:, 1] - cut.ray[:, 1] * tangent[:, 0]
    foot = cut.look(inner, station, seat) + foot_width / square
    knee = blur(np.maximum(cut.reaches(outer, foot), cut.bed + 1.2), 1.5)
    near = np.linspace(station + blur(shift[best], 1.0), station, 22, axis=1)
    z = np.linspace(rim - blur(drop[best], 1.0), knee, 22, axis=1)
    outside = cut.place(near, cut.look(outer, near, z), z)

    def grounded(ring):
        return np.c_[ring[:, :2], np.full(STATIONS, cut.bed)]

    grids = [
        np.stack([grounded(inside[:, 0]), inside[:, 0]], 1),
        inside,
        np.stack([inside[:, -1], outside[:, 0]], 1),
        outside,
        np.stack([outside[:, -1], grounded(outside[:, -1])], 1),
    ]
    return ring_solid([grid - [0, 0, cut.bed] for grid in grids]).rotate(Axis.Z, -heading)
