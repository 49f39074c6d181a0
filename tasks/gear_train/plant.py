"""Draws a train that works, and then the housing and the ratios that it happens to meet."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Point2, Span
from pytest_nurb.task import Dice, Rolls, lettered

from .size import Housing, KeepOut, Output, Size


@dataclass(frozen=True)
class Level:
    outputs: int
    stages: int
    decks: int
    keep_outs: int
    kinds: int | None = None
    """With none, every gear may differ."""
    spare_gears: int = 1


LEVELS = (
    Level(outputs=1, stages=1, decks=2, keep_outs=3, spare_gears=0),
    Level(outputs=1, stages=4, decks=3, keep_outs=10, spare_gears=0),
    Level(outputs=3, stages=4, decks=4, keep_outs=14, kinds=5),
    Level(outputs=7, stages=4, decks=4, keep_outs=24, kinds=7),
    Level(outputs=12, stages=4, decks=4, keep_outs=36, kinds=8),
)

FACE = 3.8
BETWEEN = 0.9
DECK = FACE + BETWEEN
ADDENDUM = 0.9
_TEETH = range(14, 55)
# The small ring of a gear then clears whatever meshes with its large one.
_LEAST_STEP = 6
_ROOM = Size.gap + 0.8
_TRIES, _MOST_TRIES = 12, 4000
# At level 5, one in 40 succeeds.
_MOST_TRAINS = 3000

Tree = tuple["Tree", ...]
"""What a gear drives. An output drives nothing."""
Kind = tuple[int, ...]
"""The teeth of each ring, from the bed up."""


@dataclass(frozen=True, eq=False)
class Planted:
    kind: Kind
    at: Point2
    decks: tuple[int, ...]
    """Of each ring."""
    driver: "Planted | None" = None
    driven_at: int = 0
    """The deck in which it meshes with its driver."""
    is_output: bool = False

    def teeth_in(self, deck: int) -> int:
        return self.kind[self.decks.index(deck)]

    @property
    def turns(self) -> Fraction:
        if not self.driver:
            return Fraction(1)
        deck = self.driven_at
        return -self.driver.turns * self.driver.teeth_in(deck) / self.teeth_in(deck)

    @property
    def line(self) -> list["Planted"]:
        """From the input to itself."""
        return [*self.driver.line, self] if self.driver else [self]


@dataclass(frozen=True)
class Plant:
    module: float
    gears: Sequence[Planted]

    def tip(self, teeth: int) -> float:
        return self.module * (teeth / 2 + ADDENDUM)

    def drums(self, height: float) -> Iterator[g.Drum]:
        for gear in self.gears:
            yield g.Drum(gear.at, Size.sleeve / 2, Span(0, height))
            for teeth, deck in zip(gear.kind, gear.decks, strict=True):
                yield g.Drum(
                    gear.at, self.tip(teeth), Span(BETWEEN + deck * DECK, (deck + 1) * DECK)
                )


def plant(dice: Dice) -> tuple[Size, Plant]:
    level = LEVELS[(dice.level or 1) - 1]
    module = dice.between("module", 1.04, 1.12, step=0.001)
    rolls = Rolls(dice.roll("train"))
    tries = (_Growth(level, module, rolls).grown() for _ in range(_MOST_TRAINS))
    if not (train := next(filter(None, tries), None)):
        raise ValueError(f"{level.outputs} outputs find no room in {level.stages} stages")
    housing = _housing(train, level, Rolls(dice.roll("housing")))
    gears = len(train.gears) + level.spare_gears
    shaft = dice.choose("shaft", (2.5, 3.0, 3.2))
    return Size(shaft, housing, level.stages, gears, level.kinds or gears), train


def _tree(level: Level) -> Tree:
    """Each output has a gear of its own before it, so that no two ratios are simply related."""

    def chain(stages: int, end: Tree = ()) -> Tree:
        return (chain(stages - 1, end),) if stages > 0 else end

    def in_twos(trees: Sequence[Tree]) -> list[Tree]:
        return [tuple(trees[n : n + 2]) for n in range(0, len(trees), 2)]

    if level.outputs == 1:
        return chain(level.stages)
    # An odd one has a stage less, and so turns the other way.
    pairs, odd = divmod(level.outputs, 2)
    own = chain(min(level.stages - 3, 1))
    branches = in_twos([*[(own, own)] * pairs, *[own] * odd])
    # Further stages come first, and take the branches out to where there is room for more.
    return tuple(chain(level.stages - 4, each) for each in branches)


class _Growth:
    """One try at a train, which grows outwards from the input and backs up where it is stuck."""

    def __init__(self, level: Level, module: float, rolls: Rolls) -> None:
        self.level, self.rolls, self.tries = level, rolls, 0
        self.gears: list[Planted] = []
        self.plant = Plant(module, self.gears)
        self.kinds = self._kinds(level.kinds or level.stages + 1)

    def grown(self) -> Plant | None:
        kind, decks = self._rings(self.rolls.pick(self.kinds), None, is_end=True)
        self.gears.append(first := Planted(kind, (0.0, 0.0), decks))
        if not self._branch(first, _tree(self.level), self.rolls.between(0, math.tau)):
            return None
        return self.plant if len({gear.kind for gear in self.gears}) == len(self.kinds) else None

    def _kinds(self, count: int) -> list[Kind]:
        kinds: list[Kind] = []
        while len(kinds) < count:
            left = [n for n in _TEETH if not any(n in kind for kind in kinds)]
            large, small = self.rolls.pick(left), self.rolls.pick(left)
            if large - small >= _LEAST_STEP:
                kinds.append((large, small))
        return kinds

    def _rings(self, kind: Kind, deck: int | None, is_end: bool) -> tuple[Kind, tuple[int, ...]]:
        """Where all may differ, a gear at an end of the train needs just one ring."""
        every = range(self.level.decks)
        deck = self.rolls.pick(every) if deck is None else deck
        if is_end and not self.level.kinds:
            return (self.rolls.pick(kind),), (deck,)
        other = self.rolls.pick([each for each in every if abs(each - deck) == 1])
        return kind, self.rolls.pick([(deck, other), (other, deck)])

    def _branch(self, driver: Planted, tree: Tree, heading: float) -> bool:
        count, kept = len(tree), len(self.gears)
        spread = 1.9 if driver.driver else math.tau / max(count, 1)
        for index, below in enumerate(tree):
            if not self._add(driver, below, heading + spread * (index - (count - 1) / 2)):
                del self.gears[kept:]
                return False
        return True

    def _add(self, driver: Planted, tree: Tree, heading: float) -> bool:
        near = driver.line + [each for each in self.gears if each.driver is driver]
        unused = [k for k in self.kinds if not any(each.kind[0] in k for each in near)]
        decks = [d for d in driver.decks if not driver.driver or d != driver.driven_at]
        placed = 0
        for _ in range(3 * _TRIES):
            if placed == 3 or self.tries > _MOST_TRIES:
                break
            self.tries += 1
            deck = self.rolls.pick(decks)
            kind, rings = self._rings(self.rolls.pick(unused or self.kinds), deck, not tree)
            centres = self.plant.module * (driver.teeth_in(deck) + kind[rings.index(deck)]) / 2
            way = heading + self.rolls.between(-1, 1) * (1.0 if driver.driver else 0.4)
            x, y = driver.at[0] + centres * math.cos(way), driver.at[1] + centres * math.sin(way)
            gear = Planted(kind, (round(x, 2), round(y, 2)), rings, driver, deck, not tree)
            if all(self._clears(gear, other) for other in reversed(self.gears)):
                placed += 1
                self.gears.append(gear)
                outwards = math.atan2(y, x)
                if self._branch(gear, tree, outwards):
                    return True
                self.gears.pop()
        return False

    def _clears(self, gear: Planted, other: Planted) -> bool:
        room, tip = math.dist(gear.at, other.at) - _ROOM, self.plant.tip
        if room > tip(gear.kind[0]) + tip(other.kind[0]):
            return True
        if room < tip(max(gear.kind[0], other.kind[0])) + Size.sleeve / 2:
            return False
        return all(
            room > tip(gear.teeth_in(deck)) + tip(other.teeth_in(deck))
            for deck in gear.decks
            if deck in other.decks and not (other is gear.driver and deck == gear.driven_at)
        )


def _housing(train: Plant, level: Level, rolls: Rolls) -> Housing:
    height = round(level.decks * DECK + BETWEEN, 1)
    drums = list(train.drums(height))
    wall = _wall(drums, rolls)
    ends = sorted((gear for gear in train.gears if gear.is_output), key=lambda gear: gear.at)
    outputs = []
    for index, gear in enumerate(ends):
        # Off the true ratio by most of the tolerance, so that its digits give no teeth away.
        turns = float(gear.turns) * (1 + rolls.between(-0.85, 0.85) * Size.percent / 100)
        outputs.append(Output(lettered(index), gear.at, float(f"{turns:.7g}")))
    keep_outs = _keep_outs(drums, shapely.Polygon(wall), height, level.keep_outs, rolls)
    return Housing(height, wall, keep_outs, train.gears[0].at, tuple(outputs))


def _wall(drums: Sequence[g.Drum], rolls: Rolls) -> tuple[Point2, ...]:
    """Each side lies beyond all that is in its sector, and by a random amount."""
    x, y = (sum(each.centre[axis] for each in drums) / len(drums) for axis in (0, 1))
    count, start = 9 + len(drums) // 8, rolls.between(0, math.tau)
    step = math.tau / count
    angles = [start + step * (n + rolls.between(-0.3, 0.3)) for n in range(count)]

    def reach(angle: float) -> float:
        """Of whatever is near this direction."""
        most = 12.0
        for drum in drums:
            u, v = drum.centre[0] - x, drum.centre[1] - y
            radius, far = drum.radius + _ROOM, math.hypot(u, v)
            wide = math.asin(radius / far) if far > radius else math.pi
            if abs(math.remainder(math.atan2(v, u) - angle, math.tau)) < wide + 1.6 * step:
                most = max(most, far + radius)
        return most / math.cos(0.8 * step)

    radii = [reach(angle) + rolls.between(0, 8) for angle in angles]
    return tuple(
        (round(x + radius * math.cos(angle), 1), round(y + radius * math.sin(angle), 1))
        for radius, angle in zip(radii, angles, strict=True)
    )


def _keep_outs(
    drums: Sequence[g.Drum], floor: shapely.Polygon, height: float, count: int, rolls: Rolls
) -> tuple[KeepOut, ...]:
    """Anywhere that the train leaves free. None is fitted to it."""
    found: list[KeepOut] = []
    for _ in range(200 * count):
        near = rolls.pick(drums).centre
        at = round(near[0] + rolls.between(-60, 60), 1), round(near[1] + rolls.between(-60, 60), 1)
        one, other = round(rolls.between(6, 22), 1), round(rolls.between(6, 22), 1)
        tall = round(rolls.between(0.15, 0.7) * height, 1)
        heights = rolls.pick([Span(0.0, tall), Span(tall, height), Span(0.0, height)])
        out = KeepOut(at, rolls.pick([(one,), (one, other)]), heights)
        if (
            shapely.contains_xy(floor, *at)
            and all(each.distance(at) > 0.75 * max(out.across) for each in found)
            and all(_is_clear(drum, out) for drum in drums)
        ):
            found.append(out)
            if len(found) == count:
                break
    return tuple(sorted(found, key=lambda each: each.at))


def _is_clear(drum: g.Drum, out: KeepOut) -> bool:
    over = max(drum.span.low - out.heights.high, out.heights.low - drum.span.high)
    return over > BETWEEN + 0.001 or out.distance(drum.centre) - drum.radius > _ROOM
