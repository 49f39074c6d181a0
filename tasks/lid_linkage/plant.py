"""Drawing linkages that work, dyad by dyad."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pytest_nurb.geometry import Places, Points, Span

from .chain import Chain, Flags, Indices, Move, Piece, apart
from .levels import Level
from .plans import drawn_plan
from .stream import Stream

FIXED_WITHIN = 55.0
"""Of 0, where the plate's pivots are."""

SLACK = 0.85
"""The share of a limit on leverage that the plant may use."""

_STEPS = 240
_LONGEST_STEP = 3.0
_BATCH, _MOST_KEPT, _FINALISTS = 1200, 80, 3
_ARM, _CRANK, _LINK, _STEM = Span(18, 70), Span(28, 75), Span(28, 130), Span(14, 70)
_REACH = 175.0
_LONGEST_PART = 220.0
_FLATTEST = math.cos(math.radians(25))
_LEAST_OPENING = 50.0
# As a share of a lid's length.
_BETWEEN_POSTS = 0.8
_LONG_WAY = 350.0
# The plate is layer 0, and screws' heads pass over it in layer 1.
_LOWEST_LAYER = 2
_CRANKS_PER_PLAN, _TRIES, _LID_TRIES = 4, 2, 3


def chains(level: Level, stream: Stream) -> Iterator[Chain]:
    """Without end. Each has a post for the first lid, and nothing in it collides."""
    for attempt in itertools.count():
        if attempt % _CRANKS_PER_PLAN == 0:
            plan = drawn_plan(level, stream)
        at = stream.around(0, Span(0, FIXED_WITHIN), 1)
        angles = np.linspace(0, math.radians(stream.one(level.crank)), _STEPS + 1)[None]
        turns = (np.exp(1j * way * angles) for way in (0, stream.pick([1, -1])))
        moves = tuple(Move(turn, at - turn * at) for turn in turns)
        layers = np.array([[0], [_LOWEST_LAYER]])
        yield from _grown(Chain(plan, moves, layers, (Piece.screw(0, 1, at),)), level, stream)


def _grown(chain: Chain, level: Level, stream: Stream) -> Iterator[Chain]:
    if chain.posts:
        yield chain
        return
    for _ in range(_LID_TRIES if _takes_a_lid(chain, level) else _TRIES):
        if found := next(with_a_dyad(chain, level, stream), None):
            yield from _grown(found, level, stream)


def _takes_a_lid(chain: Chain, level: Level) -> bool:
    """Whether the next dyad's first link does."""
    return chain.count + 2 * level.lids >= level.bars


@dataclass(frozen=True)
class _Dyads:
    """Candidates for two more links, from anchors on two bodies of the chain to a knee."""

    chain: Chain
    level: Level
    bodies: tuple[int, int]
    layers: Indices
    """Those of every body, in each way that the two links may take theirs."""
    roots: Places
    """A pivot that each body has. An arm goes from there to its anchor."""
    places: Places
    """Of the two anchors, the knee and a post, for each candidate."""

    def __len__(self) -> int:
        return len(self.places.T)

    @property
    def has_lid(self) -> bool:
        return _takes_a_lid(self.chain, self.level)

    def only(self, chosen: Flags | Indices) -> "_Dyads":
        return replace(self, places=self.places[:, chosen])

    def tracks(self, every: int) -> tuple[Places, Flags]:
        """Of both anchors and the knee, and whether the knee stays bent and all stay in reach."""
        one, other = (
            self.chain.moves[body].at(slice(None, None, every)).track(at)
            for body, at in zip(self.bodies, self.places, strict=False)
        )
        first, second = self.places[2] - self.places[:2]
        ratio = np.abs(second / first)[:, None]
        cosines = (1 + ratio**2 - np.abs((other - one) / first[:, None]) ** 2) / (2 * ratio)
        sines = np.sqrt(1 - np.minimum(cosines**2, _FLATTEST**2))
        bend = cosines + 1j * np.copysign(sines, (second / first).imag[:, None])
        tracks = np.array([one, other, one + (other - one) / (1 - ratio * bend)])
        good = (np.abs(cosines) < _FLATTEST) & (np.abs(tracks - self.chain.middle) < _REACH).all(
            axis=0
        )
        smooth = np.abs(np.diff(tracks)).max(axis=(0, 2)) < _LONGEST_STEP * every
        return tracks, good.all(axis=1) & smooth

    def moves(self, tracks: Places) -> list[Move]:
        turns = (tracks[2] - tracks[:2]) / (self.places[2] - self.places[:2])[..., None]
        return [Move(turn, tracks[2] - turn * self.places[2, :, None]) for turn in turns]

    def moving(self, every: int) -> "_Dyads":
        return self.only(self.tracks(every)[1])

    def joined(self, every: int) -> Chain:
        old = (each.at(slice(None, None, every)) for each in self.chain.moves)
        links, (*anchors, knees, posts) = (self.chain.count, self.chain.count + 1), self.places
        pieces = [Piece.screw(*links, knees)]
        for link, body, root, at in zip(links, self.bodies, self.roots, anchors, strict=True):
            pieces += [Piece.screw(body, link, at), Piece.bar(link, at, knees)]
            pieces += [Piece.bar(body, root, at)] if body else []
        if self.has_lid:
            pieces += [Piece.bar(links[0], knees, posts), Piece.post(links[0], posts)]
        moves = *old, *self.moves(self.tracks(every)[0])
        pieces[:0] = self.chain.pieces
        return replace(self.chain, moves=moves, layers=self.layers, pieces=tuple(pieces))

    def clear(self, every: int) -> Iterator["_Dyads"]:
        """Each that collides with nothing, in the lowest layers in which that is so."""
        chain, left = self.joined(every), np.arange(len(self))
        works = np.ones((len(left), self.layers.shape[1]), bool)
        for one, other, level in chain.rivals(len(self.chain.pieces)):
            if not (some := left[(works[left] & level).any(axis=1)]).size:
                continue
            its, theirs = (chain.moves[each.bodies[0]].only(some) for each in (one, other))
            works[some] &= apart(one.only(some), its, other.only(some), theirs)[:, None] | ~level
            if not (left := left[works[left].any(axis=1)]).size:
                return
        for index in left[:, None]:
            yield replace(self.only(index), layers=self.layers[:, works[index].argmax(axis=1)])

    def swinging(self, every: int) -> "_Dyads":
        """Those whose three pivots all turn as far as the level asks."""
        one, other = (each.turn for each in self.moves(self.tracks(every)[0]))
        first, second = (self.chain.moves[body].turn[:, ::every] for body in self.bodies)
        turns = np.array([one * other.conj(), one * first.conj(), other * second.conj()])
        angles = np.angle(turns[..., 1:] * turns[..., :-1].conj()).cumsum(axis=2)
        return self.only(np.degrees(np.ptp(angles, axis=2).min(axis=0)) >= self.level.swing)

    def liveliness(self, every: int) -> Points:
        """How long and winding the first link's way is. It is 0 if that will not do for a lid."""
        tracks, _ = self.tracks(every)
        ends = tracks[::2]
        if self.has_lid:
            ends = self.moves(tracks)[0].track(self.places[3] + np.array([[-35], [35]]))
        steps = np.diff(ends)
        speeds = np.linalg.norm(steps, axis=0) + 1e-9
        winding = np.degrees(np.linalg.norm(np.diff(steps / speeds), axis=0).sum(axis=1))
        lively = winding * np.minimum(speeds.sum(axis=1) / math.sqrt(2) / _LONG_WAY, 1)
        if self.has_lid:
            lively *= (winding > self.level.winding) & self._opens(ends.mean(axis=0), every)
        if self.has_lid and not self.chain.posts:
            screws = (each for each in self.chain.pieces if each.is_screw)
            others = np.array([self.chain.track(each)[0, 0, ::every] for each in screws])
            fastest = np.maximum(*(np.abs(np.diff(each)).max(axis=0) for each in (tracks, others)))
            lively *= (math.sqrt(2) * fastest / speeds).max(axis=1) < 0.75 * self.level.most_speed
        return np.asarray(lively.round(3))

    def _opens(self, posts: Places, every: int) -> Flags:
        """Whether a lid on each of these tracks ends far from its box, and keeps off the others."""
        good = np.abs(posts[:, -1] - posts[:, 0]) > _LEAST_OPENING
        for other in self.chain.posts:
            its = self.chain.track(other)[0, :, ::every]
            gaps = np.abs([posts - its, posts - its[:, :1], posts[:, :1] - its])
            good &= gaps.min(axis=(0, 2)) > _BETWEEN_POSTS * self.level.lid.middle
        return np.asarray(good)


def with_a_dyad(chain: Chain, level: Level, stream: Stream) -> Iterator[Chain]:
    """The liveliest of a batch that work. Most are ruled out at a few of their steps."""
    dyads = _drawn(chain, level, stream).moving(_STEPS // 6).swinging(_STEPS // 24)
    liveliness = dyads.liveliness(_STEPS // 24)
    order = np.argsort(-liveliness, kind="stable")[:_MOST_KEPT]
    if not (dyads := dyads.only(order[liveliness[order] > 0]).moving(_STEPS // 24)):
        return
    for one in itertools.islice(dyads.clear(_STEPS // 24), _FINALISTS):
        if one.moving(1) and any(one.clear(1)) and _fits_the_bed(found := one.joined(1)):
            yield found


def _drawn(chain: Chain, level: Level, stream: Stream) -> _Dyads:
    bodies = chain.plan[chain.count // 2 - 1]
    roots, anchors = [], []
    for body in bodies:
        roots.append(stream.pick([pivot.at for pivot in chain.pivots if body in pivot.bodies]))
        arms = stream.around(roots[-1], _CRANK if chain.count == 2 else _ARM, _BATCH)
        anchors.append(arms if body else stream.around(0, Span(0, FIXED_WITHIN), _BATCH))
    knees = stream.around(anchors[0], _LINK, _BATCH)
    places = np.array([*anchors, knees, stream.around(knees, _STEM, _BATCH)])
    lengths = np.abs(knees - anchors[1])
    free, taken = range(_LOWEST_LAYER, _LOWEST_LAYER + level.layers), chain.layers[:, 0].tolist()
    layers = [
        [*taken, *pair]
        for pair in sorted(itertools.permutations(free, 2), key=max)
        if all(layer != taken[body] for layer, body in zip(pair, bodies, strict=True))
    ]
    dyads = _Dyads(chain, level, bodies, np.array(layers).T, np.array(roots), places)
    return dyads.only((_LINK.low < lengths) & (lengths < _LINK.high))


def _fits_the_bed(chain: Chain) -> bool:
    for body in range(1, chain.count):
        points = np.hstack([each.ends for each in chain.pieces if body in each.bodies]).ravel()
        if np.abs(points - points[:, None]).max() > _LONGEST_PART:
            return False
    return True
