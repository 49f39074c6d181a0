"""Pegs in a printed piece: how hard they squeeze its walls, and where it settles on them.

The piece stays as it was printed, and the pegs move. Each feels for walls along rays from its axis.
"""

import itertools
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from manifold3d import CrossSection

from pytest_nurb.geometry import Gauge, Points, circle_points, from_contours, pieces

from .printer import printed_layers
from .size import CRUSH, GRIP_HEIGHT, LAYER, PEG_HEIGHT, RING, Peg, Printer

LAYERS = round(PEG_HEIGHT / LAYER)
RAYS = circle_points((0, 0), 1, 120)

_NEAR = 1.5
_NECK = 0.7
_LEVER = 25.0
# Friction: walls that are within about 2° of parallel to a motion do not cause it.
_WEAKEST_PUSH = 0.15
_LONGEST_STEP, _AT_REST, _MOST_STEPS = 0.5, 2e-5, 40


@dataclass(frozen=True)
class Touch:
    """What one peg finds along each ray."""

    squeeze: Points
    """Negative for a gap."""
    normals: Points
    """The wall's, which points at the peg."""

    @property
    def pinch(self) -> float:
        """The squeeze on the half of its outline that has least."""
        halves = np.lib.stride_tricks.sliding_window_view(np.tile(self.squeeze, 2), len(RAYS) // 2)
        return float(halves.max(axis=1).min())


class Walls:
    def __init__(self, section: CrossSection) -> None:
        rings = [*section.to_polygons(), np.empty((0, 2))]
        self._starts = np.concatenate(rings)
        ends = np.concatenate([np.roll(ring, -1, axis=0) for ring in rings])
        self._sides = ends - self._starts
        self._lows, self._highs = np.minimum(self._starts, ends).T, np.maximum(self._starts, ends).T

    def touch(self, centre: Points, radius: float) -> Touch:
        count = len(RAYS)
        if self._covers(centre):
            return Touch(np.full(count, radius), np.zeros((count, 2)))
        starts, sides, _ = self._within(centre, radius + _NEAR)
        if not len(starts):
            return Touch(np.full(count, -_NEAR), np.zeros((count, 2)))
        outward = sides[:, ::-1] * (1, -1)
        facing = RAYS @ outward.T
        with np.errstate(divide="ignore", invalid="ignore"):
            reach = (starts * outward).sum(axis=1) / facing
            share = (RAYS[:, ::-1] * (1, -1)) @ starts.T / facing
        met = (reach > 0) & (share > -1e-9) & (share < 1 + 1e-9)
        entries = np.where(met & (facing < 0), reach, np.inf)
        entry = entries.min(axis=1).clip(max=radius + _NEAR)
        normals = outward[entries.argmin(axis=1)]
        normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30)
        return Touch(radius - entry, normals)

    def breach(self, centre: Points, radius: float) -> float:
        """How far any gap reaches into the ring round a peg that must be solid."""
        starts, sides, distances = self._within(centre, radius + RING.high)
        outwards = np.linalg.norm([starts, starts + sides], axis=2).max(axis=0) - radius - RING.low
        inwards = radius + RING.high - distances
        if (depth := np.minimum(outwards, inwards).max(initial=0)) > 0:
            return float(depth)
        return 0 if self._covers(centre + (radius + RING.middle) * RAYS[0]) else RING.size

    def _within(self, centre: Points, reach: float) -> tuple[Points, Points, Points]:
        """The stretches of wall that come so near: their starts from it, sides and distances."""
        (x, y), lows, highs = centre, self._lows, self._highs
        boxed = (lows[0] < x + reach) & (highs[0] > x - reach)
        boxed &= (lows[1] < y + reach) & (highs[1] > y - reach)
        starts, sides = self._starts[boxed] - centre, self._sides[boxed]
        shares = -(starts * sides).sum(axis=1) / (sides**2).sum(axis=1).clip(1e-30)
        distances = np.linalg.norm(starts + shares.clip(0, 1)[:, None] * sides, axis=1)
        near = distances < reach
        return starts[near], sides[near], distances[near]

    def _covers(self, point: Points) -> bool:
        level = (self._lows[1] <= point[1]) & (self._highs[1] > point[1])
        starts, sides = self._starts[level] - point, self._sides[level]
        return bool((starts[:, 0] > starts[:, 1] * sides[:, 0] / sides[:, 1]).sum() % 2)


class Print:
    """The layers of a printed piece that the pegs can reach."""

    def __init__(self, body: Gauge, printer: Printer) -> None:
        self._sections, self.depths = printed_layers(body, printer, LAYERS)
        """For each layer, the number of its section. Layers that are alike share one."""
        self.layers = [Walls(section) for section in self._sections]
        passed = itertools.accumulate(self._sections, operator.add)
        self._in_the_way = [Walls(each.simplify(1e-4)) for each in passed]

    def walls(self, depth: int = LAYERS) -> Walls:
        """Of all that a peg has passed, once it is through so many layers."""
        return self._in_the_way[self.depths[depth - 1]]

    @cached_property
    def openings(self) -> tuple[Points, Points]:
        """The middle and the diameter of each, in the first layer and wherever a grip must pass.

        Openings that have run together, or out to the edge, are parted at their necks.
        """
        found: dict[tuple[int, int], tuple[float, float, float]] = {}
        step = round(GRIP_HEIGHT / LAYER)
        for number in dict.fromkeys([*self.depths[step - 1 :: step], 0]):
            section = self._sections[number]
            air = (section.hull() - section).offset(-_NECK, quality=16)
            for each in pieces(from_contours(air)):
                x, y = shapely.get_coordinates(each.centroid)[0]
                diameter = 2 * (np.sqrt(each.area / np.pi) + _NECK)
                found.setdefault((round(2 * x), round(2 * y)), (x, y, diameter))
        table = np.reshape(list(found.values()), (-1, 3))
        return table[:, :2], table[:, 2]


@dataclass(frozen=True)
class Seat:
    """The pegs at rest in a print."""

    piece: Print
    walls: Walls
    centres: Points
    radii: Points

    @cached_property
    def touches(self) -> list[Touch]:
        return [self.walls.touch(*peg) for peg in zip(self.centres, self.radii, strict=True)]

    @property
    def squeezes(self) -> Points:
        """Each peg's worst."""
        return np.array([touch.squeeze.max() for touch in self.touches])

    @property
    def binds(self) -> bool:
        return bool(self.squeezes.max() > CRUSH)

    @property
    def strain(self) -> float:
        return float(sum((touch.squeeze.clip(0) ** 2).sum() for touch in self.touches))

    @cached_property
    def pinches(self) -> Points:
        """Each peg's, over the height that must grip it. Negative where it is loose."""
        return -self._over_grip(lambda walls, centre, radius: -walls.touch(centre, radius).pinch)

    @cached_property
    def breaches(self) -> Points:
        """Each peg's, over the height that must have a solid ring."""
        return self._over_grip(Walls.breach)

    def _over_grip(self, miss: Callable[[Walls, Points, float], float]) -> Points:
        """Each peg's worst, in the layers that are best for it."""
        pegs = list(zip(self.centres, self.radii, strict=True))
        misses = np.array([[miss(layer, *peg) for peg in pegs] for layer in self.piece.layers])
        return np.asarray(np.sort(misses[self.piece.depths], 0)[round(GRIP_HEIGHT / LAYER) - 1])

    def settled(self) -> "Seat":
        """Slid and turned until the walls' pushes balance, each in proportion to its squeeze."""
        seat = self
        for _ in range(_MOST_STEPS):
            step = seat._step()
            while np.abs(step).max() > _AT_REST and (on := seat._moved(step)).strain >= seat.strain:
                step /= 2
            if np.abs(step).max() <= _AT_REST:
                break
            seat = on
        return seat

    def _step(self) -> Points:
        rows, squeezes = [], []
        for touch, motion in zip(self.touches, motions(self.centres), strict=True):
            pressed = touch.squeeze > 0
            normals = touch.normals[pressed]
            slant = (-(normals * RAYS[pressed]).sum(axis=1, keepdims=True)).clip(0.2)
            rows.append(normals / slant @ motion)
            squeezes.append(touch.squeeze[pressed])
        left, strengths, right = np.linalg.svd(np.concatenate(rows), full_matrices=False)
        firm = strengths > _WEAKEST_PUSH
        step = (np.concatenate(squeezes) @ left)[firm] / strengths[firm] @ right[firm]
        return np.asarray(step / max(1, np.abs(step).max() / _LONGEST_STEP))

    def _moved(self, step: Points) -> "Seat":
        middle = self.centres.mean(axis=0)
        centres = turned(self.centres - middle, step[2] / _LEVER) + middle + step[:2]
        return Seat(self.piece, self.walls, centres, self.radii)


def motions(centres: Points) -> Points:
    """For each peg, how it moves with a slide along X, one along Y, and a turn."""
    swing = (centres - centres.mean(axis=0))[:, ::-1] * (-1, 1) / _LEVER
    return np.array([np.c_[np.eye(2), each] for each in swing])


def turned(points: Points, angle: float) -> Points:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]))


def centres_of(pegs: Sequence[Peg]) -> Points:
    return np.array([peg.centre for peg in pegs])


def radii_of(pegs: Sequence[Peg]) -> Points:
    return np.array([peg.diameter / 2 for peg in pegs])
