"""build123d's shapes, for a part that nothing will change: they remember what they have found."""

import copy
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any

from build123d import (
    BoundBox,
    Compound,
    Edge,
    Face,
    GeomType,
    Shape,
    ShapeList,
    Solid,
    Vector,
    Vertex,
    Wire,
)
from OCP.Bnd import Bnd_Box
from OCP.BRep import BRep_Tool
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepClass3d import BRepClass3d_SolidClassifier
from OCP.BRepGProp import BRepGProp
from OCP.BRepTools import BRepTools
from OCP.gp import gp_Pnt, gp_Vec
from OCP.GProp import GProp_GProps
from OCP.TopAbs import TopAbs_EDGE, TopAbs_FACE, TopAbs_IN, TopAbs_VERTEX
from OCP.TopExp import TopExp_Explorer
from OCP.TopoDS import TopoDS

from pytest_nurb.runtime.queries.boxes import Boxes
from pytest_nurb.runtime.queries.nearest import Elements, OutwardSearch, WholeSearch
from pytest_nurb.runtime.queries.normals import Normals
from pytest_nurb.runtime.queries.rays import Line, Target
from pytest_nurb.runtime.queries.surfaces import by_formula
from pytest_nurb.runtime.queries.vectors import coordinates, vector, vector_to

_FEW_EDGES = 16


def _remembered(method: Callable[..., Any]) -> Callable[..., Any]:
    """By the object, and not by equality, to which an edge is the same in either direction."""

    @wraps(method)
    def remembering(self: Any, *given: Any) -> Any:
        key = method, given
        if (answer := self._answers.get(key)) is None:
            answer = self._answers[key] = method(self, *given)
        return answer

    return remembering


class _Fixed:
    wrapped: Any
    is_empty = False
    topo_path = ()

    def __init__(self, shape: Any, elements: Elements) -> None:
        # Not build123d's, which sets up colours, parents and history that no rule asks for.
        self._wrapped = shape
        self._elements = elements
        self._answers: dict[object, Any] = {}

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        """A copy is made to be moved, so it must remember nothing."""
        return copy.deepcopy(self.plain(), memo)

    def plain(self) -> Any:
        return Shape.cast(self.wrapped)

    def __hash__(self) -> int:
        return hash(self._wrapped)

    bounding_box = _remembered(Shape.bounding_box)
    geom_type = cached_property(Shape.geom_type.fget)

    @_remembered
    def edges(self) -> Any:
        edges = map(TopoDS.Edge, Shape.entities(self, "Edge"))
        return ShapeList(
            _Edge(edge, self._elements) for edge in edges if not BRep_Tool.Degenerated_s(edge)
        )


class _Surface(_Fixed):
    """A shape whose distance from a point is to its faces, even from inside."""

    def distance_to_with_closest_points(self, other: Any) -> Any:
        if isinstance(other, Shape):
            return Shape.distance_to_with_closest_points(self, other)
        distance, foot = self._search.to(point := coordinates(other))
        return distance, vector(gp_Vec(*foot)), vector(gp_Vec(*point))

    @cached_property
    def _search(self) -> OutwardSearch | WholeSearch:
        return OutwardSearch(self.wrapped, self._elements)


class _Vertex(_Fixed, Vertex):
    _point = cached_property(Vertex._point.fget)


class _Edge(_Fixed, Edge):
    length = cached_property(Edge.length.fget)
    center = _remembered(Edge.center)
    geom_adaptor = _remembered(Edge.geom_adaptor)
    _occt_param_at = _remembered(Edge._occt_param_at)


class _Wire(_Fixed, Wire):
    length = cached_property(Wire.length.fget)

    @_remembered
    def edges(self) -> Any:
        return ShapeList(_Edge(edge.wrapped, self._elements) for edge in Wire.edges(self))


class _Face(_Surface, Face):
    @cached_property
    def area(self) -> Any:
        return self._integrals.Mass()

    @_remembered
    def center(self) -> Any:
        if self.geom_type is GeomType.PLANE or self.is_planar:
            return vector_to(self._integrals.CentreOfMass())
        return self.position_at(0.5, 0.5)

    def vertices(self) -> Any:
        vertices = map(TopoDS.Vertex, self.entities("Vertex"))
        return ShapeList(_Vertex(vertex, self._elements) for vertex in vertices)

    @_remembered
    def outer_wire(self) -> Any:
        return _Wire(Face.outer_wire(self).wrapped, self._elements)

    @_remembered
    def inner_wires(self) -> Any:
        return ShapeList(_Wire(wire.wrapped, self._elements) for wire in Face.inner_wires(self))

    def position_at(self, u: float, v: float) -> Any:
        u_min, u_max, v_min, v_max = self._bounds
        at = u_min + u * (u_max - u_min), v_min + v * (v_max - v_min)
        return vector_to(self._surface.Value(*at))

    def normal_at(self, *given: Any) -> Any:
        if len(given) == 1 and type(given[0]) is Vector:
            return self.normals.at(coordinates(given[0]))
        return Face.normal_at(self, *given)

    @cached_property
    def normals(self) -> Normals:
        return Normals(self.wrapped)

    @cached_property
    def target(self) -> Target:
        return Target(self.wrapped)

    @cached_property
    def _search(self) -> OutwardSearch | WholeSearch:
        if len(self.edges()) <= _FEW_EDGES and by_formula(BRepAdaptor_Surface(self.wrapped)):
            return WholeSearch(self.wrapped)
        return OutwardSearch(self.wrapped, self._elements)

    @cached_property
    def _integrals(self) -> Any:
        BRepGProp.SurfaceProperties_s(self.wrapped, integrals := GProp_GProps())
        return integrals

    @cached_property
    def _bounds(self) -> Any:
        return BRepTools.UVBounds_s(self.wrapped)

    @cached_property
    def _surface(self) -> Any:
        return BRep_Tool.Surface_s(self.wrapped)


class _Solid(_Fixed, Solid):
    def is_inside(self, point: Any, tolerance: float = 1e-6) -> bool:
        classifier = self._classifier
        classifier.Perform(gp_Pnt(*coordinates(point)), tolerance)
        if classifier.Rejected():
            del self._classifier  # one that has run out of lines tries others from then on
        return bool(classifier.State() == TopAbs_IN or classifier.IsOnAFace())

    @cached_property
    def _classifier(self) -> Any:
        return BRepClass3d_SolidClassifier(self.wrapped)


class FixedPart(_Surface, Compound):
    """A compound of one solid."""

    def __init__(self, solid: Any) -> None:
        super().__init__(Compound([solid]).wrapped, Elements())
        self._solid = _Solid(solid.wrapped, self._elements)
        self._faces = [_Face(TopoDS.Face(face), self._elements) for face in self.entities("Face")]

    def solids(self) -> Any:
        return ShapeList([self._solid])

    def faces(self) -> Any:
        return ShapeList(self._faces)

    def bounding_box(self) -> Any:
        # As build123d's does. A rule may have left facets behind, which later searches would use.
        BRepTools.Clean_s(self.wrapped)
        return self._bounding_box

    @cached_property
    def _bounding_box(self) -> Any:
        """The rules ask for each face's anyway, and on a curved face that is a long search."""
        loose = (TopAbs_EDGE, TopAbs_FACE), (TopAbs_VERTEX, TopAbs_EDGE)
        if any(TopExp_Explorer(self.wrapped, *levels).More() for levels in loose):
            return Shape.bounding_box(self)
        whole = Bnd_Box()
        for box in filter(None, (face.bounding_box().wrapped for face in self.faces())):
            whole.Add(box)
        return BoundBox(whole)

    def is_inside(self, point: Any, tolerance: float = 1e-6) -> bool:
        return self._solid.is_inside(point, tolerance)

    def find_intersection_points(self, other: Any) -> list[tuple[Any, Any]]:
        line, faces = Line(other.wrapped), self._faces
        found = []
        for number in self._boxes.crossed(line.point, line.direction):
            face = faces[number]
            for along, _, _, at, _ in face.target.crossings(line):
                found.append((along, vector(gp_Vec(*at)), face.normals.at(at)))
        found.sort(key=lambda crossing: crossing[0])
        return [(point, normal) for _, point, normal in found]

    @cached_property
    def _boxes(self) -> Boxes:
        return Boxes([self._elements.face(face.wrapped).snug_box for face in self.faces()])
