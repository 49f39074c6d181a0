"""Finding the remote's place in a cradle: roughly by voxels, then closely by least squares."""

import itertools
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import fft, optimize
from scipy.spatial.transform import Rotation

from pytest_nurb.geometry import PLAY, Gauge, Part

from .remote import Array
from .surface import Surface

_VOXEL = 1.5
_VOXELS = 1_500_000
_SIGHT = 6.0
# A turn is counted in mm at this radius, so that all six freedoms weigh alike.
ARM = 30.0
_OBSTACLES = 3000
_EASE = 1.0
_COST_OF_MOVING = 0.05
# No move that small frees a remote that cuts into so many mm³.
_HOPELESS = 4000
# How far the gauge of the remote may stray from its true surface.
_FACETING = 0.02


@dataclass(frozen=True, eq=False)
class Place:
    """The remote in a part. `pose` is a shift, and then a turn about X, Y and Z."""

    part: Part
    surface: Surface
    pose: Array
    _met: dict[float, Gauge] = field(default_factory=dict)

    @cached_property
    def turn(self) -> Array:
        remote = self.surface.remote
        heading = np.arctan2(remote.large.y - remote.small.y, remote.large.x - remote.small.x)
        square = Rotation.from_euler("z", -heading)
        return np.asarray((Rotation.from_euler("ZYX", self.pose[:2:-1] / ARM) * square).as_matrix())

    @property
    def centre(self) -> Array:
        """The centroid of the outline, on the face."""
        return self.to_part(np.r_[self.surface.outline.centroid.coords[0], 0])

    @property
    def bounds(self) -> Array:
        """The low and the high corner of the remote's bounding box."""
        points = self.turn @ self.surface.extremes.T
        return np.asarray(np.array([points.min(axis=1), points.max(axis=1)]) + self.pose[:3])

    def to_part(self, points: Array) -> Array:
        return np.asarray(points @ self.turn.T + self.pose[:3])

    def put(self, gauge: Gauge) -> Gauge:
        return gauge.transform(np.c_[self.turn, self.pose[:3]])

    def moved(self, pose: Array) -> "Place":
        return Place(self.part, self.surface, pose)

    def jolted(self, up: float, x: float = 0, y: float = 0, degrees: float = 0) -> "Place":
        """Raised, slid, and turned about the vertical through its centre."""
        turned = self.moved(self.pose + np.radians(degrees) * ARM * np.eye(6)[5])
        return turned.moved(turned.pose + np.r_[self.centre - turned.centre + (x, y, up), 0, 0, 0])

    def gaps(self, points: Array) -> tuple[Array, Array]:
        """How far points of the part are from the remote, and how that changes with the pose."""
        arms = points - self.pose[:3]
        gaps, normals = self.surface.gaps(arms @ self.turn)
        normals = normals @ self.turn.T
        return gaps, -np.c_[normals, np.cross(arms, normals) / ARM]

    def look(self, every: int = 1, back: float = 0) -> tuple[Array, Array, Array]:
        """Along the underside's normals: where material starts, how far off, and how thick."""
        points, normals, _ = self.surface.underside
        points, normals = self.to_part(points[::every]), normals[::every] @ self.turn.T
        starts, length = points - back * normals, back + _SIGHT
        ends = starts + length * normals
        hits = list(map(self.part.body.ray_cast, starts.tolist(), ends.tolist()))
        near, far = (
            length * np.array([each[side].distance if len(each) > side else 1 for each in hits])
            for side in (0, 1)
        )
        met = np.array([each[0].normal if each else (0, 0, 0) for each in hits])
        began_in_material = (met * normals).sum(axis=1) > 0
        near[began_in_material] = far[began_in_material] = length
        return starts + near[:, None] * normals, near - back, far - near

    @cached_property
    def drops(self) -> Array:
        """How far each sample of the underside can fall before it meets material."""
        points, back = self.to_part(self.surface.underside[0]).tolist(), 0.5
        hits = (self.part.body.ray_cast((x, y, z + back), (x, y, z - _SIGHT)) for x, y, z in points)
        shares = np.array([each[0].distance if each else np.inf for each in hits])
        return np.asarray(shares * (back + _SIGHT) - back)

    @cached_property
    def view(self) -> tuple[Array, Array, Array]:
        return self.look(back=0.5)

    def backed(self, within: float, thickness: float) -> Array:
        """Which samples of the underside face material that near and that thick."""
        _, gaps, thicknesses = self.view
        return (gaps <= within + PLAY) & (thicknesses >= max(thickness - PLAY, 1e-9))

    def intrusion(self, clearance: float) -> Gauge:
        if clearance not in self._met:
            box = self.part.box
            corners = np.array(list(itertools.product(box.x, box.y, box.z))) - self.pose[:3]
            below_the_face = (corners @ self.turn)[:, 2].max() < -PLAY
            gauge = self.surface.uncut if below_the_face else self.surface.grown
            self._met[clearance] = self.put(gauge(clearance - PLAY)) ^ self.part.body
        return self._met[clearance]


def best_fit(part: Part, surface: Surface, gap: float, slack: Array) -> Place:
    """Where the underside is most evenly `gap` from the part. `slack` bounds the turn, in °."""
    place = _rough_place(Place(part, surface, np.zeros(6)))
    for back, scale in ((3.0, 1.0), (2.0, 0.3), (1.0, 0.15)):
        points, gaps, _ = place.look(every=5, back=back)
        if (near := np.abs(gaps - gap) < back + 0.5).sum() < 12:
            break
        place = _fitted(place, points[near], gap, scale, _limits(slack))
    return place


class Aim(NamedTuple):
    clearance: float
    within: float
    thickness: float
    quotas: Array
    """Each row is what each sample counts for if it is backed. A row is met at 1."""


def eased(start: Place, slack: Array, aim: Aim) -> Place | None:
    """The nearest place, if any, that keeps the clearance and comes closest to the quotas."""
    points, gaps, thicknesses = start.view
    sighted = gaps < aim.within + _EASE
    counted = sighted & (thicknesses >= aim.thickness - PLAY)
    if aim.quotas[:, counted].sum(axis=1).min() < 0.9:
        return None
    low, high = _within_ease(start, slack)
    place, obstacles = start, points[sighted]
    for _ in range(5):
        met = place.intrusion(aim.clearance)
        if met.volume() > _HOPELESS:
            return None
        obstacles = np.r_[obstacles, _deepest(place, met)]
        for _ in range(2):
            room = np.c_[low, high] - place.pose[:, None]
            seen = place.gaps(points[counted]), aim.quotas[:, counted]
            step = _step(aim, *seen, place.gaps(obstacles), room, place.pose - start.pose)
            if step is None:
                return None
            place = place.moved(place.pose + step)
        if place.intrusion(aim.clearance).is_empty():
            return place
    return None


def roomiest(start: Place, slack: Array, clearance: float) -> Place:
    """The place near this one that comes closest to a clearance which none of them has."""
    points, gaps, _ = start.view
    place, obstacles = start, points[gaps < clearance + _EASE]
    low, high = _within_ease(start, slack)
    for _ in range(3):
        if (met := place.intrusion(clearance)).volume() > _HOPELESS:
            return start
        obstacles = np.r_[obstacles, _deepest(place, met)]
        gaps, rates = place.gaps(obstacles)
        # The unknowns are the least gap, and the move split into its two signs, which each cost.
        most = np.r_[clearance, high - place.pose, place.pose - low].clip(0)
        best = optimize.linprog(
            np.r_[-1, np.full(12, _COST_OF_MOVING)],
            np.c_[np.ones(len(gaps)), -rates, rates],
            gaps,
            bounds=list(zip([None, *[0] * 12], most, strict=True)),
        )
        if best.x is None:
            break
        place = place.moved(place.pose + best.x[1:7] - best.x[7:])
    return place


def _within_ease(start: Place, slack: Array) -> tuple[Array, Array]:
    limits = _limits(slack)
    return np.maximum(-limits, start.pose - _EASE), np.minimum(limits, start.pose + _EASE)


def _deepest(place: Place, met: Gauge) -> Array:
    """The rays miss edges and needles. What a place cuts into shows those."""
    corners = np.asarray(met.refine_to_length(0.4).to_mesh64().vert_properties[:, :3])
    return np.asarray(corners[np.argsort(place.gaps(corners)[0])[:_OBSTACLES]])


def _step(
    aim: Aim,
    seen: tuple[Array, Array],
    quotas: Array,
    obstacles: tuple[Array, Array],
    bounds: Array,
    already: Array,
) -> Array | None:
    """One move, on gaps taken as linear in it and a count of samples that is made smooth."""
    (gaps, rates), softness = seen, 0.02
    tightest = np.argsort(obstacles[0])
    tightest = np.r_[tightest[:300], tightest[300 :: max(1, len(tightest) // 900)]]
    room = obstacles[0][tightest] - (aim.clearance - PLAY + _FACETING)
    closing = obstacles[1][tightest]

    def loss(step: Array) -> tuple[float, Array]:
        beyond = (gaps + rates @ step - aim.within - PLAY) / softness
        # A long tail, so that samples far out of the band still pull.
        inside = 0.5 - 0.5 * beyond / np.sqrt(1 + beyond**2)
        short, moved = np.maximum(1 - quotas @ inside, 0), already + step
        slope = (short @ quotas * 0.5 * (1 + beyond**2) ** -1.5 / softness) @ rates
        return float(0.01 * moved @ moved + 10 * short @ short), 0.02 * moved + 20 * slope

    keep_clear = optimize.LinearConstraint(closing, -room, np.inf)
    step = optimize.minimize(
        loss, np.zeros(6), jac=True, method="SLSQP", bounds=bounds.tolist(), constraints=keep_clear
    ).x
    return step if (room + closing @ step).min() > -0.005 else None


def _limits(slack: Array) -> Array:
    return np.concatenate([np.full(3, np.inf), np.radians(slack) * ARM])


def _fitted(place: Place, points: Array, gap: float, scale: float, limits: Array) -> Place:
    start, origin = place.pose * [0, 0, 0, 1, 1, 1], place.pose * [1, 1, 1, 0, 0, 0]
    limits = np.minimum(limits, 5)

    def errors(pose: Array) -> Array:
        return np.asarray(place.moved(origin + pose).gaps(points)[0] - gap)

    def rates(pose: Array) -> Array:
        return place.moved(origin + pose).gaps(points)[1]

    fit = optimize.least_squares(
        errors,
        start,
        rates,
        bounds=(-limits, limits),
        method="dogbox",
        loss="cauchy",
        f_scale=scale,
        max_nfev=15,
        xtol=1e-3,
    )
    return place.moved(origin + fit.x)


def _rough_place(place: Place) -> Place:
    """Where most material lies just outside the underside, and least inside the remote."""
    part = place.part
    low, high = np.reshape(part.body.bounding_box(), (2, 3))
    corner, far = place.bounds
    cell = _VOXEL
    while np.prod((high - low + far - corner) / cell + 4) > _VOXELS:
        cell *= 1.1
    steps = np.indices(((far - corner) / cell).astype(int) + 5)
    corner = corner - 2 * cell
    gaps, normals = place.surface.gaps((corner + cell * steps.reshape(3, -1).T) @ place.turn)
    lining = (gaps < cell + 1) & (normals[:, 2] < 0)
    wanted = np.where(gaps < 0, np.maximum(gaps / cell, -1) * 3, lining).reshape(steps.shape[1:])

    filled = _voxels(part, low, high, cell)
    shape = [fft.next_fast_len(int(n), real=True) for n in np.add(filled.shape, wanted.shape)]
    spectrum = fft.rfftn(filled, shape) * fft.rfftn(wanted[::-1, ::-1, ::-1], shape)
    best = np.unravel_index(fft.irfftn(spectrum, shape).round(6).argmax(), shape)
    shift = low + cell * (np.subtract(best, wanted.shape) + 1.5) - corner
    return place.moved(np.r_[shift, 0, 0, 0])


def _voxels(part: Part, low: Array, high: Array, cell: float) -> Array:
    """The share of each voxel's upright axis that is material."""
    nx, ny, nz = ((high - low) / cell).astype(int) + 1
    x, y, bottom = low.tolist()
    columns, ends, signs = [], [], []
    for column, (i, j) in enumerate(np.ndindex(nx, ny)):
        at = x + (i + 0.5) * cell, y + (j + 0.5) * cell
        for hit in part.body.ray_cast((*at, bottom - 1), (*at, bottom + nz * cell + 1)):
            columns.append(column)
            ends.append((hit.position[2] - bottom) / cell)
            signs.append(1 if hit.normal[2] < 0 else -1)
    # Each entry adds material to all that is above it, and each exit takes it away.
    layers, shares = np.divmod(np.clip(ends, 0, nz), 1)
    changes = np.zeros((nx * ny, nz + 2))
    for above, share in enumerate((1 - shares, shares)):
        np.add.at(changes, (np.array(columns, int), layers.astype(int) + above), signs * share)
    return changes.cumsum(axis=1)[:, :nz].reshape(nx, ny, nz)
