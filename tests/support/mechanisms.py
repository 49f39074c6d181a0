"""Linkages, gears and cases as Manifold models, with facets as fine as a built part's."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Box, Part, Span, Z


def slab(x0: float, x1: float, y0: float, y1: float, z0: float, z1: float) -> g.Gauge:
    return g.block(Box(Span(x0, x1), Span(y0, y1), Span(z0, z1)))


def link(pivots: Sequence[g.Point2], layer: int, axis: g.Axis = Z) -> Part:
    """4 thick, and 0.3 from the next layer, with a 3.4 hole at each pivot."""
    outline = shapely.union_all([g.disc(each, 10) for each in pivots]).convex_hull
    holes = shapely.union_all([g.disc(each, 3.4) for each in pivots])
    return Part(g.prism(outline - holes, axis, Span(4.3 * layer, 4.3 * layer + 4)))


def gear(centre: g.Point2, teeth: int, layer: int, turned: float = 0) -> g.Gauge:
    """An involute spur gear on a 5.6 bore, with a tooth `turned` degrees from +X."""
    module, backlash = 1.5, 0.5
    pitch, pressure = module * teeth / 2, math.radians(20)
    base = pitch * math.cos(pressure)
    radii = np.linspace(pitch - 1.25 * module, pitch + module, 12)
    rolled = np.arccos(np.minimum(base / radii, 1))
    half = (math.pi * module - backlash) / 4 / pitch + math.tan(pressure) - pressure
    half = half - (np.tan(rolled) - rolled)
    middles = math.radians(turned) + np.arange(teeth)[:, None] * 2 * math.pi / teeth
    corners = np.r_[radii, radii[::-1]] * np.exp(1j * (middles + np.r_[-half, half[::-1]]))
    outline = shapely.Polygon(np.c_[corners.real.ravel(), corners.imag.ravel()] + centre)
    return g.prism(outline - g.disc(centre, 5.6), Z, Span(6.4 * layer, 6.4 * layer + 6))
