"""A screw that holds a part to a wall: its bore, its seat and the driver's way in.

The wall is at the part's minimum X, and the screw runs along X.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from pytest_nurb.geometry import (
    CHORD,
    FRONT,
    HOLDS,
    PLAY,
    POLISH,
    Box,
    Part,
    Point2,
    Region,
    Screw,
    Span,
    Verdict,
    X,
    alike,
    at_least,
    circle_points,
    disc,
    edge_points,
    fault,
    find_holes,
    fit_circle,
    grow,
    middle,
    openings,
    pieces,
    pin,
    rectangle,
)

SEAT_RING = 0.4
"""The narrowest ring of material that counts as going round the bore: one printed line."""

# Depths behind which to look for the bore: past polish on its back rim, then in a thin plate.
_DEPTHS = (POLISH + 0.2, 0.4)
# A bore fits over at least this length, so that a film with a neat hole in it is no bore.
_FITTED = 0.24
_STEPS = 2.0


@dataclass(frozen=True)
class Mount:
    """A screw in a bore that fits it."""

    part: Part
    screw: Screw
    centre: Point2
    seat: float

    @property
    def wall(self) -> float:
        return self.part.box.x.low

    def profile(self) -> Region:
        """The installed screw, seen along Y."""
        height, head = self.centre[1], Span(self.seat, self.seat + self.screw.head_height)
        shank = rectangle(Span(self.wall, self.seat), Span.around(height, self.screw.shank))
        return shank.union(rectangle(head, Span.around(height, self.screw.head)))

    def goes_through(self) -> Verdict:
        reach = Span(self.wall - 1, self.seat + 0.5)
        gauge = pin(self.centre, self.screw.bore - PLAY, X, reach)
        if not (clear := self.part.clear_of(gauge, "the bore")):
            return clear
        back = self.part.section(X, self.wall + PLAY)
        if _rings(back, self.centre, self.screw):
            return HOLDS
        at = X.point(self.wall, self.centre)
        return fault("the bore to open on the back face", "a recess round it", at)

    def seated(self, thickness: float) -> Verdict:
        at = X.point(self.seat, self.centre)
        if not (deep := at_least(thickness, self.seat - self.wall, at, "under the head")):
            return deep
        footprint = disc(self.centre, self.screw.head - PLAY)
        bearing = self.part.section(X, self.seat - 5 * CHORD).intersection(footprint)
        plate = disc(self.centre, self.screw.head + 4 * POLISH)
        voids = self.part.voids(self.part.box)
        # Polish, or the bridging steps of nurb's counterbore, may lower the ring below the seat.
        from_the_wall = self.wall + thickness - PLAY + 2 * CHORD
        lowest = max(self.seat - _STEPS, min(self.seat, from_the_wall))
        for end in dict.fromkeys((self.seat, max(lowest, self.seat - POLISH), lowest)):
            layer = Span(end - thickness + PLAY - CHORD, end - CHORD)
            backed = self.part.backed(plate, X, layer)
            under_head = pin(self.centre, self.screw.head - PLAY, X, Span(layer.low, self.seat))
            if (
                self._closes_round(backed)
                and backed.intersection(footprint).area >= bearing.area / 2
                and (under_head ^ voids).is_empty()
            ):
                return HOLDS
        expected = f"{thickness:.2f} of solid material all the way round the bore"
        return fault(expected, "a slot, pocket or void", at, "under the head")

    def driver_reaches(self) -> Verdict:
        path = Span(self.seat + PLAY, self.part.box.x.high + 1)
        gauge = pin(self.centre, self.screw.head - PLAY, X, path)
        return self.part.clear_of(gauge, "the path of head and driver")

    def _closes_round(self, material: Region) -> bool:
        """A ring goes round the bore, and only a teardrop's tip reaches out from under the head."""
        ring = grow(material, -(SEAT_RING - PLAY) / 2)
        inside = (hole for hole in openings(ring) if hole.contains(shapely.Point(self.centre)))
        return any(_share_of_circle(h, self.centre, self.screw.head / 2) <= 0.15 for h in inside)


def find_mounts(part: Part, screw: Screw) -> list[Mount]:
    """Every bore that admits the screw's pin and fits it over half its circumference."""
    centres: list[Point2] = []
    before: list[Region] = []
    for depth in _DEPTHS:
        stations = Span.around(part.box.x.low + depth, _FITTED)
        sections = [part.section(X, at) for at in stations]
        if before and all(map(alike, before, sections)):
            continue
        before = sections
        for centre in _snug_places(sections, screw.bore):
            if all(np.hypot(*np.subtract(centre, seen)) > screw.bore / 2 for seen in centres):
                centres.append(centre)
    return [Mount(part, screw, centre, _seat(part, screw, centre)) for centre in centres]


def no_mount(part: Part, screw: Screw) -> Verdict:
    """Say what the part has instead of a bore that fits."""
    expected = f"a Ø{screw.bore:.2f} bore that fits over half its circumference"
    holes = [hole for depth in _DEPTHS for hole in find_holes(part, X, part.box.x.low + depth)]
    if not holes:
        return fault(expected, "none", X.point(part.box.x.low, part.box.middle[1:]))
    nearest = min(holes, key=lambda hole: abs(hole.diameter - screw.bore))
    found = f"an opening with the area of Ø{nearest.diameter:.2f}"
    return fault(expected, found, X.point(part.box.x.low, nearest.centre))


def _snug_places(sections: list[Region], diameter: float) -> list[Point2]:
    material = shapely.union_all(sections)
    if material.is_empty:
        return []
    radius = diameter / 2
    window = material.envelope.buffer(diameter, join_style="mitre")
    # In steps: closing a bore to a speck in one makes every side cross every other.
    steps = 0.7 * radius, 0.22 * radius, 0.08 * radius - PLAY / 2
    admits = window.difference(grow(material, *steps))
    roomy = window.difference(grow(material, radius + 0.1))
    places = []
    for snug in pieces(admits.difference(grow(roomy, 0.3))):
        # In a round hole the middle will do. In a slot, only its closed end fits.
        for centre in [middle(snug), *edge_points(snug.convex_hull, 1.0).tolist()]:
            if all(_share_of_circle(s, centre, radius + PLAY / 2) >= 0.5 for s in sections):
                places.append(_true_centre(material, centre, radius, snug))
                break
    return places


def _true_centre(material: Region, near: Point2, radius: float, snug: Region) -> Point2:
    rim = edge_points(material, 0.1)
    touching = rim[np.linalg.norm(rim - near, axis=1) < radius + PLAY / 2]
    centre, _ = fit_circle(touching)
    return centre if snug.contains(shapely.Point(centre)) else (near[0], near[1])


def _rings(region: Region, centre: Point2, screw: Screw) -> bool:
    """Whether a region goes at least half way round the bore, close to it or past its polish."""
    radii = (screw.bore / 2 + 0.2, screw.bore / 2 + POLISH + 0.2)
    return any(_share_of_circle(region, centre, radius) >= 0.5 for radius in radii)


def _seat(part: Part, screw: Screw, centre: Point2) -> float:
    """Where the head lands: the outermost flat shoulder round the bore, or else what stops it."""
    for level in reversed(part.levels(FRONT)):
        shoulder = part.flat(FRONT, level)
        if _rings(shoulder, centre, screw) and not shoulder.contains(shapely.Point(centre)):
            return level
    in_the_way = pin(centre, screw.head - PLAY, X, part.box.x.inset(-1)) ^ part.body
    stretches = [Box.from_bounds(piece.bounding_box()).x for piece in in_the_way.decompose()]
    return min(stretches, key=lambda stretch: (round(stretch.low, 1), -stretch.high)).high


def _share_of_circle(region: Region, centre: Sequence[float], radius: float) -> float:
    """How much of a circle's circumference lies inside the region."""
    shapely.prepare(region)
    return float(np.mean(shapely.contains_xy(region, circle_points(centre, radius, 180))))
