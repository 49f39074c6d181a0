"""The remote in its place in a cradle, and the verdicts on how it lies there."""

import numpy as np
import shapely
from manifold3d import Manifold

from pytest_nurb.geometry import (
    DOWN,
    HOLDS,
    PLAY,
    Gauge,
    Part,
    Point,
    Region,
    Span,
    Verdict,
    Z,
    all_of,
    at_least,
    circle_points,
    fault,
    least_slack,
    prism,
    union,
)

from .placing import Aim, Place, best_fit, eased, roomiest
from .play import Move, escape
from .remote import Array
from .size import FOOTING, Size
from .surface import surface_of

# Points of share, for the scatter of the samples. Only a tenth of them are in the hollows.
_SCATTER = 0.3
_HOLLOWS_SCATTER = 1.0
# Slack is mm of gap or of slide. Thickness, share, jolt and turn are eased in step with it.
_NARROW_SLACK, _MOST_SLACK = 0.5, 4.0
# How far the remote may cut into a cradle that it can still be pressed into, or pulled out of.
_NARROW_CUT, _NARROW_LIP = 0.15, 0.25
_DEEP = 2.0
_NOTHING = 1e-8
_MOST_POINTS = 2000


class Seat:
    def __init__(self, part: Part, size: Size) -> None:
        self.part, self.size = part, size
        self.surface = surface_of(size.scan, size.length)
        self._areas = self.surface.underside[2]
        self._hollows = self._areas * (self.surface.depths > size.hollow_depth)
        slack = np.array([size.tilt_slack, size.tilt_slack, size.heading_slack])
        self.place = even = best_fit(part, self.surface, (size.clearance + size.snug) / 2, slack)
        shares = ((self._areas, size.share), (self._hollows, size.hollow_share))
        quotas = np.array([100 * areas / areas.sum() / least for areas, least in shares])
        # What to aim at, to get past each step of `_reached`. The last is tried first.
        aims = [
            Aim(0, size.loose, 0, quotas[:1]),
            Aim(size.clearance, size.loose, 0, quotas[:1]),
            Aim(size.clearance, size.snug, size.wall, quotas[:1]),
            Aim(size.clearance, size.snug, size.wall, quotas),
        ]
        for step in range(len(aims), self._reached(), -1):
            self.place = eased(even, slack, aims[step - 1]) or even
            if self._reached() >= step:
                break
        else:
            self.place = even
        if not self._is_clear(size.clearance):
            # Too tight. An even gap on one side would double the miss on the other.
            reached, before = self._reached(), self.place
            self.place = roomiest(even, slack, size.clearance)
            if self._reached() < reached:
                self.place = before

    def seats(self) -> Verdict:
        size = self.size
        clears = HOLDS if self._is_clear(size.clearance) else self._clears(0)
        return all_of([clears, self._share(self._areas, size.share, size.loose, 0)])

    def fits(self) -> Verdict:
        size = self.size
        supported = self._share(self._areas, size.share, size.snug, size.wall)
        return all_of([self._clears(size.clearance), supported])

    def fills_hollows(self) -> Verdict:
        return self._share(self._hollows, self.size.hollow_share, self.size.snug, self.size.wall)

    def is_balanced(self) -> Verdict:
        size, place = self.size, self.place
        points, normals, areas = self.surface.underside
        points, plan = place.to_part(points), -areas * (normals @ place.turn[2])
        ways = circle_points((0, 0), 1, 72)
        outward = ways @ (points - place.centre)[:, :2].T

        def resting(slack: float) -> Array:
            return np.asarray(plan * (place.drops <= size.loose + PLAY + 2 * slack))

        def borne(slack: float) -> Array:
            return np.asarray((outward > size.stance - PLAY - 4 * slack) @ resting(slack))

        def holds(slack: float) -> bool:
            return bool(borne(slack).min() >= size.bearing / (1 + slack))

        if holds(0):
            return HOLDS
        # Of a run of bare directions, the one that points furthest from the support.
        worst = np.lexsort((outward @ resting(0), borne(0)))[0]
        bare = points[outward[worst] > size.stance]
        at = _point(bare[np.linalg.norm(bare - bare.mean(axis=0), axis=1).argmin()])
        expected = f"at least {size.bearing:g} mm² borne on every side"
        found = "{:.0f} mm² towards ({:z.2f}, {:z.2f})".format(borne(0)[worst], *ways[worst])
        verdict = fault(expected, found, at).showing(_marks(bare))
        return verdict.missed_by(least_slack(holds, _MOST_SLACK), _NARROW_SLACK)

    def lifts_out(self) -> Verdict:
        place = self.place
        height = self.part.top - place.pose[2] + 1
        path = self.surface.lifted(place.turn, -PLAY, height).translate(place.pose[:3])
        if (met := path ^ self.part.body).volume() <= _NOTHING:
            return HOLDS
        corners = _corners(met)
        corners = corners[:: len(corners) // _MOST_POINTS + 1]
        # No point is passed by the widest line later than this.
        most = corners[:, Z].max() - place.to_part(self.surface.underside[0])[:, Z].min()
        lifts = np.linspace(0, most, 40)
        gaps = np.array([place.gaps(corners - [0, 0, lift])[0] for lift in lifts])
        step, corner = np.unravel_index(gaps.argmin(), gaps.shape)
        depth = max(-gaps.min(), PLAY)
        found = f"material {_into(depth)} once it is raised by {lifts[step]:.1f}"
        verdict = fault("a clear way up", found, _point(corners[corner]))
        shown = _remote(place.jolted(lifts[step]), corners[corner])
        return verdict.missed_by(depth - 0.9 * PLAY, _NARROW_LIP).showing(shown)

    def holds(self) -> Verdict:
        size = self.size

        def way_out(slack: float) -> Move | None:
            jolt, stop = size.jolt / (1 + 0.8 * slack), size.stop / (1 + 0.8 * slack)
            return escape(self.place, jolt, size.slide + slack, size.turn + 2 * slack, stop)

        if (move := way_out(0)) is None:
            return HOLDS
        loose = self.place.jolted(size.jolt, *move)
        corners = np.asarray(self.part.body.to_mesh64().vert_properties[:, :3])
        corners = corners[:: len(corners) // (10 * _MOST_POINTS) + 1]
        nearest = corners[loose.gaps(corners)[0].argmin()]
        expected = f"a stop within {size.slide} and {size.turn}° when raised by {size.jolt}"
        found = f"it free to slide ({move.x:z.2f}, {move.y:z.2f}) and turn {move.degrees:z.1f}°"
        if escape(self.place, size.jolt, size.slide, size.turn, size.stop / 3) is None:
            found += f", but for material thinner than {size.stop}"
        slack = least_slack(lambda slack: way_out(slack) is None, _MOST_SLACK, steps=6)
        verdict = fault(expected, found, _point(nearest)).missed_by(slack, _NARROW_SLACK)
        return verdict.showing(_remote(loose, nearest))

    def stands_proud(self) -> Verdict:
        size, part, place = self.size, self.part, self.place
        points = place.to_part(self.surface.underside[0])
        lowest = points[points[:, 2].argmin()]
        corners = part.triangles.reshape(-1, 3)
        highest = _point(corners[corners[:, 2].argmax()])
        # It works until the remote touches the desk, or is sunk too deep to pick up.
        above, below = lowest[2] - part.bed, place.centre[2] - part.top
        raised = at_least(
            size.above_bed, above, _point(lowest), "above the bed", PLAY, size.above_bed
        )
        proud = at_least(size.below_face, below, highest, "below the face", PLAY, size.below_face)
        return all_of([raised or raised.showing(_remote(place, lowest)), proud])

    def is_steady(self) -> Verdict:
        part, place, remote = self.part, self.place, self.surface.remote
        footing = part.flat(DOWN, part.bed).convex_hull
        footing &= part.section(Z, part.bed + FOOTING - PLAY).convex_hull
        pressed = [("the remote's centre", place.centre, self.size.stance)]
        for name, (x, y, _) in (("small", remote.small), ("large", remote.large)):
            pressed.append((f"the {name} button", place.to_part(np.array([x, y, 0])), 0))
        return all_of(self._stands_under(footing, *each) for each in pressed)

    def _stands_under(self, footing: Region, name: str, point: Array, by: float) -> Verdict:
        bed, centre = self.part.bed, shapely.Point(point[:2])
        if not footing.area:
            return fault("a footing", "none", Z.point(bed, point.tolist()))
        line = shapely.shortest_line(footing.boundary, centre)
        inside = line.length if footing.contains(centre) else -line.length
        at, about = Z.point(bed, line.coords[0]), f"{name}, inside the footing"
        verdict = at_least(by, inside, at, about, narrow=0.3 * self.size.stance)
        lacking = centre.buffer(max(by, 1)).union(footing).convex_hull - footing
        return verdict or verdict.showing(prism(lacking, Z, Span(bed, bed + FOOTING)))

    def _reached(self) -> int:
        """How far this place gets through what decides it."""
        size = self.size
        if not (clear := self._is_clear(size.clearance)) and not self._is_clear(0):
            return 0
        steps = (
            self._is_met(self._areas, size.share, size.loose, 0),
            clear,
            self._is_met(self._areas, size.share, size.snug, size.wall),
            self._is_met(self._hollows, size.hollow_share, size.snug, size.wall),
        )
        return [*steps, False].index(False)

    def _is_clear(self, by: float) -> bool:
        return bool(self.place.intrusion(by).volume() <= _NOTHING)

    def _clears(self, by: float) -> Verdict:
        if self._is_clear(by):
            return HOLDS
        corners = _corners(self.place.intrusion(by))
        gaps = self.place.gaps(corners)[0]
        gap, nearest = gaps.min(), corners[gaps.argmin()]
        found = f"{gap:.2f}" if gap >= 0 else f"material {_into(-gap)}"
        expected = f"a gap of at least {by:.2f}" if by else "room for the remote"
        verdict = fault(expected, found, _point(nearest))
        verdict = verdict.missed_by(max(by - PLAY - gap, 1e-3), 2 * by + _NARROW_CUT)
        return verdict.showing(_remote(self.place, nearest))

    def _backed(self, within: float, thickness: float, slack: float = 0) -> Array:
        return self.place.backed(within + slack, thickness / (1 + 1.5 * slack))

    def _is_met(
        self, areas: Array, least: float, within: float, thickness: float, slack: float = 0
    ) -> bool:
        scatter = _HOLLOWS_SCATTER if areas is self._hollows else _SCATTER
        share = _percent(self._backed(within, thickness, slack), areas)
        return share >= (least - scatter) / (1 + slack / 2)

    def _share(self, areas: Array, least: float, within: float, thickness: float) -> Verdict:
        """At least this share of the areas faces material that is so near and so thick."""

        def met(slack: float) -> bool:
            return self._is_met(areas, least, within, thickness, slack)

        if met(0):
            return HOLDS
        _, gaps, thicknesses = self.place.view
        good, near = self._backed(within, thickness), self._backed(within, 0)
        of = "the hollows" if areas is self._hollows else "the underside"
        expected = f"at least {least:g}% of {of} {'supported' if thickness else f'within {within}'}"
        found, bare = f"{_percent(good, areas):.1f}%", ~good & (areas > 0)
        if self._is_met(areas, least, within, 0):
            bare &= near
            found += f", because the wall is only {np.median(thicknesses[bare]):.2f} thick"
        else:
            wider = least_slack(lambda by: self._is_met(areas, least, within + by, 0), _DEEP)
            found += f", and enough only within {within + PLAY + wider:.2f}" * (wider <= _DEEP)
        # The nearest misses are the ones to mend.
        misses = np.flatnonzero(bare)[np.argsort(gaps[bare], kind="stable")]
        spots = self.place.to_part(self.surface.underside[0][misses[: len(misses) // 2 + 1]])
        verdict = fault(expected, found, _point(spots[0])).showing(_marks(spots))
        return verdict.missed_by(least_slack(met, _MOST_SLACK, steps=12), _NARROW_SLACK)


def _percent(good: Array, areas: Array) -> float:
    return float(100 * areas[good].sum() / areas.sum())


def _into(depth: float) -> str:
    return f"{depth:.2f} into the remote" if depth < _DEEP else "deep inside the remote"


def _corners(solid: Gauge) -> Array:
    return np.asarray(solid.refine_to_length(1).to_mesh64().vert_properties[:, :3])


def _remote(place: Place, nearest: Array) -> Gauge:
    """The remote, with a mark where the cradle comes nearest."""
    return place.put(place.surface.sketch) + _marks(nearest[None])


def _marks(spots: Array) -> Gauge:
    cube = Manifold.cube((1.5,) * 3, True)
    return union(cube.translate(spot) for spot in spots[:: len(spots) // 25 + 1])


def _point(coordinates: Array) -> Point:
    x, y, z = coordinates.tolist()
    return x, y, z
