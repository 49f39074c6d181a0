"""The grammar's rules for what removes material. Each raises `NoRoom` or adds one feature."""

import math
from typing import NamedTuple

from pytest_nurb.geometry import X, Y, Z

from .description import (
    BEYOND,
    Length,
    Outline,
    Polygon,
    Prism,
    Rounded,
    Teardrop,
    around,
    centre_of,
    circle,
)
from .layout import GAP, Layout, Line, NoRoom, Seat, in_plan

_FLOOR = 1.6
"""The least that is left under a blind cut."""


class _Screw(NamedTuple):
    """Clearance from ISO 273, a head from ISO 4762 and a nut from ISO 4032."""

    name: str
    hole: float
    head_height: float
    nut: float
    nut_height: float


_SCREWS = [
    _Screw("M3", 3.4, 3.0, 5.5, 2.4),
    _Screw("M4", 4.5, 4.0, 7.0, 3.2),
    _Screw("M5", 5.5, 5.0, 8.0, 4.7),
]


def hole(layout: Layout) -> None:
    diameter = layout.rolls.length(3.2, 6.6, 0.1)
    seat = _seat(layout, "hole", diameter, _FLOOR)
    if seat.depth >= 8 and layout.rolls.chance(0.4):
        deep = layout.rolls.length(4, seat.depth - _FLOOR)
        words = f"A flat-bottomed Ø{diameter:g} hole goes {deep:g} down into {seat.label}."
        prism = sunk(seat.top, deep, circle(seat.centre, diameter))
    else:
        words = f"A Ø{diameter:g} hole goes down through {seat.label} to the bed."
        prism = through(seat.top, circle(seat.centre, diameter))
    layout.add("hole", f"{words} {seat.where}", [prism], cut=True)


def counterbore(layout: Layout) -> None:
    rolls = layout.rolls
    screw = rolls.pick(_SCREWS)
    head = screw.hole + rolls.length(3.4, 4.0, 0.1)
    deep = screw.head_height + rolls.length(0.2, 0.6, 0.1)
    seat = _seat(layout, "counterbore", head, deep + _FLOOR)
    sentence = (
        f"For an {screw.name} screw, a Ø{screw.hole:g} hole goes down through {seat.label} to the "
        f"bed, with a Ø{head:g} counterbore {deep:g} deep at its top. {seat.where}"
    )
    shaft = through(seat.top, circle(seat.centre, screw.hole))
    prisms = [sunk(seat.top, deep, circle(seat.centre, head)), shaft]
    layout.add("counterbore", sentence, prisms, cut=True)


def nut_trap(layout: Layout) -> None:
    rolls = layout.rolls
    screw, axis = rolls.pick(_SCREWS), rolls.pick((X, Y))
    flats = screw.nut + rolls.length(0.2, 0.5, 0.1)
    deep = screw.nut_height + rolls.length(0.2, 0.8, 0.1)
    side = flats / math.sqrt(3)
    seat = _seat(layout, "nut_trap", math.ceil(4 * side) / 2, deep + _FLOOR)
    half = [(flats / 2, -side / 2), (flats / 2, side / 2), (0, side)]
    steps = (in_plan(axis, sign * u, sign * v) for sign in (1, -1) for u, v in half)
    hexagon = Polygon([(seat.centre[X] + x, seat.centre[Y] + y) for x, y in steps])
    sentence = (
        f"For an {screw.name} nut, a hexagonal pocket goes {deep:g} down into {seat.label}. It is "
        f"{flats:g} across its flats, two of which face along {axis.name}. A Ø{screw.hole:g} hole "
        f"goes on from its middle to the bed. {seat.where}"
    )
    prisms = [sunk(seat.top, deep, hexagon), through(seat.top, circle(seat.centre, screw.hole))]
    layout.add("nut_trap", sentence, prisms, cut=True)


def pocket(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.any_deck()
    if deck.depth < 2 + _FLOOR:
        raise NoRoom
    deep = rolls.length(2, min(deck.depth - _FLOOR, 8), 0.2)
    if is_round := rolls.chance(0.3):
        sizes = (rolls.length(6, 14),) * 2
        radius, shape = sizes[X] / 2, f"A round, flat-bottomed pocket, Ø{sizes[X]:g},"
    else:
        sizes = rolls.length(8, 20), rolls.length(7, 14)
        # `nurb check` takes a narrow flat between two round corners for misplaced polish.
        radius = rolls.length(1.5, min(3, (min(sizes) - 2.5) / 2)) if rolls.chance(0.5) else 0
        corners = f"R{radius:g}" if radius else "square"
        shape = f"A pocket, {sizes[X]:g} along X and {sizes[Y]:g} along Y with {corners} corners,"
    plan, where = layout.on_deck(deck, sizes, "pocket", has_sides=not is_round)
    sentence = f"{shape} goes {deep:g} down into {deck}. {where}"
    layout.add("pocket", sentence, [sunk(deck.top, deep, Rounded(*plan, radius))], cut=True)


def slot(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.any_deck()
    axis, wide = rolls.pick((X, Y)), rolls.length(3.4, 6, 0.2)
    long, is_round = rolls.length(10, 22), rolls.chance(0.7)
    plan, where = layout.on_deck(deck, in_plan(axis, long, wide), "slot", has_sides=not is_round)
    sentence = (
        f"A slot with {'half-round' if is_round else 'square'} ends goes down through {deck} to "
        f"the bed. It is {long:g} long overall along {axis.name}, and {wide:g} wide. {where}"
    )
    outline = Rounded(*plan, wide / 2 if is_round else 0)
    layout.add("slot", sentence, [through(deck.top, outline)], cut=True)


def notch(layout: Layout) -> None:
    rolls, wall = layout.rolls, layout.any_wall()
    wide, is_round = rolls.length(4, 9), rolls.chance(0.5)
    if (shallowest := math.ceil(wide / 2 * is_round) + GAP) > wall.height - GAP:
        raise NoRoom
    deep = rolls.length(shallowest, wall.height - GAP)
    centre, where = layout.on_line(wall, wide)
    layout.claim(wall, along := around(centre, wide), "slot")
    top, radius = wall.deck.top + wall.height, wide / 2 if is_round else 0
    bottom = " to the lowest point of its half-round bottom" if is_round else ", with a flat bottom"
    sentence = (
        f"A slot {wide:g} wide is cut down from the top of {wall}, through its whole thickness. It "
        f"is {deep:g} deep{bottom}. {where}"
    )
    outline = Rounded(along, (top - deep, top + radius + BEYOND), radius)
    layout.add("slot", sentence, [_across(wall, outline)], cut=True)


def teardrop(layout: Layout) -> None:
    rolls, wall = layout.rolls, layout.any_wall()
    diameter = rolls.length(3.4, 8, 0.2)
    lowest = math.ceil(diameter + 4) / 2
    if (highest := wall.height - GAP - diameter / math.sqrt(2)) < lowest:
        raise NoRoom
    height = rolls.length(lowest, highest)
    centre, where = layout.on_line(wall, diameter)
    layout.claim(wall, around(centre, diameter), "teardrop")
    sentence = (
        f"A Ø{diameter:g} teardrop hole goes through {wall} along {wall.normal.name}, with its "
        f"axis {height:g} above the plate's top. Two tangents at 45° roof it, and meet in a point. "
        + where
    )
    outline = Teardrop((centre, wall.deck.top + height), diameter / 2)
    layout.add("teardrop", sentence, [_across(wall, outline)], cut=True)


def through(top: Length, outline: Outline) -> Prism:
    return Prism(Z, (-BEYOND, top + BEYOND), outline)


def sunk(top: Length, depth: float, outline: Outline) -> Prism:
    return Prism(Z, (top - depth, top + BEYOND), outline)


def _across(wall: Line, outline: Outline) -> Prism:
    return Prism(wall.normal, (wall.face(-1) - BEYOND, wall.face(1) + BEYOND), outline)


def _seat(layout: Layout, kind: str, size: float, depth: float) -> Seat:
    """An empty boss or ear if one is large enough, or else a place on a deck."""
    for seat in reversed(layout.seats):
        if seat.room >= size and seat.depth >= depth:
            layout.seats.remove(seat)
            return seat
        if seat.needed:
            raise NoRoom
    if (deck := layout.any_deck()).depth < depth:
        raise NoRoom
    plan, where = layout.on_deck(deck, (size, size), kind)
    return Seat(str(deck), where, centre_of(plan), deck.top, deck.depth, size)
