"""Turning the mate past every tooth, and how much play each flank has on the way."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from pytest_nurb.geometry import Point, Points, Region

from .gear import Gear
from .pair import Pair
from .scan import Stretches

POSITIONS = 96
"""To each tooth pitch."""

SIDES = (1, -1)
"""The anticlockwise flank of a tooth, and the clockwise one."""

# No tooth is within the mate's reach more than this many pitches from the line of centres.
_ENGAGED = 2
_ALONG_THE_LINE = 0.004


def _at_rest(pair: Pair) -> np.ndarray:
    radii = np.linspace(pair.mate_tip, pair.mate_root, 90)
    land = np.linspace(-1, 1, 16, endpoint=False) * pair.mate_half(pair.mate_tip)
    flank = radii * np.exp(1j * pair.mate_half(radii))
    return np.asarray(np.r_[pair.mate_tip * np.exp(1j * land), flank])


class Touch(NamedTuple):
    """A flank's play at one position, and the place where it would touch."""

    play: float
    at: Point


class Plays:
    """At each position of a whole turn, the least play of any flank on each side."""

    def __init__(self, mesh: "Mesh", teeth: list[Stretches]) -> None:
        self._mesh, self._teeth = mesh, teeth
        count = len(teeth)
        self._each = np.full((2, count, count * POSITIONS), np.inf)
        for side, sign in enumerate(SIDES):
            for number in range(count):
                plays = self._gaps(side, number, slice(None)).min(axis=1)
                where = (number * POSITIONS + sign * mesh.steps) % (count * POSITIONS)
                self._each[side, number, where] = plays * mesh.gear.pair.radius
        self.least: Points = self._each.min(axis=1)

    def touch(self, side: int, position: int) -> Touch:
        number, row = self._nearest(side, position)
        gear, ring = self._mesh.gear, int(self._gaps(side, number, row).argmin())
        angle = gear.angles[number] + SIDES[side] * np.nan_to_num(self._flank(side, number)[ring])
        return Touch(float(self.least[side, position]), gear.at(gear.radii[ring], angle))

    def mate(self, side: int, position: int, closer: float) -> Region:
        """The mate's tooth at that touch, once it has come this much closer."""
        number, row = self._nearest(side, position)
        gear = self._mesh.gear
        tooth = self._mesh.mate_tooth(self._mesh.turns[row])
        tooth = tooth * np.exp(-1j * closer / gear.pair.radius)
        tooth = (tooth if SIDES[side] > 0 else tooth.conj()) * np.exp(1j * gear.angles[number])
        return shapely.Polygon(np.c_[tooth.real, tooth.imag])

    def _nearest(self, side: int, position: int) -> tuple[int, int]:
        number = int(self._each[side, :, position].argmin())
        step = SIDES[side] * (position - number * POSITIONS) - self._mesh.steps[0]
        return number, min(int(step % self._each.shape[2]), len(self._mesh.steps) - 1)

    def _flank(self, side: int, number: int) -> Points:
        tooth = self._teeth[number]
        return tooth.high if SIDES[side] > 0 else -tooth.low

    def _gaps(self, side: int, number: int, rows: int | slice) -> Points:
        flank = np.nan_to_num(self._flank(side, number), nan=-np.inf).astype(np.float32)
        return np.asarray(self._mesh.swept[rows] - flank)


class Mesh:
    def __init__(self, gear: Gear) -> None:
        self.gear, self._at_rest = gear, _at_rest(gear.pair)
        self.steps = np.arange(-_ENGAGED * POSITIONS, (_ENGAGED + 1) * POSITIONS)
        self.turns = self.steps * gear.pair.pitch / POSITIONS
        self.swept = np.array([self._facing(turn) for turn in self.turns], dtype=np.float32)
        """At each turn and radius, the angle from a tooth's centreline to the mate."""

    @cached_property
    def fouling(self) -> Plays:
        return Plays(self, self.gear.fouling)

    @cached_property
    def driving(self) -> Plays:
        return Plays(self, self.gear.driving)

    def contact(self, side: int, number: int, lag: float) -> tuple[float, float]:
        """The longest stretch of the line of action over which a flank lags no more than this."""
        gear, pair = self.gear, self.gear.pair
        along = np.arange(max(pair.first_contact, 0), pair.line, _ALONG_THE_LINE)
        radii, tooth = np.hypot(pair.base, along), gear.driving[number]
        flank = tooth.high if SIDES[side] > 0 else -tooth.low
        plays = pair.involute(radii) - np.interp(radii, gear.radii, flank, right=math.nan)
        close = plays * pair.radius <= self.fouling.least[side].min() + lag
        starts, ends = np.flatnonzero(np.diff(np.r_[0, close, 0])).reshape(-1, 2).T
        if not len(starts):
            return float(along[0]), float(along[0])
        longest = (ends - starts).argmax()
        return float(along[starts[longest]]), float(along[ends[longest] - 1])

    def mate_flank(self, turn: float) -> np.ndarray:
        """The mate's tooth that faces a tooth's anticlockwise flank: its land, and then its flank.

        The points are complex, with that tooth along the real axis and the mate at angle `turn`.
        """
        pair = self.gear.pair
        turned = np.exp(1j * (turn - pair.pitch / 2) / pair.ratio)
        return np.asarray((pair.centres - self._at_rest * turned) * np.exp(1j * turn))

    def mate_tooth(self, turn: float) -> np.ndarray:
        """The whole of that tooth."""
        pitch = self.gear.pair.pitch
        other = self.mate_flank(pitch - turn).conj() * np.exp(1j * pitch)
        return np.asarray(np.r_[other[:16:-1], self.mate_flank(turn)])

    def _facing(self, turn: float) -> Points:
        flank = self.mate_flank(turn)
        flank = flank[np.abs(flank).argmin() :]
        radii = np.maximum.accumulate(np.abs(flank))
        return np.asarray(np.interp(self.gear.radii, radii, np.angle(flank), np.inf, np.inf))
