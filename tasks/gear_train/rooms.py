"""The room round each gear, as it turns and as it goes in."""

import graphlib
import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

from pytest_nurb import geometry as g
from pytest_nurb.geometry import HOLDS, PLAY, Drum, Gear, Point, Span, Tier, Verdict, Z

from .train import Train


def _kept(train: Train, room: float, drum: Drum, at: Point, about: str) -> Verdict:
    """It still works while nothing touches when it prints fat."""
    gap = train.size.gap
    verdict = g.at_least(gap, room, at, about, narrow=gap - PLAY - 2 * train.size.tolerance)
    return verdict or verdict.showing(drum.gauge)


def between_gears(train: Train) -> Iterator[Verdict]:
    meshed = {frozenset(mesh.rings) for mesh in train.meshes}
    for pair in itertools.combinations(train.gears, 2):
        near: list[tuple[Drum, Drum, str]] = [
            (tier, train.sleeve(other), "a gear to a sleeve")
            for one, other in (pair, pair[::-1])
            for tier in one.tiers
        ]
        tiers = itertools.product(*(gear.tiers for gear in pair))
        near += [(a, b, "a gear to another") for a, b in tiers if {a, b} not in meshed]
        drum, other, about = min(near, key=lambda each: each[0].room_to(each[1]))
        yield _kept(train, drum.room_to(other), drum, drum.nearest(other.centre, other.span), about)


def to_the_housing(train: Train) -> Iterator[Verdict]:
    housing = train.size.housing
    inside = Span(train.floor, train.floor + housing.height)
    for gear in train.gears:
        for drum in [*gear.tiers, sleeve := replace(train.sleeve(gear), span=inside)]:
            what = "a sleeve" if drum is sleeve else "a gear"
            room, wall = train.to_the_wall(drum)
            yield _kept(train, room, drum, drum.nearest(wall, inside), f"{what} to the wall")
            for number, out in enumerate(housing.keep_outs, 1):
                heights = Span(*(train.floor + each for each in out.heights))
                room = g.room(train.across(drum, out), drum.span, heights)
                if room < train.size.gap:
                    at = drum.nearest(train.here(out.at), heights)
                    yield _kept(train, room, drum, at, f"{what} to keep-out {number}")
        low, high = gear.tiers[0], gear.tiers[-1]
        at = Z.point(low.span.low, gear.centre)
        yield _kept(train, low.span.low - inside.low, low, at, "a gear to the floor")
        at = Z.point(high.span.high, gear.centre)
        yield _kept(train, inside.high - high.span.high, high, at, "a gear to the lid")


def go_together(train: Train) -> Iterator[Verdict]:
    for mesh in train.meshes:
        if not (clash := mesh.clash(PLAY)).is_empty():
            verdict = g.fault("teeth in gaps", "teeth in each other", mesh.at, str(mesh))
            # Whoever puts it together would turn one of them a little.
            yield verdict.missed_by(1, 2).showing(clash)
    under = {
        upper: [lower for lower in train.gears if _covered(train, lower, upper)]
        for upper in train.gears
    }
    try:
        graphlib.TopologicalSorter(under).prepare()
    except graphlib.CycleError as error:
        lower, upper, *_ = loop = error.args[1]
        tier, *_ = _covered(train, lower, upper)
        found = f"{len(loop) - 1} gears that each lie under another of them"
        verdict = g.fault("an order of assembly", found, tier.nearest(upper.centre, tier.span))
        # They can still go in together.
        yield verdict.missed_by(1, 1).showing(g.union(gear.part.body for gear in loop[1:]))
    yield HOLDS


def _covered(train: Train, lower: Gear, upper: Gear) -> list[Tier]:
    """The tiers of one gear that another would not pass, if both printed fat."""
    fat = 2 * train.size.tolerance
    return [
        below
        for below, above in itertools.product(lower.tiers, upper.tiers)
        if lower is not upper
        and above.span.low > below.span.high - PLAY
        and math.dist(above.centre, below.centre) < above.radius + below.radius + fat
        and above.outline().dwithin(below.outline(), fat)
    ]
