"""Whether a part holds a bundle that runs along Y, against a wall at minimum X.

All regions here are sets of centres in the XZ plane. Offsets of the part give those at which the
bundle fits, and those at which it is stopped. It has a way out if the free centres below some
height join its place to the outside, by any path.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
import shapely
from manifold3d import Manifold
from shapely.affinity import translate

from pytest_nurb.geometry import (
    HOLDS,
    NARROW,
    PLAY,
    Limit,
    Nearest,
    Part,
    Point,
    Point2,
    Points,
    Region,
    Slices,
    Span,
    Verdict,
    Y,
    fault,
    from_contours,
    grow,
    joined,
    middle,
    nearest_to,
    neck_of,
    pieces,
    prism,
    rectangle,
    simplified,
    swollen,
    thick,
)

from .mounts import Mount

_HAIR = 0.01
# Two ways of growing one outline differ by less than half of this.
_DOUBT = 0.016


@dataclass(frozen=True)
class Bundle:
    diameter: float
    clearance: float
    """Room that its run needs, on the diameter."""
    nudge: float
    """How far it may sink from its run."""
    squeeze: float
    """The share of its diameter that it can be squeezed to."""
    lift: float
    """The share of its diameter by which it must rise to get out."""
    thickness: float
    """Of the material that holds it."""
    share: float
    """Of the part's length, over which it meets that material."""
    intrusion: float
    """How deep the screw may reach into its place."""

    def limits(self, length: float) -> dict[str, Limit]:
        across, held = self.diameter, self.share * length
        mouth, lift, run = self.squeeze * across, self.lift * across, across + self.clearance
        thickness, intrusion = self.thickness, self.intrusion
        return {
            "length": Limit(held, held / 4, held / 20, "length of material that holds the bundle"),
            "thickness": Limit(thickness, 0.3, 0.001, "thickness of what holds the bundle"),
            "mouth": Limit(mouth, 0.05 * across, across, "mouth that the bundle gets out of"),
            "lift": Limit(lift, lift / 6, 0.1, "rise before the bundle gets out"),
            "run": Limit(run, self.clearance + 0.1, across / 2, "diameter of the bundle's run"),
            "intrusion": Limit(intrusion, 0.5, 2 * across, "depth of the screw in the bundle"),
        }


@dataclass(frozen=True)
class _Pocket:
    place: Point2
    inside: Region
    """Where the bundle can go from there, short of the lift that frees it."""
    free: Region
    """The same, and also where it could be outside."""


def holds(part: Part, bundle: Bundle, mount: Mount) -> bool:
    """Whether `retains` holds, without the cost of saying how near it came."""
    search = _Search(part, bundle, mount.profile())
    return search.has_pocket(**search.stated)


def retains(part: Part, bundle: Bundle, mount: Mount | None) -> Verdict:
    """The part has a place that the bundle cannot leave, with the screw hardly in it."""
    search = _Search(part, bundle, mount.profile() if mount else None)
    if search.has_pocket(**search.stated):
        return HOLDS
    nearest = nearest_to(search.limits, search.pocket, search.has_pocket)
    margin = nearest.margin if nearest else 0
    if margin < NARROW and not (clear := search.obstructed()):
        return replace(clear, margin=margin)
    if nearest is None:
        return search.rolls_out()
    if nearest.missed is None:
        return HOLDS
    centre = nearest.found.place
    if nearest.missed == "intrusion" and mount:
        shown = search.rod(centre) + mount.solid()
    elif nearest.missed == "run":
        shown = search.rod(centre)
    elif nearest.missed == "thickness" and (neck := search.neck(nearest)):
        shown = search.rod((neck[0], neck[2]), 3 * bundle.thickness) ^ part.body
        return nearest.verdict(neck).showing(shown)
    else:
        centre = search.way_out(nearest)
        shown = search.rod(centre)
    return nearest.verdict(Y.point(part.box.y.middle, centre)).showing(shown)


class _Search:
    def __init__(self, part: Part, bundle: Bundle, screw: Region | None) -> None:
        self.part, self.bundle, self.screw = part, bundle, screw
        self.limits = bundle.limits(part.box.y.size)
        self.stated = {name: limit.eased(1) for name, limit in self.limits.items()}
        self.shadow = simplified(part.shadow(Y), _HAIR / 20)
        self.slices = Slices(part, Y, bundle.thickness)
        self.material, self.stopped = cache(self._material), cache(self._stopped)
        self.fits, self.swollen_shadow = cache(self._fits), cache(self._swollen_shadow)
        self.common, self.surely_joined = cache(self._common), cache(self._surely_joined)

    def pocket(self, length: float, thickness: float, **values: float) -> _Pocket | None:
        stopped = partial(self.stopped, length=length, thickness=thickness)
        return next(self._pockets(stopped, **values), None)

    def has_pocket(self, length: float, thickness: float, **values: float) -> bool:
        """Whether `pocket` finds one. The most or the least that can stop it often tells."""

        def by_one_outline(across: float) -> Region:
            return from_contours(swollen(self.common(length, thickness), across / 2))

        if not (possible := list(self._pockets(self.swollen_shadow, fatter=_DOUBT, **values))):
            return False
        if any(self._pockets(by_one_outline, fatter=-_DOUBT, **values)):
            return True
        # Only the heights of those matter. In whole millimetres, the same ones come up again.
        lowest = min(each.inside.bounds[1] for each in possible) - self.bundle.nudge
        highest = max(each.free.bounds[3] for each in possible)
        heights = Span(math.floor(lowest - 2 * PLAY), math.ceil(highest + 2 * PLAY))
        stopped = partial(self.stopped, length=length, thickness=thickness, heights=heights)
        return any(self._pockets(stopped, **values))

    def _pockets(
        self,
        stopped: Callable[[float], Region],
        *,
        intrusion: float,
        mouth: float,
        lift: float,
        run: float,
        fatter: float = 0,
    ) -> Iterator[_Pocket]:
        """`stopped` gives the centres that are closed to a bundle of some diameter."""
        # A bundle perched on a tight channel must not count as nearly held. So the run is never
        # eased along with the mouth, nor the lift once it takes a thinner bundle to fit the run.
        stated = self.stated
        tight = (run, stated["mouth"], lift)
        if run < self.limits["run"].eased(NARROW):
            tight = (run, stated["mouth"] * run / stated["run"], stated["lift"])
        loose = [(stated["run"], mouth, lift)] if mouth > stated["mouth"] else []
        for wide, squeezed, rise in (tight, *loose):
            if len(places := self._hollows(self.fits(wide, intrusion))):
                across = squeezed + fatter
                yield from self._deep(places, wide, stopped(across), across, rise - fatter)

    def way_out(self, nearest: Nearest[_Pocket]) -> Point2:
        """Where the bundle leaves a pocket that holds it only while a limit is eased."""
        pocket = nearest.found
        inside, outside = pocket.inside, pocket.free.difference(pocket.inside)
        if nearest.missed in ("length", "thickness"):
            firm = self._stopped_as_stated()
            weak = self._room(self.stated["mouth"], pocket.free.bounds[3]).difference(firm)
            gaps = pieces(grow(weak.difference(pocket.free), -0.1))
            near = [gap for gap in gaps if shapely.dwithin(gap, [inside, outside], 0.5).all()]
            outside = near[0] if near else outside
        return middle(shapely.shortest_line(inside, outside).buffer(_HAIR))

    def neck(self, nearest: Nearest[_Pocket]) -> Point | None:
        """Where thick material that would hold the bundle is joined too thinly to the screw."""
        unscrewed = _Search(self.part, self.bundle, None)
        if self.screw is None or not unscrewed.has_pocket(**self.stated):
            return None
        firm = self._joined(self.bundle.thickness, self.screw)
        loose = pieces(thick(self.shadow.difference(firm), self.bundle.thickness / 2))
        hook = min(loose, key=shapely.Point(nearest.found.place).distance, default=None)
        return neck_of(self.part, Y, firm, hook) if hook else None

    def obstructed(self) -> Verdict:
        """It fails if only something thin or short, such as a film, keeps the bundle out."""
        mouth, run = self.stated["mouth"], self.stated["run"]
        stopped = self._stopped_as_stated()
        fits = self._room(run).difference(grow(stopped, (run - mouth) / 2))
        pockets = self._deep(self._hollows(fits), run, stopped, mouth, self.stated["lift"])
        if (pocket := next(pockets, None)) is None:
            return HOLDS
        rod = self.rod(pocket.place)
        return self.part.clear_of(rod, "the bundle's run").showing(rod)

    def rolls_out(self) -> Verdict:
        """Show the bundle at the low end of the floor or slope nearest to the part's middle."""
        mouth, run = self.stated["mouth"], self.stated["run"]
        fits = self.fits(mouth, self.limits["intrusion"].loosest)
        resting = pieces(fits & translate(grow(self.shadow, mouth / 2), 0, 0.5))
        heart = self.shadow.convex_hull.centroid
        centre = self.part.box.x.high + run / 2, self.part.box.z.middle
        if resting:
            x, z = _low_points(min(resting, key=heart.distance))[0]
            centre = float(x), float(z)
        expected = f"a Ø{self.limits['run'].stated:.2f} run with no way out"
        at = Y.point(self.part.box.y.middle, centre)
        return fault(expected, "that the bundle rolls or falls out", at).showing(self.rod(centre))

    def rod(self, centre: Point2, diameter: float | None = None) -> Manifold:
        outline = shapely.Point(centre).buffer((diameter or self.bundle.diameter) / 2, quad_segs=12)
        return prism(outline, Y, self.part.box.y.inset(-1))

    def _hollows(self, fits: Region) -> Points:
        """Where the run could come to lie on the part."""
        places = _low_points(fits)
        return np.asarray(places[places[:, 1] > self.part.bed])

    def _deep(
        self, hollows: Points, run: float, stopped: Region, squeezed: float, lift: float
    ) -> Iterator[_Pocket]:
        """The places that the squeezed bundle cannot leave without that lift, lowest first."""
        # Its centre is this much lower than the run's when their undersides are level.
        lower = (run - squeezed) / 2
        unstopped = self._room(squeezed).difference(stopped)
        right = unstopped.bounds[2]
        places = hollows - (0, lower - _HAIR)
        places = places[shapely.contains_xy(unstopped, places)]
        heights = places[:, 1].round(3)
        for height in np.unique(heights):
            free = unstopped.intersection(self._room(squeezed, height - _HAIR + lift))
            for inside in pieces(free):
                _, bottom, reach, _ = inside.bounds
                # Perched on the mouth of a channel that is too tight, it would sink.
                if reach < right - _HAIR and bottom >= height - self.bundle.nudge - PLAY:
                    for x, z in places[heights == height].tolist():
                        if shapely.contains_xy(inside, x, z):
                            yield _Pocket((x, z + lower - _HAIR), inside, free)

    def _room(self, diameter: float, top: float | None = None) -> Region:
        """The centres clear of the wall, out to well beyond the part."""
        box, far = self.part.box, 2 * self.bundle.diameter
        heights = Span(box.z.low - far, box.z.high + far if top is None else top)
        return rectangle(Span(box.x.low + diameter / 2, box.x.high + far), heights)

    def _fits(self, run: float, intrusion: float) -> Region:
        fits = self._room(run).difference(self.swollen_shadow(run))
        if self.screw is None:
            return fits
        return fits.difference(grow(self.screw, self.bundle.diameter / 2 - intrusion))

    def _swollen_shadow(self, diameter: float) -> Region:
        return from_contours(swollen(self.shadow, diameter / 2))

    def _common(self, length: float, thickness: float) -> Region:
        """What `_material` is sure to have over this length."""
        common = self.slices.only(thickness + PLAY).common(length)
        return common if self.screw is None else common & self.surely_joined(thickness, self.screw)

    def _stopped(
        self, squeezed: float, length: float, thickness: float, heights: Span | None = None
    ) -> Region:
        room = self._room(squeezed)
        if heights:
            room &= rectangle(Span(room.bounds[0], room.bounds[2]), heights)
        return self.material(thickness).stopping(squeezed, length, room)

    def _stopped_as_stated(self) -> Region:
        stated = self.stated
        return self.stopped(stated["mouth"], length=stated["length"], thickness=stated["thickness"])

    def _material(self, thickness: float) -> Slices:
        # Both apply the tolerance, which a limit's value already has.
        slices = self.slices.only(thickness + PLAY)
        if self.screw is None:
            return slices
        if shapely.covers(self.surely_joined(thickness, self.screw), slices.distinct).all():
            return slices
        return slices.only(thickness + PLAY, self._joined(thickness + PLAY, self.screw))

    def _surely_joined(self, thickness: float, screw: Region) -> Region:
        """Some of what `_joined` gives, found from the largest sections alone."""
        stout = self.slices.only(thickness + PLAY).common(thickness)
        firm = joined(stout, screw, thickness + PLAY + _HAIR)
        shapely.prepare(firm)
        # Anything else that the screw meets could be taken for its seat.
        others = self.shadow.intersection(screw).difference(firm).buffer(-thickness / 4)
        return firm if firm.intersects(screw) and others.is_empty else shapely.Polygon()

    def _joined(self, thickness: float, screw: Region) -> Region:
        """Seen along Y, what is joined to the screw by no neck or fin thinner than this."""
        everywhere = self.shadow.envelope.buffer(1, join_style="mitre")
        coarse = self.slices.only(thickness)
        # A slanting strut may slip between the cuts, so look closer before anything is given up.
        for slices in (coarse, coarse.finer()):
            stout = slices.stopping(_HAIR, thickness - PLAY, everywhere)
            firm = joined(stout.difference(slices.loose(screw)), screw, thickness + _HAIR)
            if thick(stout.difference(firm), thickness).is_empty:
                break
        return firm


def _low_points(region: Region) -> Points:
    """The corners from which a region only rises, lowest first."""
    found = [np.empty((0, 2))]
    for ring in shapely.get_rings(shapely.orient_polygons(pieces(region))):
        corners = shapely.get_coordinates(ring)[:-1]
        before, after = (np.roll(corners, way, axis=0) - corners for way in (1, -1))
        convex = after[:, 0] * before[:, 1] > after[:, 1] * before[:, 0]
        found.append(corners[(before[:, 1] >= 0) & (after[:, 1] >= 0) & convex])
    points = np.concatenate(found)
    return np.asarray(points[points[:, 1].argsort(kind="stable")])
