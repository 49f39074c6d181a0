"""The numbers of one instance."""

from dataclasses import dataclass

from pytest_nurb.task import vary

from .surface import surface_of

SCANS = range(1, 10**15)
FOOTING = 1.0
"""The least height of a foot that keeps the cradle from tipping."""


@dataclass(frozen=True)
class Size:
    scan: int = vary(13, SCANS[0], SCANS[-1])
    length: float = vary(81.3, 74.0, 88.0)
    noise: float = vary(0.3, 0.28, 0.32, step=0.01, gap=0.01)
    clearance: float = vary(0.2, 0.12, 0.24, step=0.02, gap=0.02)
    loose: float = vary(1.5, 1.3, 1.8)
    share: float = vary(46.0, 42.0, 48.0, step=1)
    hollow_share: float = vary(55.0, 47.0, 57.0, step=1)
    hollow_depth: float = vary(0.5, 0.4, 0.6, step=0.05, gap=0.05)
    # Thinnest on seed 13, because a part for that seed fits any scan and would otherwise pass.
    wall: float = vary(1.8, 2.1, 2.4, step=0.05)
    stop: float = vary(1.5, 1.3, 1.7)
    jolt: float = vary(6.0, 5.0, 6.6)
    slide: float = vary(1.4, 1.45, 1.7, step=0.05, gap=0.05)
    turn: float = vary(3.0, 3.2, 3.8)
    above_bed: float = vary(2.0, 1.5, 2.5)
    below_face: float = vary(2.0, 1.5, 2.4)
    bed_area: float = vary(120.0, 100.0, 135.0, step=1)
    stance: float = vary(10.0, 8.0, 11.0)
    bearing: float = vary(40.0, 32.0, 46.0, step=1)
    tilt_slack: float = 1.0
    heading_slack: float = 3.0

    @property
    def snug(self) -> float:
        """The far side of the band. Half its width is less than the noise."""
        return round(self.clearance + 1.5 * self.noise, 2)

    @property
    def reference_volume(self) -> float:
        """A band, a foot and four horns. One round figure, from which no length follows."""
        surface = surface_of(self.scan, self.length)
        band = surface.underside[2].sum() * self.share / 100 * self.wall
        foot = surface.outline.length * (surface.shallows + self.above_bed)
        horns = self.wall * self.jolt * self.length
        return float(round(1.27 * band + 0.86 * foot + 0.385 * horns, -2))
