"""Finding a gear in a part: its axis, its two outlines, and each tooth's flanks."""

import math
from functools import cached_property

import numpy as np
import shapely
from shapely import affinity

from pytest_nurb.geometry import (
    PLAY,
    STRAY,
    Gauge,
    Part,
    Point,
    Point2,
    Points,
    Region,
    Span,
    Z,
    block,
    circle_points,
    fit_circle,
    middle,
    openings,
    pieces,
    prism,
    rectangle,
)

from .ideal import LAND_DEPTH
from .pair import Pair
from .scan import Stretches, outermost, widest

STEP = 0.002
"""Between the circles on which flanks are read."""

_ROUND_THE_TEETH = 7200
_ON_THE_BORE = 0.01
# In modules beyond the mate's reach: where a gap's floor turns into its flank.
_FLOOR = 0.2, 0.4
# A side this short is still straight in polar coordinates, to 0.0002.
_SIDE = 0.1


class Gear:
    """Flat regions here are drawn about the gear's axis."""

    def __init__(self, part: Part, pair: Pair, face: float, mate_top: float) -> None:
        self.part, self.pair = part, pair
        self.face = Span(part.bed, part.bed + face)
        self.beside_mate = Span(part.bed - 1, part.bed + mate_top - PLAY)
        self.axis = _axis(part.shadow(Z))
        self.shadow = self._centred(part.shadow(Z, self.beside_mate))
        """Material at any height that the mate reaches, which can foul it."""
        self.radii: Points = np.arange(pair.reach, pair.headroom + STEP, STEP)

    @cached_property
    def core(self) -> Region:
        """Material at every height of the face, which alone can drive."""
        around = self.part.box.inset(-1)
        air = Part(block(around.but(z=self.face.inset(PLAY))) - self.part.body).shadow(Z)
        inside = rectangle(around.x.inset(0.5), around.y.inset(0.5))
        return self._centred(inside.difference(air))

    @cached_property
    def outline(self) -> Region:
        """The core, filled in."""
        return shapely.union_all([shapely.Polygon(each.exterior) for each in pieces(self.core)])

    @cached_property
    def root(self) -> float:
        """The radius of the deepest gap."""
        return float(self.outline.boundary.distance(shapely.Point(0, 0)))

    @property
    def mid_depth(self) -> float:
        return self.pair.reach + self.pair.module

    @property
    def count(self) -> int:
        return int(np.sum(self._at_mid_depth & ~np.roll(self._at_mid_depth, 1)))

    @cached_property
    def angles(self) -> Points:
        """The centrelines of the evenly spaced teeth that lie nearest to the part's."""
        around = np.flatnonzero(self._at_mid_depth) * math.tau / _ROUND_THE_TEETH
        first = np.angle(np.exp(1j * self.pair.teeth * around).sum()) / self.pair.teeth
        return np.asarray(first + self.pair.pitch * np.arange(self.pair.teeth))

    @cached_property
    def driving(self) -> list[Stretches]:
        """Each tooth of the core, as angles from its centreline at each of `radii`."""
        return [self._body(self._polar(self.core, angle)) for angle in self.angles]

    @cached_property
    def fouling(self) -> list[Stretches]:
        """The same of the shadow."""
        teeth = (self._polar(self.shadow, angle) for angle in self.angles)
        return [outermost(map(self._sunk, rings), self.radii) for rings in teeth]

    @cached_property
    def tips(self) -> list[float]:
        """The outermost radius of each tooth."""
        there = (self.radii[np.isfinite(tooth.low)] for tooth in self.driving)
        return [float(radii.max(initial=self.pair.reach)) for radii in there]

    def at(self, radius: float, angle: float, height: float | None = None) -> Point:
        x, y = self.axis[0] + radius * math.cos(angle), self.axis[1] + radius * math.sin(angle)
        return x, y, self.face.middle if height is None else height

    def gauge(self, region: Region, heights: Span) -> Gauge:
        return prism(region, Z, heights).translate((*self.axis, 0))

    @cached_property
    def _at_mid_depth(self) -> np.ndarray:
        points = circle_points((0, 0), self.mid_depth, _ROUND_THE_TEETH)
        shapely.prepare(self.outline)
        return np.asarray(shapely.contains_xy(self.outline, points))

    def _body(self, rings: list[Points]) -> Stretches:
        """A fin beside a tooth is no flank. But circles cross a flat tip at its two corners."""
        body, whole = widest(rings, self.radii), outermost(rings, self.radii)
        tip = self.radii[np.isfinite(body.low)].max(initial=0)
        corners = (self.radii > tip - LAND_DEPTH + STEP) & (self.radii <= tip)
        return Stretches(*np.where(corners, whole, body))

    def _sunk(self, ring: Points) -> Points:
        """Facets stand proud of a gap's hollow floor. The mate's tip runs almost along it, so a
        few microns there would be several times as much play."""
        heights = (ring[:, 0] - self.pair.reach) / self.pair.module
        return ring - np.outer(np.interp(heights, _FLOOR, (STRAY, 0)), (1, 0))

    def _centred(self, region: Region) -> Region:
        return affinity.translate(region, -self.axis[0], -self.axis[1])

    def _polar(self, region: Region, angle: float) -> list[Points]:
        """The rings of one tooth, as radius and angle from its centreline."""
        slope = math.tan(self.pair.pitch / 2)
        near, far = 0.9 * self.pair.reach, self.pair.headroom + 1
        corners = [(near, -near * slope), (far, -far * slope), (far, far * slope)]
        sector = shapely.Polygon([*corners, (near, near * slope)])
        tooth = region.intersection(affinity.rotate(sector, angle, (0, 0), use_radians=True))
        rings = shapely.segmentize(shapely.get_rings(pieces(tooth)), _SIDE)
        points = (shapely.get_coordinates(ring) @ (1, 1j) * np.exp(-1j * angle) for ring in rings)
        return [np.c_[np.abs(each), np.angle(each)] for each in points]


def _axis(shadow: Region) -> Point2:
    """That of the most central hole's round side, or else the middle of the outline."""
    filled = shapely.union_all([shapely.Polygon(each.exterior) for each in pieces(shadow)])
    if filled.is_empty:
        return 0.0, 0.0
    hole = min(openings(shadow), key=filled.centroid.distance, default=None)
    if hole is None or hole.distance(filled.centroid) > 1:
        return middle(filled)
    # Its search is slow where a slot has no one best place, so it is only as fine as it must be.
    spoke = shapely.maximum_inscribed_circle(hole, max(0.001, hole.length * 2e-5))
    centre, corners = shapely.get_coordinates(spoke)[0], shapely.get_coordinates(hole)
    on_it = corners[np.linalg.norm(corners - centre, axis=1) < spoke.length + _ON_THE_BORE]
    if len(on_it) >= 12:
        fitted, _ = fit_circle(on_it)
        if math.dist(fitted, centre) < _ON_THE_BORE:
            return fitted
    return float(centre[0]), float(centre[1])
