"""The material that every tooth's sector has. Most sectors are copies, so few are cut out."""

import math

import numpy as np
import shapely

from pytest_nurb.geometry import (
    CHORD,
    Gauge,
    Points,
    Region,
    Span,
    Z,
    normals_of,
    pin,
    prism,
    triangles_of,
)

from .gear import Gear
from .size import Size

_SAME = 2 * CHORD
_ALIKE = 0.3
# How far a sector reaches into the next, in radians, and a zone into the next.
_SEAM, _OVERLAP = 0.01, 0.1
# How far past the hub's furthest corner a boss round the key may reach, and still be quick.
_BOSS = 0.5


def repeated(gear: Gear, size: Size, hub: Region) -> Gauge:
    """It lies about +X and on the bed. `hub` counts as solid."""
    body = gear.part.body.translate((-gear.axis[0], -gear.axis[1], -gear.part.bed))
    half, heights = gear.pair.pitch / 2 + _SEAM, Span(-1, size.room + 1)
    near, far = size.hub_radius * math.cos(half) - _OVERLAP, 2 * gear.pair.headroom

    def wedge(start: float, end: float) -> Gauge:
        corners = [(x, way * x * math.tan(half)) for x in (start, end) for way in (1, -1)]
        return prism(shapely.MultiPoint(corners).convex_hull, Z, heights)

    def common(solid: Gauge, start: float) -> Gauge:
        sectors = (
            (solid ^ wedge(start, far).rotate((0, 0, angle))).rotate((0, 0, -angle))
            for angle in np.degrees(_distinct(triangles_of(solid), gear.angles, half, start))
        )
        found = next(sectors).as_original().simplify(_SAME)
        for sector in sectors:
            # Two facetings of one surface cross everywhere. Left alone, the pieces would multiply.
            found = (found ^ sector).as_original().simplify(_SAME)
        return found

    # Several sectors differ round the key, so that zone is taken apart from the teeth's.
    border = np.hypot(*shapely.get_coordinates(hub).T).max() + _BOSS
    middle = body ^ pin((0, 0), 2 * (border + 3 * _OVERLAP) / math.cos(half), Z, heights)
    inner = common(middle + prism(hub, Z, Span(0, size.room)), near)
    outer = common(body, border)
    # Each is solid in the other's place, so that no seam can open between them.
    return (inner + wedge(border + 2 * _OVERLAP, far)) ^ (outer + wedge(near, border + _OVERLAP))


def _distinct(triangles: Points, angles: Points, half: float, start: float) -> list[float]:
    """The angles of those sectors that are no copy of an earlier one, from `start` outwards."""
    seen: dict[float, Points] = {}
    places = triangles[..., :2] @ (1, 1j)
    for angle in angles:
        turned = places * np.exp(-1j * angle)
        widths = math.tan(half) * turned.real
        nearby = (turned.imag < widths).any(axis=1) & (-turned.imag < widths).any(axis=1)
        corners = turned.real[nearby], turned.imag[nearby], triangles[nearby, :, Z]
        marks = _marks(np.dstack(corners), half, start)
        if all(np.abs(marks - other).max() > _ALIKE for other in seen.values()):
            seen[angle] = marks
    return list(seen)


def _marks(triangles: Points, half: float, start: float) -> Points:
    """A sector's volume, its area and that area's moments in cm: enough to tell a copy."""
    signs = np.ones(len(triangles))
    for x, y, offset in ((math.tan(half), 1, 0), (math.tan(half), -1, 0), (1, 0, start)):
        triangles, signs = _clipped(triangles, signs, triangles @ (x, y, 0) - offset)
    middles, normals = triangles.mean(axis=1), normals_of(triangles) / 2
    areas = signs * np.linalg.norm(normals, axis=1)
    # The sector's cut sides are upright, so they add nothing to this sum for its volume.
    volume = signs * middles[:, Z] @ normals[:, Z]
    return np.asarray(np.r_[volume, areas.sum(), areas @ middles / 10])


def _clipped(triangles: Points, signs: Points, depths: Points) -> tuple[Points, Points]:
    """Where the depths are positive, as triangles to add or to take away."""
    inside = depths > 0
    counts = inside.sum(axis=1)
    crossed = np.flatnonzero(counts % 3)
    alone = (inside[crossed] == (counts[crossed, None] == 1)).argmax(axis=1)
    order = crossed[:, None], (alone[:, None] + np.arange(3)) % 3
    corners, deep = triangles[order], depths[order]
    shares = deep[:, :1] / (deep[:, :1] - deep[:, 1:])
    corners[:, 1:] = corners[:, :1] + shares[..., None] * (corners[:, 1:] - corners[:, :1])
    tips = signs[crossed] * np.where(counts[crossed] == 1, 1, -1)
    return np.r_[triangles[counts > 1], corners], np.r_[signs[counts > 1], tips]
