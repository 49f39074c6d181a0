"""A D-shaped stem, its flat facing +X, and how it lies in one section of a bore."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from pytest_nurb.geometry import (
    Point2,
    Points,
    Region,
    Span,
    circle_points,
    disc,
    edge_points,
    pieces,
    rectangle,
)

_RIM_SPACING = 0.02
# Turned by a hair, so that none is exactly square to the flat.
_DIRECTIONS = circle_points((1e-9, 0), 1, 32)


@dataclass(frozen=True)
class Stem:
    diameter: float
    across_flat: float
    depth: float

    @property
    def radius(self) -> float:
        return self.diameter / 2

    @property
    def flat(self) -> float:
        """How far the flat is from the axis."""
        return self.across_flat - self.radius

    def outline(self, centre: Point2, growth: float = 0.0, turn: float = 0.0) -> Region:
        """Growing by g moves both the radius and the flat out by g / 2."""
        beside = Span.around(0, 2 * self.diameter + growth)
        behind_flat = rectangle(Span(beside.low, self.flat + growth / 2), beside)
        shape = disc((0, 0), self.diameter + growth) & behind_flat
        return shapely.affinity.translate(shapely.affinity.rotate(shape, turn, (0, 0)), *centre)

    def rim(self, material: Region, centre: Point2) -> Points:
        """The edges of the material that the stem could come up against."""
        rings = shapely.get_rings(shapely.get_parts(material))
        gaps = shapely.distance(rings, shapely.Point(centre))
        near = rings[gaps <= gaps.min(initial=math.inf) + self.diameter + _RIM_SPACING]
        points = edge_points(shapely.MultiLineString(list(near)), _RIM_SPACING)
        distances = np.linalg.norm(points - centre, axis=1)
        return np.asarray(points[distances <= distances.min(initial=math.inf) + self.diameter])

    def growth(self, rim: Points, centre: Point2) -> tuple[float, Point2]:
        """How much the stem can grow before it touches the rim, and the point that it touches."""
        offsets = rim - centre
        past_round = np.hypot(offsets[:, 0], offsets[:, 1]) - self.radius
        gaps = np.maximum(past_round, offsets[:, 0] - self.flat)
        x, y = rim[gaps.argmin()].tolist()
        return 2 * float(gaps.min()), (x, y)

    def roomiest(self, rim: Points, start: Point2) -> Point2:
        # Deferred: scipy is slow to import, and listing tasks does not need it.
        from scipy.optimize import minimize

        def tightness(centre: Points) -> float:
            place = (centre[0], centre[1])
            strayed = math.dist(place, start)
            # The slight pull settles a tie in a bore that is roomy along one direction.
            pull = 1e-3 * strayed + 10 * max(0, strayed - self.radius)
            return pull - self.growth(rim, place)[0]

        place = np.array(start)
        for step in (0.3, 0.03):
            simplex = place + np.array([(0, 0), (step, 0), (0, step)])
            place = minimize(
                tightness, place, method="Nelder-Mead", options={"initial_simplex": simplex}
            ).x
        return float(place[0]), float(place[1])

    def slides(self, material: Region, centre: Point2) -> Points:
        """The furthest move in each of many directions. None is longer than the diameter."""
        offsets = self.rim(material, centre) - centre
        ahead = offsets @ _DIRECTIONS.T
        square = self.radius**2 - (offsets**2).sum(axis=1, keepdims=True) + ahead**2
        half_chord = np.sqrt(square.clip(0))
        # Each point is in the moving stem from when it is both in the circle and behind the flat.
        at_flat = (offsets[:, :1] - self.flat) / _DIRECTIONS[:, 0]
        forward = _DIRECTIONS[:, 0] > 0
        enters = np.maximum(ahead - half_chord, np.where(forward, at_flat, -np.inf))
        leaves = np.minimum(ahead + half_chord, np.where(forward, np.inf, at_flat))
        met = (square > 0) & (enters <= leaves) & (leaves > 0)
        moves = enters.min(axis=0, where=met, initial=self.diameter).clip(0)
        return np.asarray(moves[:, None] * _DIRECTIONS)


def widest_rod(material: Region, near: Point2, least: float) -> float:
    """The diameter of the widest rod that fits there, or 0 if that is under `least`."""
    air = shapely.MultiPolygon(pieces(disc(near, least + 3) - material))
    if air.buffer(-least / 2).is_empty:
        return 0.0
    return 2 * float(shapely.maximum_inscribed_circle(air, 0.002).length)


def deepest_cut(shape: Region, material: Region) -> float:
    """How far a shape's edge runs below the surface of the material."""
    points = edge_points(shape, 0.05)
    inside = points[shapely.contains_xy(material, points)]
    if not len(inside):
        return 0.0
    return float(np.max(shapely.distance(shapely.points(inside), material.boundary)))
