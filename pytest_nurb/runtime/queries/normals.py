"""A face's outward normal, where a point lands on its surface."""

from functools import cached_property
from typing import Any

from OCP.BRep import BRep_Tool
from OCP.BRepGProp import BRepGProp_Face
from OCP.GeomAbs import GeomAbs_Plane
from OCP.GeomAdaptor import GeomAdaptor_Surface
from OCP.GeomAPI import GeomAPI_ProjectPointOnSurf
from OCP.gp import gp_Pnt, gp_Vec
from OCP.Precision import Precision

from pytest_nurb.runtime.queries.boxes import Point
from pytest_nurb.runtime.queries.surfaces import by_formula, keep_a_while, projection_samples
from pytest_nurb.runtime.queries.vectors import vector


class Normals:
    def __init__(self, face: Any) -> None:
        self._face = BRepGProp_Face(face)
        self._surface = BRep_Tool.Surface_s(face)
        self._flat = GeomAdaptor_Surface(self._surface).GetType() == GeomAbs_Plane
        self._known: dict[Point | None, Any] = {}

    def at(self, point: Point) -> Any:
        spot = None if self._flat else point
        if (normal := self._known.get(spot)) is None:
            projector = self._projector
            projector.Perform(gp_Pnt(*point))
            self._face.Normal(*projector.LowerDistanceParameters(), gp_Pnt(), found := gp_Vec())
            normal = self._known[spot] = vector(found.Normalized())
        return normal

    @cached_property
    def _projector(self) -> Any:
        if not by_formula(surface := GeomAdaptor_Surface(self._surface)):
            keep_a_while(self, "_projector", projection_samples(surface))
        projector = GeomAPI_ProjectPointOnSurf()
        projector.Init(self._surface, *self._surface.Bounds(), Precision.Confusion_s())
        return projector
