"""Sharing the chance of a wrong pick among the agents that could be picked.

A wrong answer needs some agent to prove too much against the one that is truly best. So all claims
against one rival start with a wealth of `WRONG` between them, and a claim is proven at 1.

An even share each would make a large field slow. So between rounds most of the wealth moves to the
favourite, though never more than was put into a claim: what a true claim has won stays in it. The
false claims' wealth, with what has been put into the true ones, then cannot be expected to grow,
and reaches 1 with a chance of at most `WRONG`.
"""

import numpy as np

from pytest_nurb.race.evidence import Floats
from pytest_nurb.race.question import WRONG

_KEPT = 0.1
"""The part that never moves, so that no run of bad luck leaves an agent with nothing."""
_MOST_LOG = 50


class Wealth:
    """Its arrays are agents by rivals."""

    def __init__(self, agents: int) -> None:
        share = WRONG / (agents - 1)
        self._kept, self._kept_ahead = np.full((2, agents, agents), np.log(_KEPT * share))
        """Logarithms."""
        self._moving = (1 - _KEPT) * share * (1 - np.eye(agents))
        self._put_in = self._moving.copy()

    @property
    def lacking(self) -> Floats:
        """To prove an agent no more than the margin behind a rival, were it the favourite."""
        spare = self._spare
        wealth = self._moving - spare + spare.sum(0) + np.exp(np.clip(self._kept, -700, _MOST_LOG))
        lacking: Floats = -np.log(wealth)
        return lacking

    @property
    def ahead(self) -> np.ndarray:
        """Whether it is proven to be ahead.

        The bets are the same, at worse odds. So a claim wins this only after the one above, and
        the two have one chance of error between them.
        """
        return np.asarray(self._kept_ahead >= 0)

    @property
    def clearly_ahead(self) -> np.ndarray:
        """As `ahead`, had all of an even share been kept. It is shown, and decides nothing."""
        return np.asarray(self._kept_ahead >= np.log(_KEPT))

    def back(self, favourite: int) -> None:
        moved = self._spare
        moved[favourite] = moved[:, favourite] = 0
        moved[favourite] = -moved.sum(0)
        self._moving -= moved
        self._put_in -= moved

    def settle(self, ran: np.ndarray, near: Floats, ahead: Floats) -> None:
        """With the gains, as logarithms, of the agents that ran."""
        self._kept[ran] += near
        self._kept_ahead[ran] += ahead
        self._moving[ran] = np.minimum(self._moving[ran] * np.exp(np.minimum(near, _MOST_LOG)), 1)

    @property
    def _spare(self) -> Floats:
        return np.minimum(self._moving, self._put_in)
