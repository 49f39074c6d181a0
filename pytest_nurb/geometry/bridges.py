"""Straight lines through a layer that are anchored at both ends."""

import math
from collections.abc import Iterator

import numpy as np
from manifold3d import CrossSection

from pytest_nurb.geometry.layers import LINE, ROUGH, sides_of
from pytest_nurb.geometry.regions import Points

_PITCH = LINE / 2
_EVEN_DIRECTIONS = [0, 90, 45, 135, 15, 165, 75, 105, 30, 150, 60, 120]
_SIDES_FOLLOWED = 4
_ONTO_ANCHOR = 5 * ROUGH


def bridged(gap: CrossSection, anchors: CrossSection, longest: float) -> Iterator[CrossSection]:
    """What bridges can cover of a gap, in one direction after another."""
    starts, ends = sides_of(gap)
    for turn in _turns(ends - starts):
        local = starts @ turn, ends @ turn
        lows, highs, across, pitch = _chords(*local)
        held = highs - lows <= longest
        for end in (lows - _ONTO_ANCHOR, highs + _ONTO_ANCHOR):
            held[held] = anchors.winding_number(np.c_[end, across][held] @ turn.T)
        if held.any():
            lows, highs = lows[held] - _PITCH, highs[held] + _PITCH
            near, far = across[held] - 0.6 * pitch, across[held] + 0.6 * pitch
            strips = np.c_[lows, near, highs, near, highs, far, lows, far].reshape(-1, 4, 2)
            yield CrossSection.non_zero(list(strips @ turn.T)).simplify(_PITCH / 4)


def _turns(sides: Points) -> Iterator[Points]:
    """Rotations that lay a direction along X: across and along the longest sides, then others."""
    longest = sides[np.argsort(-np.hypot(*sides.T).round(6), kind="stable")[:_SIDES_FOLLOWED]]
    along = np.degrees(np.arctan2(longest[:, 1], longest[:, 0])).round(1)
    angles = np.r_[np.c_[along + 90, along].ravel(), _EVEN_DIRECTIONS] % 180
    for angle in dict.fromkeys(np.radians(angles.round(1)).tolist()):
        yield np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def _chords(starts: Points, ends: Points) -> tuple[Points, Points, Points, float]:
    """Where lines along X enter and leave a region with these sides, their Y, and their pitch."""
    low, width = starts[:, 1].min(), np.ptp(starts[:, 1])
    pitch = width / math.ceil(width / _PITCH)
    firsts, lasts = np.sort(np.ceil((np.c_[starts[:, 1], ends[:, 1]] - low) / pitch - 0.5)).T
    counts = (lasts - firsts).astype(int)
    side = np.repeat(np.arange(len(counts)), counts)
    line = firsts[side] + np.arange(len(side)) - (np.cumsum(counts) - counts)[side]
    y = low + (line + 0.5) * pitch
    (x0, y0), (x1, y1) = starts[side].T, ends[side].T
    x = x0 + (x1 - x0) * (y - y0) / (y1 - y0)
    enters, leaves = np.lexsort((x, line)).reshape(-1, 2).T
    return x[enters], x[leaves], y[enters], float(pitch)
