"""The body between hub and teeth, as rings that shear past each other."""

import math

import numpy as np

from pytest_nurb.geometry import PLAY, Part, Region, Span, disc
from pytest_nurb.geometry.regions import Points

from .gear import Gear
from .scan import extremes

_SPACING = 0.005
# A facet's side this short is still straight in radius and height, to 0.005.
_SIDE = 0.5


def solid_rings(gear: Gear, hub: Region, hub_radius: float, most: float) -> tuple[Points, Points]:
    """Radii from the hub to the root circle, and how far up each whole circle is solid.

    The hub counts as solid: a tall key's slot reaches past `hub_radius`.
    """
    root, bed = max(min(gear.root, gear.pair.reach), hub_radius + PLAY), gear.part.bed
    radii = np.linspace(hub_radius, root, math.ceil((root - hub_radius) / _SPACING))
    annulus = disc((0, 0), 2 * root - PLAY) - hub
    air = gear.gauge(annulus, Span(bed + PLAY, bed + most)) - gear.part.body
    if air.is_empty():
        return radii, np.full_like(radii, most)
    corners = Part(air.refine_to_length(_SIDE)).triangles - (*gear.axis, bed)
    polar = np.dstack([np.hypot(corners[..., 0], corners[..., 1]), corners[..., 2]])
    sides = np.dstack([polar, np.roll(polar, -1, axis=1)]).reshape(-1, 4)
    return radii, np.nan_to_num(extremes(sides, radii).low, nan=most)
