"""Which candidates for a chain's latest pieces collide with nothing, and in which layers."""

import numpy as np

from pytest_nurb.geometry import Places

from .chain import Chain, Flags, Indices

CLEARANCE = 1.5

# More at once waste work on candidates that have already failed, and fewer waste it on calls.
_TESTS_AT_ONCE = 400


def clear(chain: Chain, settled: int) -> Flags:
    """For each candidate and choice of layers, whether the pieces after the settled hit nothing."""
    segments, (pairs, level) = _Segments(chain), _rivals(chain, settled)
    left = np.arange(chain.pieces[-1].ends.shape[1])
    works, done = np.ones((len(left), chain.layers.shape[1]), bool), 0
    while len(left) and done < len(level):
        now = slice(done, done := done + _TESTS_AT_ONCE // len(left) + 1)
        # Products of flags, as floats, which numpy multiplies far faster.
        weights = level[now].astype(np.float32)
        hits = works[left] @ weights.T
        some, pair = hits.nonzero()
        hits[some, pair] = segments.meet(pairs[:, now][:, pair], left[some])
        works[left] &= hits @ weights == 0
        left = left[works[left].any(axis=1)]
    return works


def _rivals(chain: Chain, settled: int) -> tuple[Indices, Flags]:
    """Pairs that could collide, and in which choices of layers. Those in most come first."""
    pieces = chain.pieces
    first, last, below, above = np.array(
        [(each.bodies[0], each.bodies[-1], each.below, each.above) for each in pieces]
    ).T
    layers, bodies = chain.layers.astype(np.int16), np.array([first, last])
    low = layers[bodies].min(axis=0) - below.astype(np.int16)[:, None]
    high = layers[bodies].max(axis=0) + above.astype(np.int16)[:, None]
    m, n = np.tri(len(pieces) - settled, len(pieces), settled - 1, bool).nonzero()
    m += settled
    joined = (bodies[:, None, m] == bodies[:, n]).any(axis=(0, 1))
    bars = np.array([each.is_bar for each in pieces])
    m, n = np.array([m, n])[:, ~(joined & (bars[m] | bars[n]))]
    level = (low[m] <= high[n]) & (low[n] <= high[m])
    counts = np.count_nonzero(level, axis=1)
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    return np.array([m, n])[:, order], level[order]


class _Segments:
    """The pieces' middle lines at each step: a row for each, or for each of its candidates."""

    def __init__(self, chain: Chain) -> None:
        tracks = [chain.track(piece) for piece in chain.pieces]
        self._counts = np.array([each.shape[1] for each in tracks])
        self._firsts = self._counts.cumsum() - self._counts
        self._ends: Places = np.concatenate(tracks, axis=1)
        along = self._ends[1] - self._ends[0]
        self._lengths = np.abs(along[:, :1])
        self._turns = along.conj() * (1 / self._lengths.clip(1e-9))
        self._widths = np.array([each.width for each in chain.pieces])
        self._bars = np.array([each.is_bar for each in chain.pieces])

    def meet(self, pairs: Indices, candidates: Indices) -> Flags:
        """For each pair of pieces and its candidate, whether they lack clearance at any step."""
        least = self._widths[pairs].mean(axis=0) + CLEARANCE
        pieces = np.where(self._bars[pairs[0]], pairs, pairs[::-1])
        one, other = self._firsts[pieces] + candidates * (self._counts[pieces] > 1)
        bar, both = self._bars[pieces]
        gaps = np.empty(len(one))
        m, n = one[~bar], other[~bar]
        gaps[~bar] = np.abs(self._ends[0, m] - self._ends[0, n]).min(axis=1)
        m, n = one[bar & ~both], other[bar & ~both]
        gaps[bar & ~both] = np.abs(self._seen_from(self._ends[0, n], m)).min(axis=1)
        m, n = one[both], other[both]
        ways = np.array([self._seen_from(self._ends[:, a], b) for a, b in ((m, n), (n, m))])
        cross = (ways.imag.prod(axis=1).max(axis=0) < 0).any(axis=1)
        gaps[both] = np.abs(ways).min(axis=(0, 1, 3)) * ~cross
        return np.asarray(gaps <= least)

    def _seen_from(self, points: Places, bars: Indices) -> Places:
        """The way from the nearest place on each bar to its point: along it, and to its left."""
        local = (points - self._ends[0, bars]) * self._turns[bars]
        local.real -= np.minimum(np.maximum(local.real, 0), self._lengths[bars])
        return np.asarray(local)
