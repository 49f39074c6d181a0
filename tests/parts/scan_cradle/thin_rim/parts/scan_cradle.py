"""A desk cradle fitted to the phone scan of a remote control."""

from pathlib import Path

import numpy as np
import trimesh
from build123d import Axis, Face, Shell, Solid, Wire
from nurb import part
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeFace
from OCP.collections import Array1_double, Array1_int, Array2_gp_Pnt
from OCP.Geom import Geom_BSplineSurface
from OCP.gp import gp_Pnt
from scipy import sparse
from scipy.interpolate import make_interp_spline
from scipy.linalg import cho_factor, cho_solve, solve_circulant, solve_triangular
from scipy.ndimage import gaussian_filter, gaussian_filter1d, maximum_filter1d, minimum_filter1d
from scipy.sparse.csgraph import connected_components
from scipy.spatial import ConvexHull
from scipy.spatial.distance import cdist
from scipy.special import ndtr

SCAN = Path(__file__).resolve().parent.parent / "scans" / "remote.obj"
NOISE = 0.31
MIN_GAP, MAX_GAP = 0.22, 0.68
JOLT, SLIDE, TURN = 5.0, 1.5, np.radians(3.7)
CAGE_MARGIN = 0.25  # least overlap with a tab at the limits of sliding and turning
CEILING = -2.9  # highest point of the cradle, from the remote's face
HOLLOW_SHARE = 0.68
LIP_SLOPE = 0.8  # downward part of the remote's normal where the band begins
CORBEL = np.tan(np.radians(42))
COLUMNS = 240
SECTORS = 12
STEP = 0.1


def unit(vectors):
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def pieces(links, mask):
    """Indices of each connected piece of the masked vertices, largest first."""
    index = np.flatnonzero(mask)
    labels = connected_components(links[index][:, index], directed=False)[1]
    return [index[labels == k] for k in np.argsort(-np.bincount(labels))]


def find_plane(points, normals, free):
    """The largest flat among the free vertices: a point, its outward normal, its members."""

    def members(origin, normal, band):
        return free & (np.abs((points - origin) @ normal) < band) & (normals @ normal > 0.95)

    seeds = np.flatnonzero(free)
    seeds = seeds[:: max(1, len(seeds) // 1200)]
    seed = max(seeds, key=lambda i: members(points[i], normals[i], 0.4).sum())
    origin, normal = points[seed], normals[seed]
    for _ in range(8):
        inside = members(origin, normal, 0.7)
        origin = points[inside].mean(axis=0)
        axis = np.linalg.svd(points[inside] - origin, full_matrices=False)[2][2]
        normal = axis * np.sign(axis @ normal)
    return origin, normal, inside


def fit_button(points, seed):
    """Centre and radius of the round step of height 2 that best explains the points."""
    near = points[np.linalg.norm(points[:, :2] - seed.mean(axis=0), axis=1) < 11]
    steps = np.arange(-1.5, 1.51, 0.1)
    centres = seed.mean(axis=0) + np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
    reach = np.linalg.norm(near[:, :2] - centres[:, None], axis=2)
    z = near[:, 2]
    best = []
    for radius in np.arange(2.0, 9.0, 0.1):
        out = reach - radius
        top = np.maximum(out, 0) ** 2 + (z - 2) ** 2
        side = out**2 + (z - np.clip(z, 0, 2)) ** 2
        face = np.minimum(out, 0) ** 2 + z**2
        cost = np.minimum(np.minimum(top, side), np.minimum(face, 1.0)).sum(axis=1)
        best.append((cost.min(), radius, *centres[cost.argmin()]))
    return np.array(min(best)[1:])


def read_scan(path):
    """Points on the sculpted surface, with the face at z = 0 and the buttons along X."""
    mesh = trimesh.load(path, process=False, force="mesh")
    points, edges = np.array(mesh.vertices), mesh.edges_unique
    links = sparse.csr_matrix((np.ones(len(edges)), edges.T), shape=(len(points),) * 2)
    links = links + links.T + sparse.identity(len(points))
    blur = sparse.diags(1 / np.asarray(links.sum(axis=1)).ravel()) @ links
    smooth = blur @ (blur @ points)
    normals = trimesh.Trimesh(smooth, mesh.faces, process=False).vertex_normals
    normals = unit(blur @ (blur @ normals))
    main = np.zeros(len(points), bool)
    main[pieces(links, ~main)[0]] = True

    # The remote lies behind its own face, but in front of the table.
    free, faces, tables = main.copy(), [], []
    for _ in range(5):
        origin, normal, inside = find_plane(smooth, normals, free)
        height = (smooth - origin) @ normal
        free &= ~((np.abs(height) < 2.5) & (normals @ normal > 0.8))
        ahead = np.mean(height[main] > 3)
        behind = np.mean(height[main] < -3)
        (tables if ahead > behind else faces).append((origin, normal, inside))
    origin, up, face = faces[0]

    body = main.copy()
    if tables:
        table, lift = tables[0][:2]
        height = (smooth - table) @ lift
        index = pieces(links, main & (height > 2.0))[0]
        body[:] = False
        body[index] = True
        stub = smooth[body & (height < 4.0)]
        if len(stub) > 5:
            foot = stub.mean(axis=0)
            radius = np.median(np.linalg.norm(np.cross(stub - foot, lift), axis=1))
            reach = np.linalg.norm(np.cross(smooth - foot, lift), axis=1)
            column = body & (reach < min(radius, 7.5) + 2.2)
            body[min(pieces(links, column), key=lambda i: height[i].min())] = False
            body &= height > 4.0

    for _ in range(4):
        flat = points[face & (np.abs((points - origin) @ up) < 2.5 * NOISE)]
        origin = flat.mean(axis=0)
        axes = np.linalg.svd(flat - origin, full_matrices=False)[2]
        up = axes[2] * np.sign(axes[2] @ up)
    frame = np.array([axes[0], np.cross(up, axes[0]), up])
    points = (points - origin) @ frame.T
    level = (blur @ points)[:, 2]
    bumps = pieces(links, body & (level > 1.0))[:2]
    top = points[body & (level > -0.6)]
    small, large = sorted((fit_button(top, points[i, :2]) for i in bumps), key=lambda b: b[0])
    x, y = unit(large[1:] - small[1:])
    points = points @ np.array([[x, -y, 0], [y, x, 0], [0, 0, 1]])
    return points[body & (level < -1.2)]


class Remote:
    """The sculpted surface, as a smooth radius about a centre, fitted by robust kriging."""

    def __init__(self, points):
        low, high = np.percentile(points, [0.5, 99.5], axis=0)
        self.centre, self.scale = (low + high) / 2, (high - low) / 2
        self.centre[2], self.scale[2] = 0.4 * low[2], -0.65 * low[2]
        k = np.arange(1100) + 0.5
        z, turn = 1 - 2 * k / len(k), np.pi * (1 + 5**0.5) * k
        ring = np.sqrt(1 - z * z)
        knots = np.c_[ring * np.cos(turn), ring * np.sin(turn), z]
        self.metric = np.sqrt(self.scale * self.scale.mean())
        self.knots = unit(knots[z < 0.8] / self.metric**0.5) * self.metric
        rays, radii = self.polar(points)
        weights = np.full(len(points), self.scale.min() ** 2)
        for lengths in ((30.0,), (16.0,), (12.0, 16.0, 21.0, 28.0, 38.0)):
            fits = [self.regress(rays, radii, weights, length) for length in lengths]
            _, self.length, self.coefficients, _ = min(fits, key=lambda fit: fit[0])
            for _ in range(3):
                slope = np.linalg.norm(self.gradient(self.surface(rays)), axis=1)
                miss = self.field(points) / slope / (4.2 * NOISE)
                weights = np.maximum(1 - miss**2, 0) ** 2 / (NOISE * slope) ** 2
                self.coefficients, self.factor = self.regress(rays, radii, weights, self.length)[2:]

    def polar(self, points):
        scaled = (points - self.centre) / self.scale
        return unit(scaled), np.linalg.norm(scaled, axis=-1) - 1

    def kernel(self, places, length):
        d = cdist(places, self.knots) * (7**0.5 / length)
        return (1 + d * (1 + d * (0.4 + d / 15))) * np.exp(-d)

    def regress(self, rays, radii, weights, length):
        """A fit at one smoothing length: negative log evidence, length, coefficients, factor."""
        basis = self.kernel(rays * self.metric, length)
        prior = (self.kernel(self.knots, length) + 1e-9 * np.eye(len(self.knots))) / 0.1**2
        factor = cho_factor(basis.T @ (basis * weights[:, None]) + prior)
        target = basis.T @ (weights * radii)
        coefficients = cho_solve(factor, target)
        spread = np.log(np.diag(factor[0])).sum() - 0.5 * np.linalg.slogdet(prior)[1]
        return spread - 0.5 * target @ coefficients, length, coefficients, factor[0]

    def radius(self, rays):
        chunks = np.array_split(rays.reshape(-1, 3), 1 + rays.size // 6000)
        radii = [self.kernel(c * self.metric, self.length) @ self.coefficients for c in chunks]
        return np.concatenate(radii).reshape(rays.shape[:-1])

    def surface(self, rays):
        return self.centre + self.scale * rays * (1 + self.radius(rays))[..., None]

    def field(self, points):
        """Negative inside the remote, positive outside."""
        rays, radii = self.polar(points)
        return radii - self.radius(rays)

    def gradient(self, points):
        here = self.field(points)
        return np.stack([self.field(points + d) - here for d in 0.01 * np.eye(3)], -1) / 0.01

    def doubt(self, rays):
        """Standard deviation of the fitted radius, in mm."""
        basis = self.kernel(rays * self.metric, self.length)
        spread = np.linalg.norm(solve_triangular(self.factor, basis.T, trans="T"), axis=0)
        return spread / np.linalg.norm(self.gradient(self.surface(rays)), axis=1)


class Survey:
    """The remote sampled on a fan of upright half planes, one column of samples in each."""

    def __init__(self, remote):
        self.centre = remote.centre
        turn, rise = np.meshgrid(
            np.arange(COLUMNS) * 2 * np.pi / COLUMNS, np.linspace(-1.5, 0.65, 110), indexing="ij"
        )
        ring = np.cos(rise)
        rays = np.stack([ring * np.cos(turn), ring * np.sin(turn), np.sin(rise)], -1)
        self.points = remote.surface(rays)
        self.normals = unit(remote.gradient(self.points))
        coarse = rays[::3, ::3]
        doubt = remote.doubt(coarse.reshape(-1, 3)).reshape(coarse.shape[:2])
        doubt = doubt.repeat(3, axis=0).repeat(3, axis=1)[:, : rays.shape[1]]
        self.doubt = gaussian_filter(doubt, 2, mode=("wrap", "nearest"))
        self.heading = unit(self.points[:, 0, :2] - self.centre[:2])
        self.angle = np.unwrap(np.arctan2(self.heading[:, 1], self.heading[:, 0]))
        self.z = self.points[..., 2]
        self.r = np.linalg.norm(self.points[..., :2] - self.centre[:2], axis=-1)
        self.levels = np.arange(self.z.min() - 4, 0, STEP)
        patch = np.cross(around(self.points), np.gradient(self.points, axis=1))
        self.area = np.linalg.norm(patch, axis=-1)
        widest = np.maximum.accumulate(self.r, axis=1)
        self.under = (self.normals[..., 2] < 0) & (self.r >= widest) & (self.z < 0)
        self.hollow = self.under & (self.hull_depth() > 0.5)

    def hull_depth(self):
        """How far each sample lies inside the convex hull, along its normal."""
        sample = self.points[::2, ::2]
        planes = ConvexHull(sample[sample[..., 2] < 0]).equations
        return np.array(
            [
                (-(p @ planes[:, :3].T + planes[:, 3]) / np.maximum(n @ planes[:, :3].T, 1e-9)).min(
                    1
                )
                for p, n in zip(self.points, self.normals, strict=False)
            ]
        )

    def tabulate(self, r, z):
        """Radius by column and level, from one profile in each column."""
        table = []
        for radii, heights in zip(r, z, strict=False):
            k = heights.argmin()
            table.append(np.interp(self.levels, np.maximum.accumulate(heights[k:]), radii[k:], 0.1))
        return np.array(table)

    def swept(self, offset):
        """Radius by column and level of the remote, grown by an offset and swept upward."""
        grown = self.points + self.normals * offset[..., None] - self.centre
        angle = np.unwrap(np.arctan2(grown[..., 1], grown[..., 0]), axis=0)
        r, z = np.linalg.norm(grown[..., :2], axis=-1), grown[..., 2] + self.centre[2]
        r, z = (
            np.array(
                [
                    np.interp(self.angle, a, v, period=2 * np.pi)
                    for a, v in zip(angle.T, values.T, strict=False)
                ]
            ).T
            for values in (r, z)
        )
        return np.maximum.accumulate(self.tabulate(r, z), axis=1)

    def obliquity(self, r):
        """Radial distance per unit of distance square to the closed curve r."""
        step = around(self.heading * r[:, None])
        across = self.heading[:, 0] * step[:, 1] - self.heading[:, 1] * step[:, 0]
        return np.linalg.norm(step, axis=1) / across

    def radius_at(self, table, z):
        return np.array([np.interp(h, self.levels, row) for h, row in zip(z, table, strict=False)])

    def level_at(self, table, r):
        return np.array([np.interp(x, row, self.levels) for x, row in zip(r, table, strict=False)])

    def place(self, r, z):
        """Points from radii and heights, both by column and row."""
        return np.dstack([self.centre[:2] + self.heading[:, None] * r[..., None], z])


def around(values):
    """Central difference from column to column."""
    return (np.roll(values, -1, axis=0) - np.roll(values, 1, axis=0)) / 2


def soften(values, columns):
    return gaussian_filter1d(values, columns, axis=0, mode="wrap")


def place_tabs(survey, inner):
    """Height and plan-view weight of the fewest tabs that cage the jolted remote."""
    body = survey.tabulate(survey.r, survey.z)
    widest = body.max(axis=1)
    shoulder = survey.levels[np.argmax(body > widest[:, None] - 0.12, axis=1)]
    top = soften(np.minimum(shoulder + JOLT, CEILING), 3)
    outline = survey.heading * widest[:, None]
    step = around(outline)
    fan = outline[:, 0] * step[:, 1] - outline[:, 1] * step[:, 0]
    pivot = complex(*(2 / 3 * fan @ outline / fan.sum()))

    # How deep the remote runs into a tab at each column, for each move it must not complete.
    bearings = np.exp(2j * np.pi * np.arange(48) / 48)
    limits = [(1, t) for t in np.linspace(-1, 1, 15)]
    limits += [(s, t) for s in np.linspace(0, 0.85, 6) for t in (-1, 1)]
    slides, turns = np.array([(s * b, t) for s, t in limits for b in bearings]).T
    stops = survey.radius_at(inner, top) * np.exp(1j * survey.angle)
    moved = pivot + (stops[:, None] - pivot - SLIDE * slides) * np.exp(-1j * TURN * turns)
    sections = body[:, np.searchsorted(survey.levels, top - JOLT - 0.5)].T
    bite = (
        np.array(
            [
                np.interp(np.angle(spots), survey.angle, section, period=2 * np.pi) - np.abs(spots)
                for spots, section in zip(moved, sections, strict=False)
            ]
        )
        / survey.obliquity(widest)[:, None]
    )

    for count in range(4, 11):
        options = []
        for start in range(0, COLUMNS // count, 4):
            tabs = [start + k * COLUMNS // count for k in range(count)]
            for _ in range(4 * count):
                tabs = tabs[1:]
                grip = np.maximum(bite, bite[tabs].max(axis=0))
                tabs.append(int(np.argmin(np.exp(-14 * grip).sum(axis=1))))
            options.append((bite[tabs].max(axis=0).min(), tabs))
        grip, tabs = max(options)
        if grip > CAGE_MARGIN:
            break
    distance = np.linalg.norm(outline[:, None] - outline[tabs], axis=2).min(axis=1)
    ramp = np.clip((5.4 - distance) / 4.0, 0, 1)
    return top, ramp * ramp * (3 - 2 * ramp)


def place_rim(survey, inner, lip, gap, share):
    """Rim height by column: high at hollows and tabs, elsewhere as low as support allows."""
    tab_top, tab = place_tabs(survey, inner)
    contact = survey.z + gap * survey.normals[..., 2]
    chance = ndtr((MAX_GAP - gap) / survey.doubt)
    useful = survey.area * survey.under * chance

    def supported(rim):
        above = np.clip((contact - lip[:, None]) / 0.4 + 0.5, 0, 1)
        return useful * above * np.clip((rim[:, None] - contact) / 0.4 + 0.5, 0, 1)

    equator = np.minimum(np.where(survey.under, survey.z, -np.inf).max(axis=1), CEILING)
    floor = soften(lip, 4) + 4.0
    hollow_top = np.where(survey.hollow, survey.z, floor[:, None]).max(axis=1)
    hollow_top = maximum_filter1d(hollow_top, 3, mode="wrap")

    def rim_for(drop, hollow_drop):
        rim = np.maximum(soften(equator, 5) - drop, floor)
        rim = soften(np.maximum(rim, hollow_top - hollow_drop), 2)
        return np.minimum(soften(rim + tab * np.maximum(tab_top - rim, 0), 0.7), CEILING)

    drops = np.arange(12, -1, -0.1)
    for hollow_drop in drops:
        covered = supported(rim_for(12, hollow_drop))[survey.hollow].sum()
        if covered >= HOLLOW_SHARE * survey.area[survey.hollow].sum():
            break
    for drop in drops:
        rim = rim_for(drop, hollow_drop)
        if supported(rim).sum() >= share * survey.area[survey.under].sum():
            break
    return rim


def cradle_grids(survey, clearance, wall, foot_wall, share):
    """Point grids for the six faces of the ring, in order round its profile."""
    gap = np.maximum(clearance, MIN_GAP + 3.2 * survey.doubt)
    gap = gaussian_filter(gap, 1.5, mode=("wrap", "nearest"))
    inner, outer = survey.swept(gap), survey.swept(gap + wall)
    bed = survey.z.min() - 2.85

    steep = (survey.normals[..., 2] < -LIP_SLOPE) | (survey.r < 10)
    foot_in = soften(np.where(steep & (survey.z < survey.centre[2]), survey.r, 0).max(axis=1), 6)
    lip = survey.level_at(inner, foot_in)
    rim = place_rim(survey, inner, lip, gap, share)

    # Below the printable slope the outside leaves the remote and runs down as a corbel.
    foot_out = foot_in + foot_wall * survey.obliquity(foot_in)
    for k in range(len(survey.levels) - 2, -1, -1):
        above = outer[:, k + 1]
        run = STEP * CORBEL * survey.obliquity(soften(np.maximum(above, foot_in), 1.5))
        outer[:, k] = np.maximum(outer[:, k], soften(above, 0.4) - run)
    knee = np.clip(survey.level_at(outer, foot_out), bed + 1.0, lip - 1.0)
    knee = soften(minimum_filter1d(knee, 3, mode="wrap"), 2) + 0.1

    tilt = [
        np.interp(h, z, n) for h, z, n in zip(rim, survey.z, survey.normals[..., 2], strict=False)
    ]
    eave = rim + 0.8 * wall * soften(np.minimum(tilt, 0), 1)

    def side(table, start, end):
        t = np.linspace(0, 1, 22) ** 1.3
        z = start[:, None] + (end - start)[:, None] * t
        return survey.place(survey.radius_at(table, z), z - bed)

    seat, flank = side(inner, lip, rim), side(outer, knee, eave)[:, ::-1]
    heel, toe = seat[:, 0] * [1, 1, 0], flank[:, -1] * [1, 1, 0]
    strips = [(seat[:, -1], flank[:, 0]), (flank[:, -1], toe), (toe, heel), (heel, seat[:, 0])]
    return [seat, flank] + [np.stack(pair, axis=1) for pair in strips]


def ring_faces(grid):
    """Spline faces through a grid of points, closed from the last column to the first."""
    count, rows = grid.shape[:2]
    degree = min(3, rows - 1)
    spline = make_interp_spline(np.linspace(0, 1, rows), grid.swapaxes(0, 1), k=degree)
    blend = np.zeros(count)
    blend[[-1, 0, 1]] = 1 / 6, 4 / 6, 1 / 6
    net = solve_circulant(blend, spline.c.swapaxes(0, 1).reshape(count, -1)).reshape(grid.shape)
    poles = Array2_gp_Pnt(1, count, 1, rows)
    for i, j in np.ndindex(count, rows):
        poles.SetValue(i + 1, j + 1, gp_Pnt(*net[i, j]))
    knots, repeats = np.unique(spline.t, return_counts=True)
    surface = Geom_BSplineSurface(
        poles,
        occ_array(Array1_double, np.linspace(0, 1, count + 1).tolist()),
        occ_array(Array1_double, knots.tolist()),
        occ_array(Array1_int, [1] * (count + 1)),
        occ_array(Array1_int, repeats.tolist()),
        3,
        degree,
        True,
        False,
    )
    faces = []
    for k in range(SECTORS):
        patch = surface.Copy()
        patch.Segment(k / SECTORS, (k + 1) / SECTORS, 0, 1)
        faces.append(Face(BRepBuilderAPI_MakeFace(patch, 1e-6).Face()))
    return faces


def occ_array(kind, values):
    array = kind(1, len(values))
    for i, value in enumerate(values):
        array.SetValue(i + 1, value)
    return array


def ring_solid(grids):
    """Sew the faces into a solid, with a true plane for the one on the bed."""
    rings = [ring_faces(grid) for grid in grids]
    loops = [Wire([face.edges().sort_by(Axis.Z)[0] for face in rings[k]]) for k in (3, 5)]
    rings[4] = [Face(loops[0], [loops[1]])]
    return Solid(Shell([face for ring in rings for face in ring])).fix()


@part
def scan_cradle(clearance=0.46, wall_thickness=2.18, foot_thickness=1.2, supported_share=0.51):
    """A band that hugs the remote's flanks, on a thin foot, with tabs that cage it.

    clearance: gap between the remote and the band
    wall_thickness: thickness of the band that carries the remote
    foot_thickness: thickness of the upright wall under the band
    supported_share: how much of the remote's underside the band carries
    """
    survey = Survey(Remote(read_scan(SCAN)))
    return ring_solid(
        cradle_grids(survey, clearance, wall_thickness, foot_thickness, supported_share)
    )
