"""The four screws that hold the lid down."""

import itertools
from collections.abc import Iterator

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Assembly, Point2, Span, Verdict, Z
from pytest_nurb.task import shared

from .packed import SEAM, Packed, packed
from .size import Size

FROM_CORNER, POST, DEPTH = 10.0, 6.2, 6.0
CLEAR, PILOT = Span(3.2, 3.8), Span(2.4, 2.8)


@shared
def screws_at(parts: Assembly, size: Size) -> dict[Point2, Point2 | None]:
    """For each corner, the middle of the hole in the lid's top that is nearest to it."""
    found = packed(parts, size)
    box, top = found.printed.box, found.lid.section(Z, found.lid.top - 0.3)
    holes = [g.middle(each) for each in g.openings(top)]

    def nearest(corner: Point2) -> Point2 | None:
        def off(hole: Point2) -> float:
            return max(abs(hole[0] - corner[0]), abs(hole[1] - corner[1]))

        return min((h for h in holes if off(h) <= FROM_CORNER + PLAY), key=off, default=None)

    return {corner: nearest(corner) for corner in itertools.product(box.x, box.y)}


def screwed(found: Packed, centre: Point2) -> Iterator[Verdict]:
    def tube(bore: float, heights: Span) -> g.Gauge:
        return g.pin(centre, POST - PLAY, Z, heights) - g.pin(centre, bore + PLAY, Z, heights)

    top = found.printed.top
    # Only the boss lies between the pilot hole and the wider one.
    beside = centre[0] + (PILOT.high + CLEAR.low) / 4, centre[1]
    if not (material := found.case.spans(Z, beside)):
        yield g.fault("a boss in the case", "none", Z.point(top, centre))
        return
    mouth = material[-1].high
    sleeve, thread = Span(mouth, top), Span(mouth - DEPTH, mouth)
    yield found.printed.clear_of(g.pin(centre, CLEAR.low - PLAY, Z, sleeve.inset(PLAY)), "a screw")
    yield found.fills_but_for_the_seam(tube(CLEAR.high, sleeve.inset(PLAY)), "a screw's post")
    pilot = g.pin(centre, PILOT.low - PLAY, Z, Span(thread.low + PLAY, top))
    yield found.printed.clear_of(pilot, "a pilot hole")
    # Its mouth may have a lead-in.
    boss = tube(PILOT.high, Span(thread.low + PLAY, mouth - SEAM))
    yield found.case.fills(boss, "a boss")
