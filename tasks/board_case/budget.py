"""The volume of a lean tray, which the material steps are multiples of."""

import math
from functools import lru_cache

import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Box, Facing, Gauge, Span, X, Y, Z

from .board import Board, legs
from .layout import lay_out
from .size import Size

_SIDES = [Facing(axis, sign) for axis in (X, Y) for sign in (1, -1)]


@lru_cache(maxsize=8)
def lean_volume(size: Size) -> float:
    """A shell drawn tight round the board's way in, whose sides lean in at 45° below it."""
    board, supports = lay_out(size)
    swept = [
        leg for box in board.bodies(size.clearance).values() for leg in legs(box, size).values()
    ]
    hollow, whole = (_hull(board, swept, size, out) for out in (0, size.wall))
    below = Span(-size.deepest - 1, 0)
    standoff = 2 * math.sqrt(size.seat / math.pi + size.pilot**2 / 4)
    posts = [g.pin(hole, standoff, Z, below) for hole in board.holes]
    for x, y in supports:
        posts.append(g.block(Box(Span.around(x, size.prop), Span.around(y, size.prop), below)))
    cuts = [g.block(board.window(port, size)) for port in board.ports]
    cuts += [g.pin(hole, size.pilot, Z, Span(-size.screw_depth, 1)) for hole in board.holes]
    return float(round((whole - (hollow - g.union(posts)) - g.union(cuts)).volume(), -1))


def _hull(board: Board, swept: list[Box], size: Size, out: float) -> Gauge:
    plan = shapely.union_all([g.rectangle(box.x, box.y) for box in swept]).convex_hull
    heights = Span(min(box.z.low for box in swept) - out, board.slab.z.high + size.rim)
    hull = g.prism(plan.buffer(out), Z, heights)
    for axis, sign in _SIDES:
        lean = max(sign * box.along(axis).end(sign) - box.z.low for box in swept)
        normal = axis.point(-sign, (0, 1))
        hull = hull.trim_by_plane(normal, -lean / math.sqrt(2) - out)
    return hull
