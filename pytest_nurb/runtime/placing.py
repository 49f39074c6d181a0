"""What an assembly returns, as each printed solid and the move from the bed to its place.

None of this is trusted, and none needs to be: a wrong move is only another way to lay a solid down.
"""

import contextlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import nurb.builder
from build123d import Compound, Shape
from OCP.BRep import BRep_Builder
from OCP.gp import gp_Trsf
from OCP.TopAbs import TopAbs_COMPOUND, TopAbs_COMPSOLID
from OCP.TopLoc import TopLoc_Location
from OCP.TopoDS import TopoDS_Compound, TopoDS_Iterator

_SAME = 1e-5
# Past the most that any task may ask for, the gate only counts them.
_MOST_MATCHED = 100


@contextlib.contextmanager
def recording() -> Iterator[list[Any]]:
    """Every shape that nurb builds meanwhile, such as for `use`. The outermost comes last."""
    shapes, build = [], nurb.builder.build

    def recorded(*arguments: Any, **options: Any) -> Any:
        built = build(*arguments, **options)
        shapes.append(built[0])
        return built

    nurb.builder.build = recorded
    try:
        yield shapes
    finally:
        nurb.builder.build = build


def printed_and_placed(whole: Any, used: Sequence[Any]) -> Any:
    """A solid that is no rigid move of a `used` part prints as it stands."""
    shapes = [whole]
    if scene := _scene(whole):
        shapes = [*scene.statics, *(hinge.solid for hinge in scene.hinges)]
    parts = _bodies([each for each in used if isinstance(each, Shape) and not _scene(each)])
    obstacles = _bodies([o for each in used if _scene(each) for o in _scene(each).obstacles])
    children: list[Any] = []
    for body in _bodies(shapes):
        known = parts if len(children) < _MOST_MATCHED else []
        # Two parts may be one shape laid down in two ways, so its own file's comes first.
        known = sorted(known, key=lambda part: not part.wrapped.IsPartner(body.wrapped))
        if found := next(((p, m) for p in known if (m := p.move_to(body)) is not None), None):
            children.append(_compound([found[0].wrapped]).Located(found[1]))
        elif all(each.move_to(body) is None for each in obstacles):
            children.append(_compound([body.wrapped]))
    return Compound(_compound(children))


class _Body:
    def __init__(self, wrapped: Any) -> None:
        self.wrapped = wrapped

    @cached_property
    def marks(self) -> Any:
        """Points on its edges, in an order that moving or copying it keeps."""
        edges = Compound(_compound([self.wrapped])).edges()
        curves = [(edge.geom_adaptor(), share) for edge in edges for share in (0, 0.3, 0.7)]
        ends = ((c, c.FirstParameter(), c.LastParameter(), share) for c, share in curves)
        return np.array([c.Value(a + (b - a) * share).Coord() for c, a, b, share in ends])

    def move_to(self, other: "_Body") -> Any:
        # A copy that was only moved says where to, which is far quicker than to work it out.
        if self.wrapped.Located(other.wrapped.Location()).IsEqual(other.wrapped):
            moved = (other.wrapped.Location() / self.wrapped.Location()).Transformation()
            if moved.ScaleFactor() == 1:
                return TopLoc_Location(moved)
        if self.marks.shape != other.marks.shape or not len(self.marks):
            return None
        start, end = self.marks.mean(axis=0), other.marks.mean(axis=0)
        left, _, right = np.linalg.svd((other.marks - end).T @ (self.marks - start))
        turn = left @ np.diag([1, 1, np.linalg.det(left @ right)]) @ right
        if np.abs((self.marks - start) @ turn.T + end - other.marks).max() > _SAME:
            return None
        move = gp_Trsf()
        move.SetValues(*np.c_[turn, end - turn @ start].ravel().tolist())
        move.SetScaleFactor(1)
        return TopLoc_Location(move)


def _scene(shape: Any) -> Any:
    return getattr(shape, "_nurb_scene", None)


def _bodies(shapes: Sequence[Any]) -> list[_Body]:
    return [_Body(leaf) for shape in shapes if shape for leaf in _leaves(shape.wrapped)]


def _leaves(wrapped: Any) -> Iterator[Any]:
    if wrapped.ShapeType() not in (TopAbs_COMPOUND, TopAbs_COMPSOLID):
        yield wrapped
        return
    children = TopoDS_Iterator(wrapped)
    while children.More():
        yield from _leaves(children.Value())
        children.Next()


def _compound(children: Sequence[Any]) -> Any:
    builder, compound = BRep_Builder(), TopoDS_Compound()
    builder.MakeCompound(compound)
    for child in children:
        builder.Add(compound, child)
    return compound
