"""Finding the knob's bore, and whether the stem goes into it, sits snugly and drives it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import shapely

from pytest_nurb.geometry import (
    HOLDS,
    NARROW,
    PLAY,
    Axis,
    Box,
    Gauge,
    Part,
    Point2,
    Points,
    Region,
    Span,
    Verdict,
    X,
    Y,
    Z,
    all_of,
    block,
    disc,
    fault,
    fit_circle,
    middle,
    openings,
    prism,
)

from .stem import Stem, deepest_cut, widest_rod
from .stretch import Layers, over_length, short_of

OVERLAP = 0.3
"""How much narrower than the stem the bore must be, or the stem slips round its flat."""

# Less room than this binds, by nurb's table of fits. A press fit has twice as much.
_LEAST_ROOM = 0.05
_NARROW_PLAY, _NARROW_BITE, _NARROW_DEPTH = 0.4, 0.1, 1.5
# Enough of the knob round an opening to tell whether its wall is thick.
_SURROUND = 4.0


@dataclass(frozen=True, eq=False)
class Socket:
    """The stem `depth` down in one of the part's openings, placed where it has the most room."""

    hub: Part
    """The part near the opening."""
    top: float
    stem: Stem
    slip: float
    opening: Region
    depth: float
    _driving: dict[tuple[float, ...], Verdict] = field(default_factory=dict, init=False)

    @cached_property
    def _seat(self) -> tuple[Points, Point2] | None:
        """The edge of all that the stem must pass, and its place. None if the way is shut."""
        shadow = self.hub.shadow(Z, Span(self.top - self.depth + PLAY, self.top + 1))
        start = middle(self.opening)
        if shadow.is_empty or shadow.intersects(shapely.Point(start)):
            return None
        rim = self.stem.rim(shadow, start)
        place = self.stem.roomiest(rim, start)
        return None if shadow.intersects(shapely.Point(place)) else (rim, place)

    @property
    def place(self) -> Point2:
        return self._seat[1] if self._seat else middle(self.opening)

    @cached_property
    def room(self) -> float:
        """How much the stem can grow."""
        return self.stem.growth(*self._seat)[0] if self._seat else -math.inf

    @cached_property
    def centreline(self) -> Point2:
        """The axis of the bore's round side. A tight flat pushes the stem itself off it."""
        if not self._seat or self.room < -0.1:
            return middle(shapely.minimum_bounding_circle(self.opening))
        rim = self._seat[0]
        offsets = rim - self.place
        distances = np.linalg.norm(offsets, axis=1)
        behind = offsets[:, 0] < 0
        if behind.any():
            centre, error = fit_circle(rim[behind & (distances < distances[behind].min() + 0.6)])
            if error < 0.02 and math.dist(centre, self.place) < 1:
                return centre
        return self.place

    @cached_property
    def admits(self) -> Verdict:
        deep, roomy = self._deep_enough(), self._roomy_enough()
        verdict = min(deep, roomy, key=lambda each: each.margin)
        if verdict:
            return HOLDS
        stem = self._shown(self.stem.outline(self.place, self.slip), self.stem.depth)
        return replace(verdict, margin=deep.margin * roomy.margin, witness=stem)

    def _deep_enough(self) -> Verdict:
        if self.depth >= self.stem.depth - PLAY:
            return HOLDS
        at = Z.point(self.top - self.depth, self.place)
        expected = f"the stem to go {self.stem.depth:.2f} down"
        verdict = fault(expected, f"that the bore takes {self.depth:.2f} of it", at)
        return short_of(verdict, self.stem.depth - PLAY, self.depth, _NARROW_DEPTH)

    def _roomy_enough(self) -> Verdict:
        if self.room >= self.slip - PLAY:
            return HOLDS
        expected = f"room for the stem grown by {self.slip:.2f}"
        if not self._seat:
            return fault(expected, "material in its way", Z.point(self.top, self.place))
        touch = self.stem.growth(*self._seat)[1]
        near = prism(disc(touch, 0.1), Z, self.heights) ^ self.hub.body
        at = Z.point(Box.from_bounds(near.bounding_box()).z.middle, touch)
        found = f"room for {self.room:.2f}"
        if self.room < 0:
            found = f"that it would have to shrink by {-self.room:.2f}"
        least = self.slip - PLAY
        return fault(expected, found, at).missed_by(least - self.room, least - _LEAST_ROOM)

    @property
    def heights(self) -> Span:
        return Span(self.top - self.depth, self.top)

    @cached_property
    def _layers(self) -> Layers:
        walls = self.hub.body.trim_by_plane((0, 0, 1), self.heights.low)
        return Layers(Part(walls))

    def _shown(self, outline: Region, depth: float) -> Gauge:
        """The stem, standing a little out of the knob so that it can be seen."""
        return prism(outline.simplify(0.01), Z, Span(self.top - depth, self.top + 2))

    def snug(self, play: float, length: float) -> Verdict:
        """Over this length the stem cannot slide further than `play` along X or Y."""
        if self.admits.margin < NARROW:
            return self.admits

        def held(section: Region, height: float) -> Verdict:
            moves = self.stem.slides(section, self.place)
            axis = Axis(int(np.ptp(moves, axis=0).round(3).argmax()))
            found = float(np.ptp(moves[:, axis]))
            if found <= play + PLAY:
                return HOLDS
            move = moves[np.abs(moves[:, axis]).round(3).argmax()]
            x, y = (self.place + move).tolist()
            free = np.hypot(*move) >= self.stem.diameter - PLAY
            said = "nothing to stop it" if free else f"{found:.2f}"
            at = Z.point(height, self.place)
            verdict = fault(f"at most {play:.2f} of play along {axis.name}", said, at)
            verdict = verdict.missed_by(math.inf if free else found - play - PLAY, _NARROW_PLAY)
            pushed = self.stem.outline(self.place if free else (x, y))
            return verdict.showing(self._shown(pushed, self.depth))

        what = f"at most {play:.2f} of play"
        return self._layers.judge(lambda cut: over_length(cut, length, held, what), "the bore")

    def turned(self, turn: float) -> list[Region]:
        """The grown stem, turned each way. In a tight bore it grows less, or a round would bite."""
        growth = min(self.slip, max(self.room, 0))
        return [self.stem.outline(self.place, growth, angle) for angle in (turn, -turn)]

    def drives(self, turn: float, bite: float, length: float) -> Verdict:
        """Over this length the stem, turned either way, cuts `bite` into the bore's wall."""
        if self.admits.margin < NARROW:
            return self.admits
        if (turn, bite, length) not in self._driving:
            self._driving[turn, bite, length] = self._drives(turn, bite, length)
        return self._driving[turn, bite, length]

    def _drives(self, turn: float, bite: float, length: float) -> Verdict:
        turned = dict(zip((turn, -turn), self.turned(turn), strict=True))

        def bitten(section: Region, height: float) -> Verdict:
            cuts = {angle: deepest_cut(shape, section) for angle, shape in turned.items()}
            angle = min(cuts, key=lambda each: round(cuts[each], 3))
            if cuts[angle] >= bite - PLAY:
                return HOLDS
            corners = shapely.get_coordinates(turned[angle])
            at = Z.point(height, corners[corners[:, 0].argmax()])
            expected = f"the stem, turned {angle:+g}°, to cut at least {bite:.2f} into the wall"
            found = f"{cuts[angle]:.2f}" if cuts[angle] >= 0.005 else "that it turns freely"
            verdict = short_of(fault(expected, found, at), bite - PLAY, cuts[angle], _NARROW_BITE)
            return verdict.showing(self._shown(turned[angle], self.depth))

        def caught(section: Region, height: float) -> Verdict:
            widest = self.stem.diameter - OVERLAP
            if (rod := widest_rod(section, self.place, widest + PLAY)) <= widest + PLAY:
                return HOLDS
            expected = f"a bore too small for a Ø{widest:.2f} rod"
            at = Z.point(height, self.place)
            verdict = fault(expected, f"room for Ø{rod:.2f}, in which the stem slips round", at)
            verdict = short_of(verdict, OVERLAP - PLAY, self.stem.diameter - rod, _NARROW_BITE)
            return verdict.showing(self._shown(turned[turn], self.depth))

        def driven(section: Region, height: float) -> Verdict:
            return all_of(each(section, height) for each in (bitten, caught))

        what = f"a flat with a bite of {bite:.2f}"
        return self._layers.judge(lambda cut: over_length(cut, length, driven, what), "the bore")


def find_sockets(part: Part, stem: Stem, slip: float) -> Iterator[Socket]:
    """The stem in every opening that might be its bore, the likeliest first. Never empty."""
    centre = middle(part.section(Z, part.box.z.middle).convex_hull | _dot(part))
    holes = _openings(part, stem) or [disc(centre, 1)]
    holes.sort(key=lambda hole: (not _is_stem_sized(hole, stem), math.dist(middle(hole), centre)))
    return (_deepest(part, stem, slip, hole) for hole in holes)


def why_not(part: Part, socket: Socket) -> Verdict:
    """The socket's verdict, unless the real fault is a bore that points the wrong way."""
    verdict, stem = socket.admits, socket.stem
    if verdict.margin >= NARROW:
        return verdict
    if _is_stem_sized(socket.opening, stem) and (facing := _flat_faces(socket)):
        at = Z.point(socket.heights.middle, socket.place)
        named = fault("the bore's flat to face +X", f"it turned by {facing}°", at)
    elif socket.depth < stem.depth / 2 and (elsewhere := _other_bore(part, stem)) is not None:
        named = elsewhere
    elif socket.depth < PLAY:
        found = "one that is covered" if _is_stem_sized(socket.opening, stem) else "none"
        named = fault("a bore that opens upward", found, Z.point(part.top, socket.place))
    else:
        return verdict
    return replace(named, margin=verdict.margin, witness=verdict.witness)


def _dot(part: Part) -> Region:
    return disc(part.box.middle[:2], 0.01)


def _deepest(part: Part, stem: Stem, slip: float, hole: Region) -> Socket:
    """At the full depth if it fits. Otherwise at the depth where it misses by least."""
    x0, y0, x1, y1 = hole.bounds
    near = part.box.inset(-1).but(
        x=Span(x0, x1).inset(-_SURROUND), y=Span(y0, y1).inset(-_SURROUND)
    )
    hub = part.body ^ block(near)
    depth = min(stem.depth, part.box.z.size)
    full = Socket(part if hub.is_empty() else Part(hub), part.top, stem, slip, hole, depth)
    if full.room >= slip - PLAY:
        return full

    def stops(shape: Region) -> float:
        in_the_way = prism(shape, Z, full.heights) ^ hub
        return depth if in_the_way.is_empty() else part.top - in_the_way.bounding_box()[5]

    core = replace(full, depth=stops(disc(middle(hole), 1)))
    place = stem.roomiest(stem.rim(hole, core.place), core.place) if hole.area > 1 else core.place
    shapes = (stem.outline(at, by - PLAY) for at in (core.place, place) for by in (0, slip))
    others = [replace(full, depth=each) for each in sorted({*map(stops, shapes)} - {core.depth})]
    return max([core, *others], key=lambda socket: socket.admits.margin)


def _openings(part: Part, stem: Stem) -> list[Region]:
    """The holes halfway down the stem, or else wherever along it one is of its size."""
    depth = min(stem.depth, part.box.z.size)
    found: list[Region] = []
    for share in (0.47, 0.07, 0.87):
        holes = _holes(part.section(Z, part.top - share * depth), stem)
        found += [hole for hole in holes if not found or _is_stem_sized(hole, stem)]
        if any(_is_stem_sized(hole, stem) for hole in holes):
            break
    return found


def _holes(section: Region, stem: Stem) -> list[Region]:
    """Growing the material first closes a slit in the bore's side, and small lightening holes."""
    section = section.simplify(0.005)
    holes: list[Region] = []
    for closing in (0.25 * stem.across_flat, 0.45 * stem.across_flat):
        cores = openings(section.buffer(closing, quad_segs=12))
        holes += [c.buffer(closing) for c in cores if not any(c.intersects(h) for h in holes)]
    return [hole for hole in holes if not hole.is_empty]


def _is_stem_sized(hole: Region, stem: Stem) -> bool:
    across = 2 * shapely.minimum_bounding_radius(hole)
    return bool(0.8 * stem.diameter < across < 1.45 * stem.diameter)


def _flat_faces(socket: Socket) -> int:
    """The angle from +X of the flat of a bore that the stem would fit if it faced +X, or 0."""
    axis = middle(shapely.minimum_bounding_circle(socket.opening))
    x, y = np.subtract(axis, middle(socket.opening))
    angle = math.degrees(math.atan2(y, x))
    if math.hypot(x, y) < 0.05 or abs(angle) < 5:
        return 0
    outside = socket.stem.outline(axis, turn=angle) - socket.opening
    return abs(round(angle)) if outside.area < 0.05 * socket.opening.area else 0


def _other_bore(part: Part, stem: Stem) -> Verdict | None:
    """A fault, if a bore of the stem's size opens on any side but the top."""
    for axis, sign in ((Z, -1), (X, 1), (X, -1), (Y, 1), (Y, -1)):
        extent = part.box.along(axis)
        end = extent.end(sign)
        at = end - sign * 0.47 * min(stem.depth, extent.size)
        for hole in _holes(part.section(axis, at), stem):
            way_out = prism(disc(middle(hole), 1), axis, Span.between(at, end))
            if _is_stem_sized(hole, stem) and (way_out ^ part.body).is_empty():
                found = "opens downward" if axis is Z else f"runs along {axis.name}"
                place = axis.point(at, middle(hole))
                return fault("a bore that opens upward", f"one that {found}", place)
    return None
