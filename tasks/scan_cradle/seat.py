"""The remote in its place in a cradle, and the verdicts on how it lies there."""

from dataclasses import replace

import numpy as np
import shapely
from manifold3d import Manifold

from pytest_nurb.geometry import (
    DOWN,
    HOLDS,
    PLAY,
    Part,
    Point,
    Span,
    Verdict,
    Z,
    at_least,
    fault,
    pin,
    union,
)

from .placing import Aim, best_fit, eased
from .play import escape
from .remote import Array
from .size import Size
from .surface import surface_of

# Points of share, for the scatter of the samples. Only a tenth of them are in the hollows.
_SCATTER = 0.3
_HOLLOWS_SCATTER = 1.0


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
                return
        self.place = even

    def seats(self) -> Verdict:
        size, expected = self.size, f"of the underside within {self.size.loose}"
        near = self.place.backed(size.loose, 0)
        clears = self._clears(size.clearance) or self._clears(0)
        return clears and self._share(near, self._areas, size.share, expected)

    def fits(self) -> Verdict:
        size, expected = self.size, "of the underside supported"
        clears = self._clears(size.clearance)
        return clears and self._share(self._supported(), self._areas, size.share, expected)

    def fills_hollows(self) -> Verdict:
        least, expected = self.size.hollow_share, "of the hollows supported"
        return self._share(self._supported(), self._hollows, least, expected, _HOLLOWS_SCATTER)

    def lifts_out(self) -> Verdict:
        path = self.surface.lifted(self.place.turn, -PLAY, self.part.top - self.place.pose[2] + 1)
        return self.part.clear_of(path.translate(self.place.pose[:3]), "the way up")

    def holds(self) -> Verdict:
        size, place = self.size, self.place
        if (move := escape(place, size.jolt, size.slide, size.turn, size.stop)) is None:
            return HOLDS
        expected = f"a stop within {size.slide} and {size.turn}° when raised by {size.jolt}"
        found = f"it free to slide ({move.x:z.2f}, {move.y:z.2f}) and turn {move.degrees:z.1f}°"
        verdict = fault(expected, found, _point(place.centre))
        loose = place.put(self.surface.sketch).translate((move.x, move.y, size.jolt))
        return replace(verdict, witness=loose)

    def stands_proud(self) -> Verdict:
        size, part, place = self.size, self.part, self.place
        points = place.to_part(self.surface.underside[0])
        lowest = _point(points[points[:, 2].argmin()])
        corners = part.triangles.reshape(-1, 3)
        highest = _point(corners[corners[:, 2].argmax()])
        return at_least(size.above_bed, lowest[2] - part.bed, lowest, "above the bed") and at_least(
            size.below_face, place.centre[2] - part.top, highest, "below the face"
        )

    def is_steady(self) -> Verdict:
        footing = self.part.flat(DOWN, self.part.bed).convex_hull
        centre = shapely.Point(self.place.centre[:2])
        inside = footing.boundary.distance(centre) if footing.contains(centre) else 0
        at = (centre.x, centre.y, self.part.bed)
        verdict = at_least(self.size.stance, inside, at, "inside the footing")
        wanted = pin(at[:2], 2 * self.size.stance, Z, Span.around(self.part.bed, 0.2))
        return verdict or replace(verdict, witness=wanted)

    def _reached(self) -> int:
        """How far this place gets through what decides it."""
        steps = (
            self.seats,
            lambda: self._clears(self.size.clearance),
            self.fits,
            self.fills_hollows,
        )
        return next((count for count, step in enumerate(steps) if not step()), len(steps))

    def _supported(self) -> Array:
        return self.place.backed(self.size.snug, self.size.wall)

    def _clears(self, by: float) -> Verdict:
        met = self.place.intrusion(by)
        if met.volume() <= 1e-8:
            return HOLDS
        corners = np.asarray(met.refine_to_length(1).to_mesh64().vert_properties[:, :3])
        gaps = self.place.gaps(corners)[0]
        depth = f"{gaps.min():z.2f}" if gaps.min() > -2 else "material deep inside the remote"
        verdict = fault(f"a gap of at least {by:.2f}", depth, _point(corners[gaps.argmin()]))
        return replace(verdict, witness=met)

    def _share(
        self, good: Array, areas: Array, least: float, of: str, scatter: float = _SCATTER
    ) -> Verdict:
        share = 100 * areas[good].sum() / areas.sum()
        if share >= least - scatter:
            return HOLDS
        bare = np.flatnonzero(~good & (areas > 0))
        # The nearest misses are the ones to mend.
        bare = bare[np.argsort(self.place.view[1][bare], kind="stable")]
        spots = self.place.to_part(self.surface.underside[0][bare[: len(bare) // 2 + 1]])
        marks = (
            Manifold.cube((1.5,) * 3, True).translate(s) for s in spots[:: len(spots) // 25 + 1]
        )
        verdict = fault(f"at least {least:g}% {of}", f"{share:.1f}%", _point(spots[0]))
        return replace(verdict, witness=union(marks))


def _point(coordinates: Array) -> Point:
    x, y, z = coordinates.tolist()
    return x, y, z
