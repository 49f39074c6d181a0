"""Discs in a rectangle, with no overlap and no sign of how they got there.

All is in whole microns, so that no platform's order of adding can change the outcome.
"""

import numpy as np
from numpy.typing import NDArray

from pytest_nurb.geometry import Points

_MICRONS = 1000
_MOST_PUSHES, _SHAKES = 250, 120
_STRIDE = 600

_Whole = NDArray[np.int64]


def scattered(thrown: Points, radii: Points, half: Points, luck: int) -> Points | None:
    """Near where they were thrown, within half the rectangle's sides. None if they jam."""
    apart = (radii[:, None] + radii) * _MICRONS * (1 - np.eye(len(radii)))
    furthest = ((half - radii[:, None]) * _MICRONS).astype(np.int64)
    places = _pushed_apart((thrown * _MICRONS).astype(np.int64), apart, furthest)
    return None if places is None else _shaken(places, apart, furthest, luck) / _MICRONS


def _pushed_apart(places: _Whole, apart: Points, furthest: _Whole) -> _Whole | None:
    before = places = places.clip(-furthest, furthest)
    for _ in range(_MOST_PUSHES):
        between = places.T[:, :, None] - places.T[:, None]
        distances = np.sqrt(between[0] ** 2 + between[1] ** 2)
        if (distances >= apart).all():
            return places
        pushes = (1.01 * apart - distances).clip(0) / distances.clip(1) * 0.4
        step = (between * pushes).astype(np.int64).sum(axis=2).T + (places - before) * 4 // 5
        before, places = places, (places + step).clip(-furthest, furthest)
    return None


def _shaken(places: _Whole, apart: Points, furthest: _Whole, luck: int) -> _Whole:
    """Pushing leaves many gaps equal, and a search that looks for those finds the plant."""
    raw = np.random.PCG64(luck).random_raw((_SHAKES, *places.shape))
    steps = (raw % (2 * _STRIDE + 1)).astype(np.int64) - _STRIDE
    least = apart**2

    def clear(some: _Whole, others: _Whole) -> NDArray[np.bool_]:
        squares = (some[:, :1] - others[:, 0]) ** 2 + (some[:, 1:] - others[:, 1]) ** 2
        return np.asarray((squares >= least).all(axis=1))

    for step in steps:
        moved = places + step
        free = clear(moved, places) & (np.abs(moved) <= furthest).all(axis=1)
        moved = np.where(free[:, None], moved, places)
        places = np.where(clear(moved, moved)[:, None], moved, places)
    return places
