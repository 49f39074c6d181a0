"""A pivot's screw, with its head, its nut and its spacers."""

from dataclasses import dataclass, replace
from functools import cached_property

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, POLISH, Box, Gauge, Joint, Part, Span, Z

from .cabinet import HEAD_ACROSS, HEAD_TALL

WIDEST_BORE = 5.0
"""A wider round hole is a window or a counterbore."""


_SEAT = 0.3


@dataclass(frozen=True)
class Screw:
    joint: Joint
    diameter: float
    wall: float | None
    """Where that is, if its head is sunk in it."""

    @cached_property
    def grips(self) -> list[Span]:
        """Each bore, with any chamfer at its mouths: as far as the rim of a head would rest."""
        grips, outer = [], HEAD_ACROSS - 2 * PLAY
        for bore in self.joint.bores:
            most = bore.span.inset(-POLISH - PLAY)
            rim = self.cylinder(most, outer) - self.cylinder(most.inset(-1), outer - 2 * _SEAT)
            air = [Box.from_bounds(a.bounding_box()).z for a in (rim - bore.part.body).decompose()]
            low = max((each.high for each in air if each.low < bore.span.middle), default=most.low)
            high = min(
                (each.low for each in air if each.high > bore.span.middle), default=most.high
            )
            grips.append(Span(min(low, bore.span.low), max(high, bore.span.high)))
        return sorted(grips)

    @property
    def gripped(self) -> Span:
        return Span(self.grips[0].low, max(each.high for each in self.grips))

    @property
    def bare(self) -> list[Span]:
        """Where it has its head, spacers and its nut."""
        whole, found = self.gripped.inset(-HEAD_TALL), []
        low = whole.low if self.wall is None else max(whole.low, self.wall)
        for grip in self.grips:
            found.append(Span(low, grip.low))
            low = max(low, grip.high)
        return [each for each in (*found, Span(low, whole.high)) if each.size > 2 * PLAY]

    @cached_property
    def gauge(self) -> Gauge:
        return g.union([self.cylinder(self.gripped, self.diameter), *map(self.cylinder, self.bare)])

    def room(self, within: Span) -> Gauge:
        """What its own parts must leave free. That includes the ways in of its head and nut."""
        ways_in = Span(within.low, self.gripped.low), Span(self.gripped.high, within.high)
        wide = (
            self.cylinder(s.inset(PLAY), HEAD_ACROSS - 2 * PLAY) for s in (*self.bare, *ways_in)
        )
        return g.union([self.cylinder(self.gripped, self.diameter), *wide])

    def cylinder(self, span: Span, diameter: float = HEAD_ACROSS) -> Gauge:
        return g.pin(self.joint.centre, diameter, Z, span)


def find_screws(plate: Part, links: list[Part], diameter: float) -> list[Screw]:
    narrow = (
        replace(joint, bores=[b for b in joint.bores if b.diameter < WIDEST_BORE], pins=[])
        for joint in g.find_joints([plate, *links], Z, within=PLAY)
    )
    return [
        Screw(joint, diameter, plate.bed if plate in joint.parts else None)
        for joint in narrow
        if len(joint.parts) > 1
    ]
