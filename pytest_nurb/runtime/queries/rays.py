"""Where a line crosses a face, as `BRepIntCurveSurface_Inter` finds it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise, product
from typing import Any, NamedTuple

from OCP.Adaptor3d import Adaptor3d_HSurfaceTool
from OCP.Bnd import Bnd_Box
from OCP.BndLib import BndLib_AddSurface
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepTopAdaptor import BRepTopAdaptor_TopolTool
from OCP.collections import Array1_double
from OCP.Geom import Geom_Line
from OCP.GeomAbs import GeomAbs_C2, GeomAbs_SurfaceType
from OCP.GeomAdaptor import GeomAdaptor_Curve
from OCP.gp import gp_Lin, gp_Pnt2d
from OCP.IntCurveSurface import (
    IntCurveSurface_HInter,
    IntCurveSurface_ThePolygonOfHInter,
    IntCurveSurface_ThePolyhedronOfHInter,
)
from OCP.Intf import Intf_Tool
from OCP.TopAbs import TopAbs_IN, TopAbs_ON

from pytest_nurb.runtime.queries.boxes import Box, Boxes, Point, kernels_box, upright

# build123d's.
_TOLERANCE = 1e-6
_BY_FORMULA = {
    GeomAbs_SurfaceType.GeomAbs_Plane,
    GeomAbs_SurfaceType.GeomAbs_Cylinder,
    GeomAbs_SurfaceType.GeomAbs_Cone,
    GeomAbs_SurfaceType.GeomAbs_Sphere,
    GeomAbs_SurfaceType.GeomAbs_Torus,
}
# The kernel's.
_FEWEST_SAMPLES = 20
_SHORTEST = 1e-10
_SAME = 1e-8
# A share of a patch.
_END = 1e-3

_Span = tuple[float, float]


class Crossing(NamedTuple):
    along: float
    u: float
    v: float
    point: Point
    way: object
    """Into the surface, out of it, or along it."""

    def repeats(self, other: "Crossing") -> bool:
        gaps = self.along - other.along, self.u - other.u, self.v - other.v
        return max(map(abs, gaps)) < _SAME and self.way == other.way


class Line:
    def __init__(self, axis: Any) -> None:
        self.point: Point = axis.Location().Coord()
        self.direction: Point = axis.Direction().Coord()
        self.line = gp_Lin(axis)
        self.curve = GeomAdaptor_Curve(Geom_Line(self.line))
        self._tool = IntCurveSurface_HInter()

    def through(self, *surface: Any) -> list[Crossing]:
        self._tool.Perform(self.curve, *surface)
        points = map(self._tool.Point, range(1, self._tool.NbPoints() + 1))
        return [Crossing(p.W(), p.U(), p.V(), p.Pnt().Coord(), p.Transition()) for p in points]


class Target:
    """One face, set up for many lines."""

    def __init__(self, face: Any) -> None:
        self._surface = BRepAdaptor_Surface(face)
        self._box = kernels_box(face)
        self._box.SetGap(_TOLERANCE)
        self._patches = None if by_formula(self._surface) else _Patches(self._surface)

    def crossings(self, line: Line) -> list[Crossing]:
        if self._box.IsOut(line.line):
            return []
        found = self._patches.crossings(line) if self._patches else None
        if found is None:
            found = line.through(self._surface)
        return [each for each in found if self._holds(each)]

    def _holds(self, crossing: Crossing) -> bool:
        state = self._outline.Classify(gp_Pnt2d(crossing.u, crossing.v), _TOLERANCE)
        return state in (TopAbs_IN, TopAbs_ON)

    @cached_property
    def _outline(self) -> Any:
        return BRepTopAdaptor_TopolTool(self._surface)


def by_formula(surface: Any) -> bool:
    return surface.GetType() in _BY_FORMULA


class _Knots:
    """Where a surface stops being smooth, in one direction, from its first end to its last."""

    def __init__(self, count: int, fill: Callable[..., None], first: float, last: float) -> None:
        self._all = [first, last]
        if count > 1:
            fill(knots := Array1_double(1, count + 1), GeomAbs_C2)
            self._all = [knots.Value(number) for number in range(1, count + 2)]
        self.spans = list(pairwise(self._all))
        # A surface is evaluated another way at its very ends, which a patch's ends are not.
        self.end_tolerance = -1.0 if count > 1 else 0.0

    def at_an_end(self, where: float) -> bool:
        if len(self.spans) == 1:
            return False
        (first, second), (last_but_one, last) = self.spans[0], self.spans[-1]
        return (
            min((where - first) / (second - first), (last - where) / (last - last_but_one)) < _END
        )


class _Patches:
    """The kernel searches a free-form surface one smooth patch at a time."""

    def __init__(self, surface: Any) -> None:
        u = surface.FirstUParameter(), surface.LastUParameter()
        v = surface.FirstVParameter(), surface.LastVParameter()
        self._u = _Knots(surface.NbUIntervals(GeomAbs_C2), surface.UIntervals, *u)
        self._v = _Knots(surface.NbVIntervals(GeomAbs_C2), surface.VIntervals, *v)
        tolerances = self._u.end_tolerance, self._v.end_tolerance
        spans = product(self._u.spans, self._v.spans)
        self._all = [_Patch(surface, u, v, tolerances) for u, v in spans]
        self._boxes = Boxes([each.box() for each in self._all]) if len(self._all) > 1 else None

    def crossings(self, line: Line) -> list[Crossing] | None:
        """None if only a search of the whole surface gives the kernel's very numbers."""
        found: list[Crossing] = []
        for number in self._boxes.crossed(line.point, line.direction) if self._boxes else [0]:
            for new in self._all[number].crossings(line):
                if self._u.at_an_end(new.u) or self._v.at_an_end(new.v):
                    return None
                if not any(map(new.repeats, found)):  # where patches meet, each finds it
                    found.append(new)
        return found


class _Patch:
    """The kernel facets it to find where to start from, and that is most of its work."""

    def __init__(self, whole: Any, u: _Span, v: _Span, tolerances: _Span) -> None:
        self._whole, self._u, self._v, self._tolerances = whole, u, v, tolerances

    def box(self) -> Box:
        BndLib_AddSurface.Add_s(self._whole, *self._u, *self._v, 0.0, box := Bnd_Box())
        return upright(box)

    def crossings(self, line: Line) -> Iterator[Crossing]:
        stretches = Intf_Tool()
        stretches.LinBox(line.line, self._facets.Bounding(), Bnd_Box())
        for number in range(1, stretches.NbSegments() + 1):
            start, end = stretches.BeginParam(number), stretches.EndParam(number)
            if end - start < _SHORTEST:
                start, end = start - _SHORTEST, end + _SHORTEST
            stretch = IntCurveSurface_ThePolygonOfHInter(line.curve, start, end, 2)
            yield from line.through(stretch, self._surface, self._facets)

    @cached_property
    def _facets(self) -> Any:
        whole, u, v = self._whole, self._u, self._v
        across = max(Adaptor3d_HSurfaceTool.NbSamplesU_s(whole, *u), _FEWEST_SAMPLES)
        along = max(Adaptor3d_HSurfaceTool.NbSamplesV_s(whole, *v), _FEWEST_SAMPLES)
        return IntCurveSurface_ThePolyhedronOfHInter(whole, across, along, u[0], v[0], u[1], v[1])

    @cached_property
    def _surface(self) -> Any:
        whole, patch = self._whole, BRepAdaptor_Surface()
        patch.Load(whole.GeomSurfaceOriginal(), *self._u, *self._v, whole.Trsf(), *self._tolerances)
        return patch
