"""The kernel meets a simple surface by formula, and a free-form one with a grid of samples.

Keeping a grid saves most of a search, but those of a few hundred faces would fill a gigabyte.
"""

import weakref
from collections import deque
from typing import Any, NamedTuple

from OCP.GeomAbs import GeomAbs_CN, GeomAbs_SurfaceType

_BY_FORMULA = {
    GeomAbs_SurfaceType.GeomAbs_Plane,
    GeomAbs_SurfaceType.GeomAbs_Cylinder,
    GeomAbs_SurfaceType.GeomAbs_Cone,
    GeomAbs_SurfaceType.GeomAbs_Sphere,
    GeomAbs_SurfaceType.GeomAbs_Torus,
}
# About 60 MB.
_MOST_SAMPLES = 200_000
# However large they are, because a search goes back and forth between a wall's two sides.
_FEWEST_GRIDS = 4


class _Grid(NamedTuple):
    owner: weakref.ref[Any]
    name: str
    samples: int


_grids: deque[_Grid] = deque()


def by_formula(surface: Any) -> bool:
    return surface.GetType() in _BY_FORMULA


def projection_samples(surface: Any) -> int:
    """Roughly. The kernel takes 44 each way, or a few between each two knots."""
    spans = surface.NbUIntervals(GeomAbs_CN), surface.NbVIntervals(GeomAbs_CN)
    return int(max(44, 3 * spans[0]) * max(44, 3 * spans[1]))


def keep_a_while(owner: object, name: str, samples: int) -> None:
    """The cached property of this name holds a grid. It is dropped once newer ones need room."""
    _grids.append(_Grid(weakref.ref(owner), name, samples))
    total = sum(grid.samples for grid in _grids)
    while total > _MOST_SAMPLES and len(_grids) > _FEWEST_GRIDS:
        oldest = _grids.popleft()
        total -= oldest.samples
        if (holder := oldest.owner()) is not None:
            vars(holder).pop(oldest.name, None)
