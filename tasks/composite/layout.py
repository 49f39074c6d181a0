"""Finding room for a feature, and saying where it is relative to those before it.

Room means room at every size that a probe can ask for.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from pytest_nurb.geometry import Axis, X, Y
from pytest_nurb.task import Rolls

from .description import FLEX, Corner, Extent, Feature, Length, Plan, Prism, middle

GAP = 3.0
"""Between any two features: a sound wall, with room to polish both of its edges."""

SIDE = "the {} side of `{}`"
"""How a place is measured from a host, given the direction and the host's name."""

_T = TypeVar("_T")

_TRIES = 6
_REACH = FLEX[X]
_LEAST = GAP - 1e-6


class NoRoom(Exception):
    """This feature does not fit here. Another may."""


class Landmark(NamedTuple):
    name: str
    plan: Plan
    has_sides: bool = False
    """Whether nobody could doubt which face is meant by one of its sides."""


class Position(NamedTuple):
    """Of a feature's centre, along one axis."""

    centre: Length
    words: str


@dataclass
class Deck:
    """A level surface that features stand on or are cut into."""

    name: str
    plan: Plan
    top: Length
    depth: float
    """Of the material under it, when the plate is at its thinnest."""
    side: str = SIDE
    label: str = ""
    taken: list[Plan] = field(default_factory=list)
    landmarks: list[Landmark] = field(default_factory=list)

    def __str__(self) -> str:
        return self.label or f"`{self.name}`"

    def holds(self, plan: Plan) -> bool:
        return _within(plan[X], self.plan[X], GAP) and _within(plan[Y], self.plan[Y], GAP)

    def is_clear(self, plan: Plan, apart_from: Plan | None = None) -> bool:
        (left, right), (front, back) = plan
        for other in self.taken:
            (x0, x1), (y0, y1) = other
            # Written out, since most of the time that a prompt takes is spent here.
            if not (
                (gap := x0 - right).real - abs(gap.imag) * _REACH >= _LEAST
                or (gap := left - x1).real - abs(gap.imag) * _REACH >= _LEAST
                or (gap := y0 - back).real - abs(gap.imag) * _REACH >= _LEAST
                or (gap := front - y1).real - abs(gap.imag) * _REACH >= _LEAST
                or other is apart_from
            ):
                return False
        return True

    def take(self, plan: Plan, apart_from: Plan | None = None) -> None:
        if not self.is_clear(plan, apart_from):
            raise NoRoom
        self.taken.append(plan)


@dataclass
class Line:
    """A wall or an edge, along which features stand side by side."""

    name: str
    label: str
    axis: Axis
    extent: Extent
    margin: float
    """What is kept clear at each end."""
    across: Extent
    deck: Deck
    """What it stands on, or borders."""
    inward: Sequence[int]
    """The directions in which that deck lies."""
    height: float = 0
    side: str = SIDE
    taken: list[Extent] = field(default_factory=list)
    landmarks: list[Landmark] = field(default_factory=list)

    def __str__(self) -> str:
        return self.label

    @property
    def normal(self) -> Axis:
        return other(self.axis)

    def face(self, sign: int) -> Length:
        return self.across[sign > 0]

    def is_clear(self, extent: Extent) -> bool:
        return _within(extent, self.extent, self.margin) and all(
            least(low - extent[1]) >= _LEAST or least(extent[0] - high) >= _LEAST
            for low, high in self.taken
        )


class Seat(NamedTuple):
    """The middle of a boss, a cup or an ear, which takes one fastener."""

    label: str
    where: str
    centre: Corner
    top: Length
    depth: float
    room: float
    needed: bool = False
    """Whether its host is of no use without one."""


class Boss(NamedTuple):
    name: str
    plan: Plan
    height: float
    deck: Deck


class Layout:
    """A part while it is being composed."""

    def __init__(self, rolls: Rolls, plate: Deck, corner: float) -> None:
        self.rolls, self.plate = rolls, plate
        self.features: list[Feature] = []
        self.floor = plate
        """The plate's top, or as much of it as lies inside a rim."""
        self.headroom = math.inf
        """A tray's dividers are no taller than its rim."""
        self.decks = [plate]
        self.walls: list[Line] = []
        self.seats: list[Seat] = []
        self.bosses: list[Boss] = []
        self.corner = corner
        self.edges = [
            Line(
                plate.name,
                f"the {way(other(axis), sign)} side of `plate`",
                axis,
                plate.plan[axis],
                corner + GAP,
                (plate.plan[other(axis)][sign > 0],) * 2,
                plate,
                [-sign],
            )
            for axis in (X, Y)
            for sign in (-1, 1)
        ]
        self._counts: dict[str, int] = {}

    def next_name(self, kind: str) -> str:
        return f"{kind}_{self._counts.get(kind, 0) + 1}"

    def add(self, kind: str, sentence: str, prisms: Sequence[Prism], cut: bool = False) -> str:
        name = self.next_name(kind)
        self._counts[kind] = self._counts.get(kind, 0) + 1
        self.features.append(Feature(name, kind, sentence, prisms, cut))
        return name

    def any_deck(self) -> Deck:
        """An empty pad or shell is filled first, since it must be there for something."""
        deck = self.rolls.pick(self.decks)
        return deck if len(deck.taken) < 2 or self.rolls.chance(0.2) else self.floor

    def any_wall(self) -> Line:
        if not self.walls:
            raise NoRoom
        return self.rolls.pick(self.walls)

    def on_deck(
        self, deck: Deck, sizes: Sequence[float], kind: str = "", has_sides: bool = False
    ) -> tuple[Plan, str]:
        """Take a rectangle. With its `kind`, later features may be placed from it."""
        bounds, (across, deep) = deck.plan, sizes
        (left, right), (front, back) = bounds
        if min((right - left).real - across, (back - front).real - deep) < 2 * GAP:
            raise NoRoom
        for _ in range(_TRIES):
            x, say_x = self._position(X, bounds[X], GAP, across, deck.landmarks, has_sides)
            y, say_y = self._position(Y, bounds[Y], GAP, deep, deck.landmarks, has_sides)
            plan = (x - across / 2, x + across / 2), (y - deep / 2, y + deep / 2)
            if deck.is_clear(plan) and deck.holds(plan):
                deck.taken.append(plan)
                if kind:
                    deck.landmarks.append(Landmark(self.next_name(kind), plan, has_sides))
                in_x, in_y = (
                    say_x.words(X, deck.side, deck.name),
                    say_y.words(Y, deck.side, deck.name),
                )
                if (say_x, say_y) == (_CENTRED, _CENTRED):
                    return plan, f"It is centred on `{deck.name}`."
                return plan, f"In X, {in_x}. In Y, {in_y}."
        raise NoRoom

    def on_line(self, line: Line, size: float) -> Position:
        """Find a stretch of a line. `claim` takes it, once the rest of the feature fits too."""
        landmarks = [*line.landmarks, *line.deck.landmarks[-4:]]
        landmarks = [each for each in landmarks if each.name != line.name]
        for _ in range(_TRIES):
            centre, say = self._position(line.axis, line.extent, line.margin, size, landmarks)
            if line.is_clear((centre - size / 2, centre + size / 2)):
                words = say.words(line.axis, line.side, line.name)
                return Position(centre, f"In {line.axis.name}, {words}.")
        raise NoRoom

    def claim(self, line: Line, extent: Extent, kind: str = "") -> None:
        line.taken.append(extent)
        if kind:
            line.landmarks.append(Landmark(self.next_name(kind), (extent, extent)))

    def _position(
        self,
        axis: Axis,
        bounds: Extent,
        margin: float,
        size: float,
        landmarks: Sequence[Landmark],
        has_sides: bool = False,
    ) -> tuple[Length, "_Relation"]:
        fraction = self.rolls.fraction
        low, high = bounds
        spare = (high - low).real - size - 2 * margin
        roll = fraction()
        if roll < 0.12 or spare < 1:
            return (low + high) / 2, _CENTRED
        wanted = low.real + margin + size / 2 + fraction() * spare
        if landmarks and roll < 0.65:
            mark = landmarks[int(fraction() * len(landmarks))]
            start, end = mark.plan[axis]
            centre = (start + end) / 2
            if roll < 0.32:
                return centre, _Relation(_IN_LINE, mark.name)
            if roll < 0.36 and (second := self.rolls.pick(landmarks)) is not mark:
                halfway = (centre + middle(second.plan[axis])) / 2
                return halfway, _Relation(_HALFWAY, mark.name, other=second.name)
            sign = 1 if wanted > centre.real else -1
            if has_sides and mark.has_sides:
                gap = self.rolls.length(GAP, 3 * GAP)
                side = end if sign > 0 else start
                return side + sign * (gap + size / 2), _Relation(_BESIDE, mark.name, sign, gap)
            if (distance := round(abs(wanted - centre.real) * 2) / 2) >= GAP:
                return centre + sign * distance, _Relation(_PAST, mark.name, sign, distance)
        sign = 1 if 2 * wanted > (low + high).real else -1
        side = high if sign > 0 else low
        if has_sides and roll > 0.85:
            gap = round(abs(side.real - wanted) * 2 - size) / 2
            return side - sign * (gap + size / 2), _Relation(_SIDE_INSET, "", sign, gap)
        distance = round(abs(side.real - wanted) * 2) / 2
        return side - sign * distance, _Relation(_INSET, "", sign, distance)


class _Relation(NamedTuple):
    template: str
    landmark: str = ""
    sign: int = 1
    distance: float = 0
    other: str = ""

    def words(self, axis: Axis, side: str, host: str) -> str:
        towards, back = way(axis, self.sign), way(axis, -self.sign)
        named = side.format(towards, host)
        return self.template.format(self, towards=towards, back=back, side=named, host=host)


_CENTRED = _Relation("it is centred on `{host}`")
_IN_LINE = "it is centred on `{0.landmark}`"
_HALFWAY = "its centre is halfway between those of `{0.landmark}` and `{0.other}`"
_PAST = "its centre is {0.distance:g} towards {towards} from that of `{0.landmark}`"
_BESIDE = (
    "there is a gap of {0.distance:g} from its {back} side to the {towards} side of `{0.landmark}`"
)
_INSET = "its centre is {0.distance:g} in from {side}"
_SIDE_INSET = "its {towards} side is {0.distance:g} in from {side}"


def least(length: Length) -> float:
    """Of a length along X or Y, over the range of the probes."""
    return length.real - abs(length.imag) * _REACH


def other(axis: Axis) -> Axis:
    return Y if axis is X else X


def way(axis: Axis, sign: int) -> str:
    return ("-X", "+X", "-Y", "+Y")[2 * axis + (sign > 0)]


def in_plan(axis: Axis, along: _T, across: _T) -> tuple[_T, _T]:
    """As X and then Y."""
    return (along, across) if axis is X else (across, along)


def _within(extent: Extent, bounds: Extent, margin: float) -> bool:
    return min(least(extent[0] - bounds[0]), least(bounds[1] - extent[1])) >= margin - 1e-6
