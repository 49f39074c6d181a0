"""The points of a face's surface at many parameters at once."""

from collections.abc import Callable
from functools import cached_property
from itertools import chain

import cadquery as cq
import numpy as np
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.GeomAbs import GeomAbs_BSplineSurface
from OCP.gp import gp_Pnt

from pytest_nurb.geometry.regions import Points

# For fewer points, reading a spline's poles and importing scipy's splines would not pay.
_MANY = 2000


class SurfacePoints:
    """The kernel gives one point at a time. scipy gives a spline's several times as fast."""

    def __init__(self, face: cq.Face) -> None:
        self._surface, self._asked = BRepAdaptor_Surface(face.wrapped), 0

    def __call__(self, uvs: Points) -> Points:
        surface = self._surface
        self._asked += len(uvs)
        spline = surface.GetType() == GeomAbs_BSplineSurface
        if spline and self._asked > max(_MANY, surface.NbUPoles() * surface.NbVPoles()):
            return self._on_spline(uvs)
        # One point is filled again and again: making one costs as much as placing it.
        place, point = surface.D0, gp_Pnt()
        found = (place(u, v, point) or point.Coord() for u, v in uvs.tolist())
        return np.fromiter(chain.from_iterable(found), float, 3 * len(uvs)).reshape(-1, 3)

    @cached_property
    def _on_spline(self) -> Callable[[Points], Points]:
        from scipy.interpolate import NdBSpline

        spline = self._surface.BSpline()
        low, high = np.reshape(spline.Bounds(), (2, 2)).T
        periodic = spline.IsUPeriodic(), spline.IsVPeriodic()
        rows, columns = range(1, spline.NbUPoles() + 1), range(1, spline.NbVPoles() + 1)
        poles = np.array([[(*spline.Pole(i, j).Coord(), 1) for j in columns] for i in rows])
        poles *= [[[spline.Weight(i, j)] for j in columns] for i in rows]
        knots = np.array([*spline.UKnotSequence()]), np.array([*spline.VKnotSequence()])
        degrees = spline.UDegree(), spline.VDegree()
        # A periodic one has knots for more poles, which are its first ones again.
        for axis in (0, 1):
            poles = poles.take(range(len(knots[axis]) - degrees[axis] - 1), axis, mode="wrap")
        weighted = NdBSpline(knots, poles, degrees)

        def placed(uvs: Points) -> Points:
            found = weighted(np.where(periodic, low + (uvs - low) % (high - low), uvs))
            return np.asarray(found[:, :3] / found[:, 3:])

        return placed
