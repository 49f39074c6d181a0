"""The shortest way for a wire that runs along the axes.

Among boxes, such a way keeps to the planes of their faces, so the search is over those alone.
"""

import itertools
import math
from collections.abc import Sequence

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from pytest_nurb.geometry import PLAY, Axis, Box, Facing, Part, Span, Z

from .size import WIRE

_HALF = (WIRE - PLAY) / 2


class Routes:
    def __init__(self, room: Box, boxes: Sequence[Box], printed: Part | None = None) -> None:
        self.lines = [_lines(axis, room, boxes, printed) for axis in Axis]
        free = np.ones([len(each) - 1 for each in self.lines], dtype=bool)
        for box in boxes:
            free[self._within(box, 0)] = False
        if printed:
            self._block(free, printed)
        self.nodes = np.arange(math.prod(map(len, self.lines))).reshape(np.add(free.shape, 1))
        self.graph = self._along_edges(free)

    def length(self, one: Box, other: Box, most: float) -> float:
        """From anywhere on one to anywhere on the other. Past `most`, it is infinite."""
        starts, ends = (self.nodes[self._within(box, 1)].ravel() for box in (one, other))
        if not (len(starts) and len(ends)):
            return math.inf
        found = dijkstra(self.graph, indices=starts, min_only=True, limit=max(most - 2 * _HALF, 0))
        return float(found[ends].min()) + 2 * _HALF

    def _within(self, box: Box, more: int) -> tuple[slice, ...]:
        """The cells that the wire's middle cannot enter, or with one more, their corners."""
        spans = (box.along(axis).inset(-_HALF) for axis in Axis)
        return tuple(
            slice(
                int(np.searchsorted(lines, span.low - 1e-3)),
                max(int(np.searchsorted(lines, span.high + 1e-3)) - 1 + more, 0),
            )
            for lines, span in zip(self.lines, spans, strict=True)
        )

    def _block(self, free: np.ndarray, printed: Part) -> None:
        x, y, z = ((each[1:] + each[:-1]) / 2 for each in self.lines)
        for index, height in enumerate(z.tolist()):
            shadow = printed.shadow(Z, Span.around(height, 2 * _HALF))
            shadow = shadow.buffer(_HALF, join_style="mitre")
            shapely.prepare(shadow)
            i, j = np.nonzero(free[:, :, index])
            free[i, j, index] = ~shapely.contains_xy(shadow, x[i], y[j])

    def _along_edges(self, free: np.ndarray) -> csr_array:
        starts, ends, lengths = [], [], []
        for axis in Axis:
            cells = np.pad(np.moveaxis(free, axis, 0), ((0, 0), (1, 1), (1, 1)))
            edges = cells[:, 1:, 1:] | cells[:, :-1, 1:] | cells[:, 1:, :-1] | cells[:, :-1, :-1]
            nodes = np.moveaxis(self.nodes, axis, 0)
            low, high = nodes[:-1][edges], nodes[1:][edges]
            starts += [low, high]
            ends += [high, low]
            lengths += [np.repeat(np.diff(self.lines[axis]), edges.sum(axis=(1, 2)))] * 2
        pairs = np.concatenate(starts).astype(np.int32), np.concatenate(ends).astype(np.int32)
        return csr_array((np.concatenate(lengths), pairs), shape=(self.nodes.size,) * 2)


def _lines(axis: Axis, room: Box, boxes: Sequence[Box], printed: Part | None) -> np.ndarray:
    within = room.along(axis).inset(_HALF)
    lines = [*within, *itertools.chain(*(box.along(axis).inset(-_HALF) for box in boxes))]
    for sign in (1, -1) if printed else ():
        lines += [at + sign * _HALF for at in printed.levels(Facing(axis, sign))]
    return np.unique(np.clip(lines, *within).round(4))
