"""How far a part's pivots are from the holes of a perforated sheet."""

import numpy as np

from pytest_nurb.geometry import Places


def nearest_holes(pivots: Places, pitch: float) -> Places:
    """One for each, of the square grid that suits them best, wherever and however it lies."""
    ways = pivots[:, None] - pivots
    end, start = np.unravel_index(np.abs(ways).argmax(), ways.shape)
    if not (longest := ways[end, start] / pitch):
        return pivots
    # Each whole number of pitches along one side leaves one choice for the other side.
    along = np.arange(1, abs(longest) + 2)
    hops = along + 1j * np.sqrt(np.maximum(abs(longest) ** 2 - along**2, 0)).round()
    hops = np.r_[hops, hops.conj()]
    squared = np.exp(1j * np.angle(hops / longest))[:, None] * ways[:, start]
    holes = (squared / pitch).round()
    holes -= holes.mean(axis=1, keepdims=True)
    turns = np.exp(1j * np.angle(holes.conj() @ (pivots - pivots.mean())))
    fits = pivots.mean() + pitch * turns[:, None] * holes
    return np.asarray(fits[np.abs(fits - pivots).max(axis=1).argmin()])
