"""Where to cut a part into cells. The planes follow the part, so moving it changes nothing."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from pytest_nurb.geometry import ASIDE, PLAY, Axis, Part, Points, normals_of

_FACES = 4
_LEAST_FACE = 80.0
_NARROWEST = 0.5


def planes(part: Part, axis: Axis, marks: Sequence[float], cell: float) -> Points:
    """At the marks and the largest flat faces, and evenly between them."""
    extent = part.box.along(axis)
    inner = extent.inset(3 * PLAY)
    fixed = [*extent, *(mark for mark in marks if inner.low < mark < inner.high)]
    # A cell that holds the corner between a thin web and its flange makes that joint too stiff.
    for level in _flat_faces(part, axis)[:_FACES]:
        if min(abs(level - other) for other in fixed) > _NARROWEST + ASIDE / 2:
            fixed.append(level)
    runs = [
        np.linspace(low, high, math.ceil((high - low) / cell - 0.0123) + 1)[:-1]
        for low, high in itertools.pairwise(sorted(fixed))
    ]
    return np.concatenate([*runs, [extent.high]])


def _flat_faces(part: Part, axis: Axis) -> list[float]:
    """Just outside each large flat face within the bounding box, the largest first."""
    areas = normals_of(part.triangles)[:, axis] / 2
    extent = part.box.along(axis)
    heights = part.triangles[:, :, axis] - extent.low
    flat = np.ptp(heights, axis=1) < 1e-5
    flat &= (heights[:, 0] > PLAY) & (heights[:, 0] < extent.size - PLAY)
    outside = (heights[flat, 0] + ASIDE * np.sign(areas[flat])).round(5)
    levels, face = np.unique(outside, return_inverse=True)
    totals = np.bincount(face, np.abs(areas[flat])).round()
    order = np.argsort(-totals, kind="stable")
    return [extent.low + float(levels[n]) for n in order if totals[n] >= _LEAST_FACE]
