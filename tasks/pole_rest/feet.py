"""Whether a part stands firmly on its feet, with a load and without."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import shapely
from manifold3d import Manifold

from pytest_nurb.geometry import (
    PLAY,
    Axis,
    Limit,
    Part,
    Point,
    Point2,
    Region,
    Slices,
    Span,
    Verdict,
    X,
    Y,
    Z,
    at_least,
    fault,
    from_nearby,
    joined,
    nearest_to,
    neck_of,
    pieces,
    prism,
    rectangle,
)

LEG = 1.0
"""The least thickness of a foot, and of what joins it to the load: nurb's thinnest wall."""


def stands(part: Part, load: Point, inset: float) -> Iterator[Verdict]:
    """The load, which bears on the part at that point, is `inset` inside the feet's outline."""
    soles = part.section(Z, part.bed + PLAY)
    bed = Span(part.bed, part.bed + PLAY)
    shadows = {view: part.shadow(view) for view in (Y, X)}
    cuts = {view: Slices(part, view, LEG) for view in shadows}

    @cache
    def firm(view: Axis, thickness: float) -> Region:
        """Seen from one side, what is joined to the load by no neck, in that view or in a cut."""
        slices, under = cuts[view].only(thickness), shapely.Point([load[a] for a in view.across])
        # The pole bears all along Y, but at one place in X.
        station = load[X] if view is X else None
        if not (loose := slices.loose(under, station)).is_empty:
            loose = slices.finer().loose(under, station)
        return joined(shadows[view].difference(loose), under, thickness)

    def neck() -> Point | None:
        """Where the largest foot that does not count is joined on."""
        held = {view: firm(view, LEG) for view in shadows}
        lost = [(v, piece) for v in held for piece in pieces(shadows[v] - held[v])]
        feet = [(view, piece) for view, piece in lost if piece.bounds[1] < bed.high]
        if not feet:
            return None
        view, foot = max(feet, key=lambda each: each[1].area)
        return neck_of(part, view, held[view], foot)

    @cache
    def outline(thickness: float) -> Region:
        reaches = []
        for view in shadows:
            on_bed = rectangle(part.box.along(view.across[0]), bed)
            low, _, high, _ = firm(view, thickness + PLAY).intersection(on_bed).bounds
            reaches.append(Span(low, high) if high > low else Span(0, 0))
        return soles.intersection(rectangle(*reaches)).convex_hull

    def search(thickness: float, inset: float) -> Region | None:
        feet = outline(thickness)
        return feet if _inside_by(feet, load[:2]) >= inset else None

    limits = {
        "thickness": Limit(LEG, 0.25, 0.1, "thickness of the feet, and of what joins them"),
        "inset": Limit(inset, inset / 4, -part.box.x.size, "pole's load inside the feet's outline"),
    }
    nearest = nearest_to(limits, search, from_nearby(search, "thickness", limits["thickness"]))
    if nearest is None:
        below = Z.point(part.bed, load[:2])
        verdict = fault("feet under the pole's load", "none that are joined to the cradle", below)
        yield verdict.showing(_plumb_line(part, load))
        return
    at = Z.point(part.bed, load[:2])
    if nearest.missed == "thickness":
        thin = [prism(shadows[v] - firm(v, LEG), v, part.box.along(v)) for v in shadows]
        yield nearest.verdict(neck() or at).showing(max(thin, key=Manifold.volume) ^ part.body)
    else:
        to_edge = shapely.shortest_line(shapely.Point(load[:2]), nearest.found.boundary)
        edge = prism(to_edge.buffer(1, 4), Z, Span(part.bed, part.bed + 1))
        yield nearest.verdict(at).showing(_plumb_line(part, load) + edge)
    own = _centre_of_mass(part)
    about = "part's own centre of mass inside the feet's outline"
    empty = at_least(0, _inside_by(soles.convex_hull, own[:2]), own, about)
    yield empty.fatal().showing(_plumb_line(part, own))


def _inside_by(outline: Region, point: Point2) -> float:
    """How far inside a convex outline the point lies. Outside it, this is negative."""
    if outline.area == 0:
        return -np.inf
    place = shapely.Point(point)
    return float(outline.boundary.distance(place) * (1 if outline.contains(place) else -1))


def _plumb_line(part: Part, top: Point) -> Manifold:
    return prism(shapely.Point(top[:2]).buffer(1, 4), Z, Span(part.bed, max(top[Z], part.bed + 1)))


def _centre_of_mass(part: Part) -> Point:
    corners = part.triangles - part.box.middle
    volumes = np.linalg.det(corners)
    x, y, z = volumes @ corners.sum(axis=1) / (4 * volumes.sum()) + part.box.middle
    return float(x), float(y), float(z)
