"""Each tooth as a stack of printed layers, every one a cantilever."""

import math
from typing import NamedTuple

import numpy as np

from pytest_nurb.geometry import Gauge, Span, Z, prism, rectangle
from pytest_nurb.geometry.regions import Points

from .gear import Gear
from .scan import widest

_SPACING = 0.1
_LAYER = 0.01
_MOST_CUTS = 80
_MOST_LAYERS = 2500
_MOST_STEPS = 12
_NO_SECTION = 1e-6


class Beam(NamedTuple):
    """One tooth's cuts, from the root circle outwards. Figures are for a unit load at its tip."""

    angle: float
    tip: float
    distances: Points
    section_moduli: Points
    inertias: Points

    @property
    def stresses(self) -> Points:
        return (self.tip - self.distances) / self.section_moduli

    @property
    def bending(self) -> float:
        """How far the tip moves, for a unit modulus."""
        rates = (self.tip - self.distances) ** 2 / self.inertias
        return float(np.trapezoid(np.r_[rates, 0], np.r_[self.distances, self.tip]))


def beams(gear: Gear) -> list[Beam]:
    count = min(math.ceil(gear.part.box.z.size / _LAYER), _MOST_LAYERS)
    layer = gear.part.box.z.size / count
    layers = gear.part.bed + layer * (np.arange(count) + 0.5)
    found = []
    for angle, tip in zip(gear.angles, gear.lengths, strict=True):
        tooth = _standing(gear, angle)
        distances = _stations(tooth, Span(min(gear.root, gear.pair.reach), tip))
        cuts = (widest(tooth.slice(distance).to_polygons(), layers) for distance in distances)
        widths = np.nan_to_num([cut.high - cut.low for cut in cuts])
        moduli, inertias = (widths**2).sum(axis=1) / 6, (widths**3).sum(axis=1) / 12
        sections = (np.maximum(each * layer, _NO_SECTION) for each in (moduli, inertias))
        found.append(Beam(float(angle), tip, distances, *sections))
    return found


def beside(gear: Gear, angle: float, distance: float) -> Gauge:
    """The tooth's material at a cut."""
    half = distance * math.tan(gear.pair.pitch / 2)
    slab = prism(rectangle(Span.around(distance, 0.2), Span(-half, half)), Z, gear.part.box.z)
    return slab.rotate((0, 0, math.degrees(angle))).translate((*gear.axis, 0)) ^ gear.part.body


def _standing(gear: Gear, angle: float) -> Gauge:
    """One tooth's sector, with its centreline along Z and the print's height along X."""
    cos, sin, (x, y) = math.cos(angle), math.sin(angle), gear.axis
    rows = [[0, 0, 1, 0], [sin, -cos, 0, cos * y - sin * x], [cos, sin, 0, -cos * x - sin * y]]
    tooth, slope = gear.part.body.transform(np.array(rows)), math.tan(gear.pair.pitch / 2)
    return tooth.trim_by_plane((0, 1, slope), 0).trim_by_plane((0, -1, slope), 0)


def _stations(tooth: Gauge, span: Span) -> Points:
    """Evenly spaced, and on each side of the largest steps, so that no slit hides between two."""
    even = np.linspace(*span, min(math.ceil(span.size / _SPACING) + 1, _MOST_CUTS), endpoint=False)
    mesh = tooth.to_mesh64()
    corners: Points = np.asarray(mesh.vert_properties[:, :3][mesh.tri_verts])
    heights = corners[:, :, 2]
    areas = np.abs(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 2])
    steep = (np.ptp(heights, axis=1) < _SPACING / 100) & (heights[:, 0] > span.low)
    steps = heights[steep][np.argsort(-areas[steep], kind="stable")[:_MOST_STEPS]].mean(axis=1)
    every = np.unique(np.r_[even, (steps - 0.002).round(3), (steps + 0.002).round(3)])
    return np.asarray(every[every <= max(span.high - _SPACING / 2, span.low)])
