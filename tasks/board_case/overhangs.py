"""Surfaces that a printer cannot lay down unaided."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely
from manifold3d import Manifold

from pytest_nurb import geometry as g
from pytest_nurb.geometry import HOLDS, PLAY, Axis, Part, Span, Verdict, Z
from pytest_nurb.geometry.regions import Points, pieces
from pytest_nurb.geometry.space import CHORD

from .board import FAR, Board, Port
from .size import BRIDGE, Size

STEEPEST = 45
ANGLE_TOLERANCE = 1
STRAY_AREA = 1
_SPECK = 0.1
_MOST_SHOWN = 50


def printable(part: Part, board: Board, size: Size) -> Iterator[Verdict]:
    steep = part.triangles[part.triangles[:, :, Z].max(axis=1) > part.bed + PLAY]
    steep = steep[overhang(steep) - _doubt(steep) > STEEPEST + ANGLE_TOLERANCE]
    for port in board.ports:
        # A wall may lean in over the board, and take the roof with it.
        window = board.window(port, size)
        room = board.at_port(port, Span(-size.slide, FAR), port.plug_width + 2 * size.gap, window.z)
        low, high = np.transpose([room.inset(-PLAY).along(axis) for axis in Axis])
        middles = steep.mean(axis=1)
        roof = ((low <= middles) & (middles <= high)).all(axis=1)
        yield _bridged(steep[roof], port)
        steep = steep[~roof]
    yield _none_of(steep)


def _bridged(roof: Points, port: Port) -> Verdict:
    """From end to end: the plug leaves no room for a pier, so a notch shortens nothing."""
    flats = pieces(shapely.union_all(shapely.polygons(roof[:, :, :2])))
    plan = shapely.MultiPolygon([flat for flat in flats if flat.area > _SPECK])
    along = port.edge.axis.across[0]
    if plan.is_empty or (span := plan.bounds[along + 2] - plan.bounds[along]) <= BRIDGE + PLAY:
        return HOLDS
    at = Z.point(float(roof[:, :, Z].max()), g.middle(plan))
    verdict = g.fault(f"a bridge of at most {BRIDGE}", f"{span:.2f}", at, port.name)
    return replace(verdict, witness=_skin(roof))


def _none_of(steep: Points) -> Verdict:
    areas = np.linalg.norm(_normals(steep), axis=1) / 2
    if areas.sum() <= STRAY_AREA:
        return HOLDS
    largest = steep[np.argsort(-areas)]
    found = f"{overhang(largest[:1])[0]:.1f}° ({areas.sum():.2f} mm² too steep in all)"
    x, y, z = largest[0].mean(axis=0).tolist()
    verdict = g.fault(f"an overhang of at most {STEEPEST}°", found, (x, y, z))
    return replace(verdict, witness=_skin(largest))


def _normals(triangles: Points) -> Points:
    a, b, c = triangles.transpose(1, 0, 2)
    return np.asarray(np.cross(b - a, c - a))


def overhang(triangles: Points) -> Points:
    """Degrees from vertical: 90 for a flat ceiling, and below 0 for what faces up."""
    x, y, z = _normals(triangles).T
    return np.asarray(np.degrees(np.arctan2(-z, np.hypot(x, y))))


def _doubt(triangles: Points) -> Points:
    """How many degrees a facet may be off the surface that it stands for. A needle is far off."""
    longest = np.linalg.norm(triangles - np.roll(triangles, 1, axis=1), axis=2).max(axis=1)
    twice_area = np.linalg.norm(_normals(triangles), axis=1)
    return np.asarray(np.degrees(np.arctan2(2 * CHORD * longest, twice_area)))


def _skin(triangles: Points) -> g.Gauge:
    shown = triangles[:_MOST_SHOWN]
    return g.union(Manifold.hull_points(np.vstack([each, each - (0, 0, 0.2)])) for each in shown)
