"""Finding the holes that a screw could go through, whatever their size and outline."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from pytest_nurb.geometry import (
    PLAY,
    POLISH,
    Axis,
    Facing,
    Hole,
    Part,
    Point2,
    Region,
    Screw,
    Span,
    X,
    Y,
    Z,
    alike,
    circle_points,
    disc,
    edge_points,
    grow,
    middle,
    pieces,
)

# Depths behind which to look for the bore: past polish on its back rim, then in a thin plate.
_DEPTHS = (POLISH + 0.2, 0.4)
# A bore fits over at least this length, so that a film with a neat hole in it is no bore.
_FITTED = 0.24
_PRECISION = 0.001
_ONE_SPOT = 0.5
_RAYS = 90
_LAYERS = 6


@dataclass(frozen=True)
class Bore:
    centre: Point2
    narrowest: float
    """The diameter of the pin that it admits."""
    widest: float
    """The diameter that half of its circumference lies within."""

    def miss(self, screw: Screw) -> float:
        return max(screw.fine - self.narrowest, self.widest - screw.coarse, 0)

    def fits(self, screw: Screw) -> bool:
        return self.miss(screw) <= PLAY


def find_bores(part: Part, screw: Screw) -> list[Bore]:
    """Each bore along X that fits the screw, or else the one that comes nearest."""
    found: list[Bore] = []
    before: list[Region] = []
    for depth in _DEPTHS:
        sections = [part.section(X, at) for at in Span.around(part.box.x.low + depth, _FITTED)]
        if not (before and all(map(alike, before, sections))):
            found += _bores_in(sections, screw)
        before = sections
    if not any(bore.fits(screw) for bore in found):
        found += _sunk_bores(part, screw)
    bores: list[Bore] = []
    for bore in sorted(found, key=lambda bore: (bore.miss(screw), bore.widest)):
        apart = all(math.dist(bore.centre, seen.centre) > screw.bore / 2 for seen in bores)
        if not bores or (apart and bore.fits(screw)):
            bores.append(bore)
    return bores


def _sunk_bores(part: Part, screw: Screw) -> Iterator[Bore]:
    """Bores in a thin seat or behind a deep recess, where `_DEPTHS` find room for the head."""
    wall = part.box.x.low
    looked = [part.section(X, at) for d in _DEPTHS for at in Span.around(wall + d, _FITTED)]
    for _, bore in bores_by_depth(part, screw):
        if shapely.disjoint(disc(bore.centre, screw.head - 4 * PLAY), looked).any():
            yield bore


def bores_by_depth(part: Part, screw: Screw) -> Iterator[tuple[Span, Bore]]:
    """Holes of about the screw's size between the first few flat steps, from the wall outwards."""
    flats = sorted({part.box.x.low, *part.levels(Facing(X, 1)), *part.levels(Facing(X, -1))})
    layers = (Span(*pair) for pair in itertools.pairwise(flats) if pair[1] - pair[0] > _PRECISION)
    for layer in itertools.islice(layers, _LAYERS):
        for bore in _bores_in([part.section(X, layer.middle)], screw):
            if bore.miss(screw) < screw.shank / 4:
                yield layer, bore


def bore_across(part: Part, screw: Screw) -> tuple[Axis, float, Hole] | None:
    """A round cut of about the screw's size along Y or Z, and a station that it passes."""
    for axis in (Z, Y):
        extent = part.box.along(axis)
        flats = sorted({*extent, *part.levels(Facing(axis, 1)), *part.levels(Facing(axis, -1))})
        layers = sorted(itertools.starmap(Span, itertools.pairwise(flats)), key=lambda s: -s.size)
        for station in [*(s.at(0.49) for s in layers[:8]), *np.linspace(*extent, 10)[1:-1]]:
            if hole := _round_cut(part.section(axis, station), screw):
                return axis, float(station), hole
    return None


def _round_cut(section: Region, screw: Screw) -> Hole | None:
    """More of a circle than a fillet has. A hole wider than its plate leaves two arcs of one."""
    arcs = [np.empty((0, 4))]
    for ring in shapely.get_rings(shapely.orient_polygons(pieces(section.simplify(1e-5)))):
        corners = shapely.get_coordinates(ring)[:-1] @ [1, 1j]
        before, after = corners - np.roll(corners, 1), np.roll(corners, -1) - corners
        turns = -np.angle(after / before)
        on_arc = (turns > 0.01) & (turns < 0.5)
        chords, turns = (before + after)[on_arc], turns[on_arc]
        diameters = np.abs(chords) / np.sin(turns)
        centres = corners[on_arc] - 0.5j * diameters * chords / np.abs(chords)
        arcs.append(np.c_[centres.real, centres.imag, diameters, turns])
    found = np.concatenate(arcs)
    found = found[(found[:, 2] > screw.shank - PLAY) & (found[:, 2] < screw.coarse + 0.5)]
    for u, v, diameter, _ in found[::4].tolist():
        if found[np.hypot(*(found[:, :2] - (u, v)).T) < 0.2, 3].sum() > math.radians(110):
            return Hole((u, v), diameter)
    return None


def _bores_in(sections: list[Region], screw: Screw) -> Iterator[Bore]:
    material = shapely.union_all(sections)
    if any(section.is_empty for section in sections):
        return
    for gap in pieces(material.convex_hull.difference(material)):
        if gap.area < screw.shank**2 / 8:
            break
        bores = [
            Bore(
                centre,
                2 * material.distance(shapely.Point(centre)),
                max(_widest(section, centre, screw.head) for section in sections),
            )
            for centre in _centres(gap, screw)
        ]
        # Of equals the first is taken, which is the middle.
        best = min(bores, key=lambda bore: round(bore.miss(screw) / PLAY), default=None)
        if best and best.narrowest > screw.shank / 3 and best.widest < screw.head - 2 * PLAY:
            yield best


def _centres(gap: shapely.Polygon, screw: Screw) -> list[Point2]:
    """The middle of a hole, and the ends of a slot."""
    radius = shapely.maximum_inscribed_circle(gap, 10 * _PRECISION)
    if radius.length > screw.head / 2 - PLAY:  # perhaps the wide end of a keyhole
        room = grow(gap, -0.7 * screw.fine / 2, -0.3 * screw.fine / 2)
        return [(x, y) for x, y in edge_points(room.convex_hull.simplify(0.5), np.inf).tolist()]
    reach = radius.length - _PRECISION
    # The room for its centre lies in what is left of any rectangle round the gap.
    if shapely.oriented_envelope(gap).length - 8 * reach < _ONE_SPOT:
        return [_widest_spot(gap)]
    room = grow(gap, *(-share * reach for share in (0.7, 0.22, 0.08)))
    if room.is_empty:
        return []
    if room.length < _ONE_SPOT:
        return [_widest_spot(gap)]
    ends = edge_points(room.convex_hull.simplify(PLAY), np.inf).tolist()
    return [middle(room), *((x, y) for x, y in ends)]


def _widest_spot(gap: shapely.Polygon) -> Point2:
    x, y = shapely.maximum_inscribed_circle(gap, _PRECISION).coords[0]
    return x, y


def _widest(section: Region, centre: Point2, most: float) -> float:
    """The diameter of the least circle of which half lies in the section, or behind some of it."""
    ways = circle_points((0, 0), 1, _RAYS)
    rings = [shapely.get_coordinates(ring) - centre for ring in shapely.get_rings(pieces(section))]
    starts, ends = (np.concatenate([r[cut] for r in rings]) for cut in (slice(-1), slice(1, None)))
    normals = ways @ [[0, 1], [-1, 0]]
    before, after = normals @ starts.T, normals @ ends.T
    crosses = (before > 0) != (after > 0)
    share = before / np.where(crosses, before - after, 1)
    along = ways @ starts.T * (1 - share) + ways @ ends.T * share
    reaches = np.where(crosses & (along > 0), along, most).min(axis=1)
    return float(2 * np.sort(reaches)[_RAYS // 2 - 1])
