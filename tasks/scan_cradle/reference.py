import itertools
from pathlib import Path

import numpy as np
from nurb import Face, Part, Shell, Solid, Wire, part
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeFace
from OCP.collections import Array1_double, Array1_int, Array2_gp_Pnt
from OCP.Geom import Geom_BSplineSurface
from OCP.gp import gp_Pnt
from scipy import interpolate, linalg, ndimage, optimize, sparse, spatial

NOISE = 0.3
CLEARANCE = 0.2
SNUG = 0.65
SHARE = 46.0
WALL = 1.8
JOLT = 6.0
ABOVE_BED = 2.0

SCAN = Path(__file__).parent.parent / "scans/remote.obj"
# How far a normal may point down before the wall behind it overhangs.
STEEP = 0.675
FOOT = 1.07
AROUND = 64
ANGLES = np.arange(AROUND) * 2 * np.pi / AROUND
ROWS = np.arange(46)
Array = np.ndarray


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def groups(points: Array, reach: float) -> list[Array]:
    """The indices of each cluster, largest first."""
    pairs = spatial.KDTree(points).query_pairs(reach, output_type="ndarray").T
    links = sparse.coo_array((np.ones(pairs.shape[1]), tuple(pairs)), shape=(len(points),) * 2)
    labels = sparse.csgraph.connected_components(links, directed=False)[1]
    return [np.flatnonzero(labels == each) for each in np.argsort(-np.bincount(labels))]


def read_scan() -> tuple[Array, Array]:
    """The vertices of the largest piece, and their normals averaged over a few millimetres."""
    lines = SCAN.read_text().splitlines()
    points = np.loadtxt([line[2:] for line in lines if line.startswith("v ")])
    quads = np.loadtxt([line[2:] for line in lines if line.startswith("f ")], dtype=int) - 1
    a, b, c, d = points[quads.T]
    normals = np.zeros_like(points)
    np.add.at(normals, quads, np.cross(c - a, d - b)[:, None])
    normals = unit(normals[spatial.KDTree(points).query(points, 9)[1]].sum(axis=1))
    main = groups(points, 2.5)[0]
    return points[main], normals[main]


def plane(points: Array, normals: Array, side: int) -> tuple[Array, Array]:
    """The largest flat that has the scan before it (1) or behind it (-1): its middle and axes."""
    points = points - (centre := points.mean(axis=0))
    likely = np.flatnonzero(side * (points * normals).sum(axis=1) < 0)[::12]
    heights = points[::3] @ normals[likely].T - (points * normals).sum(axis=1)[likely]
    votes = (np.abs(heights) < 1) & (normals[::3] @ normals[likely].T > 0.95)
    first = likely[votes.sum(axis=0).argmax()]
    middle, up = points[first], normals[first]
    for limit in (1.2, 1.0, 0.8, 0.8, 0.8):
        on = (normals @ up > 0.93) & (np.abs((points - middle) @ up) < limit)
        middle = points[on].mean(axis=0)
        normal, _, along = np.linalg.eigh(np.cov(points[on].T))[1].T
        up = normal * np.sign(normal @ up)
    return centre + middle, np.array([along, np.cross(up, along), up])


def button(points: Array, top: Array) -> Array:
    """The centre of the round button that has these points on its top."""
    middle, radius = top.mean(axis=0), np.sqrt(2 * top.var(axis=0).sum())
    near = points[(np.hypot(*(points[:, :2] - middle).T) < radius + 3) & (points[:, 2] > -1)]

    def errors(circle: Array) -> Array:
        rim = np.hypot(*(near[:, :2] - circle[:2]).T) - circle[2]
        return np.asarray(np.minimum(near[:, 2], np.maximum(rim, near[:, 2] - 2)))

    return optimize.least_squares(errors, [*middle, radius], loss="soft_l1", f_scale=NOISE).x[:2]


def remote() -> tuple[Array, Array, float]:
    """Its points and normals, face up at z = 0 and lengthwise, and the buttons' heading."""
    points, normals = read_scan()
    middle, axes = plane(points, normals, 1)
    off_the_table = (points - middle) @ axes[2] > 4.5
    points, normals = points[off_the_table], normals[off_the_table]
    middle, axes = plane(points, normals, -1)
    points, normals = (points - middle) @ axes.T, normals @ axes.T
    nearby = spatial.KDTree(points).query(points, 7)[1]
    proud = points[(np.median(points[nearby, 2], axis=1) > 1) & (np.abs(points[:, 2] - 2) < 1)]
    large, small = (button(points, proud[each, :2]) for each in groups(proud, 2.6)[:2])
    body = points[:, 2] < -1.5
    return points[body], normals[body], float(np.arctan2(*(large - small)[::-1]))


class Back:
    """A Gaussian process for how far the surface stands off an ellipsoid, seen from its middle."""

    def __init__(self, points: Array, normals: Array) -> None:
        low, high = np.percentile(points, [1, 99], axis=0)
        self.middle = np.r_[(low + high)[:2] / 2, -11]
        self.radii = np.r_[(high - low)[:2] / 2, -11 - low[2]]
        steps = np.arange(340)
        self.knots = self.ways(steps * 2.39996, np.arcsin(np.linspace(-0.999, 0.6, len(steps))))
        prior = self.kernel(self.knots) + 1e-6 * np.eye(len(steps))
        self.prior = linalg.cholesky(prior)

        arms = points - self.middle
        ways = unit(arms / self.radii) * self.radii
        basis = self.basis(ways)
        offs = np.linalg.norm(arms, axis=1) - np.linalg.norm(ways, axis=1)
        slant = (unit(arms) * normals).sum(axis=1)
        nearby = spatial.KDTree(points).query(points, 10)[1]
        kept, slant = slant > 0.45, slant.clip(0.6)
        rows = basis * slant[:, None]
        everything = rows.T @ rows
        # Stiff at first, so that the putty stands out and is not followed.
        for noise, limit in ((12, 2.0), (4, 1.2), (1, 0.7), (NOISE, 0.45), (NOISE, 0.45)):
            left_out = rows[~kept]
            squares = (everything - left_out.T @ left_out) / noise**2
            self.root = linalg.cholesky(squares + np.eye(len(steps)))
            pull = (offs * slant * kept / noise**2) @ rows
            self.weights = linalg.cho_solve((self.root, False), pull)
            errors = (offs - basis @ self.weights) * slant
            putty = (np.median(errors[nearby], axis=1) > limit) | (slant <= 0.6) & (errors > limit)
            kept = (np.abs(errors) < limit + 1.6 * NOISE) & (putty[nearby].sum(axis=1) < 2)

    def ways(self, angles: Array, latitudes: Array) -> Array:
        x, y = np.cos(angles) * np.cos(latitudes), np.sin(angles) * np.cos(latitudes)
        return np.asarray(np.stack([x, y, np.sin(latitudes) + 0 * x], axis=-1) * self.radii)

    def kernel(self, ways: Array) -> Array:
        apart = spatial.distance.cdist(ways, self.knots, "sqeuclidean")
        return np.asarray(9 * np.exp(-apart / 800) + 0.4 * np.exp(-apart / 90))

    def basis(self, ways: Array) -> Array:
        return np.asarray(linalg.solve_triangular(self.prior, self.kernel(ways).T, trans="T").T)

    def at(self, angles: Array, latitudes: Array) -> tuple[Array, Array]:
        """Points of the surface, and the standard error of each."""
        ways = self.ways(angles, latitudes)
        basis = self.basis(ways.reshape(-1, 3))
        doubts = np.linalg.norm(linalg.solve_triangular(self.root, basis.T, trans="T"), axis=0)
        offs = (basis @ self.weights).reshape(*ways.shape[:2], 1)
        return self.middle + ways + offs * unit(ways), doubts.reshape(ways.shape[:2])


def blurred(values: Array, by: float) -> Array:
    return np.asarray(ndimage.gaussian_filter1d(values, by, axis=0, mode="wrap"))


class Meridians:
    """The fitted surface as lines from the back up the flanks. A place on each is a row number."""

    def __init__(self, back: Back) -> None:
        self.points, self.doubts = back.at(ANGLES[:, None], np.linspace(-1.45, 0.45, len(ROWS)))
        onward = np.roll(self.points, -1, axis=0) - np.roll(self.points, 1, axis=0)
        normals = np.cross(onward / 2, np.gradient(self.points, axis=1))
        self.areas, self.normals = np.linalg.norm(normals, axis=2), unit(normals)
        self.widest = blurred(self.where(0), 0.8)
        self.knee = blurred(ndimage.maximum_filter1d(self.where(-STEEP), 2, mode="wrap"), 0.9)
        self.pitch = np.linalg.norm(along(np.gradient(self.points, axis=1), self.widest), axis=1)

    def where(self, rise: float) -> Array:
        """The last place at which the normal rises by no more."""
        rises = np.minimum.accumulate(self.normals[:, ::-1, 2], axis=1)[:, ::-1]
        return np.array([np.interp(rise, each, ROWS) for each in rises])

    def horns(self) -> Array:
        """1 at the four corners, where a stop resists both sliding and turning."""
        outward = np.abs(along(self.normals, self.widest))
        facing = np.degrees(np.arctan2(outward[:, 1], outward[:, 0]))
        horns, steps = np.zeros(AROUND), np.arange(1, AROUND // 4)
        for end, way in itertools.product((0, AROUND // 2), (1, -1)):
            turning = np.maximum.accumulate(facing[(end + way * steps) % AROUND])
            corner = end + way * np.interp(50, turning, steps)
            off = (np.arange(AROUND) - corner + AROUND / 2) % AROUND - AROUND / 2
            horns += np.exp(-((off / 2.5) ** 2))
        return horns.clip(0, 1)

    def band(self) -> tuple[Array, Array]:
        """The lower and upper edge of the narrowest band that supports enough."""
        horns, horn_top = self.horns(), self.widest + (JOLT - 1.3) / self.pitch
        wanted = (SHARE + 2.5) / 100 * (self.areas * below(self.widest)).sum()
        # The hollows are in the flanks, so the rim comes down mostly at the ends.
        ends = 0.2 + 0.8 * np.cos(ANGLES) ** 2
        for cut in np.arange(-3, 30, 0.1):
            lip = self.knee + min(cut, 0)
            rim = np.maximum(self.widest - max(cut, 0) * ends, self.knee + 3)
            top = rim + horns * (horn_top - rim)
            within = below(np.minimum(top, self.widest)) - below(lip)
            if (self.areas * within * (self.doubts < 0.11)).sum() < wanted:
                break
        return lip, top

    def wall(self, lip: Array, top: Array, behind: float) -> Array:
        """A grid that far behind the gap, which is wider where the scan left more doubt."""
        gaps = (CLEARANCE + SNUG) / 2 + 0.03 + 3 * (self.doubts - 0.06).clip(0)
        at = np.linspace(lip, top, 9, axis=1)
        # Past the widest line the wall goes straight up, so that the remote lifts out.
        curved = np.minimum(at, self.widest[:, None])
        grid = along(self.points + (gaps + behind)[..., None] * self.normals, curved)
        grid[..., 2] += (at - curved) * self.pitch[:, None]
        return grid


def along(grid: Array, at: Array) -> Array:
    weights = interpolate.make_interp_spline(ROWS, np.eye(len(ROWS)))(at)
    return np.asarray(np.einsum("i...j,ijc->i...c", weights, grid))


def below(places: Array) -> Array:
    """How much of each row lies below these places."""
    return np.asarray((places[:, None] - ROWS + 0.5).clip(0, 1))


def sections() -> list[Array]:
    """A band under the steep flanks, with four horns, on a thin foot: a grid for each face."""
    points, normals, heading = remote()
    meridians = Meridians(Back(points, normals))
    lip, top = meridians.band()
    inner, outer = meridians.wall(lip, top, 0), meridians.wall(meridians.knee, top, WALL + 0.01)
    bed = meridians.points[..., 2].min() - ABOVE_BED - 0.25
    across = (outer[:, 0] - inner[:, 0]) * [1, 1, 0]
    spare = np.linalg.norm(across, axis=1, keepdims=True) - FOOT
    heel = inner[:, 0] + spare.clip(0, 0.8) * unit(across) - [0, 0, 1.5]
    feet = [side * [1, 1, 0] + [0, 0, bed] for side in (heel, outer[:, 0])]
    faces = [
        np.stack([feet[0], heel, inner[:, 0]], axis=1),
        inner,
        np.stack([inner[:, -1], outer[:, -1]], axis=1),
        outer[:, ::-1],
        np.stack([outer[:, 0], feet[1]], axis=1),
    ]
    cos, sin = np.cos(heading), np.sin(heading)
    return [(grid - [0, 0, bed]) @ [[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]] for grid in faces]


def face_through(grid: Array) -> Face:
    """Smooth the way round and straight between rows, which is quick to facet."""
    count, rows = grid.shape[:2]
    blend = linalg.circulant(np.r_[6, 1, np.zeros(count - 3), 1] / 8)
    net = np.einsum("ij,jkc->ikc", linalg.inv(blend), grid)
    poles = Array2_gp_Pnt(1, count, 1, rows)
    for i, j in np.ndindex(count, rows):
        poles.SetValue(i + 1, j + 1, gp_Pnt(*net[i, j]))
    knots = [Array1_double(1, size) for size in (count + 1, rows)]
    repeats = [Array1_int(1, size) for size in (count + 1, rows)]
    for values, times in zip(knots, repeats, strict=True):
        for index in range(1, values.Length() + 1):
            values.SetValue(index, index)
            times.SetValue(index, 1)
    for end in (1, rows):
        repeats[1].SetValue(end, 2)
    surface = Geom_BSplineSurface(poles, *knots, *repeats, 2, 1, True, False)
    return Face(BRepBuilderAPI_MakeFace(surface, 1e-6).Face())


@part
def scan_cradle() -> Part:
    faces = [face_through(grid) for grid in sections()]
    hole, rim = (Wire(min(faces[end].edges(), key=lambda edge: edge.center().Z)) for end in (0, -1))
    body = Part()
    body += Solid(Shell([*faces, Face(rim, [hole])]))
    return body
