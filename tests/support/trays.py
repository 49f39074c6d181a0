"""Trays for board_case that are made without a CAD kernel."""

import dataclasses
import math

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Box, Span, Z
from tasks.board_case.board import BOTTOM, RIGHT, TOP, legs
from tasks.board_case.dimensions import BRIDGE
from tasks.board_case.layout import lay_out

MARGIN = 2.7
"""Room beside the board for a receptacle to be lowered past the rim."""


def block(x0, x1, y0, y1, z0, z1):
    return g.block(Box(Span(x0, x1), Span(y0, y1), Span(z0, z1)))


def in_the_way(board, size):
    """Seen from above, all that passes lower than the board's underside."""
    boxes = (box.inset(-size.clearance) for _, box in board.keep_outs)
    swept = (leg for box in boxes for leg in legs(box, size).values() if leg.z.low < 0)
    return shapely.union_all([g.rectangle(leg.x, leg.y) for leg in swept])


def inside(size, **changes):
    slab, size = lay_out(size).board.slab, dataclasses.replace(size, **changes)
    x = Span(slab.x.low - size.clearance - size.slide, slab.x.high + size.clearance)
    return Box(x, slab.y.inset(-MARGIN), Span(-size.deepest - 0.5, slab.z.high + size.rim))


def tray(size, **changes):
    """An upright box that meets every requirement but those on volume, unless it is changed."""
    board, supports = lay_out(size)
    seat, rim, headroom = (changes.pop(n, getattr(size, n)) for n in ("seat", "rim", "headroom"))
    room = inside(size, **changes)
    room = room.but(z=Span(room.z.low, board.slab.z.high + rim))
    size, stated = dataclasses.replace(size, **changes), size
    outer = room.inset(-size.wall)
    body = g.block(outer.but(z=Span(outer.z.low, room.z.high)))
    body -= g.block(room.but(z=Span(room.z.low, 99)))
    tops, blocked = [g.disc(at, size.prop) for at in supports], in_the_way(board, size)
    for hole in board.holes:
        seats = (g.disc(hole, across) - blocked for across in np.arange(4, board.pad, 0.05))
        tops.append(next(s for s in seats if s.area > seat + math.pi * stated.pilot**2 / 4))
    body += g.prism(shapely.union_all(tops), Z, Span(room.z.low - 1, 0))
    for hole in board.holes:
        body -= g.pin(hole, size.pilot, Z, Span(-size.screw_depth, 1))
    for port in board.ports:
        box = board.window(port, size)
        box = box.but(z=Span(box.z.low, box.z.high + headroom - size.headroom))
        window = g.block(box)
        for way in (TOP, BOTTOM) if port.edge == RIGHT else ():
            window = g.bevel(window, box, [way, g.UP], (box.y.size - BRIDGE) / 2)
        body -= window
    return body
