"""The shortest way for a wire that runs along the axes.

Among boxes, such a way keeps to the planes of their faces, so a search needs only those lines.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Axis, Box, Facing, Gauge, Part, Point, Span, Z

from .boxes import common, gaps
from .size import WIRE

_HALF = (WIRE - PLAY) / 2
_SAME = 1e-3


@dataclass(frozen=True)
class Route:
    length: float
    corners: Sequence[Point]

    @property
    def wire(self) -> Gauge:
        runs = itertools.pairwise([self.corners[0], *self.corners])
        boxes = (Box(*map(Span.between, start, end)) for start, end in runs)
        return g.union(g.block(box.inset(_SAME - _HALF)) for box in boxes)


def shortest(
    one: Box,
    other: Box,
    most: float,
    room: Box,
    boxes: Sequence[Box],
    printed: Part | None = None,
    step: float = math.inf,
) -> Route | None:
    """From anywhere on one to anywhere on the other, if it is no longer than `most`.

    Printed material that is not square to the axes is seen only as finely as `step`.
    """
    room = common(room, one.inset(-most), other.inset(-most))
    if min(room.along(axis).size for axis in Axis) <= 2 * _HALF:
        return None
    near = [box for box in boxes if max(gaps(box, room)) < 0]
    within = printed.body ^ g.block(room) if printed else Gauge()
    grid = _Grid(room, near, None if within.is_empty() else Part(within), step)
    route = grid.route(one, other)
    return route if route and route.length <= most else None


class _Grid:
    """The lines that the wire's middle may follow, and the free cells between them."""

    def __init__(self, room: Box, boxes: Sequence[Box], printed: Part | None, step: float) -> None:
        self.lines = [_lines(axis, room, boxes, printed, step) for axis in Axis]
        self.free = np.ones([len(each) - 1 for each in self.lines], dtype=bool)
        for box in boxes:
            self.free[self._within(box, 0)] = False
        if printed:
            self._block(printed)
        self.steps = [self._steps(axis) for axis in Axis]

    def route(self, one: Box, other: Box) -> Route | None:
        so_far = np.full(np.add(self.free.shape, 1), np.inf)
        so_far[self._within(one, 1)] = 0
        ends, best = so_far[(at := self._within(other, 1))], math.inf
        while ends.size:
            before = so_far.copy()
            for axis in Axis:
                _spread(np.moveaxis(so_far, axis, 0), self.steps[axis])
            best = float(ends.min())
            if not (so_far < np.minimum(before, best) - 1e-9).any():
                break
        if best == math.inf:
            return None
        end = np.unravel_index(ends.argmin(), ends.shape)
        node = tuple(int(index + each.start) for index, each in zip(end, at, strict=True))
        return Route(best + 2 * _HALF, self._back_from(node, so_far))

    def _back_from(self, node: tuple[int, ...], so_far: np.ndarray) -> list[Point]:
        def by_way_of(axis: Axis, sign: int) -> tuple[float, tuple[int, ...]]:
            to, edge = node[axis] + sign, node[axis] + min(sign, 0)
            if not 0 <= to < so_far.shape[axis]:
                return math.inf, node
            beside = (*node[:axis], to, *node[axis + 1 :])
            step = self.steps[axis][(edge, *(node[each] for each in axis.across))]
            return so_far[beside] + step, beside

        nodes = [node]
        while so_far[node]:
            _, node = min(itertools.starmap(by_way_of, itertools.product(Axis, (1, -1))))
            nodes.append(node)
        x, y, z = (each.tolist() for each in self.lines)
        return [(x[i], y[j], z[k]) for i, j, k in nodes]

    def _within(self, box: Box, more: int) -> tuple[slice, ...]:
        """The cells that the wire's middle cannot enter, or with one more, their corners."""
        spans = (box.along(axis).inset(-_HALF) for axis in Axis)
        return tuple(
            slice(
                int(np.searchsorted(lines, span.low - _SAME)),
                max(int(np.searchsorted(lines, span.high + _SAME)) - 1 + more, 0),
            )
            for lines, span in zip(self.lines, spans, strict=True)
        )

    def _block(self, printed: Part) -> None:
        x, y, z = ((each[1:] + each[:-1]) / 2 for each in self.lines)
        for index, height in enumerate(z.tolist()):
            shadow = printed.shadow(Z, Span.around(height, 2 * _HALF))
            shadow = shadow.buffer(_HALF, join_style="mitre")
            shapely.prepare(shadow)
            i, j = np.nonzero(self.free[:, :, index])
            self.free[i, j, index] = ~shapely.contains_xy(shadow, x[i], y[j])

    def _steps(self, axis: Axis) -> np.ndarray:
        """The length of each edge along an axis, which is infinite unless a free cell has it."""
        cells = np.pad(np.moveaxis(self.free, axis, 0), ((0, 0), (1, 1), (1, 1)))
        is_open = cells[:, 1:, 1:] | cells[:, :-1, 1:] | cells[:, 1:, :-1] | cells[:, :-1, :-1]
        return np.where(is_open, np.diff(self.lines[axis])[:, None, None], np.inf)


def _spread(so_far: np.ndarray, steps: np.ndarray) -> None:
    for index, step in enumerate(steps):
        np.minimum(so_far[index + 1], so_far[index] + step, out=so_far[index + 1])
    for index, step in reversed(list(enumerate(steps))):
        np.minimum(so_far[index], so_far[index + 1] + step, out=so_far[index])


def _lines(
    axis: Axis, room: Box, boxes: Sequence[Box], printed: Part | None, step: float
) -> np.ndarray:
    within = room.along(axis).inset(_HALF)
    lines = [*within, *itertools.chain(*(box.along(axis).inset(-_HALF) for box in boxes))]
    if printed:
        lines += [at + way * _HALF for way in (1, -1) for at in printed.levels(Facing(axis, way))]
        lines += np.linspace(*within, math.ceil(within.size / step) + 1).tolist()
    return np.unique(np.clip(lines, *within).round(4))
