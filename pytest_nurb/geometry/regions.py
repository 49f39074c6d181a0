"""Flat regions: what a section, a shadow or a face is, and the operations on them."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from pytest_nurb.geometry.space import CHORD, PLAY, Point2, Span

Region = BaseGeometry
Points = NDArray[np.float64]

ALIKE = 1e-6
"""The area by which two regions may differ and still count as one."""

_DUST = 1e-9
# A facet's diagonal leaves a corner that is none, and offsets are slow in the number of corners.
_IN_LINE = 1e-7
# shapely's buffer can be off by 1% of its distance.
_ROUGH_BUFFER = 1.02
# Manifold cuts off a mitre that is twice as long as the offset.
_SHARPEST = 1.95
_CORE_SIDES = 48
# In tolerances: an outline that simplifying shortens by more than this has lost something.
_SHORTER = 100


def sides_for(radius: float) -> int:
    """Sides of a polygon that is far nearer to its circle than a part's facets are."""
    return 4 * math.ceil(math.pi * math.sqrt(2 * max(radius, 0.1) / CHORD) / 4)


def rectangle(u: Span, v: Span) -> Region:
    return shapely.box(u.low, v.low, u.high, v.high) if min(u.size, v.size) > 0 else Polygon()


def disc(centre: Sequence[float], diameter: float) -> Region:
    radius = diameter / 2
    return shapely.Point(centre).buffer(radius, quad_segs=sides_for(radius) // 4)


def circle_points(centre: Sequence[float], radius: float, count: int) -> Points:
    """Points evenly round a circle, anticlockwise from the first coordinate's direction."""
    angles = np.linspace(0, 2 * math.pi, count, endpoint=False)
    return np.asarray(centre + radius * np.c_[np.cos(angles), np.sin(angles)], dtype=float)


def pieces(region: Region) -> list[Polygon]:
    """The separate areas of a region, largest first."""
    if isinstance(region, Polygon):
        return [region] if region.area > _DUST else []
    parts = shapely.get_parts(region)
    if not isinstance(region, shapely.MultiPolygon):
        parts = shapely.get_parts(parts)
    areas = [part for part in parts if isinstance(part, Polygon) and part.area > _DUST]
    return sorted(areas, key=lambda part: -part.area)


def alike(one: Region, other: Region) -> bool:
    """A prism's sections differ only in where its facets' diagonals cross them."""
    return abs(one.area - other.area) < ALIKE and (one ^ other).area < ALIKE


def simplified(region: Region, by: float) -> Region:
    """With fewer corners, and with every foil and slit that it had."""
    # Guarding those takes five times as long, and an outline that loses one gets shorter.
    rough = shapely.simplify(region, by, preserve_topology=False)
    if region.length - rough.length > _SHORTER * by or _ring_count(rough) != _ring_count(region):
        return shapely.simplify(region, by)
    return rough


def _ring_count(region: Region) -> int:
    return int(shapely.get_num_geometries(region.boundary))


def openings(region: Region) -> list[Polygon]:
    """The holes that the region wholly surrounds."""
    holes = (Polygon(ring) for piece in pieces(region) for ring in piece.interiors)
    return [hole for hole in holes if hole.area > CHORD**2]


def middle(region: Region) -> Point2:
    centroid = region.centroid
    return centroid.x, centroid.y


def spot(region: Region) -> Point2:
    """A point that is really inside the region's largest piece."""
    point = pieces(region)[0].representative_point()
    return point.x, point.y


def edge_points(region: Region, spacing: float) -> Points:
    return np.asarray(shapely.get_coordinates(shapely.segmentize(region, spacing)))


def grow(region: Region, *steps: float) -> Region:
    """The region grown by each step in turn, or shrunk by one that is negative.

    shapely's own buffer first simplifies by 1% of the distance, which eats the tolerance.
    """
    contours = to_contours(region)
    for by in steps:
        contours = contours.simplify(_IN_LINE).offset(by, quality=sides_for(abs(by)))
    return from_contours(contours)


def thick(region: Region, thickness: float) -> Region:
    """The region without whatever is thinner than `thickness`. Square corners stay square."""
    radius = (thickness - PLAY) / 2
    whole = to_contours(region)
    if _surely_thick(region, radius):
        return from_contours(whole)
    core = whole.offset(-radius, quality=_CORE_SIDES)
    return from_contours(core.offset(radius + CHORD, JoinType.Miter) ^ whole)


def _surely_thick(region: Region, radius: float) -> bool:
    """Whether `thick` leaves all of it, by a rougher and far quicker test. False proves nothing."""
    radius *= _ROUGH_BUFFER
    core = shapely.buffer(region, -radius, quad_segs=_CORE_SIDES // 4)
    regrown = shapely.buffer(core, radius + 1.5 * CHORD, join_style="mitre", mitre_limit=_SHARPEST)
    return bool(regrown.covers(region))


def fit_circle(points: Points) -> tuple[Point2, float]:
    """The centre of the least-squares circle, and the furthest that a point lies off it."""
    origin = points.mean(axis=0)
    local = points - origin
    system = np.c_[2 * local, np.ones(len(local))]
    centre = np.linalg.lstsq(system, (local**2).sum(axis=1))[0][:2]
    radii = np.linalg.norm(local - centre, axis=1)
    u, v = origin + centre
    return (float(u), float(v)), float(np.abs(radii - radii.mean()).max())


def to_contours(region: Region) -> CrossSection:
    rings = shapely.get_rings(shapely.orient_polygons(pieces(region)))
    return CrossSection([shapely.get_coordinates(ring)[:-1] for ring in rings])


def from_contours(contours: CrossSection) -> Region:
    areas = []
    for piece in contours.decompose():
        rings = [shapely.linearrings(ring) for ring in piece.to_polygons() if len(ring) > 2]
        if len(rings) > 1:
            rings.sort(key=lambda ring: -Polygon(ring).area)
        if rings:
            areas.append(shapely.polygons(rings[0], rings[1:] or None))
    region: Region = shapely.multipolygons(areas) if areas else shapely.MultiPolygon()
    if region.is_valid:
        return region
    return shapely.make_valid(region, method="structure", keep_collapsed=False)
