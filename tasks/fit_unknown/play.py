"""How far a fitted print can be slid and turned."""

import numpy as np
from scipy.spatial import HalfspaceIntersection

from pytest_nurb.geometry import Points

from .contact import Seat, motions
from .size import CRUSH

_FURTHEST = 3.0


def shifts(seat: Seat) -> Points:
    """The furthest that each peg gets, before some wall can be squeezed no more."""
    moves = motions(seat.centres)
    limits = [np.c_[np.r_[np.eye(3), -np.eye(3)], np.full(6, -_FURTHEST)]]
    for centre, radius, move in zip(seat.centres, seat.radii, moves, strict=True):
        to_walls = seat.walls.nearest(centre)
        distances = np.linalg.norm(to_walls, axis=1).clip(1e-9)
        near = distances < radius + _FURTHEST
        room = (distances[near] - radius + CRUSH).clip(1e-3)
        limits.append(np.c_[to_walls[near] / distances[near, None] @ move, -room])
    corners = HalfspaceIntersection(np.concatenate(limits), np.zeros(3), qhull_options="QJ")
    return np.asarray(np.linalg.norm(moves @ corners.intersections.T, axis=1).max(axis=1))
