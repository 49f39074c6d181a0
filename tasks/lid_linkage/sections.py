"""Whether a part is stout all the way from one of its pivots to the others."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Part, Region, Span, Z

# Between the heights that are tried in a part that is not flat.
_RISE = 0.25


@dataclass(frozen=True)
class Stop:
    """Where the disc must get to: its middle in the region, and all of it between the heights."""

    region: Region
    within: Span


def first_unreached(part: Part, stops: Sequence[Stop], across: float, thick: float) -> Stop | None:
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
