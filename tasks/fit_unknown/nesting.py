"""The strategy's search for a place and a turn for each machine, so that all sockets have room.

A place is a complex number. A pose is x, y and a turn, which is in mm at a lever's end.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from pytest_nurb.geometry import Places, Points

_LEVER = 20.0
_SPARE = 0.05
# In mm², as strain is: a round that adds this much is kept one time in three.
_HEAT = 0.5
_TURNS, _NOISE = 120, 0.2
# Sockets with a wider gap cannot meet before one of them has moved by half of it.
_NEAR = 4.0
# A machine that is put back within this of where it was has not moved.
_SAME_POSE = 5.0
# scipy's tolerance is a share of the strain only while that is over 1.
_SCALE = 1000.0


class Nesting:
    """Patterns are as printed. `undo` takes them to the model, where the plate's sides are."""

    def __init__(
        self, patterns: Sequence[Points], radii: Points, wall: float, sides: Points, undo: Points
    ) -> None:
        self._patterns, self._undo = np.array(patterns) @ (1, 1j), undo
        self._count, self._pegs = self._patterns.shape
        self._fattest_first = np.argsort(-radii).tolist()
        self._radii = np.repeat(radii, self._pegs) + (wall + _SPARE) / 2
        self._furthest = sides / 2 - self._radii[:, None] - (wall + _SPARE) / 2
        self._machine = np.repeat(range(self._count), self._pegs)
        xs, ys = (np.arange(-side / 2, side / 2) for side in sides)
        self._cells = xs[:, None] + 1j * ys
        """The plate, at every millimetre."""
        self._chance = np.random.default_rng(0)

    def search(self, rounds: int) -> Points | None:
        """Each round lays a machine or two afresh, and lets all of them push each other apart."""
        poses, strain = self._laid(np.zeros((self._count, 3)), self._fattest_first)
        for _ in range(rounds):
            if strain < _SPARE**2 / 4:
                return self._modelled(self._places(poses)).reshape(self._count, -1, 2)
            some = self._chance.permutation(self._count)[: self._chance.integers(1, 3)]
            tried, its_strain = self._laid(poses, [n for n in self._fattest_first if n in some])
            if its_strain < strain + _HEAT * self._chance.exponential():
                poses, strain = tried, its_strain
        return None

    def _laid(self, poses: Points, machines: list[int]) -> tuple[Points, float]:
        poses = poses.copy()
        for done, number in enumerate(machines):
            crowding = self._crowding(poses, number, machines[done:])
            poses[number] = self._roomiest(crowding, self._patterns[number], poses[number])
        return self._relaxed(poses)

    def _crowding(self, poses: Points, number: int, absent: list[int]) -> Points:
        """The strain that one of this machine's sockets would add in each cell."""
        own, there = number * self._pegs, ~np.isin(self._machine, absent)
        outside = (np.abs(self._modelled(self._cells.ravel())) - self._furthest[own]).clip(0)
        places = (self._places(poses)[there] - self._cells[0, 0])[:, None, None]
        apart = (self._radii[there] + self._radii[own])[:, None, None]
        around = np.arange(-(reach := int(apart.max(initial=0)) + 1), reach + 1)
        x, y = places.real.round() + around[:, None], places.imag.round() + around
        inside = (apart - np.abs(x + 1j * y - places)).clip(0)
        cells = np.ravel_multi_index((x.astype(int), y.astype(int)), self._cells.shape, "clip")
        squares = np.bincount(cells.ravel(), inside.ravel() ** 2, self._cells.size)
        return np.reshape(squares + (outside**2).sum(axis=1), self._cells.shape)

    def _roomiest(self, crowding: Points, pattern: Places, before: Points) -> Points:
        """Of every cell and every few degrees, and with some luck."""
        turns = (np.arange(_TURNS) + self._chance.random()) * 2 * np.pi / _TURNS
        hops = (np.exp(1j * turns)[:, None] * pattern)[..., None].view(float).round().astype(int)
        lows = hops.min(axis=1)
        hops -= lows[:, None]
        costs, corners = np.full(_TURNS, np.inf), np.zeros((_TURNS, 2))
        for turn, (wide, high) in enumerate((crowding.shape - hops.max(axis=1)).tolist()):
            if min(wide, high) > 0:
                each = (crowding[x : x + wide, y : y + high] for x, y in hops[turn].tolist())
                summed = sum(each, np.zeros((wide, high)))
                corners[turn] = cell = divmod(int(summed.argmin()), high)
                costs[turn] = summed[cell]
        origins = self._cells[0, 0] + (corners - lows) @ (1, 1j)
        swings = np.abs(_LEVER * (np.exp(1j * turns) - np.exp(1j * before[2] / _LEVER)))
        costs[np.abs(origins - complex(*before[:2])) + swings < _SAME_POSE] = np.inf
        best = (costs * (1 + _NOISE * self._chance.random(_TURNS))).argmin()
        return np.array([origins[best].real, origins[best].imag, turns[best] * _LEVER])

    def _relaxed(self, poses: Points) -> tuple[Points, float]:
        while True:
            places = self._places(poses)
            gaps = np.abs(places[:, None] - places) - self._radii[:, None] - self._radii
            near = np.nonzero((gaps < _NEAR) & (self._machine[:, None] < self._machine))
            found = minimize(self._strain, poses.ravel(), near, "L-BFGS-B", True, tol=1e-3)
            poses = found.x.reshape(-1, 3)
            if np.abs(self._places(poses) - places).max() < _NEAR / 2:
                return poses, float(found.fun) / _SCALE

    def _strain(
        self, flat: Points, one: NDArray[np.intp], other: NDArray[np.intp]
    ) -> tuple[float, Points]:
        """The squares of the overlaps of these pairs and with the sides, and their slopes."""
        poses = flat.reshape(-1, 3)
        places = self._places(poses)
        lines, modelled = places[one] - places[other], self._modelled(places)
        distances = np.abs(lines) + 1e-9
        inside = np.maximum(self._radii[one] + self._radii[other] - distances, 0)
        outside = np.maximum(np.abs(modelled) - self._furthest, 0)
        each = (np.copysign(outside, modelled) @ self._undo) @ (1, 1j)
        np.add.at(each, other, pushes := lines * (inside / distances))
        np.subtract.at(each, one, pushes)
        pulls = each.reshape(self._count, -1)
        arms = places.reshape(pulls.shape) - poses[:, :2] @ [[1], [1j]]
        shifts, turns = pulls.sum(axis=1), (pulls * arms.conj()).imag.sum(axis=1) / _LEVER
        slopes = 2 * np.array([shifts.real, shifts.imag, turns]).T.ravel()
        return _SCALE * float(inside @ inside + (outside**2).sum()), _SCALE * slopes

    def _modelled(self, places: Places) -> Points:
        return np.asarray(places[:, None].view(float) @ self._undo.T)

    def _places(self, poses: Points) -> Places:
        x, y, turn = poses.T[..., None]
        return np.asarray(x + 1j * y + np.exp(1j * turn / _LEVER) * self._patterns).ravel()
