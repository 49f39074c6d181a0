"""How links on pivots move when the lid is moved by hand, and how near they are to a dead point."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pytest_nurb.geometry import Points

from .cabinet import Places

_CLOSED = 1e-8
_TRIES = 8
_TINY = 1e-12


@dataclass(frozen=True)
class Pivot:
    at: complex
    bodies: tuple[int, ...]


@dataclass(frozen=True)
class Leverage:
    """For each state, and each pivot and then each end of the lid."""

    speed: Points
    """As a multiple of the lid's."""
    shift: Points
    """The most that it moves, as a multiple of an error in a bore of another pivot."""


class Loops:
    """Body 0 is fixed. A state has a row for each body: x, y and angle of its move from closed."""

    def __init__(
        self, pivots: Sequence[Pivot], count: int, lids: Sequence[int], ends: Places
    ) -> None:
        """`ends` has two for each body in `lids`. A hand moves the first."""
        self.count, self._held = count, slice(len(pivots), len(pivots) + 2)
        self._at = np.array([*(pivot.at for pivot in pivots), *ends])
        self._on = np.array([*(pivot.bodies[0] for pivot in pivots), *np.repeat(lids, 2)])
        pairs = [(n, body) for n, pivot in enumerate(pivots) for body in pivot.bodies[1:]]
        self._pivot, self._other = np.array(pairs, int).reshape(-1, 2).T

    @property
    def freedom(self) -> int:
        """By Grübler's count."""
        return 3 * (self.count - 1) - 2 * len(self._pivot)

    def places(self, states: Points) -> Places:
        """Of each pivot, and then of the lid's ends."""
        return self._carried(states, self._at, self._on)

    def ends(self, states: Points) -> Places:
        return self._carried(states, self._at[self._held.start :], self._on[self._held.start :])

    def step(self, state: Points, heading: Points, by: float) -> Points | None:
        """The state that is that far along, if the pivots can be closed there."""
        state = state + by * heading
        across = _real(self._slopes(state, self._at, self._on))
        along = across @ heading[1:].ravel() @ across
        for _ in range(_TRIES):
            at = self._at[self._pivot]
            gaps = self.places(state)[self._pivot] - self._carried(state, at, self._other)
            if np.abs(gaps).max() < _CLOSED:
                return state
            system = np.vstack([self._gap_slopes(state), along])
            if not np.linalg.slogdet(system).sign:
                break
            state[1:] -= np.linalg.solve(system, np.r_[gaps.real, gaps.imag, 0]).reshape(-1, 3)
        return None

    def heading(self, state: Points, before: Points | None = None) -> Points:
        """The change of state that moves the fastest pivot or end by 1. At first, the lid rises."""
        free = np.linalg.qr(self._gap_slopes(state).T, "complete").Q[:, -1]
        slopes = self._slopes(state, self._at, self._on)
        speeds = slopes @ free
        if before is None:
            onward = speeds[self._held].imag.sum()
        else:
            onward = np.vdot(speeds, slopes @ before[1:].ravel()).real
        free = free * np.copysign(1 / max(np.abs(speeds).max(), _TINY), onward)
        return np.vstack([np.zeros(3), free.reshape(-1, 3)])

    def leverage(self, states: Points) -> Leverage:
        left, sizes, right = np.linalg.svd(self._gap_slopes(states))
        slopes = self._slopes(states, self._at, self._on)
        moves = slopes @ right.swapaxes(1, 2)
        speeds = moves[..., -1:]
        lid = np.maximum((np.abs(speeds[:, self._held]) ** 2).sum(axis=1, keepdims=True), _TINY**2)
        shifts = moves[..., :-1] / np.maximum(sizes, _TINY)[:, None] @ left.swapaxes(1, 2)
        # The linkage then runs along its way, to where the lid's ends are nearest.
        shifts -= (
            speeds
            * (speeds[:, self._held].conj() * shifts[:, self._held]).real.sum(1, keepdims=True)
            / lid
        )
        # An error in a pivot's first bore opens all of its gaps, and one in another bore just one.
        pivots = np.arange(self._held.start)
        bores = np.c_[np.eye(len(self._pivot)), self._pivot[:, None] == pivots]
        by_x, by_y = (each @ bores for each in np.split(shifts, 2, axis=2))
        most = (np.abs(by_x + 1j * by_y) + np.abs(by_x - 1j * by_y)) / 2
        most *= np.arange(len(self._at))[:, None] != np.r_[self._pivot, pivots]
        return Leverage((np.abs(speeds) / np.sqrt(lid / 2))[..., 0], most.max(axis=2))

    def _carried(self, states: Points, at: Places, on: np.ndarray) -> Places:
        x, y, angle = (states[..., on, each] for each in range(3))
        return np.asarray(x + 1j * y + at * np.exp(1j * angle))

    def _slopes(self, states: Points, at: Places, on: np.ndarray) -> Places:
        """How each point moves with each number of the state, but for the fixed body's."""
        slopes = np.zeros((*states.shape[:-2], len(at), self.count, 3), complex)
        rows = np.arange(len(at))
        slopes[..., rows, on, :2] = 1, 1j
        slopes[..., rows, on, 2] = 1j * at * np.exp(1j * states[..., on, 2])
        return slopes.reshape(*slopes.shape[:-2], -1)[..., 3:]

    def _gap_slopes(self, states: Points) -> Points:
        at, first = self._at[self._pivot], self._on[self._pivot]
        return _real(self._slopes(states, at, first) - self._slopes(states, at, self._other))


def _real(rows: Places) -> Points:
    return np.concatenate([rows.real, rows.imag], axis=-2)
