"""The point of a shape that is nearest to a given one, as `BRepExtrema_DistShapeShape` finds it.

That tries every vertex, then the edges, then the faces, so it measures to many that lose in the
end. This goes from the nearest box outwards, and then settles ties as the kernel's order would.
"""

import math
from functools import cached_property
from typing import Any, NamedTuple

from OCP.BRep import BRep_Tool
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeVertex
from OCP.BRepClass import BRepClass_FaceClassifier
from OCP.BRepExtrema import BRepExtrema_DistanceSS, BRepExtrema_DistShapeShape
from OCP.BRepTools import BRepTools
from OCP.collections import IndexedMap_TopoDS_Shape_TopTools_ShapeMapHasher as ShapeMap
from OCP.Extrema import Extrema_ExtPS
from OCP.gp import gp_Pnt, gp_Pnt2d
from OCP.Precision import Precision
from OCP.TopAbs import TopAbs_EDGE, TopAbs_FACE, TopAbs_IN, TopAbs_ON, TopAbs_VERTEX
from OCP.TopExp import TopExp
from OCP.TopoDS import TopoDS

from pytest_nurb.runtime.queries.boxes import (
    Box,
    Boxes,
    Point,
    box_of_edge,
    box_of_face,
    kernels_box,
)
from pytest_nurb.runtime.queries.surfaces import by_formula, keep_a_while, projection_samples

# The kernel takes distances that differ by less for equal, and then keeps the first.
_TIE = Precision.Confusion_s()
# What is this much further than the nearest cannot tie with it, nor with anything that does.
_CLEARLY = 3 * _TIE


class Foot(NamedTuple):
    distance: float
    point: Point


class _Probe:
    def __init__(self, point: Point) -> None:
        self.point = gp_Pnt(*point)
        self.vertex = BRepBuilderAPI_MakeVertex(self.point).Vertex()
        self.box = kernels_box(self.vertex)


class Element:
    """A vertex, or the inside of an edge or a face."""

    turn: int
    """The kernel tries all of one turn before any of the next."""
    snug_box: Box

    def __init__(self, shape: Any) -> None:
        self.shape = shape

    @cached_property
    def box(self) -> Any:
        return kernels_box(self.shape)

    def box_distance(self, probe: _Probe) -> float:
        return float(self.box.Distance(probe.box))

    def foot(self, probe: _Probe, within: float) -> Foot | None:
        raise NotImplementedError


class _Vertex(Element):
    turn = 0

    def __init__(self, shape: Any) -> None:
        super().__init__(shape)
        self._point = BRep_Tool.Pnt_s(TopoDS.Vertex(shape))
        self.snug_box = Box(self._point.Coord(), (0.0, 0.0, 0.0))

    def box_distance(self, probe: _Probe) -> float:
        return 0.0  # the kernel takes vertices as they come

    def foot(self, probe: _Probe, within: float) -> Foot:
        return Foot(self._point.Distance(probe.point), self.snug_box.centre)


class _Edge(Element):
    turn = 1

    def __init__(self, shape: Any) -> None:
        super().__init__(shape)
        self.snug_box = box_of_edge(shape)

    def foot(self, probe: _Probe, within: float) -> Foot | None:
        tool = BRepExtrema_DistanceSS(self.shape, probe.vertex, probe.box, probe.box, within)
        if not tool.IsDone():
            return None
        first = tool.Seq1Value().First()
        return Foot(first.Dist(), first.Point().Coord())


class _Face(Element):
    turn = 2

    def __init__(self, shape: Any) -> None:
        super().__init__(TopoDS.Face(shape))
        self.snug_box = box_of_face(self.shape)
        self._states: dict[tuple[float, float], Any] = {}

    def foot(self, probe: _Probe, within: float) -> Foot | None:
        tool = self._projector
        tool.Perform(probe.point)
        feet = []
        for number in range(1, tool.NbExt() + 1 if tool.IsDone() else 0):
            if (distance := math.sqrt(tool.SquareDistance(number))) < within + _TIE:
                found = tool.Point(number)
                if (state := self._state(*found.Parameter())) in (TopAbs_IN, TopAbs_ON):
                    feet.append((distance, state, found.Value().Coord()))
        if feet:
            least = min(distance for distance, _, _ in feet)
            for distance, state, point in feet:
                if distance - least < _TIE and state == TopAbs_IN:
                    return Foot(least, point)
        return None

    def _state(self, u: float, v: float) -> Any:
        """A shrinking sphere stands on the same spot again and again, but for rounding."""
        if (spot := (round(u, 12), round(v, 12))) not in self._states:
            tolerance = BRep_Tool.Tolerance_s(self.shape)
            classifier = BRepClass_FaceClassifier()
            classifier.Perform(self.shape, gp_Pnt2d(u, v), tolerance)
            self._states[spot] = classifier.State()
        return self._states[spot]

    @cached_property
    def _projector(self) -> Any:
        # Kept, because the tool only points to it.
        self._surface = surface = BRepAdaptor_Surface(self.shape, False)
        step, least = min(BRep_Tool.Tolerance_s(self.shape), _TIE), Precision.PConfusion_s()
        steps = max(surface.UResolution(step), least), max(surface.VResolution(step), least)
        if not by_formula(surface):
            keep_a_while(self, "_projector", projection_samples(surface))
        tool = Extrema_ExtPS()
        tool.Initialize(surface, *BRepTools.UVBounds_s(self.shape), *steps)
        return tool


class Elements:
    """One for each vertex, edge and face of a part, whichever shape of it they are reached from."""

    def __init__(self) -> None:
        self._shapes = ShapeMap()
        self._made: dict[int, Element] = {}

    def of(self, shape: Any) -> list[Element]:
        """In the kernel's order."""
        found = []
        for level, kind in (TopAbs_VERTEX, _Vertex), (TopAbs_EDGE, _Edge), (TopAbs_FACE, _Face):
            TopExp.MapShapes_s(shape, level, shapes := ShapeMap())
            for each in map(shapes.FindKey, range(1, shapes.Extent() + 1)):
                if kind is not _Edge or not BRep_Tool.Degenerated_s(TopoDS.Edge(each)):
                    found.append(self._one(each, kind))
        return found

    def face(self, face: Any) -> Element:
        return self._one(face, _Face)

    def _one(self, shape: Any, kind: type[Element]) -> Element:
        if (number := self._shapes.Add(shape)) not in self._made:
            self._made[number] = kind(shape)
        return self._made[number]


class WholeSearch:
    """The kernel's own, set up once. It is the quicker on a face with a few edges."""

    def __init__(self, shape: Any) -> None:
        self._tool = BRepExtrema_DistShapeShape()
        self._tool.LoadS1(shape)

    def to(self, point: Point) -> Foot:
        self._tool.LoadS2(BRepBuilderAPI_MakeVertex(gp_Pnt(*point)).Vertex())
        self._tool.Perform()
        return Foot(self._tool.Value(), self._tool.PointOnShape1(1).Coord())


class OutwardSearch:
    def __init__(self, shape: Any, elements: Elements) -> None:
        self._whole = WholeSearch(shape)
        self._elements = elements.of(shape)
        self._boxes = Boxes([each.snug_box for each in self._elements])
        self._vertices = sum(each.turn == _Vertex.turn for each in self._elements)

    def to(self, point: Point) -> Foot:
        return self._undisputed(point) or self._whole.to(point)

    def _undisputed(self, point: Point) -> Foot | None:
        """None if only the kernel's whole search can tell which point it would give."""
        probe = _Probe(point)
        close = self._close(point, probe)
        least = min(foot.distance for _, foot in close)
        order = []
        for number, foot in close:
            if foot.distance < least + _CLEARLY:
                element = self._elements[number]
                if (box_distance := element.box_distance(probe)) > foot.distance:
                    return None  # it sticks out of its box, so the kernel may have passed it over
                order.append((element.turn, box_distance, number, foot))
        *_, first = min(order)
        return Foot(least, first.point) if first.distance - least < _TIE else None

    def _close(self, point: Point, probe: _Probe) -> list[tuple[int, Foot]]:
        """All that are not clearly further than the nearest, among others."""
        squares = self._boxes.squared_distances(point)
        vertex = self._elements[squares[: self._vertices].argmin()].foot(probe, math.inf)
        assert vertex
        within = vertex.distance + _CLEARLY
        numbers = (squares <= within * within).nonzero()[0]
        squares = squares[numbers]
        order = squares.argsort()
        feet = []
        for number, square in zip(numbers[order].tolist(), squares[order].tolist(), strict=True):
            if square > within * within:
                break
            if foot := self._elements[number].foot(probe, within):
                feet.append((number, foot))
                within = min(within, foot.distance + _CLEARLY)
        return feet
