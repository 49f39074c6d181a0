"""The load case: where a sector is held and loaded, and the cells for it."""

import math
from dataclasses import replace

import numpy as np

from pytest_nurb.geometry import (
    ASIDE,
    PLAY,
    Gauge,
    Movements,
    Points,
    Region,
    Z,
    disc,
    prism,
    triangles_of,
)

from .gear import Gear
from .sectors import repeated
from .size import Size

POISSON = 0.35
LOADED = 0.8
"""How far inside the tip circle the load reaches."""

# The largest first cell along the radius, in modules: in the wheel, and from the rim outwards.
_WHEEL, _TOOTH = 0.95, 0.52
_ROUND = 4
# The planes in the face and above it, as shares of each. Most changes at the top of the face.
_IN_FACE, _ABOVE = (0, 0.42, 0.75, 1), (0, 0.21, 0.5, 1)


def movements(gear: Gear, size: Size, hub: Region) -> Movements:
    """A tip's, in µm: round the axis under the load, and along Z under the push.

    `hub` counts as solid.
    """
    from .elasticity import compliance

    sector, tip = repeated(gear, size, hub), min(gear.tips)
    rim, near = gear.pair.reach - 0.6 * size.module, tip - LOADED
    outermost = float(np.hypot(*triangles_of(sector)[..., :2].T).max(initial=tip)) + PLAY
    radii = [
        _run(size.hub_radius, rim, _WHEEL * size.module),
        _run(rim, near, _TOOTH * size.module),
        # Whatever stands out beyond the tips carries next to nothing.
        np.array([near, *([tip + PLAY] if outermost > tip + LOADED else []), outermost]),
    ]
    angles = np.linspace(-0.5, 0.5, _ROUND + 1) * gear.pair.pitch
    low, face, top = -ASIDE, size.face + ASIDE, size.room + 2 * PLAY
    heights = np.interp(_IN_FACE, (0, 1), (low, face)), np.interp(_ABOVE, (0, 1), (face, top))
    lines = [np.concatenate(radii), angles, np.r_[heights[0][:-1], heights[1]]]
    found = compliance(sector, size.teeth, lines, near, size.face, POISSON)
    if found.unsettled:
        radius, angle, height = found.unsettled
        place = gear.at(radius, gear.angles[0] + angle, gear.part.bed + height)
        found = replace(found, unsettled=place)
    return found.times(1000 * np.array([size.load, size.push]) / size.modulus)


def loaded(gear: Gear) -> Gauge:
    """The material that the load is spread through."""
    tip = min(gear.tips)
    near = disc(gear.at(tip, gear.angles[0])[:2], tip * gear.pair.pitch)
    plan = near - disc(gear.axis, 2 * (tip - LOADED))
    return prism(plan, Z, gear.face) ^ gear.part.body


def _run(low: float, high: float, cell: float) -> Points:
    """Evenly spaced planes, without the last."""
    return np.linspace(low, high, math.ceil((high - low) / cell) + 1)[:-1]
