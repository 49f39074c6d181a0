"""A window's roof may be a bridge. Nothing else may overhang."""

from collections.abc import Iterator

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import (
    HOLDS,
    PLAY,
    Axis,
    Part,
    Points,
    Span,
    Verdict,
    Z,
    no_overhang,
    pieces,
    skin,
    too_steep,
)

from .board import FAR, Board, Port
from .dimensions import BRIDGE, Dimensions

_SPECK = 0.1
_NARROW_SPAN = 3.0
_NARROW_AREA = 40
"""A ledge 1 wide along half of one side."""


def printable(part: Part, board: Board, size: Dimensions) -> Iterator[Verdict]:
    steep = too_steep(part)
    for port in board.ports:
        # A wall may lean in over the board, and take the roof with it.
        window = board.window(port, size)
        room = board.at_port(port, Span(-size.slide, FAR), port.plug_width + 2 * size.gap, window.z)
        low, high = np.transpose([room.inset(-PLAY).along(axis) for axis in Axis])
        middles = steep.mean(axis=1)
        roof = ((low <= middles) & (middles <= high)).all(axis=1)
        yield _bridged(steep[roof], port)
        steep = steep[~roof]
    yield no_overhang(steep, _NARROW_AREA)


def _bridged(roof: Points, port: Port) -> Verdict:
    """From end to end: the plug leaves no room for a pier, so a notch shortens nothing."""
    flats = pieces(shapely.union_all(shapely.polygons(roof[:, :, :2])))
    plan = shapely.MultiPolygon([flat for flat in flats if flat.area > _SPECK])
    along = port.edge.axis.across[0]
    if plan.is_empty or (span := plan.bounds[along + 2] - plan.bounds[along]) <= BRIDGE + PLAY:
        return HOLDS
    at = Z.point(float(roof[:, :, Z].max()), g.middle(plan))
    verdict = g.fault(f"a bridge of at most {BRIDGE}", f"{span:.2f}", at, port.name)
    return verdict.missed_by(span - BRIDGE - PLAY, _NARROW_SPAN).showing(skin(roof))
