"""When a moving surface first comes within a distance of a still one.

Each corner goes straight from one pose to the next. A pair of triangles is followed for as long as
one plane keeps them apart, and is then measured for a new plane. So no instant is skipped, and
faces that slide past each other cost one step however close they are.
"""

from dataclasses import dataclass

import numpy as np
import shapely
from manifold3d import Manifold
from numpy.typing import NDArray

from pytest_nurb.geometry.paths import Pose, moved
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.triangles import normals_of

_STEPS_AT_ONCE = 8
_PAIRS_AT_ONCE = 8000
_FINEST = 0.002
_TINY = 1e-30

Indices = NDArray[np.intp]


class Facets:
    def __init__(self, solid: Manifold) -> None:
        mesh = solid.to_mesh64()
        self.corners: Points = np.array(mesh.vert_properties[:, :3])
        self.faces: Indices = np.array(mesh.tri_verts, dtype=np.intp)
        self.triangles: Points = self.corners[self.faces]
        self.lows, self.highs = self.triangles.min(axis=1), self.triangles.max(axis=1)
        ends = np.reshape(solid.bounding_box(), (2, 3)).T
        self.box: Points = np.array(np.meshgrid(*ends)).reshape(3, -1).T
        """The corners of its bounding box, from the lowest to the highest."""


@dataclass(frozen=True)
class Approach:
    step: float
    """Counted in poses, so that 2.5 is half way from the third to the fourth."""
    at: Points


def first_approach(mover: Facets, poses: Pose, still: Facets, gap: float) -> Approach | None:
    """The two must not overlap in the first pose."""
    for first in range(0, len(poses) - 1, _STEPS_AT_ONCE):
        some = poses[first : first + _STEPS_AT_ONCE + 1]
        reach = moved(mover.box, some).reshape(-1, 3)
        if not _meets(reach.min(axis=0) - gap, reach.max(axis=0) + gap, *still.box[[0, -1]]):
            continue
        corners, found = moved(mover.corners, some), None
        ours, theirs = _near_pairs(corners, mover.faces, still, gap)
        for start in range(0, len(ours), _PAIRS_AT_ONCE):
            pairs = slice(start, start + _PAIRS_AT_ONCE)
            tracks = corners[:, mover.faces[ours[pairs]]].swapaxes(0, 1)
            found = _follow(tracks, still.triangles[theirs[pairs]], gap, found)
        if found:
            return Approach(first + found.step, found.at)
    return None


def _meets(low: Points, high: Points, lows: Points, highs: Points) -> NDArray[np.bool_]:
    return np.asarray(((lows <= high) & (highs >= low)).all(axis=-1))


def _near_pairs(
    corners: Points, faces: Indices, still: Facets, gap: float
) -> tuple[Indices, Indices]:
    """The triangles of each whose boxes come within the gap."""
    lows = corners.min(axis=0)[faces].min(axis=1) - gap
    highs = corners.max(axis=0)[faces].max(axis=1) + gap
    ours, theirs = np.arange(len(faces)), np.arange(len(still.faces))
    for _ in range(2):
        low, high = still.lows[theirs].min(axis=0), still.highs[theirs].max(axis=0)
        if not len(ours := ours[_meets(low, high, lows[ours], highs[ours])]):
            return ours, ours
        low, high = lows[ours].min(axis=0), highs[ours].max(axis=0)
        if not len(theirs := theirs[_meets(low, high, still.lows[theirs], still.highs[theirs])]):
            return theirs, theirs
    # The tree is flat, so it leaves out the axis that tells the triangles apart least.
    crowding = (highs[ours] - lows[ours]).mean(axis=0) / (high - low)
    plane = np.argsort(crowding)[:2]

    def boxes(low: Points, high: Points) -> NDArray[np.object_]:
        return np.asarray(shapely.box(*low[:, plane].T, *high[:, plane].T))

    tree = shapely.STRtree(boxes(still.lows[theirs], still.highs[theirs]))
    one, other = tree.query(boxes(lows[ours], highs[ours]))
    ours, theirs = ours[one], theirs[other]
    near = _meets(lows[ours], highs[ours], still.lows[theirs], still.highs[theirs])
    return ours[near], theirs[near]


def _follow(tracks: Points, still: Points, gap: float, found: Approach | None) -> Approach | None:
    """The earliest approach, if it is before `found`. A track is a triangle in each pose."""
    steps = tracks.shape[1] - 1
    # The plane of one or the other keeps nearly every pair apart.
    for own in (False, True):
        normals = _unit(normals_of(tracks[:, steps // 2] if own else still))
        ours, theirs = (
            _heights(tracks.reshape(len(still), -1, 3), normals),
            _heights(still, normals),
        )
        apart = np.maximum(ours.min(1) - theirs.max(1), theirs.min(1) - ours.max(1))
        tracks, still = tracks[apart < gap], still[apart < gap]
        if not len(still):
            return found
    floor = gap - min(_FINEST, gap / 2)
    speeds = np.linalg.norm(np.diff(tracks, axis=1), axis=3).max(axis=(1, 2)) + _TINY
    times = np.zeros(len(still))
    while len(times):
        rows, step = np.arange(len(times)), np.minimum(times.astype(int), steps - 1)
        before, after = tracks[rows, step], tracks[rows, step + 1]
        ours, theirs = _nearest(before + (after - before) * (times - step)[:, None, None], still)
        distances = np.linalg.norm(ours - theirs, axis=1)
        if (close := distances < (gap + floor) / 2).any():
            first = rows[close][times[close].argmin()]
            if not found or times[first] < found.step:
                found = Approach(float(times[first]), (ours[first] + theirs[first]) / 2)
        normals = _unit(ours - theirs)
        room = _heights(tracks.reshape(len(times), -1, 3), normals).reshape(len(times), -1, 3)
        room -= (_heights(still, normals).max(axis=1) + floor)[:, None, None]
        times = np.maximum(_runs_out(room, step), times + (distances - floor) / speeds)
        going = ~close & (times < (found.step if found else steps + 1e-9))
        tracks, still, times, speeds = tracks[going], still[going], times[going], speeds[going]
    return found


def _runs_out(room: Points, step: Indices) -> Points:
    """When the room of any corner first falls below 0, from this step on."""
    before, after, steps = room[:, :-1], room[:, 1:], np.arange(room.shape[1] - 1)
    crossing = steps[:, None] + (before / (before - after).clip(_TINY)).clip(0, 1)
    crosses = (after < 0) & (steps >= step[:, None])[:, :, None]
    return np.asarray(np.where(crosses, crossing, np.inf).min(axis=(1, 2)))


def _nearest(one: Points, other: Points) -> tuple[Points, Points]:
    """The nearest points of pairs of triangles that do not cross."""
    on_one, on_other = _nearest_on_sides(one, other)
    ours = np.concatenate([on_one, one, _feet(other, one)], axis=1)
    theirs = np.concatenate([on_other, _feet(one, other), other], axis=1)
    rows, best = np.arange(len(one)), _dot(ours - theirs, ours - theirs).argmin(axis=1)
    return ours[rows, best], theirs[rows, best]


def _nearest_on_sides(one: Points, other: Points) -> tuple[Points, Points]:
    p, q = one.repeat(3, axis=1), np.tile(other, (1, 3, 1))
    u, v = _sides(one).repeat(3, axis=1), np.tile(_sides(other), (1, 3, 1))
    uu, vv, uv = _dot(u, u) + _TINY, _dot(v, v) + _TINY, _dot(u, v)
    along_u, along_v = _dot(u, p - q), _dot(v, p - q)
    s = ((uv * along_v - vv * along_u) / (uu * vv - uv**2).clip(_TINY)).clip(0, 1)
    t = ((uv * s + along_v) / vv).clip(0, 1)
    s = ((uv * t - along_u) / uu).clip(0, 1)
    return p + s[..., None] * u, q + t[..., None] * v


def _feet(points: Points, triangles: Points) -> Points:
    """Where each point lies over its triangle, or else a corner of that."""
    normals = _unit(normals_of(triangles))
    inward = np.cross(normals[:, None], _sides(triangles))
    over = (points @ inward.swapaxes(1, 2) > _dot(inward, triangles)[:, None]).all(axis=2)
    feet = points - _heights(points - triangles[:, :1], normals)[..., None] * normals[:, None]
    return np.where(over[..., None], feet, triangles)


def _sides(triangles: Points) -> Points:
    return np.asarray(np.roll(triangles, -1, axis=1) - triangles)


def _heights(points: Points, normals: Points) -> Points:
    return np.asarray((points @ normals[:, :, None])[..., 0])


def _dot(one: Points, other: Points) -> Points:
    return np.asarray(np.einsum("...i,...i->...", one, other))


def _unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(_TINY))
