"""Bodies on parallel pivots: how they move together, and how near they are to a dead point.

A place in their plane is a complex number, u + iv.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pytest_nurb.geometry.regions import Points

if TYPE_CHECKING:
    from scipy.interpolate import CubicHermiteSpline

Places: TypeAlias = NDArray[np.complex128]

_CLOSED = 1e-8
_TRIES = 8
_TINY = 1e-12
_STEP, _SHORTEST_STEP, _STEP_OVER_A_FORK = 2.0, 0.01, 0.05
_MOST_STEPS = 4000
# A step that bends more than this, or ends further from where it aimed, may have changed branch.
_SWERVE, _ASTRAY = 0.2, 0.01


@dataclass(frozen=True)
class Pivot:
    at: complex
    bodies: tuple[int, ...]


@dataclass(frozen=True)
class Leverage:
    """For each state, and each pivot and then each end."""

    speed: Points
    """As a multiple of the root mean square of the two held ends' speeds."""
    shift: Points
    """The most that it moves, as a multiple of an error in one bore of another pivot."""


class Loops:
    """Body 0 is fixed. A state has a row for each body: its two shifts, and its turn about 0.

    Each body in `marked` has two of the `ends`. A hand holds the first two.
    """

    def __init__(
        self,
        pivots: Sequence[Pivot],
        count: int,
        marked: Sequence[int] = (),
        ends: Sequence[complex] = (),
    ) -> None:
        self.count, self._held = count, slice(len(pivots), len(pivots) + 2)
        self._at = np.array([*(pivot.at for pivot in pivots), *ends], complex)
        self._on = np.array([*(pivot.bodies[0] for pivot in pivots), *np.repeat(marked, 2)], int)
        pairs = [(n, body) for n, pivot in enumerate(pivots) for body in pivot.bodies[1:]]
        self._pivot, self._other = np.array(pairs, int).reshape(-1, 2).T

    @property
    def freedom(self) -> int:
        """By Grübler's count. `follow` and `leverage` need it to be 1."""
        return 3 * (self.count - 1) - 2 * len(self._pivot)

    def places(self, states: Points) -> Places:
        """Of each pivot, and then of each end."""
        return _carried(states, self._at, self._on)

    def ends(self, states: Points) -> Places:
        return _carried(states, self._at[self._held.start :], self._on[self._held.start :])

    def gaps(self, state: Points) -> Points:
        """How far each pivot is from closing."""
        at, first = self._at[self._pivot], self._on[self._pivot]
        gaps = _carried(state, at, first) - _carried(state, at, self._other)
        return np.concatenate([gaps.real, gaps.imag])

    def gap_slopes(self, states: Points) -> Points:
        """How the gaps change with each number of a state, but for the fixed body's."""
        at, first = self._at[self._pivot], self._on[self._pivot]
        return _real(self._slopes(states, at, first) - self._slopes(states, at, self._other))

    def follow(self, towards: complex) -> "CubicHermiteSpline":
        """The states, by the travel of whichever place is the fastest, once round or to a stop.

        At first, the held ends move that way rather than the other.
        """
        from scipy.interpolate import CubicHermiteSpline

        states, travels = [np.zeros((self.count, 3))], [0.0]
        heading = self._heading(states[0])
        onward = (self._speeds(states[0], heading)[self._held].sum() / towards).real
        headings, by = [math.copysign(1, onward) * heading], _STEP
        while by > _SHORTEST_STEP and len(states) < _MOST_STEPS:
            if not (found := self._step(states[-1], headings[-1], by)):
                by /= 2
                continue
            states.append(found[0])
            headings.append(found[1])
            travels.append(travels[-1] + by)
            by = min(2 * by, _STEP)
            if travels[-1] > 5 * _STEP and np.abs(self.places(found[0]) - self._at).max() < _STEP:
                break
        if len(states) == 1:
            return CubicHermiteSpline([0, _SHORTEST_STEP], states * 2, states * 2)
        return CubicHermiteSpline(travels, states, headings)

    def leverage(self, states: Points) -> Leverage:
        left, sizes, right = np.linalg.svd(self.gap_slopes(states))
        moves = self._slopes(states, self._at, self._on) @ right.swapaxes(1, 2)
        speeds, held = moves[..., -1:], moves[:, self._held, -1:]
        hand = np.maximum((np.abs(held) ** 2).sum(axis=1, keepdims=True), _TINY**2)
        shifts = moves[..., :-1] / np.maximum(sizes, _TINY)[:, None] @ left.swapaxes(1, 2)
        # The linkage then runs along its way, to where the held ends are nearest.
        shifts -= speeds * (held.conj() * shifts[:, self._held]).real.sum(1, keepdims=True) / hand
        # An error in a pivot's first bore opens all of its gaps, and one in another bore just one.
        pivots = np.arange(self._held.start)
        bores = np.c_[np.eye(len(self._pivot)), self._pivot[:, None] == pivots]
        by_u, by_v = (each @ bores for each in np.split(shifts, 2, axis=2))
        most = (np.abs(by_u + 1j * by_v) + np.abs(by_u - 1j * by_v)) / 2
        most *= np.arange(len(self._at))[:, None] != np.r_[self._pivot, pivots]
        return Leverage((np.abs(speeds) / np.sqrt(hand / 2))[..., 0], most.max(axis=2))

    def _step(self, start: Points, before: Points, by: float) -> tuple[Points, Points] | None:
        """The next state and its heading, unless a shorter step is needed."""
        state = start + by * before
        slopes = _real(self._slopes(state, self._at, self._on))
        along = slopes @ before[1:].ravel() @ slopes
        for _ in range(_TRIES):
            system, gaps = np.vstack([self.gap_slopes(state), along]), self.gaps(state)
            if not (side := np.linalg.slogdet(system).sign):
                return None
            if np.abs(gaps).max() < _CLOSED:
                break
            state[1:] -= np.linalg.solve(system, np.r_[gaps, 0]).reshape(-1, 3)
        else:
            return None
        heading = self._heading(state)
        heading *= math.copysign(1, along @ heading[1:].ravel())
        aim = start + by * (before + heading) / 2
        # The sign changes where two ways cross. A state is wanted close to that, to be judged.
        fork = side != np.linalg.slogdet(np.vstack([self.gap_slopes(start), along])).sign
        if (
            (fork and by > _STEP_OVER_A_FORK)
            or np.abs(self._speeds(state, heading - before)).max() > _SWERVE
            or np.abs(self.places(aim) - self.places(state)).max() > _ASTRAY
        ):
            return None
        return state, heading

    def _heading(self, state: Points) -> Points:
        """The change of state that moves the fastest place by 1, one way or the other."""
        free = np.linalg.qr(self.gap_slopes(state).T, "complete").Q[:, -1]
        heading = np.vstack([np.zeros(3), free.reshape(-1, 3)])
        return np.asarray(heading / max(np.abs(self._speeds(state, heading)).max(), 1e-6))

    def _speeds(self, state: Points, heading: Points) -> Places:
        return np.asarray(self._slopes(state, self._at, self._on) @ heading[1:].ravel())

    def _slopes(self, states: Points, at: Places, on: NDArray[np.intp]) -> Places:
        slopes = np.zeros((*states.shape[:-2], len(at), self.count, 3), complex)
        rows = np.arange(len(at))
        slopes[..., rows, on, :2] = 1, 1j
        slopes[..., rows, on, 2] = 1j * at * np.exp(1j * states[..., on, 2])
        return slopes.reshape(*slopes.shape[:-2], 3 * self.count)[..., 3:]


def _carried(states: Points, at: Places, on: NDArray[np.intp]) -> Places:
    u, v, angle = (states[..., on, each] for each in range(3))
    return np.asarray(u + 1j * v + at * np.exp(1j * angle))


def _real(rows: Places) -> Points:
    return np.concatenate([rows.real, rows.imag], axis=-2)
