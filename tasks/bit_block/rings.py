"""A quick proof that rings lie wholly in material or wholly in air. A boolean takes far longer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from pytest_nurb.geometry import CHORD, Part, Point2, Points, Z, nearest_points


class Ring(NamedTuple):
    """The arguments of `geometry.ring`, with a convex outline."""

    centre: Point2
    outline: Sequence[Point2]


def surely(part: Part, rings: Sequence[Ring], solid: bool) -> bool:
    """Whether no facet comes near a ring, and each is on the right side. False proves nothing."""
    lows, highs = part.triangles.min(axis=1).T.copy(), part.triangles.max(axis=1).T.copy()
    for ring in rings:
        (x, y), outline = ring.centre, np.array(ring.outline)
        (_, bottom), (reach, top) = outline.min(axis=0), outline.max(axis=0)
        near = (highs[0] >= x - reach) & (highs[1] >= y - reach) & (highs[2] >= bottom)
        near &= (lows[0] <= x + reach) & (lows[1] <= y + reach) & (lows[2] <= top)
        if not _apart(part.triangles[near] - (x, y, 0), outline):
            return False
        radius, height = outline.mean(axis=0)
        spans = part.spans(Z, (x + 0.6 * radius, y + 0.8 * radius))
        if any(span.low < height < span.high for span in spans) != solid:
            return False
    return True


def _apart(triangles: Points, outline: Points) -> bool:
    """Whether each triangle, as radii and heights, lies beyond one side of the outline."""
    corners, heights = triangles[:, :, 0] + 1j * triangles[:, :, 1], triangles[:, :, 2]
    towards = np.exp(1j * np.angle(nearest_points(triangles[:, :, :2]) @ (1, 1j)))
    # All over a triangle, the radius is between these two, each taken linearly from the corners.
    most, least = np.abs(corners), (corners * towards.conj()[:, None]).real
    # A faceted ring's sides cut inside its circles.
    sides = ConvexHull([*outline, *(outline - (2 * CHORD, 0))]).equations
    beyond = np.zeros(len(triangles), bool)
    for outwards, up, offset in sides:
        gaps = outwards * (least if outwards > 0 else most) + up * heights + offset
        beyond |= (gaps > CHORD).all(axis=1)
    return bool(beyond.all())
