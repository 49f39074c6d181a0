"""Whether a component is held once the lid is on, when the parts print thin."""

import itertools
from collections.abc import Iterator

import shapely
from shapely import affinity

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Axis, Box, Facing, Part, Region, Span, Verdict

from .boxes import gaps, with_span
from .packed import Packed, Placed
from .size import TOLERANCE

SHIFT, BEARING, TURN = 1.0, 10.0, 10.0
_FURTHEST = 4.0


class Holding:
    def __init__(self, packed: Packed) -> None:
        self.packed = packed
        self._near: dict[Placed, Part | None] = {}

    def verdicts(self, each: Placed) -> Iterator[Verdict]:
        slides = [self._slide(each, Facing(axis, sign)) for axis in Axis for sign in (1, -1)]
        yield from slides
        if all(slides):
            yield from (self._turn(each, axis) for axis in Axis)

    def _slide(self, each: Placed, way: Facing) -> Verdict:
        def is_stopped(within: float) -> bool:
            return self._bearing(each, way, within + PLAY) >= BEARING - PLAY

        if is_stopped(SHIFT):
            return g.HOLDS
        face = each.box.along(way.axis).end(way.sign)
        free = with_span(each.box, way.axis, Span.between(face, face + way.sign * SHIFT))
        verdict = g.fault(
            f"{BEARING:g} mm² to stop {each.name} within {SHIFT:g} along "
            f"{'+' if way.sign > 0 else '-'}{way.axis.name}",
            f"{self._bearing(each, way, SHIFT + PLAY):.1f} mm²",
            free.middle,
        )
        reach = g.last_true(is_stopped, _FURTHEST, SHIFT, 5) if is_stopped(_FURTHEST) else 10
        return verdict.missed_by(reach - SHIFT, 0.5).showing(g.block(free))

    def _bearing(self, each: Placed, way: Facing, within: float) -> float:
        """The area that it meets. Another component counts if what is left of the way stops it."""
        axis, outline = way.axis, _outline(each.box, way.axis)
        face = each.box.along(axis).end(way.sign)
        met = []
        if within > TOLERANCE:
            ahead = Span.between(face, face + way.sign * (within - TOLERANCE))
            met.append(self._shadow(each, axis, ahead).intersection(outline))
            if met[0].area >= BEARING:
                return float(met[0].area)
        for other in self.packed.placed.values():
            gap = way.sign * (other.box.along(axis).end(-way.sign) - face)
            if (
                -PLAY <= gap < within
                and _outline(other.box, axis).intersects(outline)
                and self._bearing(other, way, within - gap) >= BEARING - PLAY
            ):
                met.append(_outline(other.box, axis).intersection(outline))
        return float(shapely.union_all(met).area)

    def _turn(self, each: Placed, axis: Axis) -> Verdict:
        """Seen along the axis, it is a rectangle that turns about a corner or its middle."""
        box, outline = each.box, _outline(each.box, axis)
        printed = self._shadow(each, axis, box.along(axis).inset(TOLERANCE))
        others = [
            _outline(other.box, axis)
            for other in self.packed.placed.values()
            if other is not each and gaps(box, other.box)[axis] < 0
        ]
        u, v = (box.along(across) for across in axis.across)
        thin = g.rectangle(u.inset(TOLERANCE - PLAY), v.inset(TOLERANCE - PLAY))
        for centre, sign in itertools.product(
            [(u.middle, v.middle), *itertools.product(u, v)], (1, -1)
        ):
            if not any(
                affinity.rotate(thin, angle, centre).intersects(printed)
                or shapely.intersects(affinity.rotate(outline, angle, centre), others).any()
                for angle in (sign * TURN * share / 4 for share in (4, 3, 2, 1))
            ):
                at = axis.point(box.along(axis).middle, centre)
                turned = affinity.rotate(outline, sign * TURN, centre)
                expected = f"{each.name} to be stopped within {TURN:g}° about {axis.name}"
                verdict = g.fault(expected, "nothing in its way", at).missed_by(1, 0.5)
                return verdict.showing(g.prism(turned, axis, box.along(axis)))
        return g.HOLDS

    def _shadow(self, each: Placed, axis: Axis, within: Span) -> Region:
        if each not in self._near:
            reach = max(_FURTHEST + 1, 0.18 * max(each.box.along(a).size for a in Axis))
            near = self.packed.printed.body ^ g.block(each.box.inset(-reach))
            self._near[each] = None if near.is_empty() else Part(near)
        part = self._near[each]
        return part.shadow(axis, within) if part else shapely.Polygon()


def _outline(box: Box, axis: Axis) -> Region:
    return g.rectangle(*(box.along(each) for each in axis.across))
