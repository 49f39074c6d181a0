"""The volume of a lean tray, which the material steps are multiples of."""

import itertools
import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Box, Gauge, Points, Span, Z

from .board import BOTTOM, RIGHT, TOP, Board, Port, legs
from .dimensions import BRIDGE, Dimensions
from .layout import lay_out

_DOWN = np.array([0, 0, -1])
_SIDES = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])
_OVERLAP = 2.0


@lru_cache(maxsize=8)
def lean_volume(size: Dimensions) -> float:
    """A shell drawn tight round the way in. Its sides lean in at 45°, with a blister wherever a
    keep-out would break through."""
    board, supports = lay_out(size)
    hollow, whole = (_shell(board, size, out) for out in (0, size.wall))
    below = Span(-size.deepest - size.wall - 1, 0)
    standoff = 2 * math.sqrt(size.seat / math.pi + size.pilot**2 / 4)
    posts = [g.pin(hole, standoff, Z, below) for hole in board.holes]
    for x, y in supports:
        posts.append(g.block(Box(Span.around(x, size.prop), Span.around(y, size.prop), below)))
    cuts = [_window(board, port, size) for port in board.ports]
    cuts += [g.pin(hole, size.pilot, Z, Span(-size.screw_depth, 1)) for hole in board.holes]
    return float(round((whole - (hollow - g.union(posts)) - g.union(cuts)).volume(), -1))


def _window(board: Board, port: Port, size: Dimensions) -> Gauge:
    """Its sill is in the upright part of the wall, and haunches shorten a long roof."""
    box = board.window(port, size)
    if port.edge != RIGHT:
        sill = max(box.z.low, board.slab.z.high - size.clearance)
        return g.block(box.but(z=Span(sill, box.z.high)))
    opening = g.block(box)
    for way in (TOP, BOTTOM):
        opening = g.bevel(opening, box, [way, g.UP], (box.y.size - BRIDGE) / 2)
    return opening


def _shell(board: Board, size: Dimensions, out: float) -> Gauge:
    bodies = board.bodies(size.clearance)
    above = _corners(bodies["the board"], size)
    for port in (port for port in board.ports if port.edge != RIGHT):
        # The wall runs straight past a window, because a bridge cannot turn a corner.
        bay = bodies[port.name].but(x=board.window(port, size).x.inset(-0.3))
        ends = [(x, y, bay.z.low) for x in bay.x for y in bay.y]
        above = np.vstack([above, _corners(bodies[port.name], size), ends])
    plan = shapely.MultiPoint(above[:, :2]).convex_hull.buffer(out, quad_segs=4)
    floor = min(box.z.low for box in bodies.values())
    upright = g.prism(plan, Z, Span(floor - out, board.slab.z.high + size.rim))
    parts = [_corners(bodies[name], size) for name, _ in board.keep_outs]
    held = np.vstack([above, *(part for part in parts if part[:, Z].min() > -size.screw_depth)])
    pieces = [_tight(upright, held, _SIDES + _DOWN, out)]
    for part, side in itertools.product(parts, _SIDES):
        if (part @ (side + _DOWN)).max() > (held @ (side + _DOWN)).max():
            blister = _tight(upright, part, _blister(side, part, held), out)
            others = [other + _DOWN for other in _SIDES if other @ side < 1]
            pieces.append(_tight(blister, np.vstack([held, part]), others, out))
    return g.union(pieces)


def _blister(side: Points, part: Points, held: Points) -> list[Points]:
    """The normals of two flared flanks, and of a face that runs up to the top of the lean."""
    out = (held @ side).max()
    top = out - (held @ (side + _DOWN)).max() - _OVERLAP
    lean = np.clip(((out - part @ side) / (top - part[:, Z])).min(), 0, 1)
    flanks = [0.6 * side + 0.8 * way * np.cross(side, _DOWN) + _DOWN for way in (1, -1)]
    return [side + lean * _DOWN, *flanks]


def _corners(box: Box, size: Dimensions) -> Points:
    """The lower corners of all that a box sweeps."""
    swept = legs(box, size).values()
    return np.array([(x, y, leg.z.low) for leg in swept for x in leg.x for y in leg.y])


def _tight(solid: Gauge, points: Points, normals: Iterable[Points], out: float) -> Gauge:
    """The solid, cut by a plane of each normal that passes `out` beyond the points."""
    for normal in normals:
        unit = normal / np.linalg.norm(normal)
        solid = solid.trim_by_plane(-unit, -(points @ unit).max() - out)
    return solid
