"""Round holes that no section finds, to tell what was cut in place of the hole that was wanted."""

import math
from dataclasses import dataclass

import numpy as np

from pytest_nurb.geometry.features import Hole, find_holes
from pytest_nurb.geometry.gauges import Gauge, pin
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.space import PLAY, Axis, Point, Point2, Span
from pytest_nurb.geometry.triangles import normals_of
from pytest_nurb.geometry.verdict import HOLDS, Verdict, fault

_PARALLEL = math.sin(math.radians(2))
_SAME_CENTRE = 0.3
_FEWEST_FACETS = 12
# The mean of a flat wall's normals is 1 long, and that of a 60° arc's is this.
_CURVED = 0.955
_MOST_TRIED = 40


@dataclass(frozen=True)
class Bore:
    axis: Axis
    centre: Point2
    diameter: float
    span: Span

    @property
    def middle(self) -> Point:
        return self.axis.point(self.span.middle, self.centre)

    @property
    def gauge(self) -> Gauge:
        return pin(self.centre, self.diameter, self.axis, self.span)


def find_bore(part: Part, axis: Axis, diameter: float) -> Bore | None:
    """A hollow, round wall of about this diameter. It may be blind, or open along one side."""
    normals = normals_of(part.triangles)
    sizes = np.linalg.norm(normals, axis=1)
    along = np.abs(normals[:, axis]) < _PARALLEL * sizes
    walls, inward = part.triangles[along], (normals[along] / sizes[along, None])[:, axis.across]
    centres = walls.mean(axis=1)[:, axis.across] + inward * diameter / 2
    for centre in centres[:: len(centres) // _MOST_TRIED + 1]:
        same = np.linalg.norm(centres - centre, axis=1) < _SAME_CENTRE
        if same.sum() >= _FEWEST_FACETS and np.linalg.norm(inward[same].mean(axis=0)) < _CURVED:
            (u, v), ends = centres[same].mean(axis=0).tolist(), walls[same][:, :, axis]
            return Bore(axis, (u, v), diameter, Span(float(ends.min()), float(ends.max())))
    return None


def no_bore_across(part: Part, axis: Axis, diameter: float, expected: str) -> Verdict:
    """No hole of about this diameter runs along another axis."""
    for other in axis.across:
        if bore := find_bore(part, other, diameter):
            found = f"one cut along {other.name}"
            return fault(f"{expected} along {axis.name}", found, bore.middle).showing(bore.gauge)
    return HOLDS


def lean_of(part: Part, axis: Axis, hole: Hole, within: Span) -> float:
    """By how many degrees a straight hole is off the axis. It is 0 for any other shape."""
    centres = []
    for at in (within.low, within.middle, within.high):
        if not (holes := find_holes(part, axis, at)):
            return 0.0
        centres.append(
            min((each.centre for each in holes), key=lambda c: math.dist(c, hole.centre))
        )
    low, middle, high = np.array(centres)
    drift = math.dist(low, high)
    straight = math.dist(middle, (low + high) / 2) < drift / 10
    return math.degrees(math.atan2(drift, within.size)) if straight and drift > PLAY else 0.0
