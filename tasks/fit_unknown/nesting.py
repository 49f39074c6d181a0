"""The strategy's search for a place and a turn for each machine, so that all sockets have room."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

from pytest_nurb.geometry import Points

_THROWS = 1500
_LEVER = 20.0
_SPARE = 0.05
_HEAT = 0.5


class Nesting:
    """Patterns are as printed. `undo` takes them to the model, where the plate's sides are."""

    def __init__(
        self, patterns: Sequence[Points], radii: Points, wall: float, sides: Points, undo: Points
    ) -> None:
        self._patterns, self._undo = np.array(patterns), undo
        self._radii = np.repeat(radii, len(patterns[0])) + (wall + _SPARE) / 2
        self._furthest = sides / 2 - self._radii[:, None] - (wall + _SPARE) / 2
        self._machine = np.repeat(range(len(patterns)), len(patterns[0]))
        self._apart = (self._radii[:, None] + self._radii) * (
            self._machine[:, None] != self._machine
        )
        self._chance = np.random.default_rng(0)

    def search(self, rounds: int) -> Points | None:
        """Each round throws one machine in afresh, and lets all of them push each other apart."""
        poses, strain = self._relaxed(self._thrown(len(self._patterns)))
        for _ in range(rounds):
            if strain < _SPARE**2 / 4:
                return self._places(poses, self._patterns) @ self._undo.T
            tried, its_strain = self._relaxed(self._with_one_moved(poses))
            if its_strain < strain * (1 + _HEAT / len(poses) * self._chance.exponential()):
                poses, strain = tried, its_strain
        return None

    def _with_one_moved(self, poses: Points) -> Points:
        number = self._chance.integers(len(poses))
        own, throws = self._machine == number, self._thrown(_THROWS)
        places = self._places(throws, self._patterns[number])
        others = self._places(poses, self._patterns).reshape(-1, 2)[~own]
        distances = cdist(places.reshape(-1, 2), others).reshape(*places.shape[:2], -1)
        inside = (self._apart[own][:, ~own] - distances).clip(0)
        outside = (np.abs(places @ self._undo.T) - self._furthest[own]).clip(0)
        moved = poses.copy()
        moved[number] = throws[((inside**2).sum((1, 2)) + (outside**2).sum((1, 2))).argmin()]
        return moved

    def _relaxed(self, poses: Points) -> tuple[Points, float]:
        found = minimize(self._strain, poses.ravel(), jac=True, method="L-BFGS-B", tol=1e-4)
        return found.x.reshape(-1, 3), float(found.fun)

    def _strain(self, flat: Points) -> tuple[float, Points]:
        """The squares of all overlaps, and their slopes."""
        poses = flat.reshape(-1, 3)
        places = self._places(poses, self._patterns).reshape(-1, 2)
        distances, modelled = cdist(places, places).clip(1e-9), places @ self._undo.T
        inside = (self._apart - distances).clip(0)
        outside = (np.abs(modelled) - self._furthest).clip(0)
        pulls = inside / distances
        slopes = pulls @ places - pulls.sum(axis=1)[:, None] * places
        slopes = 2 * (slopes + (outside * np.sign(modelled)) @ self._undo).reshape(
            len(poses), -1, 2
        )
        swings = (places.reshape(slopes.shape) - poses[:, None, :2])[..., ::-1] * (-1, 1) / _LEVER
        by_pose = np.c_[slopes.sum(axis=1), (slopes * swings).sum(axis=(1, 2))]
        return float((inside**2).sum() / 2 + (outside**2).sum()), by_pose.ravel()

    def _thrown(self, count: int) -> Points:
        most = (*self._furthest.max(axis=0) / 2, np.pi * _LEVER)
        return self._chance.uniform(-1, 1, (count, 3)) * most

    @staticmethod
    def _places(poses: Points, patterns: Points) -> Points:
        """A pose is x, y and a turn, which is in mm at the lever's end."""
        x, y, turn = poses.T[..., None]
        return np.asarray(
            (x + 1j * y + np.exp(1j * turn / _LEVER) * (patterns @ (1, 1j)))[..., None].view(float)
        )
