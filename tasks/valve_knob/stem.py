"""How a D-shaped stem, its flat facing +X, sits in a bore that opens upward."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from pytest_nurb.geometry import (
    CHORD,
    HOLDS,
    PLAY,
    Part,
    Point,
    Point2,
    Points,
    Region,
    Span,
    Verdict,
    Z,
    at_least,
    at_most,
    disc,
    edge_points,
    fault,
    fit_circle,
    grow,
    middle,
    openings,
    pieces,
)


@dataclass(frozen=True)
class Stem:
    diameter: float
    across_flat: float
    depth: float

    def growth(self, rim: Points, centre: Point2, turn: float = 0.0) -> tuple[float, Point2]:
        """How much the stem can grow before it touches the rim, and the point that it touches.

        Growing by g moves both the radius and the flat out by g / 2.
        """
        radius, angle = self.diameter / 2, math.radians(turn)
        offsets = rim - centre
        past_round = np.hypot(offsets[:, 0], offsets[:, 1]) - radius
        past_flat = offsets @ (math.cos(angle), math.sin(angle)) - (self.across_flat - radius)
        gaps = np.maximum(past_round, past_flat)
        x, y = rim[gaps.argmin()].tolist()
        return 2 * float(gaps.min()), (x, y)


@dataclass(frozen=True, eq=False)
class Socket:
    """The stem in one of the part's openings, placed where it has the most room."""

    part: Part
    stem: Stem
    rim: Points
    place: Point2
    blocked: bool
    opening: Region

    @property
    def centreline(self) -> Point2:
        """The axis of the bore's round side. A tight flat pushes the stem itself off it."""
        if self.blocked or self.stem.growth(self.rim, self.place)[0] < -0.1:
            return middle(shapely.minimum_bounding_circle(self.opening))
        offsets = self.rim - self.place
        distances = np.linalg.norm(offsets, axis=1)
        behind = offsets[:, 0] < 0
        if behind.any():
            round_side = self.rim[behind & (distances < distances[behind].min() + 0.6)]
            centre, error = fit_circle(round_side)
            if error < 0.02 and math.dist(centre, self.place) < 1:
                return centre
        return self.place

    def admits(self, growth: float) -> Verdict:
        if self.blocked:
            expected = f"a bore open from the top, {self.stem.depth:.2f} deep"
            spans = self.part.spans(Z, self.place)
            top = spans[-1].high if spans else self.part.top
            found = f"material {self.part.top - top:.2f} down" if spans else "none"
            return fault(expected, found, Z.point(top, self.place))
        room, touch = self.stem.growth(self.rim, self.place)
        deep = at_least(self.stem.depth, self.part.box.z.size, self._locate(self.place), "depth")
        return deep and at_least(
            growth, room, self._locate(touch), "growth of the stem that goes in"
        )

    def jams(self, growth: float) -> Verdict:
        room, touch = self.stem.growth(self.rim, self.place)
        return at_most(growth, room, self._locate(touch), "growth of the stem that goes in")

    def drives(self, growth: float, turn: float) -> Verdict:
        # A stem that only just goes in touches a round bore at any angle, so ask for more.
        for angle in (turn, -turn):
            room, touch = self.stem.growth(self.rim, self.place, angle)
            if room >= growth - PLAY - 5 * CHORD:
                expected = f"the stem to collide when turned {angle:+g}°"
                return fault(expected, "that it turns freely", self._locate(touch))
        return HOLDS

    def _locate(self, point: Point2) -> Point:
        return Z.point(self.part.top - self.stem.depth / 2, point)


@dataclass(frozen=True)
class Outline:
    """How near and how far a part's outer outline runs from a vertical line."""

    nearest: float
    nearest_at: Point
    furthest: float
    furthest_at: Point


def find_sockets(part: Part, stem: Stem) -> list[Socket]:
    """The stem in every opening that might be its bore, the most central first. Never empty."""
    shadow = part.shadow(Z, Span(part.top - stem.depth + PLAY, part.top + 1))
    hub = middle(part.section(Z, part.box.z.middle).convex_hull)
    holes = _openings(part, stem)
    everywhere = edge_points(shadow, 0.02)
    sockets = []
    for hole in sorted(holes or [disc(hub, 1)], key=lambda hole: math.dist(middle(hole), hub)):
        place = middle(hole)
        distances = np.linalg.norm(everywhere - place, axis=1)
        rim = everywhere[distances <= distances.min() + stem.diameter]
        if holes and not shadow.intersects(shapely.Point(place)):
            place = _roomiest(stem, rim, place)
        blocked = not holes or shadow.intersects(shapely.Point(place))
        sockets.append(Socket(part, stem, rim, place, blocked, hole))
    return sockets


def _openings(part: Part, stem: Stem) -> list[Region]:
    """Growing the material first closes a slit in the bore's side, and small lightening holes."""
    section = part.section(Z, part.top - 0.47 * min(stem.depth, part.box.z.size))
    holes: list[Region] = []
    for closing in (0.25 * stem.across_flat, 0.45 * stem.across_flat):
        cores = openings(grow(section, closing))
        holes += [grow(c, closing) for c in cores if not any(c.intersects(h) for h in holes)]
    return [hole for hole in holes if not hole.is_empty]


def _roomiest(stem: Stem, rim: Points, start: Point2) -> Point2:
    # Deferred: scipy is slow to import, and listing tasks does not need it.
    from scipy.optimize import minimize

    def tightness(centre: Points) -> float:
        place = (centre[0], centre[1])
        strayed = math.dist(place, start)
        # The slight pull settles a tie in a bore that is roomy along one direction.
        pull = 1e-3 * strayed + 10 * max(0, strayed - stem.diameter / 2)
        return pull - stem.growth(rim, place)[0]

    place = np.array(start)
    for step in (0.3, 0.03):
        simplex = place + np.array([(0, 0), (step, 0), (0, step)])
        place = minimize(
            tightness, place, method="Nelder-Mead", options={"initial_simplex": simplex}
        ).x
    return float(place[0]), float(place[1])


def outline_about(part: Part, centre: Point2, height: float) -> Outline:
    """The outer outline at a height. Where a step lies exactly there, its wider side counts."""
    sections = (part.section(Z, height + shift) for shift in (-CHORD, CHORD))
    return max((_outline(s, centre, height) for s in sections), key=lambda found: found.nearest)


def _outline(section: Region, centre: Point2, height: float) -> Outline:
    at_centre = Z.point(height, centre)
    if not pieces(section):
        return Outline(0.0, at_centre, 0.0, at_centre)
    corners = shapely.get_coordinates(section)
    reaches = np.linalg.norm(corners - centre, axis=1)
    furthest = float(reaches.max()), Z.point(height, corners[reaches.argmax()])
    # A slit or a set screw's hole into the bore is no part of the outer outline: bridge it.
    around = _surrounding(section, centre) or _surrounding(grow(grow(section, 3), -3), centre)
    if around is None:
        return Outline(0.0, at_centre, *furthest)
    line = shapely.shortest_line(around.exterior, shapely.Point(centre))
    return Outline(line.length, Z.point(height, line.coords[0]), *furthest)


def _surrounding(region: Region, point: Point2) -> shapely.Polygon | None:
    """The outermost outline that goes all the way round a point, filled in."""
    outlines = (shapely.Polygon(piece.exterior) for piece in pieces(region))
    around = [outline for outline in outlines if outline.contains(shapely.Point(point))]
    return max(around, key=lambda outline: outline.area, default=None)
