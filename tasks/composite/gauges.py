"""A description's features as gauges, laid over the plate that a part really has."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import UP, Axis, Box, Gauge, Part, Region, Span, X, Y, Z

from .description import (
    Corner,
    Extent,
    Feature,
    Length,
    Outline,
    Polygon,
    Prism,
    Rounded,
    Size,
    Teardrop,
)

# Above any polish on the bed, and under any on the plate's top.
_WAIST = 1.6
# A plate that is further off than this tells nothing of where its features should be.
_FOLLOWED = 3.0, 3.0, 1.2


@dataclass(frozen=True)
class Frame:
    """Features are placed from the plate's faces, so a plate of the wrong size costs one check."""

    origin: Sequence[float]
    growth: Sequence[float]
    """How much larger the plate is than stated, along each axis."""
    chord: float | None = None
    """For a rough model, how far its circles may stray."""

    @classmethod
    def of(cls, plate: Box, size: Size) -> "Frame":
        origin, growth = [], []
        for axis, wanted in zip(Axis, (size.length, size.width, size.thickness), strict=True):
            span = plate.along(axis)
            if abs(span.size - wanted) > _FOLLOWED[axis]:
                span = (
                    Span.around(span.middle, wanted)
                    if axis is not Z
                    else Span(span.low, span.low + wanted)
                )
            origin.append(span.low)
            growth.append(span.size - size.description.stated[axis])
        return cls(origin, growth)

    def at(self, length: Length, axis: Axis) -> float:
        return self.origin[axis] + length.real + length.imag * self.growth[axis]

    def span(self, extent: Extent, axis: Axis) -> Span:
        return Span(self.at(extent[0], axis), self.at(extent[1], axis))

    def gauge(self, feature: Feature, by: float = 0) -> Gauge:
        """The feature with each of its faces moved outwards by this much."""
        return g.union(self._prism(each, by) for each in feature.prisms)

    def core(self, cut: Feature, inset: float) -> Gauge:
        """The middle of a cut, and of the air over its mouth."""
        prisms = (
            each._replace(extent=(each.extent[0], each.extent[1] + inset * (each.axis is Z)))
            for each in cut.prisms
        )
        return g.union(self._prism(each, -inset) for each in prisms)

    def box(self, prism: Prism, outline: Outline) -> Box:
        u0, v0, u1, v1 = self.region(outline, prism.axis).bounds
        along = self.span(prism.extent, prism.axis)
        return Box.from_bounds(
            [*prism.axis.point(along.low, (u0, v0)), *prism.axis.point(along.high, (u1, v1))]
        )

    def region(self, outline: Outline, axis: Axis, by: float = 0) -> Region:
        match outline:
            case Polygon(corners):
                polygon = shapely.Polygon([self._point(each, axis) for each in corners])
                return polygon.buffer(by, join_style="mitre")
            case Teardrop(centre, radius):
                u, v = self._point(centre, axis)
                bowl = self._arcs(radius + by).reshape(-1, 2) + np.array([u, v])
                tip = u, v + (radius + by) * math.sqrt(2)
                return shapely.LineString([*bowl, tip]).convex_hull
            case Rounded(across, deep, radius):
                radius = max(radius + by, 0) if radius else 0
                (u0, u1), (v0, v1) = (
                    self.span(extent, each).inset(radius - by)
                    for extent, each in zip((across, deep), axis.across, strict=True)
                )
                centres = np.array([(u1, v1), (u0, v1), (u0, v0), (u1, v0)])
                points = (self._arcs(radius) + centres[:, None]).reshape(-1, 2)
                steps = np.abs(points - np.roll(points, 1, axis=0)).max(axis=1)
                return shapely.Polygon(points[steps > 1e-7])

    def _arcs(self, radius: float) -> g.Points:
        """The four quarters of a circle, each with both of its ends."""
        sides = math.pi * math.sqrt(radius / (2 * (self.chord or g.CHORD / 2)))
        count = max(math.ceil(sides / 4), 5) if radius else 1
        angles = (np.arange(4)[:, None] + np.linspace(0, 1, count + 1)) * math.pi / 2
        return np.stack([radius * np.cos(angles), radius * np.sin(angles)], axis=2)

    def _prism(self, prism: Prism, by: float) -> Gauge:
        region = self.region(prism.outline, prism.axis, by)
        if prism.hollow:
            region -= self.region(prism.hollow, prism.axis, -by)
        return g.prism(region, prism.axis, self.span(prism.extent, prism.axis).inset(-by))

    def _point(self, corner: Corner, axis: Axis) -> tuple[float, float]:
        u, v = map(self.at, corner, axis.across)
        return u, v


def find_plate(part: Part, size: Size) -> Box:
    """By its longest sides and its widest top, whatever sticks out of it or stands on it."""
    spans = [part.box.x, part.box.y]
    if outlines := g.pieces(part.section(Z, part.bed + _WAIST)):
        corners = shapely.get_coordinates(shapely.orient_polygons(outlines[0]).exterior)
        starts, steps = corners[:-1], np.diff(corners, axis=0)
        for axis, turn in ((X, 1), (Y, -1)):
            straight = np.abs(steps[:, axis]) <= 1e-3 * np.abs(steps[:, 1 - axis])
            lengths = turn * steps[:, 1 - axis] * straight
            low = _commonest(starts[:, axis], -lengths, spans[axis].low)
            spans[axis] = Span(low, _commonest(starts[:, axis], lengths, spans[axis].high))
    heights = part.triangles[:, :, UP.axis]
    areas = g.normals_of(part.triangles)[:, UP.axis] * (np.ptp(heights, axis=1) < 1e-3)
    near = np.abs(heights[:, 0] - part.bed - size.thickness) <= _FOLLOWED[Z]
    widest = _commonest(heights[:, 0], areas, part.top)
    return Box(spans[X], spans[Y], Span(part.bed, _commonest(heights[:, 0], areas * near, widest)))


def _commonest(values: g.Points, weights: g.Points, otherwise: float) -> float:
    values, weights = values[weights > 1e-9], weights[weights > 1e-9]
    if not len(values):
        return otherwise
    order = np.argsort(values)
    groups = np.cumsum(np.diff(values[order], prepend=values.min()) > g.CHORD)
    chosen = order[groups == np.bincount(groups, weights[order]).argmax()]
    return float(np.average(values[chosen], weights=weights[chosen]))
