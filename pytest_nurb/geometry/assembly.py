"""Several built parts, each in its place."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from pytest_nurb.geometry.gauges import Gauge, union
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.paths import Pose
from pytest_nurb.geometry.space import Box, Point
from pytest_nurb.geometry.verdict import Verdict


class Assembly(Part):
    """As a `Part` it is all of them together. Nothing here is declared by the project."""

    def __init__(self, on_bed: Sequence[Part], places: Sequence[Pose]) -> None:
        self.on_bed, self.places = list(on_bed), list(places)
        """Each part as it prints, and the move from there to its place. Copies are one object."""
        self.parts = [Part(p.body.transform(at[:3])) for p, at in zip(on_bed, places, strict=True)]
        """Each in its place, the largest first."""
        super().__init__(union(part.body for part in self.parts))

    @cached_property
    def box(self) -> Box:
        """From its parts, since Manifold only works out their union when that is asked about."""
        bounds = np.array([part.body.bounding_box() for part in self.parts])
        return Box.from_bounds([*bounds.min(axis=0)[:3].tolist(), *bounds.max(axis=0)[3:].tolist()])

    def part_in(self, gauge: Gauge) -> Part | None:
        """The part that has the most material in the gauge, if any has some."""
        volumes = [(part.body ^ gauge).volume() for part in self.parts]
        return self.parts[volumes.index(max(volumes))] if max(volumes) > 1e-6 else None

    def in_place(self, index: int, verdict: Verdict) -> Verdict:
        """A verdict on a part as it lies on the bed, shown where that part is in the assembly."""
        if verdict:
            return verdict
        place, witness = self.places[index], verdict.witness
        return replace(
            verdict,
            message=f"{on_the_bed(index)}: {verdict.message}",
            at=verdict.at and placed(verdict.at, place),
            witness=None if witness is None else witness.transform(place[:3]),
        )


def on_the_bed(index: int) -> str:
    return f"part {index + 1} by size, as it lies on the bed"


def placed(point: Point, place: Pose) -> Point:
    x, y, z = (place[:3] @ [*point, 1]).round(3).tolist()
    return x, y, z
