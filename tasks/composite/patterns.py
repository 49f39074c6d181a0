"""The grammar's patterns of holes, slots and pegs. A whole pattern is one feature."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pytest_nurb.geometry import X, Y
from pytest_nurb.task import Rolls

from .bodies import standing
from .cuts import through
from .description import Corner, Rounded, around, centre_of
from .layout import GAP, Deck, Layout, NoRoom, in_plan, other, way


class _Item(NamedTuple):
    words: str
    """What several of them do. It has a place for the deck."""
    sizes: tuple[float, float]
    height: float = 0
    """Of a peg. Anything else is cut right through."""


def row(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.any_deck()
    axis, count = rolls.pick((X, Y)), rolls.count(2, 4)
    item = _item(rolls)
    if rolls.chance(0.35):
        wide, long = rolls.length(3, 4), rolls.length(8, 14)
        words = (
            f"slots with half-round ends, each {long:g} long overall along {other(axis).name} and "
            f"{wide:g} wide, go down through {{}} to the bed"
        )
        item = _Item(words, in_plan(axis, wide, long))
    pitch = item.sizes[axis] + rolls.length(GAP, 5)
    sizes = in_plan(axis, item.sizes[axis] + (count - 1) * pitch, item.sizes[other(axis)])
    plan, where = layout.on_deck(deck, sizes, "pattern")
    x, y = centre_of(plan)
    steps = (in_plan(axis, (index - (count - 1) / 2) * pitch, 0) for index in range(count))
    words = (
        f"They form one row along {axis.name}, with their centres {pitch:g} apart. {_placed(where)}"
    )
    _add(layout, deck, item, [(x + u, y + v) for u, v in steps], words)


def grid(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.any_deck()
    item, (columns, rows) = _item(rolls), rolls.pick(((2, 2), (3, 2), (2, 3)))
    across, deep = (size + rolls.length(GAP, 6) for size in item.sizes)
    sizes = item.sizes[X] + (columns - 1) * across, item.sizes[Y] + (rows - 1) * deep
    plan, where = layout.on_deck(deck, sizes, "pattern")
    x, y = centre_of(plan)
    centres = [
        (x + (column - (columns - 1) / 2) * across, y + (row - (rows - 1) / 2) * deep)
        for column in range(columns)
        for row in range(rows)
    ]
    words = (
        f"They form a grid: {columns} along X with their centres {across:g} apart, by {rows} along "
        f"Y with their centres {deep:g} apart. {_placed(where)}"
    )
    _add(layout, deck, item, centres, words)


def ring(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.any_deck()
    item, count = _item(rolls), rolls.count(3, 6)
    axis, sign = rolls.pick((X, Y)), rolls.pick((-1, 1))
    # A chord is at least 0.8 of its arc.
    diameter = math.ceil(count * (item.sizes[X] + GAP) / 2.5) + rolls.length(0, 3)
    plan, where = layout.on_deck(deck, (diameter + item.sizes[X],) * 2)
    x, y = centre_of(plan)
    angles = (2 * math.pi * index / count for index in range(count))
    steps = (in_plan(axis, sign * math.cos(angle), math.sin(angle)) for angle in angles)
    words = (
        f"Their centres are evenly spaced on a Ø{diameter:g} circle, with one straight towards "
        f"{way(axis, sign)} from its centre, which is the pattern's centre. {_placed(where)}"
    )
    _add(
        layout, deck, item, [(x + u * diameter / 2, y + v * diameter / 2) for u, v in steps], words
    )


def corners(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.floor
    item = _holes(rolls)
    size = item.sizes[X]
    inset = math.ceil(size + 2 * GAP) / 2 + rolls.length(0, 2)
    (left, right), (front, back) = deck.plan
    centres = [(x, y) for x in (left + inset, right - inset) for y in (front + inset, back - inset)]
    plans = [(around(x, size), around(y, size)) for x, y in centres]
    if (back - front).real < 2 * inset + size + 2 * GAP or not all(map(deck.is_clear, plans)):
        raise NoRoom
    deck.taken += plans
    sides = "sides of `plate`" if deck is layout.plate else "walls' inner faces"
    words = f"One is at each corner, with its centre {inset:g} in from the two nearest {sides}."
    _add(layout, deck, item, centres, words)


def _placed(where: str) -> str:
    return f"The pattern is placed as a whole. {where}"


def _item(rolls: Rolls) -> _Item:
    if rolls.chance(0.3):
        size, height = rolls.length(5, 6.5), rolls.length(3, 8)
        return _Item(
            f"round pegs, Ø{size:g} and {height:g} tall, stand on {{}}", (size, size), height
        )
    return _holes(rolls)


def _holes(rolls: Rolls) -> _Item:
    size = rolls.length(3, 4.6, 0.2)
    return _Item(f"Ø{size:g} holes go down through {{}} to the bed", (size, size))


def _add(layout: Layout, deck: Deck, item: _Item, centres: Sequence[Corner], words: str) -> None:
    across, deep = item.sizes
    outlines = (
        Rounded(around(x, across), around(y, deep), min(item.sizes) / 2) for x, y in centres
    )
    prisms = [
        standing(deck, item.height, each) if item.height else through(deck.top, each)
        for each in outlines
    ]
    count = ("Two", "Three", "Four", "Five", "Six")[len(centres) - 2]
    layout.add("pattern", f"{count} {item.words.format(deck)}. {words}", prisms, not item.height)
