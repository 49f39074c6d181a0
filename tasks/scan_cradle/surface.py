"""The remote as the checks need it: gauges, and samples of its underside. Points are rows."""

from functools import cached_property, lru_cache

import numpy as np
import shapely
from manifold3d import Manifold, Mesh64

from pytest_nurb.geometry import Gauge, Span, Z, pin, triangles_of, union

from .remote import BUTTON_HEIGHT, Array, Remote, distances

SAMPLES = 4000
_AROUND = 256
_RINGS = 40
# The rings above the widest line that can shape the hull's underside.
_ABOVE = 8
_GOLDEN = (5**0.5 - 1) / 2


class Surface:
    def __init__(self, remote: Remote) -> None:
        self.remote = remote
        self._grown: dict[float, Gauge] = {}
        self._uncut: dict[float, Gauge] = {}

    def gaps(self, points: Array) -> tuple[Array, Array]:
        """How far points lie outside the body, and the way out. Accurate near its surface."""
        gaps, normals = distances(self.remote.shell, points.T)
        # Once more from there, because the field is not linear.
        near = np.abs(gaps) < 3
        gaps[near] += distances(self.remote.shell, (points.T - gaps * normals)[:, near])[0]
        over = points[:, 2] > gaps
        return np.where(over, points[:, 2], gaps), np.where(over[:, None], [0, 0, 1], normals.T)

    def normals(self, points: Array) -> Array:
        return distances(self.remote.shell, points.T)[1].T

    def at(self, angles: Array, latitudes: Array) -> Array:
        """Latitude is 0 on the widest line, and -π/2 in the middle of the back."""
        remote = self.remote
        ways = np.array([remote.half_length * np.cos(angles), remote.half_width * np.sin(angles)])
        reach = np.ones_like(angles)
        for halving in range(1, 45):
            reach += np.where(remote.plan(*ways * reach) < 1, 1, -1) * 0.5**halving
        x, y = (way * reach * np.cos(latitudes) for way in ways)
        swell = remote.swell * np.sqrt(np.maximum(1 - remote.plan(x, y), 0))
        return np.stack([x, y, remote.widest(x, y) + np.sign(latitudes) * swell], axis=-1)

    @cached_property
    def underside(self) -> tuple[Array, Array, Array]:
        """Evenly scattered points, their normals, and the area that each stands for."""
        steps, nudge = np.arange(SAMPLES), 1e-4
        angles, latitudes = 2 * np.pi * _GOLDEN * steps, -np.arcsin((steps + 0.5) / SAMPLES)
        points, up = self.at(angles, np.array([latitudes, latitudes + nudge]))
        round_ = self.at(angles + nudge, latitudes)
        stretch = np.linalg.norm(np.cross(round_ - points, up - points), axis=1) / nudge**2
        return points, self.normals(points), stretch / np.cos(latitudes) * 2 * np.pi / SAMPLES

    @cached_property
    def depths(self) -> Array:
        """How far each sample of the underside lies inside the convex hull, along its normal."""
        hull = Manifold.hull_points(self._rings[: _RINGS + _ABOVE].reshape(-1, 3))
        points, normals, _ = self.underside
        rays = zip(points.tolist(), (points + 20 * normals).tolist(), strict=True)
        return np.array(
            [20 * max((h.distance for h in hull.ray_cast(*r)), default=0) for r in rays]
        )

    @cached_property
    def shallows(self) -> float:
        """How high the back rises before it is steep enough to print a wall under it in the air."""
        points, normals, _ = self.underside
        return float(points[np.abs(normals[:, 2] + 0.675) < 0.04, 2].mean() - points[:, 2].min())

    @cached_property
    def outline(self) -> shapely.Polygon:
        return shapely.Polygon(self._rings[_RINGS - 1, :, :2])

    @cached_property
    def extremes(self) -> Array:
        """Points that have the remote's bounding box, however it lies in a cradle."""
        buttons = (triangles_of(button).reshape(-1, 3) for button in self._buttons(0))
        points = self._rings.reshape(-1, 3)
        return np.concatenate([points[points[:, 2] <= 0], *buttons])

    def grown(self, by: float) -> Gauge:
        if by not in self._grown:
            body = self.uncut(by).trim_by_plane((0, 0, -1), -by)
            self._grown[by] = union([body, *self._buttons(by)])
        return self._grown[by]

    def uncut(self, by: float) -> Gauge:
        """The same below the face, and far quicker to make."""
        if by not in self._uncut:
            self._uncut[by] = _closed(self._rings + by * self._normals)
        return self._uncut[by]

    def lifted(self, turn: Array, by: float, to: float) -> Gauge:
        """All that the remote, turned and grown, passes through on its way up to a height."""
        rings = (self._rings + by * self._normals) @ turn.T
        rises = self._normals @ turn[2]
        # A tilt moves the widest line: each meridian ends at its ring that is nearest upright.
        last = np.abs(rises).argmin(axis=0)
        rows = np.minimum(np.arange(last.max() + 1)[:, None], last)
        lower = rings[rows, np.arange(_AROUND)]
        lower[:, :, 2] += 1e-3 * (np.arange(len(rows))[:, None] - rows)
        return _closed(np.r_[lower, lower[-1:] * [1, 1, 0] + [0, 0, max(to, 1)]])

    @cached_property
    def sketch(self) -> Gauge:
        """Coarse enough to be a witness."""
        return _closed(self._rings[:_RINGS:7, ::10])

    @cached_property
    def _rings(self) -> Array:
        """From the back to above the face. The widest line is one of them."""
        latitudes = np.pi / 2 * np.arange(1 - _RINGS, _RINGS) / (_RINGS - 0.7)
        rings = self.at(np.arange(_AROUND) * 2 * np.pi / _AROUND, latitudes[:, None])
        return rings[: np.flatnonzero(rings[:, :, 2].min(axis=1) < 1)[-1] + 2]

    @cached_property
    def _normals(self) -> Array:
        return self.normals(self._rings.reshape(-1, 3)).reshape(self._rings.shape)

    def _buttons(self, by: float) -> list[Gauge]:
        return [
            pin(each[:2], 2 * (each.radius + by), Z, Span(-1, BUTTON_HEIGHT + by))
            for each in (self.remote.small, self.remote.large)
        ]


@lru_cache(maxsize=4)
def surface_of(number: int, length: float) -> Surface:
    return Surface(Remote.numbered(number, length))


def _closed(rings: Array) -> Gauge:
    """The solid inside rings that each run anticlockwise, from the lowest up."""
    ends = [np.broadcast_to(rings[end].mean(axis=0), (1, 3)) for end in (0, -1)]
    count = rings.size // 3
    rows = np.arange(count).reshape(rings.shape[:2])
    rows = np.r_[np.full_like(rows[:1], count), rows, np.full_like(rows[:1], count + 1)]
    after = np.roll(rows, -1, axis=1)
    lower = np.stack([rows[1:-1], after[1:-1], after[2:]], axis=-1)
    upper = np.stack([rows[:-2], after[1:-1], rows[1:-1]], axis=-1)
    triangles = np.r_[lower, upper].reshape(-1, 3).astype(np.uint64)
    return Manifold(Mesh64(np.concatenate([rings.reshape(-1, 3), *ends]), triangles))
