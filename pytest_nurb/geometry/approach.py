"""When a moving solid first comes within a distance of a still one.

Two solids are nearest at a corner and a face, or at two ridges. Each corner goes straight from one
pose to the next. A pair is followed for as long as one plane keeps it apart, and is then measured
for a new plane. So no instant is skipped, and what slides past costs one step however close it is.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from manifold3d import Manifold
from numpy.typing import NDArray

from pytest_nurb.geometry.paths import Pose, moved
from pytest_nurb.geometry.regions import Points, Region, from_contours
from pytest_nurb.geometry.triangles import normals_of

_STEPS_AT_ONCE, _FEW_STRETCHES = 8, 8
# A few pairs are tried first, since any approach cuts short the way that the rest must go.
_FIRST_PAIRS, _PAIRS_AT_ONCE = 1000, 16_000
_FEW_PAIRS = 20_000
_FINEST = 0.002
_FLAT = 1e-7
_TINY = 1e-30

Indices = NDArray[np.intp]


class Facets:
    def __init__(self, solid: Manifold) -> None:
        mesh = solid.to_mesh64()
        self.points: Points = np.array(mesh.vert_properties[:, :3])
        faces = np.array(mesh.tri_verts, dtype=np.intp)
        ridges = _ridges(self.points, faces)
        self.features: list[Indices] = [np.unique(ridges)[:, None], ridges, faces]
        """Its outward corners, its ridges and its faces, each as rows of points."""
        self.bounds = [_bounds(self.points[None], each) for each in self.features]
        ends = np.reshape(solid.bounding_box(), (2, 3)).T
        self.box: Points = np.array(np.meshgrid(*ends)).reshape(3, -1).T
        """The corners of its bounding box, from the lowest to the highest."""
        self._solid = solid

    @cached_property
    def shadow(self) -> Region:
        """Along Z."""
        shapely.prepare(shadow := from_contours(self._solid.project()))
        return shadow

    @cached_property
    def crate(self) -> Points:
        """The corners of a box round it that is turned about Z to fit."""
        plan = shapely.oriented_envelope(shapely.multipoints(self.points[:, :2]))
        corners = shapely.get_coordinates(plan)[:4]
        return np.array([(x, y, z) for x, y in corners for z in self.box[[0, -1], 2]])


@dataclass(frozen=True)
class Approach:
    step: float
    """Counted in poses, so that 2.5 is half way from the third to the fourth."""
    at: Points


def may_meet(mover: Facets, poses: Pose, still: Facets, gap: float) -> bool:
    reach = moved(mover.box, poses).reshape(-1, 3)
    return bool(_meets(reach.min(axis=0) - gap, reach.max(axis=0) + gap, *still.box[[0, -1]]))


def near_stretches(mover: Facets, poses: Pose, still: Facets, gap: float) -> Indices:
    """The first pose of each stretch of steps in which the two may come within the gap.

    A long link's box is mostly air, so this looks at their shadows.
    """
    firsts = np.arange(0, len(poses) - 1, _STEPS_AT_ONCE)
    if len(firsts) < _FEW_STRETCHES:
        return firsts
    steps = np.minimum(firsts[:, None] + np.arange(_STEPS_AT_ONCE + 1), len(poses) - 1)
    corners = moved(mover.crate, poses)[steps][..., :2].reshape(len(firsts), -1, 2)
    swept = shapely.convex_hull(shapely.linestrings(corners))
    return np.asarray(firsts[shapely.dwithin(still.shadow, swept, gap + _FINEST)])


def first_approach(mover: Facets, poses: Pose, still: Facets, gap: float) -> Approach | None:
    """The two must not overlap in the first pose."""
    for first in near_stretches(mover, poses, still, gap).tolist():
        some = poses[first : first + _STEPS_AT_ONCE + 1]
        if not may_meet(mover, some, still, gap):
            continue
        tracks, found = moved(mover.points, some), None
        steps = np.arange(first, first + len(some), dtype=float)
        for ours, theirs in _near_pairs(tracks, mover, still, gap):
            if sooner := _follow(tracks[:, ours].swapaxes(0, 1), still.points[theirs], gap):
                found = Approach(float(np.interp(sooner.step, range(len(steps)), steps)), sooner.at)
                if not sooner.step:
                    break
                tracks, steps = _up_to(sooner.step, tracks), _up_to(sooner.step, steps)
        if found:
            return found
    return None


def _up_to(step: float, values: Points) -> Points:
    last = int(np.ceil(step)) - 1
    end = values[last] + (values[last + 1] - values[last]) * (step - last)
    return np.concatenate([values[: last + 1], [end]])


def _ridges(points: Points, faces: Indices) -> Indices:
    """The edges that are not flat or hollow. No other can be the first to come near."""
    sides = np.stack([faces, np.roll(faces, -1, axis=1)], axis=2).reshape(-1, 2)
    one, other = np.lexsort(np.sort(sides, axis=1).T).reshape(-1, 2).T
    beyond = points[np.roll(faces, 1, axis=1).ravel()] - points[sides[:, 0]]
    normals = normals_of(points[faces]).repeat(3, axis=0)
    sliver = np.linalg.norm(normals, axis=1) < _FLAT
    normals = _unit(normals)
    drop = np.minimum(_dot(beyond[other], normals[one]), _dot(beyond[one], normals[other]))
    knife = _dot(normals[one], normals[other]) < -0.99
    return np.asarray(sides[one[(drop < -_FLAT) | knife | sliver[one] | sliver[other]]])


def _bounds(tracks: Points, features: Indices) -> tuple[Points, Points]:
    return tracks.min(axis=0)[features.T].min(axis=0), tracks.max(axis=0)[features.T].max(axis=0)


def _meets(low: Points, high: Points, lows: Points, highs: Points) -> NDArray[np.bool_]:
    each = (lows <= high) & (highs >= low)
    return np.asarray(each[..., 0] & each[..., 1] & each[..., 2])


def _near_pairs(
    tracks: Points, mover: Facets, still: Facets, gap: float
) -> Iterator[tuple[Indices, Indices]]:
    """Batches of the features whose boxes come within the gap."""
    ends = np.stack([tracks.min(axis=0) - gap, tracks.max(axis=0) + gap])
    for ours, theirs, bounds in zip(
        mover.features, still.features[::-1], still.bounds[::-1], strict=True
    ):
        one, other = _overlapping(*_bounds(ends, ours), *bounds)
        order = np.random.default_rng(0).permutation(len(one))
        for batch in np.split(order, range(_FIRST_PAIRS, len(order), _PAIRS_AT_ONCE)):
            yield ours[one[batch]], theirs[other[batch]]


def _overlapping(
    lows: Points, highs: Points, starts: Points, ends: Points
) -> tuple[Indices, Indices]:
    """Which boxes of one list meet which of another."""
    ours, theirs = np.arange(len(lows)), np.arange(len(starts))
    for _ in range(2):
        low, high = starts[theirs].min(axis=0), ends[theirs].max(axis=0)
        if not len(ours := ours[_meets(low, high, lows[ours], highs[ours])]):
            return ours, ours
        low, high = lows[ours].min(axis=0), highs[ours].max(axis=0)
        if not len(theirs := theirs[_meets(low, high, starts[theirs], ends[theirs])]):
            return theirs, theirs
    if len(ours) * len(theirs) < _FEW_PAIRS:
        near = _meets(lows[ours, None], highs[ours, None], starts[theirs], ends[theirs])
        one, other = near.nonzero()
        return ours[one], theirs[other]
    # The tree is flat, so it leaves out the axis that tells the boxes apart least.
    sizes = (highs - lows)[ours].mean(axis=0) + (ends - starts)[theirs].mean(axis=0)
    plane = np.argsort(sizes / (high - low))[:2]

    def boxes(low: Points, high: Points) -> NDArray[np.object_]:
        return np.asarray(shapely.linestrings(np.stack([low[:, plane], high[:, plane]], axis=1)))

    tree = shapely.STRtree(boxes(starts[theirs], ends[theirs]))
    one, other = tree.query(boxes(lows[ours], highs[ours]))
    ours, theirs = ours[one], theirs[other]
    near = _meets(lows[ours], highs[ours], starts[theirs], ends[theirs])
    return ours[near], theirs[near]


def _follow(tracks: Points, still: Points, gap: float) -> Approach | None:
    """The earliest approach of any pair. A track is a feature in each pose."""
    steps, floor, found = tracks.shape[1] - 1, gap - min(_FINEST, gap / 2), None
    times = np.zeros(len(still))
    while len(times):
        rows, step = np.arange(len(times)), np.minimum(times.astype(int), steps - 1)
        before, after = tracks[rows, step], tracks[rows, step + 1]
        ours, theirs = _nearest(before + (after - before) * (times - step)[:, None, None], still)
        distances = np.sqrt(_dot(ours - theirs, ours - theirs))
        if (close := distances < (gap + floor) / 2).any():
            first = rows[close][times[close].argmin()]
            found = Approach(float(times[first]), (ours[first] + theirs[first]) / 2)
        normals = (ours - theirs) / distances.clip(_TINY)[:, None]
        room = np.einsum("nspi,ni->spn", tracks, normals)
        room -= np.einsum("npi,ni->pn", still, normals).max(axis=0) + floor
        left = ~close & (room.min(axis=(0, 1)) < 0)
        tracks, still, step = tracks[left], still[left], step[left]
        # Rounding can tilt a plane, but nothing closes a distance faster than it moves.
        speeds = np.abs(np.diff(tracks, axis=1)).sum(axis=3).max(axis=(1, 2), initial=_TINY)
        least = times[left] + (distances[left] - floor) / speeds
        times = np.maximum(_runs_out(room[..., left], step), least)
        going = times < (found.step if found else steps)
        tracks, still, times = tracks[going], still[going], times[going]
    return found


def _runs_out(room: Points, step: Indices) -> Points:
    """When the room of any corner first falls below 0, from this step on."""
    before, after, steps = room[:-1], room[1:], np.arange(len(room) - 1)[:, None, None]
    crossing = steps + (before / (before - after).clip(_TINY)).clip(0, 1)
    return np.asarray(np.where((after < 0) & (steps >= step), crossing, np.inf).min(axis=(0, 1)))


def _nearest(one: Points, other: Points) -> tuple[Points, Points]:
    """The nearest points of a corner and a face, of two ridges, or of a face and a corner."""
    if one.shape[1] == 1:
        return one[:, 0], _on_faces(one[:, 0], other)
    if one.shape[1] == 3:
        return _on_faces(other[:, 0], one), other[:, 0]
    p, q, u, v = one[:, 0], other[:, 0], one[:, 1] - one[:, 0], other[:, 1] - other[:, 0]
    uu, vv, uv = _dot(u, u) + _TINY, _dot(v, v) + _TINY, _dot(u, v)
    along_u, along_v = _dot(u, p - q), _dot(v, p - q)
    s = ((uv * along_v - vv * along_u) / (uu * vv - uv**2).clip(_TINY)).clip(0, 1)
    t = ((uv * s + along_v) / vv).clip(0, 1)
    s = ((uv * t - along_u) / uu).clip(0, 1)
    return p + s[:, None] * u, q + t[:, None] * v


def _on_faces(points: Points, triangles: Points) -> Points:
    sides, offsets = triangles[:, [1, 2, 0]] - triangles, points[:, None] - triangles
    shares = (_dot(offsets, sides) / (_dot(sides, sides) + _TINY)).clip(0, 1)
    misses = offsets - shares[..., None] * sides
    miss = misses[np.arange(len(points)), _dot(misses, misses).argmin(axis=1)]
    u, v, w = sides[:, 0], -sides[:, 2], offsets[:, 0]
    uu, vv, uv, wu, wv = _dot(u, u), _dot(v, v), _dot(u, v), _dot(w, u), _dot(w, v)
    area, s, t = uu * vv - uv**2, vv * wu - uv * wv, uu * wv - uv * wu
    over = (s > 0) & (t > 0) & (s + t < area) & (area > 1e-12 * uu * vv)
    normals = _unit(np.cross(u[over], v[over]))
    miss[over] = _dot(w[over], normals)[:, None] * normals
    return np.asarray(points - miss)


def _dot(one: Points, other: Points) -> Points:
    return np.asarray(np.einsum("...i,...i->...", one, other))


def _unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(_TINY))
