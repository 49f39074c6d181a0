"""A screw that holds a part to a wall: its seat, and the driver's way in.

The wall is at the part's minimum X, and the screw runs along X.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from manifold3d import Manifold

from pytest_nurb.geometry import (
    CHORD,
    FRONT,
    HOLDS,
    NARROW,
    PLAY,
    POLISH,
    Axis,
    Box,
    Part,
    Point2,
    Region,
    Screw,
    Span,
    Verdict,
    X,
    all_of,
    at_least,
    at_most,
    circle_points,
    disc,
    fault,
    grow,
    last_true,
    openings,
    pin,
    prism,
    rectangle,
)

from .bores import Bore, bore_across, bores_by_depth, find_bores

_STEPS = 2.0
# Polish on both sides may leave no more than this of the ring round the bore.
_RIDGE = 0.1


@dataclass(frozen=True)
class Mount:
    """A screw in a bore."""

    part: Part
    screw: Screw
    bore: Bore
    seat: float

    @property
    def wall(self) -> float:
        return self.part.box.x.low

    @property
    def centre(self) -> Point2:
        return self.bore.centre

    def profile(self) -> Region:
        """The installed screw, seen along Y."""
        height, head = self.centre[1], Span(self.seat, self.seat + self.screw.head_height)
        shank = rectangle(Span(self.wall, self.seat), Span.around(height, self.screw.shank))
        return shank.union(rectangle(head, Span.around(height, self.screw.head)))

    def solid(self) -> Manifold:
        """The installed screw, to show."""
        return self._screw_at(self.seat)

    def goes_through(self) -> Verdict:
        return all_of(self._bore_verdicts()).showing(self.solid())

    def seated(self, thickness: float, width: float) -> Verdict:
        return all_of(self._seat_verdicts(thickness, width)).showing(self.solid())

    def driver_reaches(self) -> Verdict:
        path = Span(self.seat + PLAY, self.part.box.x.high + 1)
        gauge = pin(self.centre, self.screw.head - PLAY, X, path)
        clear = self.part.clear_of(gauge, "the path of head and driver")
        if clear or clear.witness is None:
            return clear
        clear = clear.missed_by(self.screw.head - PLAY - self._clear_across(path), narrow=0.6)
        # The screw comes in from +X, as far as its head can go.
        stopped = Box.from_bounds((gauge ^ self.part.body).bounding_box()).x.high
        return clear.showing(self._screw_at(stopped) + (gauge ^ self.part.body))

    def _bore_verdicts(self) -> Iterator[Verdict]:
        screw, reach = self.screw, Span(self.wall - 1, self.seat + 0.5)
        at = X.point((self.wall + self.seat) / 2, self.centre)
        gauge = pin(self.centre, screw.fine - PLAY, X, reach)
        if not (clear := self.part.clear_of(gauge, "the bore")):
            if across := self._clear_across(reach):
                narrow = screw.fine - screw.shank
                yield at_least(screw.fine, across, at, "diameter of the bore", narrow=narrow)
            else:
                plug = sum(span.size for span in self.part.spans(X, self.centre))
                yield replace(clear, margin=0.1 / (1 + plug))
        yield at_most(screw.coarse, self.bore.widest, at, "diameter of the bore", narrow=0.7)
        if self._recessed(skin := min(PLAY, (self.seat - self.wall) / 2)):
            depth = last_true(self._recessed, skin, self.seat - self.wall, halvings=12)
            at, found = X.point(self.wall, self.centre), f"a recess {depth:.2f} deep round it"
            recess = fault("the bore to open on the back face", found, at)
            yield recess.missed_by(depth - skin, narrow=screw.shank / 2)

    def _recessed(self, depth: float) -> bool:
        return not _rings(self.part.section(X, self.wall + depth), self.bore)

    def _seat_verdicts(self, thickness: float, width: float) -> Iterator[Verdict]:
        at, depth = X.point(self.seat, self.centre), self.seat - self.wall
        yield at_least(thickness, depth, at, "under the head", narrow=thickness / 4)
        thickness = min(thickness, depth + PLAY - 2 * CHORD)
        if (end := self._solid_up_to(thickness)) is None:
            expected = f"{thickness:.2f} of solid material all the way round the bore"
            open_seat = fault(expected, "a slot, pocket or void", at, "under the head")
            ring = self.part.section(X, self.seat - thickness / 2)
            if self._closes_round(ring, CHORD) and not self._closes_round(ring, 2 * _RIDGE):
                open_seat = self._too_narrow(ring, width)
            yield replace(open_seat, margin=NARROW / 2)
            return
        ring = self.part.section(X, end - min(POLISH, thickness / 1.5))
        if not self._closes_round(ring, width - PLAY):
            yield self._too_narrow(ring, width)

    def _too_narrow(self, ring: Region, width: float) -> Verdict:
        found = last_true(lambda wide: self._closes_round(ring, wide), 0, width - PLAY)
        at = X.point(self.seat, self.centre)
        return at_least(width, found, at, "width of material round the bore")

    def _solid_up_to(self, thickness: float) -> float | None:
        """The end of a layer this thick that goes round the bore and backs the head."""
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
                self._closes_round(backed, _RIDGE)
                and backed.intersection(footprint).area >= bearing.area / 2
                and (under_head ^ voids).is_empty()
            ):
                return end
        return None

    def _closes_round(self, material: Region, width: float) -> bool:
        """A ring goes round the bore, and only a teardrop's tip reaches out from under the head."""
        centre, radius = shapely.Point(self.centre), self.screw.head / 2 - 0.2
        ringed = any(hole.contains(centre) for hole in openings(grow(material, -width / 2)))
        holes = (hole for hole in openings(material) if hole.contains(centre))
        return ringed and any(_share_of_circle(h, self.centre, radius) <= 0.15 for h in holes)

    def _clear_across(self, stretch: Span) -> float:
        """The diameter of the widest pin that passes along this stretch of the screw's axis."""
        return float(2 * self.part.shadow(X, stretch).distance(shapely.Point(self.centre)))

    def _screw_at(self, seat: float) -> Manifold:
        return _solid(self.screw, X, self.centre, Span(seat - self.seat + self.wall - 1, seat))


def find_mounts(part: Part, screw: Screw) -> list[Mount]:
    """The screw in each bore that fits it, or else in the one that comes nearest."""
    return [Mount(part, screw, bore, _seat(part, screw, bore)) for bore in find_bores(part, screw)]


def misdirected(part: Part, screw: Screw) -> Verdict:
    """It fails if the part has a hole for the screw along Y or Z."""
    if (found := bore_across(part, screw)) is None:
        return HOLDS
    axis, station, hole = found
    at = axis.point(station, hole.centre)
    verdict = fault("a bore along X", f"a Ø{hole.diameter:.2f} hole along {axis.name}", at)
    stretch = Span.around(station, 2 * screw.shank)
    return verdict.showing(_solid(screw, axis, hole.centre, stretch))


def no_mount(part: Part, screw: Screw) -> Verdict:
    """Show the screw in a blind hole, or else against the middle of the back face."""
    wall = part.box.x.low
    for layer, bore in bores_by_depth(part, screw):
        if any(span.low < layer.low for span in part.spans(X, bore.centre)):
            found = f"one that stops {layer.low - wall:.2f} short of the back face"
            blind = fault("a through-bore", found, X.point(layer.low, bore.centre))
            return blind.showing(_solid(screw, X, bore.centre, Span(wall, layer.high)))
    back = part.section(X, wall + min(PLAY, part.box.x.size / 2))
    centre = part.box.middle[1:] if back.is_empty else back.representative_point().coords[0]
    verdict = fault(f"a Ø{screw.bore:.2f} bore along X", "none", X.point(wall, centre))
    return verdict.showing(_solid(screw, X, centre, Span(wall - 1, wall + screw.shank)))


def _solid(screw: Screw, axis: Axis, centre: Sequence[float], shank: Span) -> Manifold:
    """The screw, coarse enough to store, with its head at the high end of its shank."""
    head = Span(shank.high, shank.high + screw.head_height)
    thin, wide = (shapely.Point(centre).buffer(d / 2, 6) for d in (screw.shank, screw.head))
    return prism(thin, axis, Span(shank.low, head.middle)) + prism(wide, axis, head)


def _rings(region: Region, bore: Bore) -> bool:
    """Whether a region goes at least half way round the bore, close to it or past its polish."""
    radii = (bore.widest / 2 + 0.2, bore.widest / 2 + POLISH + 0.1)
    return any(_share_of_circle(region, bore.centre, radius) >= 0.5 for radius in radii)


def _seat(part: Part, screw: Screw, bore: Bore) -> float:
    """Where the head lands: the outermost flat shoulder round the bore, or else what stops it."""
    for level in reversed(part.levels(FRONT)):
        shoulder = part.flat(FRONT, level)
        # `flat` takes in what lies within the tolerance of a level, so the section must agree.
        if (
            _rings(shoulder, bore)
            and not shoulder.contains(shapely.Point(bore.centre))
            and _rings(part.section(X, level - 5 * CHORD), bore)
        ):
            return level
    in_the_way = pin(bore.centre, screw.head - PLAY, X, part.box.x.inset(-1)) ^ part.body
    stretches = [Box.from_bounds(piece.bounding_box()).x for piece in in_the_way.decompose()]
    return min(stretches, key=lambda stretch: (round(stretch.low, 1), -stretch.high)).high


def _share_of_circle(region: Region, centre: Sequence[float], radius: float) -> float:
    """How much of a circle's circumference lies inside the region."""
    shapely.prepare(region)
    return float(np.mean(shapely.contains_xy(region, circle_points(centre, radius, 180))))
