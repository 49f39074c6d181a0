"""From the B-rep of several parts to an `Assembly`.

It holds each solid once, as it lies on the bed, under a location that takes it to its place. So
what is judged for printing is the very solid that is assembled, whatever the build may claim.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cadquery as cq
import numpy as np

from pytest_nurb.geometry.assembly import Assembly
from pytest_nurb.geometry.brep import (
    MAX_SIZE,
    NotOneSolid,
    mass_of,
    read_shape,
    read_solid,
    same_shape,
    to_part,
)
from pytest_nurb.geometry.paths import Pose
from pytest_nurb.geometry.space import STRAY

_SAME_PLACE = 0.001


class _Printed:
    """A solid as it lies on the bed. Its copies share it, so it is weighed once."""

    def __init__(self, brep: bytes) -> None:
        self.brep, self.solid = brep, read_solid(brep)
        mass = mass_of(self.solid)
        self.volume: float = mass.Mass()
        self.centre: tuple[float, ...] = mass.CentreOfMass().Coord()
        moments = mass.MatrixOfInertia()
        self.inertia = np.array([moments.Row(row).Coord() for row in (1, 2, 3)])


@dataclass(frozen=True)
class Placed:
    printed: _Printed
    place: Pose

    @property
    def brep(self) -> bytes:
        return self.printed.brep

    @property
    def solid(self) -> cq.Shape:
        return self.printed.solid

    @property
    def centre(self) -> np.ndarray:
        return np.asarray(self.place[:3] @ [*self.printed.centre, 1])

    @property
    def inertia(self) -> np.ndarray:
        turn = self.place[:3, :3]
        return np.asarray(turn @ self.printed.inertia @ turn.T)


def read_parts(brep: bytes, count: range) -> list[Placed]:
    """The largest first, so that the order in which a project lists them changes nothing."""
    shape = read_shape(brep)
    children = list(shape) if shape.ShapeType() == "Compound" else [shape]
    if loose := [each for each in children if not each.Solids()]:
        kind = next(iter(loose[0]), loose[0]).ShapeType().lower()
        raise NotOneSolid(f"expected only solids, found a loose {kind}")
    if len(children) not in count:
        wanted = f"{count[0]} to {count[-1]}" if len(count) > 1 else count[0]
        raise NotOneSolid(f"expected {wanted} solids, found {len(children)}")
    printed, parts = cache(_Printed), []
    for child in children:
        child.located(cq.Location()).exportBin(stream := io.BytesIO())
        try:
            parts.append(Placed(printed(stream.getvalue()), _place(child)))
        except NotOneSolid as reason:
            raise NotOneSolid(f"solid {len(parts) + 1} of those returned: {reason}") from None
    if not (size := np.ptp([each.centre for each in parts], axis=0).max()) <= MAX_SIZE:
        raise NotOneSolid(f"the solids are {size:.0f} mm apart, over the limit of {MAX_SIZE:.0f}")
    return sorted(parts, key=lambda p: (-float(f"{p.printed.volume:.5g}"), *p.centre.round(2)))


def to_assembly(
    parts: Sequence[Placed], stray: float = STRAY, top_stray: float = STRAY
) -> Assembly:
    solids = {each.brep: each.solid for each in parts}
    on_bed = {brep: to_part(solid, stray, top_stray) for brep, solid in solids.items()}
    return Assembly([on_bed[each.brep] for each in parts], [each.place for each in parts])


def how_parts_differ(parts: Sequence[Placed], others: Sequence[Placed], anywhere: bool) -> str:
    """With `anywhere`, it is no difference if all of them have moved together."""
    if len(parts) != len(others):
        return f"{len(parts)} and {len(others)} solids"
    offset = others[0].centre - parts[0].centre if anywhere else 0
    for one, other in zip(parts, others, strict=True):
        if one.brep != other.brep and not same_shape(one.solid, other.brep):
            return f"parts of {one.solid.Volume():.6g} and {other.solid.Volume():.6g} mm³"
        if (apart := np.linalg.norm(other.centre - one.centre - offset)) > _SAME_PLACE:
            return f"a part in places {apart:.3g} mm apart"
        if np.abs(one.inertia - other.inertia).max() > 1e-5 * one.inertia.max():
            return "a part turned in two ways"
    return ""


def _place(child: cq.Shape) -> Pose:
    move, place = child.wrapped.Location().Transformation(), np.eye(4)
    place[:3] = [[move.Value(row, column) for column in (1, 2, 3, 4)] for row in (1, 2, 3)]
    turn = place[:3, :3]
    if not (np.allclose(turn @ turn.T, np.eye(3), rtol=0, atol=1e-7) and np.linalg.det(turn) > 0):
        raise NotOneSolid("it is scaled or mirrored between the bed and its place")
    return place
