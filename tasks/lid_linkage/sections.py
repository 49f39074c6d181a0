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
    flats = {*(z + PLAY / 2 for z in part.levels(g.DOWN))}
    flats |= {z - PLAY / 2 - thick for z in part.levels(g.UP)}
    rooms: dict[float, list[Region]] = {}
    unreached: Stop | None = stops[0]
    for heights in ([lowest], np.arange(lowest, highest, _RISE).tolist() + sorted(flats)):
        for z in (z for z in heights if lowest <= z <= highest and z not in rooms):
            solid = part.backed(part.shadow(Z), Z, Span(z, z + thick))
            # Growing it first closes the cracks between facets.
            rooms[z] = [*g.pieces(g.grow(solid, g.CHORD, PLAY - g.CHORD - across / 2))]
        if not (unreached := _unreached(rooms, stops, thick)):
            break
    return unreached


def _unreached(
    rooms: dict[float, list[Region]], stops: Sequence[Stop], thick: float
) -> Stop | None:
    places = [(z, room) for z in sorted(rooms) for room in rooms[z]]
    groups = [{index} for index in range(len(places))]
    for (m, (low, one)), (n, (high, other)) in itertools.combinations(enumerate(places), 2):
        if (
            0 < high - low < 1.01 * _RISE
            and n not in groups[m]
            and shapely.dwithin(one, other, 0.5)
        ):
            for index in (both := groups[m] | groups[n]):
                groups[index] = both
    common = set(range(len(places)))
    for stop in stops:
        there = (
            groups[index]
            for index, (z, room) in enumerate(places)
            if stop.within.low <= z <= stop.within.high - thick and room.intersects(stop.region)
        )
        if not (common := common & set().union(*there)):
            return stop
    return None
