"""Tells the case, the lid and each component's dummy apart, by their shapes alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Assembly, Box, Gauge, Part, Span, Verdict, X, Y
from pytest_nurb.task import shared

from .size import Component, Size

SEAM = 0.5
_LEAST_FILL = 0.9


@dataclass(frozen=True)
class Placed:
    component: Component
    box: Box
    """Of the component's own size, about the middle of its dummy."""
    along: g.Axis
    """Where its length lies."""

    @property
    def name(self) -> str:
        return f"`{self.component.name}`"


@dataclass(frozen=True)
class Packed:
    case: Part
    lid: Part
    printed: Part
    """The two together."""
    placed: dict[str, Placed]
    missing: list[Component]

    def fills_but_for_the_seam(
        self, gauge: Gauge, about: str, apart_from: Sequence[Gauge] = ()
    ) -> Verdict:
        fills = self.printed.fills
        return fills(gauge, about, apart_from) or fills(gauge, about, [*apart_from, self._seam])

    @cached_property
    def _seam(self) -> Gauge:
        return _grown(self.case, SEAM + PLAY) ^ _grown(self.lid, SEAM + PLAY)


@shared
def packed(parts: Assembly, size: Size) -> Packed:
    left, placed, missing = list(parts.parts), {}, []
    for component in size.components:
        for part in left:
            if found := _as(component, part):
                placed[component.name] = found
                left.remove(part)
                break
        else:
            missing.append(component)
    # With a dummy of the wrong size among them, the printed parts are the two that span the most.
    widest = sorted(left, key=lambda part: -part.box.x.size * part.box.y.size)[:2]
    case, lid = sorted(widest, key=lambda part: part.bed + part.top)
    return Packed(case, lid, Part(case.body + lid.body), placed, missing)


def _as(component: Component, part: Part) -> Placed | None:
    length, width, height = component.length, component.width, component.height
    if part.volume < _LEAST_FILL * length * width * height:
        return None
    for along, sizes in ((X, (length, width, height)), (Y, (width, length, height))):
        if all(abs(part.box.along(axis).size - sizes[axis]) <= PLAY for axis in g.Axis):
            return Placed(component, Box(*map(Span.around, part.box.middle, sizes)), along)
    return None


def _grown(part: Part, by: float) -> Gauge:
    body = part.body
    # In two steps, since a single one would jump over a thin lip.
    for step in [*by / 2 * np.eye(3)] * 2:
        body = g.union([body, body.translate(step), body.translate(-step)])
    return body
