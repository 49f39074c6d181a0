"""Putting a lid on a post, with a box that it lifts off. Arrays have an entry per candidate."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pytest_nurb.geometry import Places, Points, Span

from .cabinet import Lid, Rectangle
from .chain import POST_ACROSS, Flags, Indices, Move
from .pipes import WIDEST
from .stream import Stream

_THICK, _BOX_DEEP = Span(12, WIDEST), Span(15, 22)
_OFF_THE_BOX = 1.0
_CLEAR = 3.0
_ASLANT = Span(-1.1, 1.1)
"""The radians between a lid's first movement and straight off its box."""


@dataclass(frozen=True)
class Slab:
    """A rectangle. From its `corner`, it goes `size.real` along `out` and `size.imag` across."""

    corner: Places
    out: Places
    size: Places

    def at(self, *shares: complex) -> Places:
        real, imag = np.real(shares)[:, None], np.imag(shares)[:, None]
        return np.asarray(
            self.corner + self.out * (real * self.size.real + 1j * imag * self.size.imag)
        )

    @property
    def corners(self) -> Places:
        return self.at(0, 1, 1j, 1 + 1j)

    def distance(self, tracks: Places) -> Points:
        half = self.size[:, None] / 2
        local = (tracks - self.corner[:, None]) * self.out.conj()[:, None] - half
        x, y = np.abs(local.real) - half.real, np.abs(local.imag) - half.imag
        return np.asarray(np.sqrt(np.maximum(x, 0) ** 2 + np.maximum(y, 0) ** 2))

    def overlaps(self, other: "Slab") -> Flags:
        """For two that are square to each other."""
        local = (other.corners - self.corner) * self.out.conj()
        x, y = local.real, local.imag
        inside = x.max(0) > 0, y.max(0) > 0, x.min(0) < self.size.real, y.min(0) < self.size.imag
        return np.asarray(np.all(inside, axis=0))


@dataclass(frozen=True)
class Cover:
    """A lid and its box, when closed."""

    body: int
    posts: Places
    lid: Slab
    deep: Points

    @classmethod
    def drawn(
        cls, body: int, posts: Places, starts: Places, long: Span, first: bool, stream: Stream
    ) -> "Cover":
        """`starts` is how the posts first move. The cabinet is later turned to suit the first."""
        count = len(posts)
        out = starts / np.abs(starts) * np.exp(1j * stream.within(_ASLANT, count))
        if not first:
            ways = np.array([1j, 1, -1])
            out = ways[(starts[:, None] / ways).real.argmax(axis=1)]
        thick, length, deep = (stream.within(s, count).round(1) for s in (_THICK, long, _BOX_DEEP))
        behind = POST_ACROSS + (length - 2 * POST_ACROSS) * stream.within(Span(0, 1), count)
        lid = Slab(posts - out * (thick / 2 + 1j * behind), out, thick + 1j * length)
        return cls(body, posts, lid, deep)

    @property
    def box(self) -> Slab:
        corner = self.lid.corner - self.lid.out * (self.deep + _OFF_THE_BOX)
        return Slab(corner, self.lid.out, self.deep + 1j * self.lid.size.imag)

    @property
    def ends(self) -> Places:
        return self.lid.at(0.5, 0.5 + 1j)

    def only(self, chosen: Flags | Indices) -> "Cover":
        lid = Slab(self.lid.corner[chosen], self.lid.out[chosen], self.lid.size[chosen])
        return Cover(self.body, self.posts[chosen], lid, self.deep[chosen])

    def moved(self, turn: complex, shift: complex) -> "Cover":
        lid = Slab(turn * self.lid.corner + shift, turn * self.lid.out, self.lid.size)
        return replace(self, posts=turn * self.posts + shift, lid=lid)

    def stated(self) -> Lid:
        """The only candidate, once it is square to the cabinet."""
        rounded = replace(self, lid=replace(self.lid, corner=self.lid.corner.round(1)))
        return Lid(Rectangle.round(rounded.lid.corners), Rectangle.round(rounded.box.corners))

    def is_free(self, move: Move, others: Sequence["Cover"], moves: Sequence[Move]) -> Flags:
        """Whether it lifts off its box, and both keep off the other lids and boxes."""
        corners = move.track(self.lid.corners)
        gone = np.abs(corners - corners[..., :1]).max(axis=0)
        least = np.minimum(0.9 * _OFF_THE_BOX + gone / 20, _CLEAR)
        free: Flags = (_gaps(self.lid, move, self.box, moves[0]) > least).all(axis=1)
        for old in others:
            for theirs, other in ((moves[0], old.box), (moves[old.body], old.lid)):
                left = np.flatnonzero(free)
                new = self.only(left)
                for its, one in ((move.only(left), new.lid), (moves[0], new.box)):
                    apart = (_gaps(one, its, other, theirs) > _CLEAR).all(axis=1)
                    free[left] &= apart & ~one.overlaps(other)
        return free


def _gaps(one: Slab, its: Move, other: Slab, theirs: Move) -> Points:
    """Two that start apart can only meet at a corner."""
    ours = other.distance(its.seen_from(theirs).track(one.corners))
    return np.asarray(
        np.minimum(ours, one.distance(theirs.seen_from(its).track(other.corners))).min(axis=0)
    )
