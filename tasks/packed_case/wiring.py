"""Whether each cable has a way that is short enough."""

from collections.abc import Iterator, Sequence

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Box, Verdict

from .boxes import gaps
from .packed import Packed
from .routes import Route, shortest
from .size import Cable

# Fine enough to thread a round hole 2.2 across.
_STEP = 0.4
_DETOUR = 25.0


def wired(found: Packed, cables: Sequence[Cable], room: Box) -> Iterator[Verdict]:
    boxes, all_hold = [each.box for each in found.placed.values()], True
    for cable in cables:
        one, other = found.placed[cable.one], found.placed[cable.other]
        # Once one has failed the rest only shape the margin, which is not worth a fine search.
        if _has_way(found, one.box, other.box, cable.length + PLAY, room, finely=all_hold):
            yield g.HOLDS
            continue
        all_hold = False
        most = cable.length + _DETOUR
        least = sum(max(gap, 0) for gap in gaps(one.box, other.box))
        route = None
        if least <= cable.length + PLAY:
            route = shortest(one.box, other.box, most, room, boxes, found.printed)
            route = route if route and route.length > cable.length else None
            least = route.length if route else most
        verdict = g.fault(
            f"a way of at most {cable.length:g} for the cable from {one.name} to {other.name}",
            "none" if least == most else f"none under {least:.1f}",
            one.box.middle,
        )
        both = g.block(one.box) + g.block(other.box)
        yield verdict.missed_by(least - cable.length, 2).showing(route.wire if route else both)


def _has_way(found: Packed, one: Box, other: Box, most: float, room: Box, finely: bool) -> bool:
    """Each search is slower than the one before, and sees more."""
    boxes, printed = [each.box for each in found.placed.values()], found.printed

    def is_clear(route: Route | None) -> bool:
        return route is not None and (route.wire ^ printed.body).volume() < 1e-6

    above_most_ribs = room.but(z=room.z.inset(room.z.size / 3))
    if is_clear(shortest(one, other, most, above_most_ribs, boxes)):
        return True
    if not shortest(one, other, most, room, boxes):
        return False
    if is_clear(shortest(one, other, most, room, boxes, printed)):
        return True
    return finely and shortest(one, other, most, room, boxes, printed, _STEP) is not None
