"""Each task's supports and loads, set up afresh from the words of its instruction."""

import math

import cadquery as cq
import numpy as np

from benchmarks.calculix.tetrahedra import LoadCase, Tetrahedra
from pytest_nurb.geometry import Part, Points
from tasks.shelf_bracket.size import Size as BracketSize
from tasks.spur_gear.size import Size as GearSize
from tasks.spur_gear.task import gear_in

_POISSON, _LOADED = 0.35, 0.8
_ON = 1e-4


def bracket(solid: cq.Shape, part: Part, size: BracketSize) -> LoadCase:
    wall, top, middle = part.box.x.low, part.box.y.high, part.box.z.middle
    feet = top - size.foot / 2 - np.array([0, size.screw_spacing])
    pad = np.array([wall + size.reach, top, middle])

    def held(mesh: Tetrahedra) -> np.ndarray:
        x, y, _ = mesh.nodes.T
        in_band = np.abs(y[:, None] - feet).min(axis=1) < size.foot / 2 + _ON
        return np.asarray(in_band & (x < wall + _ON))

    def forces(mesh: Tetrahedra) -> list[Points]:
        on = np.abs(mesh.nodes - pad) < np.array([size.pad / 2, 0, size.pad / 2]) + _ON
        return [np.outer(mesh.over_faces(on.all(axis=1)), way) for way in np.eye(3)[1:]]

    def rectangle(*corners: tuple[float, float, float]) -> cq.Shape:
        outline = cq.Wire.makePolygon(corners, close=True)
        return cq.Face.makeFromWires(outline).intersect(solid)

    signs, half = [(-1, -1), (1, -1), (1, 1), (-1, 1)], size.pad / 2
    marks = [rectangle(*((pad[0] + u * half, top, middle + v * half) for u, v in signs))]
    for y in feet:
        marks.append(rectangle(*((wall, y + u * size.foot / 2, middle + v * 99) for u, v in signs)))
    return LoadCase(solid, marks, held, forces, _POISSON)


def gear(solid: cq.Shape, part: Part, size: GearSize) -> LoadCase:
    """The whole wheel, which must repeat at every tooth outside its hub."""
    found = gear_in(part, size)
    near, half = min(found.tips) - _LOADED, math.pi / size.teeth
    placed = solid.translate(cq.Vector(-found.axis[0], -found.axis[1], -part.bed))
    placed = placed.rotate((0, 0, 0), (0, 0, 1), -math.degrees(found.angles[0]))
    wheel = placed.cut(cq.Solid.makeCylinder(size.hub_radius, 99, (0, 0, -1)))
    tip = cq.Solid.makeBox(9, 2 * near * half, size.face + 1, (near - 1, -near * half, -1))
    tip_only = tip.cut(cq.Solid.makeCylinder(near, 99, (0, 0, -2)).rotate((0, 0, 0), (0, 0, 1), 90))

    def held(mesh: Tetrahedra) -> np.ndarray:
        return np.asarray(np.hypot(*mesh.nodes.T[:2]) < size.hub_radius + _ON)

    def forces(mesh: Tetrahedra) -> list[Points]:
        x, y, z = mesh.nodes.T
        radius = np.hypot(x, y)
        within = (radius > near - _ON) & (z < size.face + _ON) & (np.abs(np.arctan2(y, x)) < half)
        shares = mesh.through_elements(within)
        return [np.c_[-y, x, 0 * z] * (shares / radius)[:, None], np.outer(shares, (0, 0, 1))]

    return LoadCase(wheel, [tip_only], held, forces, _POISSON)
