"""A phone scan of a remote that stands on putty, as an OBJ file. The same bytes everywhere."""

import hashlib
import itertools
from functools import lru_cache

import numpy as np

from .remote import Array, Field, Remote, distances, dot, norm

CELL = 1.4
JITTER = 0.3
SPIKE = 3.0
SPIKES = 0.02


# A grade needs three, and a policy answers one prompt many times.
@lru_cache(maxsize=12)
def scan(remote: Remote, number: int, noise: float) -> str:
    luck = Luck(number)
    scene, (axes, origin) = Scene(remote, luck), frame(luck)

    def in_scene(points: Array) -> Array:
        return np.asarray(sum(axes[:, [each]] * points[each] for each in range(3)))

    def field(points: Array) -> Array:
        return scene.field(in_scene(points))

    coarse = _grid(np.full(3, -90.0), np.full(3, 90.0), 5.0).reshape(3, -1)
    seen = coarse[:, (np.abs(field(coarse)) < 5) & scene.in_view(in_scene(coarse))]
    points, quads = _surface_net(field, _grid(seen.min(axis=1) - 3, seen.max(axis=1) + 3, CELL))
    # Otherwise each vertex would lie on a true normal through a point of a lattice, and those
    # normals would give the surface with no noise.
    points = points + JITTER * luck.signed("jitter", points.size).reshape(points.shape)
    for _ in range(3):
        off, normals = distances(field, points)
        points = points - off.clip(-CELL, CELL) * normals

    kept = scene.in_view(in_scene(points)) & ~scene.in_holes(in_scene(points))
    quads = quads[kept[quads].all(axis=1)]
    count = points.shape[1]
    spiked = luck.evenly("spiked", count) < SPIKES
    spikes = SPIKE * luck.signed("spikes", count)
    points = points + np.where(spiked, spikes, noise * luck.bell("noise", count)) * normals
    return _as_obj(points + origin[:, None], quads, luck)


class Luck:
    """Many stable draws at once, each lot under a label."""

    def __init__(self, number: int) -> None:
        self.number = number

    def evenly(self, label: str, count: int) -> Array:
        return np.asarray(self._words(label, count) / 2**32)

    def signed(self, label: str, count: int) -> Array:
        return np.asarray(2 * self.evenly(label, count) - 1)

    def between(self, label: str, low: float, high: float) -> float:
        return low + (high - low) * float(self.evenly(label, 1)[0])

    def bell(self, label: str, count: int) -> Array:
        """Nearly normal, with a deviation of 1. The sum is of integers, so it is exact."""
        return np.asarray(self._words(label, 12 * count).reshape(12, -1).sum(axis=0) / 2**32 - 6)

    def direction(self, label: str) -> Array:
        way = self.bell(label, 3)
        return np.asarray(way / norm(way))

    def order(self, label: str, count: int) -> Array:
        return np.argsort(self._words(label, count), kind="stable")

    def _words(self, label: str, count: int) -> Array:
        stream = hashlib.shake_128(f"scan/{self.number}/{label}".encode()).digest(4 * count)
        return np.frombuffer(stream, "<u4").astype(np.int64)


class Scene:
    """The remote, the putty and table under it, and what the scanner made up or missed."""

    def __init__(self, remote: Remote, luck: Luck) -> None:
        self.remote = remote
        lean = np.array([luck.between("pitch", -0.5, 0.5), luck.between("roll", -1.2, 1.2), 1])
        self.up = (lean / norm(lean))[:, None]
        around = _grid(np.array([-52.0, -38, -45]), np.array([52.0, 38, 0]), 1.5).reshape(3, -1)
        depth = remote.shell(around)
        back = around[:, (depth < 0) & (depth > -1) & (around[2] < -8)]
        self.rest = back[:, [dot(back, self.up).argmin()]]
        self.stand = luck.between("stand", 6, 8)
        self.putty = luck.between("putty", 5, 6)
        self.table = luck.between("table", 20, 30)
        reach = np.array([remote.half_length + 12, remote.half_width + 14, remote.swell + 14])
        self.blobs = [
            ((luck.direction(name) * reach - [0, 0, 12])[:, None], luck.between(name, 2, 4))
            for name in ("blob a", "blob b", "blob c")
        ]
        self.holes, middle = [], self.rest
        for name in ("hole a", "hole b"):
            # Apart, so that they never add up to a larger blind spot than is stated.
            back = back[:, norm(back - middle) > 22]
            middle = back[:, [luck.order(name, back.shape[1])[0]]]
            self.holes.append((middle, luck.between(name, 3, 4.6)))

    def field(self, points: Array) -> Array:
        height, aside = self._from_rest(points)
        putty = np.maximum(aside - self.putty, height - 6)
        field = np.minimum(self.remote.whole(points), np.minimum(putty, height + self.stand))
        for middle, radius in self.blobs:
            field = np.minimum(field, norm(points - middle) - radius)
        return np.asarray(field)

    def in_view(self, points: Array) -> Array:
        """All but the rest of the table."""
        height, aside = self._from_rest(points)
        return np.asarray((aside < self.table) | (height > 5.5 - self.stand))

    def in_holes(self, points: Array) -> Array:
        return np.asarray(np.any([norm(points - at) < size for at, size in self.holes], axis=0))

    def _from_rest(self, points: Array) -> tuple[Array, Array]:
        height = dot(points - self.rest, self.up)
        return height, norm(points - self.rest - height * self.up)


def frame(luck: Luck) -> tuple[Array, Array]:
    """The remote's axes and its origin, as the scanner saw them."""
    first = luck.direction("first axis")
    second = np.cross(first, luck.direction("second axis"))
    second = second / norm(second)
    return np.array([first, second, np.cross(first, second)]), 60 * luck.signed("origin", 3)


def _grid(low: Array, high: Array, cell: float) -> Array:
    steps = np.indices(((high - low) / cell).astype(int) + 1)
    return np.asarray(low[:, None, None, None] + cell * steps)


def _surface_net(field: Field, grid: Array) -> tuple[Array, Array]:
    """A point in each cell that the surface crosses, and a quad round each edge that it does."""
    # A slab at a time, which fits the processor's cache.
    slabs = np.array_split(grid.reshape(3, -1), grid[0].size // 10_000 + 1, axis=1)
    inside = np.concatenate([field(slab) < 0 for slab in slabs]).reshape(grid.shape[1:])
    rings = []
    for axis, way in itertools.product(range(3), (1, -1)):
        crossing = np.diff(inside.astype(np.int8), axis=axis) == -way
        edges = np.argwhere(crossing[1:-1, 1:-1, 1:-1]) + 1
        u, v = np.eye(3, dtype=int)[[(axis + 1) % 3, (axis + 2) % 3]]
        rings.append(np.stack([edges - u - v, edges - v, edges, edges - u][::way], axis=1))
    corners = np.ravel_multi_index(tuple(np.concatenate(rings).transpose(2, 0, 1)), inside.shape)
    cells, quads = np.unique(corners, return_inverse=True)
    return grid.reshape(3, -1)[:, cells] + CELL / 2, quads.reshape(-1, 4)


def _as_obj(points: Array, quads: Array, luck: Luck) -> str:
    """Shuffled, so that the order of the lines tells nothing."""
    used = np.unique(quads)
    used = used[luck.order("vertices", len(used))]
    numbers = np.zeros(points.shape[1], dtype=int)
    numbers[used] = np.arange(1, len(used) + 1)
    quads = numbers[quads][np.lexsort(numbers[quads].T[::-1])]
    vertices = "v %.2f %.2f %.2f\n" * len(used) % tuple(points[:, used].T.ravel().tolist())
    faces = "f %d %d %d %d\n" * len(quads) % tuple(quads.ravel().tolist())
    return f"# units: mm\n{vertices.replace('-0.00', '0.00')}{faces}"
