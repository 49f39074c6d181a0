"""Linear elasticity of a wheel that repeats, from one sector of it, by the finite cell method.

The sector is unrolled: X is the radius, Y the arc on a circle of `_UNROLLED_AT`, and Z the height.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from manifold3d import Manifold

from pytest_nurb.geometry import Axis, Facing, Movements, Points, X, Y, Z, elements
from pytest_nurb.geometry.elements import ELEMENT, GAUSS_POINTS, NODES, Indices, Pieces
from pytest_nurb.geometry.stiffness import Flags, Structure, settled

from .waves import in_waves

_UNROLLED_AT = 15.0
# A facet's side this short is still straight when it is unrolled, to 0.008.
_SIDE = 0.6
_MOST_ELEMENTS = 4000

_RATES = elements.shapes(GAUSS_POINTS)

# The true slopes, from each movement's three unrolled ones and its ratio to the radius.
_GRADIENT = np.einsum("pm,qi->pqmi", np.eye(3), np.eye(3, 4))
_GRADIENT[1, 1, 0, 3], _GRADIENT[0, 1, 1, 3] = 1, -1


def unrolled(sector: Manifold) -> Manifold:
    """It lies about +X, and off the Z axis."""

    def polar(points: Points) -> Points:
        x, y, z = points.T
        return np.stack([np.hypot(x, y), _UNROLLED_AT * np.arctan2(y, x), z], axis=1)

    return sector.refine_to_length(_SIDE).warp_batch(polar)


@dataclass(frozen=True)
class _Sector(Structure):
    count: int
    tip: float
    face: float

    cuts = Facing(X, -1), Facing(Y, -1), Facing(Y, 1)

    def held(self, pieces: Pieces) -> Flags:
        held = np.zeros((len(pieces), NODES), dtype=bool)
        on_the_hub = pieces.on_side(X, 0) & (pieces.cell[pieces.owner, X] == 0)
        held[pieces.owner[on_the_hub, None], elements.side(X, 0)] = True
        return held

    def shares(self, pieces: Pieces, weights: Points) -> Points:
        radii = pieces.low[:, :1] + pieces.size[:, :1] * GAUSS_POINTS[0]
        middles = pieces.low + pieces.size / 2
        loaded = (middles[:, X] > self.tip) & (middles[:, Z] < self.face)
        volumes = loaded * pieces.size.prod(axis=1)
        return np.asarray(volumes[:, None] * (weights * radii) @ _RATES[:, 3].T)

    def joints(self, pieces: Pieces) -> dict[Axis, Indices]:
        """With those, last column then first, that meet once the sector is repeated."""
        joints, rolled = super().joints(pieces), pieces.cell.copy()
        rolled[:, Y] = (rolled[:, Y] + 1) % (len(pieces.lines[Y]) - 1)
        across = replace(pieces, cell=rolled).joints(Y)
        return joints | {Y: np.r_[joints[Y], across[rolled[across[:, 0], Y] == 0]]}

    def far_side(self, pieces: Pieces) -> Flags:
        last = pieces.cell[:, Y] == len(pieces.lines[Y]) - 2
        return np.asarray(last[:, None] & (ELEMENT.doflocs[:, Y] == 1))

    def rates(self, low: Points, size: Points) -> Points:
        """With the shape functions themselves after their slopes."""
        volumes = size.prod(axis=1, keepdims=True) / _UNROLLED_AT
        scales = np.c_[1 / size, np.ones(len(size))] * np.sqrt(volumes)
        rings = np.array(list(map(_rates_in_ring, low[:, X].tolist(), size[:, X].tolist())))
        return np.asarray(scales[:, :, None, None] * rings)

    @cached_property
    def law_of_rates(self) -> Points:
        law = np.einsum("pqmi,pqrs,rsnj->mnij", _GRADIENT, self.law, _GRADIENT)
        return np.asarray(law.reshape(9, 16))

    def slopes(self, places: Points, rates: Points) -> Points:
        turning = _UNROLLED_AT * rates[:, :, Y]
        turning[:, :, X] -= rates[:, :, 3, Y]
        turning[:, :, Y] += rates[:, :, 3, X]
        turning /= places[:, :, X, None, None]
        return np.stack([rates[:, :, X], turning, rates[:, :, Z]], axis=2)

    def areas(self, pieces: Pieces) -> Points:
        areas = super().areas(pieces)
        areas[:, [X, Z]] *= pieces.placed[:, :, X].mean(axis=1, keepdims=True) / _UNROLLED_AT
        return areas

    def solved(self, reduced: Points) -> tuple[Points, Points]:
        return in_waves(reduced, self.count)


@lru_cache(maxsize=256)
def _rates_in_ring(low: float, size: float) -> Points:
    radius = low + size * GAUSS_POINTS[0]
    scales = np.tile(np.sqrt(radius), (4, 1))
    scales[1::2] *= np.array([[_UNROLLED_AT], [1]]) / radius
    return np.asarray((_RATES * scales).swapaxes(0, 1) @ elements.CUBIC_FIT)


def compliance(
    sector: Manifold,
    count: int,
    lines: Sequence[Points],
    tip: float,
    face: float,
    poisson: float,
) -> Movements:
    """How far a unit load moves the material that it is spread in: round the axis, and along it.

    That material is beyond `tip` and below `face`, and the modulus is 1. `lines` are radii, angles
    and heights, with `tip` and `face` among them. The wheel is held at the first radius. The angles
    span one of its `count` sectors, in two cells or more. An unsettled place is in those terms.
    """
    radii, angles, heights = lines
    flat = unrolled(sector).trim_by_plane((1, 0, 0), radii[0])
    for way, angle in ((1, angles[0]), (-1, angles[-1])):
        flat = flat.trim_by_plane((0, way, 0), way * _UNROLLED_AT * angle)
    if flat.is_empty():
        return Movements(np.full(2, math.inf))
    wheel, grid = _Sector(poisson, count, tip, face), [radii, _UNROLLED_AT * angles, heights]
    found = settled(wheel, flat, grid, (Y, Z), _MOST_ELEMENTS)
    if not found.unsettled:
        return found
    radius, arc, height = found.unsettled
    return replace(found, unsettled=(radius, arc / _UNROLLED_AT, height))
