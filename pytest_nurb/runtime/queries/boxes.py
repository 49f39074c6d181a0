"""Boxes that lie snugly round faces and edges, to rule most of them out in one array operation."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from OCP.Bnd import Bnd_Box, Bnd_OBB
from OCP.BRep import BRep_Tool
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepBndLib import BRepBndLib
from OCP.gp import gp_Ax3, gp_Dir, gp_Pnt, gp_Trsf, gp_Vec
from OCP.TopAbs import TopAbs_VERTEX
from OCP.TopLoc import TopLoc_Location

Point = tuple[float, float, float]

# The kernel bounds some curved shapes by samples, which can miss a bulge between them.
_GROWTH = 1.05
_SLACK = 1e-4
_ROUNDING = 1e-6


class Box(NamedTuple):
    centre: Point
    half_sizes: Point
    x: Point = (1.0, 0.0, 0.0)
    y: Point = (0.0, 1.0, 0.0)
    z: Point = (0.0, 0.0, 1.0)


def box_of_edge(edge: Any) -> Box:
    box = Bnd_OBB()
    BRepBndLib.AddOBB_s(edge, box, False, False, True)
    return Box(
        box.Center().Coord(),
        (box.XHSize(), box.YHSize(), box.ZHSize()),
        box.XDirection().Coord(),
        box.YDirection().Coord(),
        box.ZDirection().Coord(),
    )


def box_of_face(face: Any) -> Box:
    """It lies flat on the face's middle. The kernel's own turned box would integrate the face."""
    surface = BRepAdaptor_Surface(face)
    u = (surface.FirstUParameter() + surface.LastUParameter()) / 2
    v = (surface.FirstVParameter() + surface.LastVParameter()) / 2
    surface.D1(u, v, gp_Pnt(), along := gp_Vec(), across := gp_Vec())
    normal = along.Crossed(across)
    frame = gp_Ax3()
    if normal.Magnitude() > _ROUNDING * (along.SquareMagnitude() + across.SquareMagnitude() + 1):
        frame = gp_Ax3(gp_Pnt(), gp_Dir(normal), gp_Dir(along))
    turn = gp_Trsf()
    turn.SetTransformation(frame)
    box = kernels_box(face.Moved(TopLoc_Location(turn)))
    # The face reaches as far as its outline is allowed to stray.
    box.Enlarge(BRep_Tool.MaxTolerance_s(face, TopAbs_VERTEX))
    centre, half_sizes, *_ = upright(box)
    return Box(
        gp_Pnt(*centre).Transformed(turn.Inverted()).Coord(),
        half_sizes,
        frame.XDirection().Coord(),
        frame.YDirection().Coord(),
        frame.Direction().Coord(),
    )


def upright(box: Any) -> Box:
    (a, b, c), (x, y, z) = box.CornerMin().Coord(), box.CornerMax().Coord()
    return Box(((x + a) / 2, (y + b) / 2, (z + c) / 2), ((x - a) / 2, (y - b) / 2, (z - c) / 2))


def kernels_box(shape: Any) -> Any:
    """The upright one, by which the kernel's own searches order shapes and pass them over."""
    box = Bnd_Box()
    BRepBndLib.Add_s(shape, box)
    return box


class Boxes:
    def __init__(self, boxes: Sequence[Box]) -> None:
        table = np.array([[*c, *h, *x, *y, *z] for c, h, x, y, z in boxes])
        table = table.reshape(-1, 5, 3).transpose(1, 0, 2)
        centres, axes = table[0], table[2:]
        self._half_sizes = np.ascontiguousarray(table[1].T) * _GROWTH + _SLACK
        self._axes = np.ascontiguousarray(axes.reshape(-1, 3).T)
        self._centres = (axes * centres).sum(axis=2)
        self._places = centres, axes

    @cached_property
    def _moments(self) -> NDArray[np.float64]:
        return np.vstack([self._axes, np.cross(*self._places).reshape(-1, 3).T])

    def squared_distances(self, point: Point) -> NDArray[np.float64]:
        gaps = np.dot(point, self._axes).reshape(3, -1)
        gaps -= self._centres
        np.abs(gaps, out=gaps)
        gaps -= self._half_sizes
        np.maximum(gaps, 0.0, out=gaps)
        gaps *= gaps
        squares: NDArray[np.float64] = gaps[0] + gaps[1] + gaps[2]
        return squares

    def crossed(self, point: Point, direction: Point) -> list[int]:
        """A line misses a box just if it is seen to, looking along one of the box's axes."""
        (x, y, z), (dx, dy, dz) = point, direction
        line = y * dz - z * dy, z * dx - x * dz, x * dy - y * dx, dx, dy, dz
        off = np.abs(np.dot(line, self._moments)).reshape(3, -1)
        u, v, w = np.abs(np.dot(direction, self._axes)).reshape(3, -1) + _ROUNDING
        a, b, c = self._half_sizes
        within = (off[0] <= b * w + c * v) & (off[1] <= a * w + c * u) & (off[2] <= a * v + b * u)
        numbers: list[int] = within.nonzero()[0].tolist()
        return numbers
