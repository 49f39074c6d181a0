"""Many ways to add two links and a knee to a chain, and the tests that thin them out.

A test that takes `every` looks only at every so many steps.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pytest_nurb.geometry import Places, Points, Span

from .anchors import BENT, Knees
from .chain import Chain, Flags, Indices, Move, Piece
from .clearance import clear
from .levels import Level
from .lids import Cover
from .stream import Stream

_STEM = Span(20, 100)
_POSTS = 500
_FLATTEST = math.cos(math.radians(BENT.low - 2))
_LEAST_OPENING = 50.0
_SMOOTH_DEGREE = 4
# As a share of how far out, and how fast, a knee may go.
_LIDS_BOUNDS = 1.25
# The share of the limit on speed that a candidate may use.
_SLACK = 0.8


@dataclass(frozen=True)
class _Swing:
    tracks: Places
    """Of both anchors and the knee."""
    moves: list[Move]
    bent: Flags


@dataclass(frozen=True)
class Candidates:
    chain: Chain
    bodies: tuple[int, int]
    layers: Indices
    """Those of every body, in each way that the two links may take theirs."""
    knees: Knees
    cover: Cover | None = None

    def __len__(self) -> int:
        return len(self.knees)

    def only(self, chosen: Flags | Indices) -> "Candidates":
        cover = self.cover and self.cover.only(chosen)
        return replace(self, knees=self.knees.only(chosen), cover=cover)

    def joined(self, every: int) -> Chain:
        links, knees = (self.chain.count, self.chain.count + 1), self.knees.at
        pieces = [Piece.screw(*links, knees)]
        roots, anchors = self.knees.roots, self.knees.anchors
        for link, body, root, at in zip(links, self.bodies, roots, anchors, strict=True):
            pieces += [Piece.screw(body, link, at), Piece.bar(link, at, knees)]
            pieces += [Piece.bar(body, root, at)] if body else []
        if self.cover:
            posts = self.cover.posts
            pieces += [Piece.bar(links[0], knees, posts), Piece.post(links[0], posts)]
        moves = *self.chain.at(every).moves, *self._swing(slice(None, None, every)).moves
        pieces[:0] = self.chain.pieces
        return replace(self.chain, moves=moves, layers=self.layers, pieces=tuple(pieces))

    def chosen(self) -> Chain:
        """With the only one."""
        return replace(self.joined(1), grids=np.r_[self.chain.grids, self.knees.grids[:, 0]])

    def works(self, every: int) -> Flags:
        """For each one and each choice of layers, whether nothing collides."""
        return clear(self.joined(every), len(self.chain.pieces))

    def clear(self, every: int) -> Iterator["Candidates"]:
        """Each that collides with nothing, in the lowest layers in which that is so."""
        works = self.works(every)
        for index in np.argwhere(works.any(axis=1)):
            yield replace(self.only(index), layers=self.layers[:, works[index].argmax(axis=1)])

    def moving(self, least: float, every: int) -> "Candidates":
        """Those that stay bent and in bounds, and turn on their anchors by the `least` degrees."""
        swing = self._swing(steps := slice(None, None, every))
        olds = (self.chain.moves[body].at(steps) for body in self.bodies)
        turns = np.array([each.turn for each in map(Move.seen_from, swing.moves, olds)])
        angles = np.angle(turns[..., 1:] * turns[..., :-1].conj()).cumsum(axis=2)
        turning = np.degrees(np.ptp(angles, axis=2).min(axis=0)) >= least
        return self.only(swing.bent & turning & self.chain.in_bounds(swing.tracks[2], every))

    def covered(self, long: Span, first: bool, stream: Stream) -> "Candidates":
        """Each of them many times over, with a post and a lid."""
        many = self.only(np.arange(_POSTS) % len(self))
        posts = stream.around(many.knees.at, _STEM, _POSTS)
        starts = many._swing(slice(4, 5)).moves[0].track(posts)[:, 0] - posts
        cover = Cover.drawn(self.chain.count, posts, starts, long, first, stream)
        return replace(many, cover=cover)

    def opening(self, covers: Sequence[Cover], level: Level, every: int) -> "Candidates":
        """Those whose lid opens on a way of its own, in step with the rest, and hits no other."""
        if not self.cover:
            return self
        swing, chain = self._swing(slice(None, None, every)), self.chain.at(every)
        ends = swing.moves[0].track(self.cover.ends)
        middles = ends.mean(axis=0)
        good = np.abs(middles[:, -1] - middles[:, 0]) > _LEAST_OPENING
        good &= _novelty(ends, covers, chain) >= level.novelty
        good &= chain.in_bounds(middles, every, _LIDS_BOUNDS)
        fastest = np.abs(np.diff([*swing.tracks, *ends])).max(axis=0)
        if covers:
            hand = chain.moves[covers[0].body].track(covers[0].ends)
        else:
            screws = np.array([chain.track(each)[0] for each in chain.pieces if each.is_screw])
            hand, fastest = ends, np.maximum(fastest, np.abs(np.diff(screws)).max(axis=0))
        speeds = np.linalg.norm(np.diff(hand), axis=0) / math.sqrt(2)
        left = np.flatnonzero(good & (fastest < _SLACK * level.most_speed * speeds).all(axis=1))
        free = self.cover.only(left).is_free(swing.moves[0].only(left), covers, chain.moves)
        return self.only(left[free])

    def liveliest(self, covers: Sequence[Cover], count: int, every: int) -> "Candidates":
        """By how unusual their ways are. A lid that stays far out leaves room for the others."""
        swing, chain = self._swing(slice(None, None, every)), self.chain.at(every)
        if self.cover:
            ends = swing.moves[0].track(self.cover.ends)
            worth = np.abs(ends.mean(axis=0) - chain.middle).min(axis=1)
            worth *= _novelty(ends, covers, chain)
        else:
            worth = _novelty(np.array([each.turn for each in swing.moves]), covers, chain)
        return self.only(np.argsort(-worth.round(6), kind="stable")[:count])

    def _swing(self, steps: slice) -> _Swing:
        anchors, knees = self.knees.anchors, self.knees.at
        one, other = (
            self.chain.moves[body].at(steps).track(at)
            for body, at in zip(self.bodies, anchors, strict=True)
        )
        first, second = knees - anchors
        ratio = np.abs(second / first)[:, None]
        cosines = (1 + ratio**2 - np.abs((other - one) / first[:, None]) ** 2) / (2 * ratio)
        sines = np.sqrt(1 - np.minimum(cosines**2, _FLATTEST**2))
        bend = cosines + 1j * np.copysign(sines, (second / first).imag[:, None])
        tracks = np.array([one, other, one + (other - one) / (1 - ratio * bend)])
        turns = (tracks[2] - tracks[:2]) / (knees - anchors)[..., None]
        moves = [Move(turn, tracks[2] - turn * knees[:, None]) for turn in turns]
        return _Swing(tracks, moves, (np.abs(cosines) < _FLATTEST).all(axis=1))


def _novelty(tracks: Places, covers: Sequence[Cover], chain: Chain) -> Points:
    """How far two tracks stray from any blend of a smooth curve and the earlier lids' ways.

    A lid with a tame way can be followed closely by linkages much smaller than the plant.
    """
    smooth = np.vander(np.linspace(-1, 1, tracks.shape[-1]), _SMOOTH_DEGREE + 1)
    earlier = [chain.moves[each.body].track(each.ends)[:, 0].T for each in covers]
    basis = np.linalg.qr(np.hstack([smooth, *earlier])).Q
    strays = np.abs(tracks - tracks @ basis.conj() @ basis.T)
    return np.asarray(np.sqrt((strays**2).mean(axis=(0, 2))))
