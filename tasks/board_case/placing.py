"""Finding where the board sits in a tray, by its pattern of screw holes."""

import math

import numpy as np

from pytest_nurb.geometry import PLAY, Part, Points, Z, circle_points, find_holes

from .board import Board
from .dimensions import Dimensions

_ASTRAY = 1.0
"""A hole this near to its place still says where the board is meant to be."""
_TALLEST = 256.0
"""The printer's height."""
_MOST_HOLES = 200


def place(part: Part, board: Board, size: Dimensions) -> Board | None:
    """The board in the part's coordinates, if one section shows three of its holes."""
    best: Points = np.empty((0, 4))
    level = 0.0
    for height in _heights(part, size):
        if len(matched := _match(part, board, size, height)) > len(best):
            best, level = matched, height
        if len(best) == len(board.holes):
            break
    if len(best) < 3:
        return None
    if len(deeper := _match(part, board, size, level - 1)) == len(best):  # under any lead-in
        best, level = deeper, level - 1
    x, y = (_agreed(offsets) for offsets in best[:, 2:].T)
    tops = np.array([_top(part, centre, size, level) for centre in best[:, :2]])
    return board.moved((x, y, _agreed(tops) - board.underside))


def _heights(part: Part, size: Dimensions) -> list[float]:
    """From the top down, so that a hole is met where its screw is, and not where it comes out."""
    start = min(part.top, part.bed + _TALLEST) - 0.37
    heights = np.arange(start, part.bed, -size.screw_depth / 3)
    # A vertical hole begins and ends at corners, so one section between two corners is enough.
    corners_below = np.searchsorted(np.unique(part.triangles[:, :, Z]), heights)
    return [float(height) for height in heights[np.diff(corners_below, prepend=-1) != 0]]


def _match(part: Part, board: Board, size: Dimensions, height: float) -> Points:
    """The most holes that one move of the pattern lands on: each one's centre, and its move."""
    found = sorted(find_holes(part, Z, height), key=lambda hole: abs(hole.diameter - size.pilot))
    centres = np.array([hole.centre for hole in found[:_MOST_HOLES] if hole.diameter < board.pad])
    if len(centres) < 3:
        return np.empty((0, 4))
    moves = centres[None] - np.array(board.holes)[:, None]
    apart = np.linalg.norm(moves.reshape(-1, 1, 1, 2) - moves, axis=3)
    best = apart[apart.min(axis=2).clip(max=_ASTRAY).sum(axis=1).argmin()]
    pairs = [(hole, row.argmin()) for hole, row in enumerate(best) if row.min() < _ASTRAY]
    return np.array([[*centres[nearest], *moves[hole, nearest]] for hole, nearest in pairs])


def _top(part: Part, centre: Points, size: Dimensions, level: float) -> float:
    """How high the material round a hole rises from this level."""
    radii = (size.core - size.screw_wall / 2, size.core)
    points = (point for radius in radii for point in circle_points(centre.tolist(), radius, 5))
    spans = (span for x, y in points for span in part.spans(Z, (x, y)))
    tops = sorted(span.high for span in spans if span.low <= level <= span.high) or [level]
    return tops[math.floor(0.7 * len(tops))]


def _agreed(values: Points) -> float:
    """The value that suits them all, or else most of them."""
    if np.ptp(values) <= 2 * PLAY:
        return float(values.min() + values.max()) / 2
    return float(np.median(values))
