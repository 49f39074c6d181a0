"""The load case: which material counts, where it is held and loaded, and the cells for it."""

import math

import numpy as np
import shapely
from numpy.typing import ArrayLike

from pytest_nurb.geometry import PLAY, Gauge, Region, Span, Z, disc, prism
from pytest_nurb.geometry.grid import ASIDE
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import CHORD
from pytest_nurb.geometry.triangles import normals_of, surface

from .gear import Gear
from .size import Size

POISSON = 0.35
LOADED = 0.8
"""How far inside the tip circle the load reaches."""

# The largest cell along the radius, in modules: in the wheel, and from the rim outwards.
_WHEEL, _TOOTH = 0.95, 0.52
_ROUND = 4
# The planes in the face and above it, as shares of each. Most changes at the top of the face.
_IN_FACE, _ABOVE = (0, 0.42, 0.75, 1), (0, 0.21, 0.5, 1)
_SAME = 2 * CHORD
_ALIKE = 0.3
_SEAM = 0.01


def movements(gear: Gear, size: Size, hub: Region, finer: float = 1) -> Points:
    """A tip's, in µm: round the axis under the load, and along Z under the push.

    `hub` counts as solid, and `finer` multiplies the number of cells along each axis.
    """
    from .elasticity import compliance

    sector, tip = repeated(gear, size, hub), min(gear.tips)
    rim, near = gear.pair.reach - 0.6 * size.module, tip - LOADED
    outermost = float(np.hypot(*surface(sector)[..., :2].T).max(initial=tip)) + PLAY
    radii = [
        _run(size.hub_radius, rim, _WHEEL * size.module, finer),
        _run(rim, near, _TOOTH * size.module, finer),
        # Whatever stands out beyond the tips carries next to nothing.
        _divided([near, *([tip + PLAY] if outermost > tip + LOADED else []), outermost], finer),
    ]
    angles = _divided(np.linspace(-0.5, 0.5, _ROUND + 1) * gear.pair.pitch, finer)
    low, face, top = -ASIDE, size.face + ASIDE, size.room + 2 * PLAY
    heights = [
        _divided(np.interp(shares, (0, 1), ends), finer)
        for shares, ends in ((_IN_FACE, (low, face)), (_ABOVE, (face, top)))
    ]
    lines = [np.concatenate(radii), angles, np.r_[heights[0][:-1], heights[1]]]
    found = compliance(sector, size.teeth, lines, near, size.face, POISSON)
    return np.asarray(1000 * found * (size.load, size.push) / size.modulus)


def repeated(gear: Gear, size: Size, hub: Region) -> Gauge:
    """The material that every tooth's sector has, about +X and on the bed."""
    half, far = gear.pair.pitch / 2 + _SEAM, 2 * gear.pair.headroom
    corners = [(0, 0), (far, -far * math.tan(half)), (far, far * math.tan(half))]
    plan = shapely.Polygon(corners) - disc((0, 0), 2 * size.hub_radius - 1)
    wedge = prism(plan, Z, Span(-1, size.room + 1))
    body = gear.part.body.translate((-gear.axis[0], -gear.axis[1], -gear.part.bed))
    body += prism(hub, Z, Span(0, size.room))
    common = wedge
    seen: list[Points] = []
    for angle in np.degrees(gear.angles):
        sector = (body ^ wedge.rotate((0, 0, angle))).rotate((0, 0, -angle))
        marks = _marks(sector)
        if all(np.abs(marks - other).max() > _ALIKE for other in seen):
            seen.append(marks)
            # Two facetings of one surface cross everywhere. Left alone, the pieces would multiply.
            common = (common ^ sector).as_original().simplify(_SAME)
    return common


def _marks(sector: Gauge) -> Points:
    """Its volume, its area and that area's moments in cm: enough to tell a copy, which most are."""
    triangles = surface(sector)
    areas = np.linalg.norm(normals_of(triangles), axis=1) / 2
    return np.asarray(np.r_[sector.volume(), areas.sum(), areas @ triangles.sum(axis=1) / 30])


def loaded(gear: Gear) -> Gauge:
    """The material that the load is spread through."""
    tip = min(gear.tips)
    near = disc(gear.at(tip, gear.angles[0])[:2], tip * gear.pair.pitch)
    plan = near - disc(gear.axis, 2 * (tip - LOADED))
    return prism(plan, Z, gear.face) ^ gear.part.body


def _run(low: float, high: float, cell: float, finer: float) -> Points:
    """Evenly spaced planes, without the last."""
    return _divided(np.linspace(low, high, math.ceil((high - low) / cell) + 1), finer)[:-1]


def _divided(planes: ArrayLike, finer: float) -> Points:
    marks = np.asarray(planes)
    last = len(marks) - 1
    places = np.linspace(0, last, math.ceil(finer * last) + 1)
    return np.asarray(np.interp(places, range(last + 1), marks))
