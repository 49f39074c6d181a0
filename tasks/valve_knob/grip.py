"""The knob's outer outline: how wide it is, and whether it gives fingers anything to push on."""

import functools
import itertools
from dataclasses import dataclass
from operator import itemgetter

import numpy as np
import shapely

from pytest_nurb.geometry import (
    HOLDS,
    NARROW,
    PLAY,
    POLISH,
    Gauge,
    Part,
    Point2,
    Points,
    Region,
    Slices,
    Span,
    Verdict,
    Z,
    all_of,
    edge_points,
    fault,
    middle,
    pieces,
    prism,
    simplified,
)

from .stretch import Layers, cells, over_length, short_of

SLITS = 8.0
"""How much of the outline may be the mouths of slits and screw holes into the bore."""

FINGER = 3.0
"""The narrowest gap that the pad of a finger presses right into."""

# A swing in the outline that is smaller than this is tolerance, or facets.
_RIPPLE = 0.1
# A gap of twice this fuses as it prints.
_HAIR = 0.06
_NARROW_WIDTH, _NARROW_LOBES, _NARROW_CLIMB = 0.15, 0.35, 0.25


@dataclass(frozen=True)
class Outline:
    shape: Region
    """Filled in. It is empty where nothing goes all the way round the centreline."""
    nearest: float
    nearest_at: Point2


class Grip:
    def __init__(
        self, part: Part, centre: Point2, across: float, length: float, ratio: float, climb: float
    ) -> None:
        self.layers = Layers(part)
        self.centre, self._reach, self._length = centre, across / 2, length
        self.outline = functools.cache(lambda section: _outline(section, centre))
        self._lobes = functools.partial(_lobed, ratio=ratio, climb=climb)
        self._lobes_margin = functools.cache(lambda shape: self._lobes(shape, 0.0).margin)

    def wide(self) -> Verdict:
        """It has the full width somewhere, and all but the polish of it over the length."""

        def reaches(least: float, section: Region, height: float) -> Verdict:
            outline = self.outline(section)
            if outline.nearest >= least - PLAY:
                return HOLDS
            found = "none round it" if outline.shape.is_empty else f"{outline.nearest:.2f}"
            at = Z.point(height, outline.nearest_at)
            verdict = fault(f"an outline at least {least:.2f} from the centreline", found, at)
            return short_of(verdict, least - PLAY, outline.nearest, _NARROW_WIDTH * self._reach)

        def measure(slices: Slices) -> Verdict:
            height = self._widest(slices)
            least = self._reach - POLISH
            what = f"an outline {least:.2f} from the centreline"
            tall = over_length(slices, self._length, functools.partial(reaches, least), what)
            return all_of([reaches(self._reach, slices.at(height), height), tall])

        return self.layers.judge(measure, "the grip")

    def _widest(self, slices: Slices) -> float:
        """The height at which the outline is widest. On a taper or a curve that is no station."""

        def width(height: float) -> float:
            return round(self.outline(slices.at(height)).nearest, 3)

        extent = self.layers.part.box.z.inset(0.001)
        best = max(sorted(slices.stations, key=lambda at: abs(at - extent.middle)), key=width)
        step = float(slices.widths.max())
        while step > 0.01 and width(best) < self._reach - PLAY:
            step /= 2
            beside = (at for at in (best - step, best + step) if extent.low < at < extent.high)
            best = max([best, *beside], key=width)
        return best

    def _least_reach(self, slices: Slices) -> float:
        """A section with an outline this far out is grip. A narrow knob has one too."""
        nearest = np.array(slices.each(lambda section: self.outline(section).nearest))
        widest_first = np.argsort(-nearest)
        enough = np.searchsorted(np.cumsum(slices.widths[widest_first]), 0.8 * self._length)
        sustained = nearest[widest_first[min(int(enough), len(nearest) - 1)]]
        return max(min(self._reach, float(sustained)) - POLISH - PLAY, PLAY)

    def lobed(self) -> Verdict:
        def measure(slices: Slices) -> Verdict:
            least = self._least_reach(slices)

            def lobes(section: Region, height: float) -> Verdict:
                outline = self.outline(section)
                if outline.nearest < least:
                    at = Z.point(height, outline.nearest_at)
                    return fault("a grip round the centreline", "none", at)
                if self._lobes_margin(outline.shape) == 1:
                    return HOLDS
                return self._lobes(outline.shape, height).showing(self._band(outline.shape, height))

            def margin_of(section: Region) -> float:
                outline = self.outline(section)
                return 0.0 if outline.nearest < least else self._lobes_margin(outline.shape)

            return over_length(slices, self._length, lobes, "a lobed grip", margin_of)

        return self.layers.judge(measure, "the grip")

    def handled(self, slices: Slices) -> Span:
        """The heights that the hand turns: the tallest stretch of grip, lobed if any is."""
        least = self._least_reach(slices)

        def rank(section: Region) -> int:
            outline = self.outline(section)
            return outline.nearest >= least and 1 + (self._lobes_margin(outline.shape) >= NARROW)

        ranked = itertools.groupby(
            zip(slices.each(rank), cells(slices), strict=True), itemgetter(0)
        )
        runs = [(each, [cell for _, cell in run]) for each, run in ranked]
        spans = [(each, Span(run[0].low, run[-1].high)) for each, run in runs]
        return max(spans, key=lambda found: (found[0], round(found[1].size, 2)))[1]

    def _band(self, shape: Region, height: float) -> Gauge:
        """The surface that the fingers would slip on."""
        coarse = shape.simplify(0.15)
        heights = Span.around(height, self._length)
        return prism(coarse.buffer(0.3, quad_segs=1) - coarse.buffer(-1, quad_segs=1), Z, heights)


def _lobed(shape: Region, height: float, ratio: float, climb: float) -> Verdict:
    """Measured from the outline's own middle, about which an off-centre cylinder has no lobes."""
    centre = middle(shape)
    corners = shapely.get_coordinates(shape)
    reaches = np.linalg.norm(corners - centre, axis=1)
    nearest, furthest = shape.boundary.distance(shapely.Point(centre)), float(reaches.max())
    at = Z.point(height, corners[reaches.round(2).argmax()])
    uneven, climbing = HOLDS, HOLDS
    if furthest < ratio * nearest - PLAY:
        expected = f"a widest reach from the outline's middle of {ratio:.2f} times the narrowest"
        depth = (ratio - 1) * nearest - PLAY
        verdict = fault(expected, f"{furthest / nearest:.3f} times", at)
        uneven = short_of(verdict, depth, round(furthest - nearest, 2), _NARROW_LOBES * depth)
    touched = pieces(_closed(shape, FINGER))[0].exterior
    found = _climb(np.linalg.norm(edge_points(touched, 0.3) - centre, axis=1))
    if found < climb - PLAY:
        verdict = fault(f"lobes that rise by {climb:.2f} in all", f"{found:.2f}", at)
        climbing = short_of(verdict, climb - PLAY, found, _NARROW_CLIMB * climb)
    return all_of([uneven, climbing])


def _climb(reaches: Points) -> float:
    """How far they rise in all, going once round."""
    reaches = np.roll(reaches, -int(reaches.argmin()))
    total, low, high = 0.0, reaches[0], reaches[0]
    for reach in [*reaches.tolist(), low]:
        if high - low > _RIPPLE and high - reach > _RIPPLE:
            total += high - low
            low = high = reach
        elif reach < low:
            low = high = reach
        high = max(high, reach)
    return float(total)


def _outline(section: Region, centre: Point2) -> Outline:
    around = _surrounding(section, centre) or _bridged(section, centre)
    if around is None:
        return Outline(shapely.Polygon(), 0.0, centre)
    line = shapely.shortest_line(around.exterior, shapely.Point(centre))
    x, y = line.coords[0]
    return Outline(around, line.length, (x, y))


def _bridged(section: Region, centre: Point2) -> shapely.Polygon | None:
    """The outline with its slits into the bore closed, and every other gap left as it is."""
    solid = section.buffer(_HAIR, join_style="mitre").buffer(-_HAIR, join_style="mitre")
    if around := _surrounding(solid, centre):
        return around
    for gap in (SLITS, SLITS / 2, SLITS / 4, SLITS / 8):
        closed = _surrounding(_closed(solid, gap + 2 * PLAY) | solid, centre)
        # Shrunk, so that the hairlines which closing leaves along the outline join nothing to it.
        air = pieces((closed - solid).buffer(-0.9 * _HAIR)) if closed else []
        if not closed or not air:
            break
        bore = min(air, key=shapely.Point(centre).distance).buffer(1.5 * _HAIR, join_style="mitre")
        arcs = closed.exterior.intersection(bore) - solid.buffer(0.002, join_style="mitre")
        mouths = shapely.convex_hull(shapely.get_parts(shapely.line_merge(arcs)))
        if 2 * shapely.minimum_bounding_radius(mouths).sum() <= SLITS + PLAY:
            plugs = shapely.buffer(mouths, 0.01, quad_segs=1)
            return _surrounding(shapely.union_all([solid, bore, *plugs]), centre)
    return None


def _closed(region: Region, gap: float) -> Region:
    """With every narrower gap filled, to a few hundredths. `grow` is far slower."""
    return simplified(region, 0.005).buffer(gap / 2, quad_segs=12).buffer(-gap / 2, quad_segs=12)


def _surrounding(region: Region, point: Point2) -> shapely.Polygon | None:
    """The outermost outline that goes all the way round a point, filled in."""
    outlines = (shapely.Polygon(piece.exterior) for piece in pieces(region))
    around = [outline for outline in outlines if outline.contains(shapely.Point(point))]
    return max(around, key=lambda outline: outline.area, default=None)
