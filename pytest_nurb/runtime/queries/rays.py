"""Where a line crosses a face, as `BRepIntCurveSurface_Inter` finds it."""

from collections.abc import Callable
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from OCP.Adaptor3d import Adaptor3d_HSurfaceTool
from OCP.Bnd import Bnd_Box
from OCP.BndLib import BndLib_AddSurface
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepTopAdaptor import BRepTopAdaptor_TopolTool
from OCP.collections import Array1_double
from OCP.Geom import Geom_Line
from OCP.GeomAbs import GeomAbs_C2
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
from pytest_nurb.runtime.queries.surfaces import by_formula, keep_a_while

# build123d's.
_TOLERANCE = 1e-6
# The kernel's.
_FEWEST_SAMPLES = 20
_SHORTEST = 1e-10
_SAME = 1e-8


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


class _Span(NamedTuple):
    """A smooth stretch of a surface, in one of its two directions."""

    start: float
    end: float
    inner: bool
    """Whether it meets another."""
    outer: bool
    """Whether it reaches an end of the surface."""


def _spans(count: int, fill: Callable[..., None], first: float, last: float) -> list[_Span]:
    if count <= 1:
        return [_Span(first, last, inner=False, outer=True)]
    fill(knots := Array1_double(1, count + 1), GeomAbs_C2)
    return [
        _Span(knots.Value(n), knots.Value(n + 1), inner=True, outer=n in (1, count))
        for n in range(1, count + 1)
    ]


def _wraps(spans: list[_Span], period: float, where: float) -> bool:
    """Whether the kernel may move this by a whole turn, which it counts from the first span."""
    within_a_turn = _TOLERANCE < where - spans[0].start < period - _TOLERANCE
    return bool(period) and len(spans) > 1 and not within_a_turn


class _Patches:
    """The kernel searches a free-form surface one smooth patch at a time."""

    def __init__(self, surface: Any) -> None:
        u = surface.FirstUParameter(), surface.LastUParameter()
        v = surface.FirstVParameter(), surface.LastVParameter()
        self._u = _spans(surface.NbUIntervals(GeomAbs_C2), surface.UIntervals, *u)
        self._v = _spans(surface.NbVIntervals(GeomAbs_C2), surface.VIntervals, *v)
        self._u_period = surface.UPeriod() if surface.IsUPeriodic() else 0.0
        self._v_period = surface.VPeriod() if surface.IsVPeriodic() else 0.0
        self._all = [_Patch(surface, *spans) for spans in product(self._u, self._v)]
        self._boxes = Boxes([each.box() for each in self._all]) if len(self._all) > 1 else None

    def crossings(self, line: Line) -> list[Crossing] | None:
        """None if only a search of the whole surface gives the kernel's very numbers."""
        found: list[Crossing] = []
        for number in self._boxes.crossed(line.point, line.direction) if self._boxes else [0]:
            if (on_patch := self._all[number].crossings(line)) is None:
                return None
            for new in on_patch:
                if _wraps(self._u, self._u_period, new.u) or _wraps(self._v, self._v_period, new.v):
                    return None
                if not any(map(new.repeats, found)):  # where patches meet, each finds it
                    found.append(new)
        return found


class _Patch:
    """The kernel facets it to find where to start from, and that is most of its work."""

    def __init__(self, whole: Any, u: _Span, v: _Span) -> None:
        self._whole, self._u, self._v = whole, u, v
        self._bounds = u.start, u.end, v.start, v.end

    def box(self) -> Box:
        BndLib_AddSurface.Add_s(self._whole, *self._bounds, 0.0, box := Bnd_Box())
        return upright(box)

    def crossings(self, line: Line) -> list[Crossing] | None:
        facets, stretches, found = self._facets, Intf_Tool(), []
        stretches.LinBox(line.line, facets.Bounding(), Bnd_Box())
        for number in range(1, stretches.NbSegments() + 1):
            start, end = stretches.BeginParam(number), stretches.EndParam(number)
            if end - start < _SHORTEST:
                start, end = start - _SHORTEST, end + _SHORTEST
            stretch = IntCurveSurface_ThePolygonOfHInter(line.curve, start, end, 2)
            first, *others = (line.through(stretch, each, facets) for each in self._surfaces)
            if any(other != first for other in others):
                return None
            found += first
        return found

    @cached_property
    def _facets(self) -> Any:
        whole, (u0, u1, v0, v1) = self._whole, self._bounds
        across = max(Adaptor3d_HSurfaceTool.NbSamplesU_s(whole, u0, u1), _FEWEST_SAMPLES)
        along = max(Adaptor3d_HSurfaceTool.NbSamplesV_s(whole, v0, v1), _FEWEST_SAMPLES)
        keep_a_while(self, "_facets", across * along)
        return IntCurveSurface_ThePolyhedronOfHInter(whole, across, along, u0, v0, u1, v1)

    @cached_property
    def _surfaces(self) -> list[Any]:
        """A surface rounds differently at its very ends, unless their tolerance is negative.

        Both ends of a span share one tolerance. So where only one is an end of the whole surface,
        the patch is searched both ways, and those must agree.
        """
        spans = self._u, self._v
        never = tuple(-1.0 if span.inner else 0.0 for span in spans)
        always = tuple(0.0 if span.outer else -1.0 for span in spans)
        surfaces = []
        for tolerances in {never, always}:
            surfaces.append(patch := BRepAdaptor_Surface())
            original, placement = self._whole.GeomSurfaceOriginal(), self._whole.Trsf()
            patch.Load(original, *self._bounds, placement, *tolerances)
        return surfaces
