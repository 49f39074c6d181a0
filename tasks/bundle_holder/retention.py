"""Whether a part holds a bundle that runs along Y, against a wall at minimum X.

The bundle's place is searched for in the XZ plane. Offsets of the part's shadow give the
exact set of centres where it fits and is stopped; only that small set is then sampled.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.affinity import translate

from pytest_nurb.geometry import (
    CHORD,
    HOLDS,
    PLAY,
    Part,
    Point,
    Point2,
    Points,
    Region,
    Slices,
    Span,
    Verdict,
    Y,
    at_least,
    at_most,
    disc,
    edge_points,
    fault,
    grow,
    pieces,
    rectangle,
    spot,
)

LEDGE = 0.3
"""The least width, in bundle diameters, of a support that lies wholly in front of the bundle."""

_SPACING = 0.04
_MOST_SAMPLES = 1500
_MOST_TRIES = 25
_FEW = 4


@dataclass(frozen=True)
class Bundle:
    diameter: float
    clearance: float
    """Room that its run needs, on the diameter."""
    nudge: float
    """How far it may move down, or away from the wall, before it meets material."""
    thickness: float
    """Of the material that it meets."""
    share: float
    """Of the part's length, over which it meets that material."""
    intrusion: float
    """How deep an obstacle may reach into its place."""

    @property
    def moves(self) -> list[Point2]:
        return [(0.0, -self.nudge), (self.nudge, 0.0)]

    @property
    def reach(self) -> float:
        return (self.diameter + PLAY) / 2

    @cached_property
    def moved_down(self) -> Points:
        """Its outline after that move, from where its centre was."""
        return np.asarray(shapely.get_coordinates(disc((0, -self.nudge), 2 * self.reach)))


def retains(part: Part, bundle: Bundle, obstacle: Region | None = None) -> Verdict:
    """The part has a place that holds the bundle, with `obstacle` (a screw) hardly in it."""
    search = _Search(part, bundle)
    places = search.places(bundle)
    if obstacle is None:
        return search.best(places)[0]
    keep_out = grow(obstacle, bundle.diameter / 2 - bundle.intrusion - PLAY)
    if not places.intersects(keep_out):
        return search.best(places)[0]
    verdict, _ = search.best(places.difference(keep_out), explain=False)
    if verdict:
        return verdict
    unobstructed, centre = search.best(places)
    if not unobstructed or centre is None:
        return unobstructed
    point = shapely.Point(centre)
    gap = obstacle.boundary.distance(point) * (-1 if obstacle.contains(point) else 1)
    about = "depth of the screw in the bundle's place"
    return at_most(bundle.intrusion, bundle.diameter / 2 - gap, search.locate(centre), about)


class _Search:
    def __init__(self, part: Part, bundle: Bundle) -> None:
        self.part, self.bundle = part, bundle
        self.shadow = part.shadow(Y)
        self.slices = Slices(part, Y, bundle.thickness)
        self.material = shapely.union_all(self.slices.distinct)
        shapely.prepare(self.material)

    def locate(self, centre: Point2) -> Point:
        return Y.point(self.part.box.y.middle, centre)

    def places(self, bundle: Bundle) -> Region:
        """The centres with a clear run, from which both moves meet material somewhere."""
        radius = (bundle.diameter + bundle.clearance - PLAY) / 2
        box = self.part.box
        places = rectangle(Span(box.x.low + radius, box.x.high + radius), box.z.inset(-radius))
        touching = grow(self.material, bundle.reach)
        for dx, dz in bundle.moves:
            places = places.intersection(translate(touching, -dx, -dz))
        return places.difference(grow(self.shadow, radius))

    def best(self, places: Region, explain: bool = True) -> tuple[Verdict, Point2 | None]:
        """The verdict at the place that is held over the greatest length, and that place."""
        tried: list[tuple[Verdict, Point2]] = []
        for centre in self._ranked(places):
            # The best few may all be one spot, so after those only try somewhere else.
            if len(tried) > 2 and any(math.dist(centre, old) < 0.2 for _, old in tried):
                continue
            if verdict := self._held_along(centre):
                return verdict, centre
            tried.append((verdict, centre))
            if len(tried) == _MOST_TRIES:
                break
        return tried[0] if tried else (self._no_place() if explain else Verdict(False), None)

    def _ranked(self, places: Region) -> Iterator[Point2]:
        centres = _samples(places)
        lengths, depths = [], []
        for move in self.bundle.moves:
            moved = shapely.points(centres + move)
            meets = self.slices.each(partial(shapely.dwithin, b=moved, distance=self.bundle.reach))
            lengths.append(self.slices.widths @ np.array(meets))
            # Unlike `distance`, this uses the prepared index.
            depths.append(shapely.length(shapely.shortest_line(self.material, moved)))
        order = np.lexsort((np.max(depths, axis=0), -np.min(lengths, axis=0).round(3)))
        # The first few nearly always do, and the rest are judged in bulk.
        for some in np.split(centres[order], range(_FEW, len(order), 200)):
            yield from map(tuple, some[_lie_on(self.material, self.bundle, some)].tolist())

    def _held_along(self, centre: Point2) -> Verdict:
        bundle = self.bundle
        needed = bundle.share * self.part.box.y.size
        pulled = shapely.Point(centre[0] + bundle.nudge, centre[1])
        stops: dict[str, Callable[[Region], bool]] = {
            "+X": lambda section: bool(shapely.dwithin(section, pulled, bundle.reach)),
            "−Z": lambda section: _lies_on(section, bundle, centre),
        }
        for way, stopped in stops.items():
            about = f"length of material {bundle.thickness:g} thick that stops it along {way}"
            length = self.slices.length(stopped, needed)
            if not (held := at_least(needed, length, self.locate(centre), about)):
                return held
        return HOLDS

    def _no_place(self) -> Verdict:
        run = self.bundle.diameter + self.bundle.clearance
        expected = f"a clear Ø{run:.2f} run that is held along −Z and +X"
        sizes, widest = Span(self.bundle.diameter / 2, self.bundle.diameter), None
        while sizes.size > 0.02:
            thinner = replace(self.bundle, diameter=sizes.middle)
            centres = (spot(piece) for piece in pieces(self.places(thinner)))
            held = next((c for c in centres if _lies_on(self.material, thinner, c)), None)
            sizes = Span(sizes.middle, sizes.high) if held else Span(sizes.low, sizes.middle)
            widest = held or widest
        if widest is None:
            found = f"no such run beside material {self.bundle.thickness:g} thick"
            return fault(expected, found, self.part.box.middle)
        found = f"about Ø{sizes.low + self.bundle.clearance - PLAY:.1f} at most"
        return fault(expected, found, self.locate(widest))


def _lies_on(material: Region, bundle: Bundle, centre: Point2) -> bool:
    return bool(_lie_on(material, bundle, np.array([centre]))[0])


def _lie_on(material: Region, bundle: Bundle, centres: Points) -> NDArray[np.bool_]:
    """Whether the bundle, moved down from each centre, meets a floor or a slope.

    Balanced on the edge of a lip, above a channel too narrow for it, it is also stopped both
    ways. That must not count, or no channel could ever be too tight.
    """
    lies = np.ones(len(centres), dtype=bool)
    if len(centres) > _FEW:  # no disc meets more than all of them together do
        swept = shapely.LineString(centres).convex_hull.buffer(bundle.reach + CHORD, quad_segs=64)
        lies = _supported(material & translate(swept, 0, -bundle.nudge), bundle, centres)
    discs = shapely.polygons(centres[lies, None] + bundle.moved_down)
    lies[lies] = _supported(shapely.intersection(material, discs), bundle, centres[lies])
    return lies


def _supported(
    supports: Region | NDArray[np.object_], bundle: Bundle, centres: Points
) -> NDArray[np.bool_]:
    # Where there is no support its bounds are NaN, of which neither test is true.
    left, low, right, high = shapely.bounds(supports).T
    wide = np.hypot(right - left, high - low) >= LEDGE * bundle.diameter
    return np.asarray((left <= centres[:, 0]) | wide)


def _samples(places: Region) -> Points:
    """Centres across a region: its outline, where the best place nearly always is, and a grid."""
    found = [np.empty((0, 2))]
    for piece in pieces(places):
        spacing = max(_SPACING, piece.length / _MOST_SAMPLES)
        left, low, right, high = piece.bounds
        step = 2 * spacing
        grid = np.mgrid[left:right:step, low:high:step].reshape(2, -1).T
        found += [edge_points(piece, spacing), grid[shapely.contains_xy(piece, grid)]]
    return np.concatenate(found)
