"""Whether a part is stout all the way from one of its pivots to the others."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Part, Region, Span, Verdict, Z

from .cabinet import LEAST_THICKNESS, LEAST_WIDTH
from .mechanism import Mechanism

# Between the heights that are tried in a part that is not flat.
_RISE = 0.25


@dataclass(frozen=True)
class Stop:
    """Where the disc must get to: its middle in the region, and all of it between the heights."""

    region: Region
    within: Span

    def height_with(self, other: "Stop") -> float:
        return min(self.within.high, other.within.high) - max(self.within.low, other.within.low)


def is_stout(found: Mechanism, part: Part) -> Verdict:
    bores = [bore for screw in found.screws for bore in screw.joint.bores if bore.part is part]
    if not bores:
        at = g.largest_lump([part.body])[1]
        return g.fault(f"a pivot in {found.name(part)}", "none", at).showing(part.body)
    plugs = (g.pin(each.centre, each.diameter + 2 * PLAY, Z, each.span) for each in bores)
    filled = Part(g.union([part.body, *plugs]))
    stops = [Stop(g.disc(each.centre, PLAY), each.span.inset(-PLAY)) for each in bores]
    if part in found.brackets:
        face = found.glued(part, found.brackets.index(part))
        stops.append(Stop(face, Span(found.top - LEAST_THICKNESS - PLAY, found.top + PLAY)))

    def unreached(less: float) -> Stop | None:
        section = LEAST_WIDTH * (1 - less), LEAST_THICKNESS * (1 - less)
        return _first_unreached(filled, stops, *section)

    if not (stop := unreached(0)):
        return g.HOLDS
    expected = f"a section of {LEAST_WIDTH:g} by {LEAST_THICKNESS:g} all through {found.name(part)}"
    at = Z.point(stop.within.middle, g.spot(stop.region))
    verdict = g.fault(expected, "less on the way to the place", at).showing(part.body)
    return verdict.missed_by(g.least_slack(lambda less: not unreached(less), 0.9, 4), 0.2)


def _first_unreached(part: Part, stops: Sequence[Stop], across: float, thick: float) -> Stop | None:
    """For a level disc that slides within the material, from the first stop."""
    thick -= 2 * PLAY
    lowest, highest = part.bed + PLAY / 2, part.top - PLAY / 2 - thick
    if highest < lowest:
        return stops[0]
    floors = [z + PLAY / 2 for z in part.levels(g.DOWN)]
    roofs = [z - PLAY / 2 - thick for z in part.levels(g.UP)]
    flats = np.unique(np.clip([lowest, highest, *floors, *roofs], lowest, highest).round(4))
    outline, rooms = part.shadow(Z), []
    # Most links are flat, and most others are stepped. Only a ramp needs every height.
    for spans in (
        [Span(lowest, lowest)],
        [*(Span(z, z) for z in flats[1:]), *itertools.starmap(Span, itertools.pairwise(flats))],
        [Span(z, z) for z in np.arange(lowest + _RISE, highest, _RISE)],
    ):
        for span in spans:
            solid = part.backed(outline, Z, Span(span.low, span.high + thick))
            # Growing it first closes the cracks between facets.
            middles = g.grow(solid, g.CHORD, PLAY - g.CHORD - across / 2)
            rooms += [Stop(each, Span(span.low, span.high + thick)) for each in g.pieces(middles)]
        if not (unreached := _unreached(rooms, stops, thick)):
            break
    return unreached


def _unreached(rooms: Sequence[Stop], stops: Sequence[Stop], thick: float) -> Stop | None:
    """The disc can be anywhere in each of the `rooms`."""
    groups = [{index} for index in range(len(rooms))]
    for (m, one), (n, other) in itertools.combinations(enumerate(rooms), 2):
        near = n not in groups[m] and one.height_with(other) > thick - 1.01 * _RISE
        if near and shapely.dwithin(one.region, other.region, 2 * _RISE):
            for index in (both := groups[m] | groups[n]):
                groups[index] = both
    common = set(range(len(rooms)))
    for stop in stops:
        there = (
            group
            for group, room in zip(groups, rooms, strict=True)
            if room.height_with(stop) > thick - g.CHORD and room.region.intersects(stop.region)
        )
        if not (common := common & set().union(*there)):
            return stop
    return None
