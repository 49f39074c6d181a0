"""Drawing a printer, and pegs that a known design holds firmly."""

import itertools
import math
from dataclasses import replace
from string import ascii_uppercase

from pytest_nurb.task import Dice

from .holds import best_lines, looseness
from .size import (
    DIAMETER_BY_EYE,
    LEVELS,
    MOST_SKEW,
    MOST_STRETCH,
    MOST_SWELL,
    PLACE_BY_EYE,
    Level,
    Peg,
    Printer,
    Size,
)

_FLOOR = 56.0, 44.0
_APART = 17.0
_LOOSEST = 3.6
_FINE = 0.001


def plant(dice: Dice) -> Size:
    level = LEVELS[(dice.level or 1) - 1]
    layouts = (_layout(dice, level, attempt) for attempt in itertools.count())
    pegs = next(each for each in layouts if each and looseness(each, best_lines(each)) <= _LOOSEST)
    on_file = [round(peg.diameter, 2) for peg in pegs[:2]]
    if (wrong := dice.choose("wrong on file", (0, 1, None, None))) is not None:
        slip = dice.choose("slip's way", (-1, 1)) * dice.between("slip", 0.16, 0.3, 0.01)
        on_file[wrong] = round(on_file[wrong] + slip, 2)
    return Size(
        length=dice.between("length", 78.0, 90.0),
        width=dice.between("width", 66.0, 74.0),
        height=dice.between("height", 10.0, 13.0),
        level=level,
        planted=pegs,
        sketched=tuple(_by_eye(dice, peg) for peg in pegs),
        printer=Printer(
            stretch=(_off(dice, "stretch x", MOST_STRETCH), _off(dice, "stretch y", MOST_STRETCH)),
            skew=_off(dice, "skew", MOST_SKEW),
            swell=dice.between("swell", 0.0, MOST_SWELL, _FINE),
        ),
        peg_a=on_file[0],
        peg_b=on_file[1],
        luck=dice.roll("luck"),
    )


def _layout(dice: Dice, level: Level, attempt: int) -> tuple[Peg, ...]:
    """From the front of the bay to the back, or none if they did not all find room."""
    places: list[tuple[float, float]] = []
    for throw in range(10 * level.pegs):
        x, y = (_off(dice, f"place {attempt} {throw} {side}", side / 2) for side in _FLOOR)
        if len(places) < level.pegs and all(math.dist((x, y), to) >= _APART for to in places):
            places.append((x, y))
    if len(places) < level.pegs:
        return ()
    return tuple(
        Peg(
            name := ascii_uppercase[index],
            place,
            dice.between(f"diameter {name}", 4.0, 7.0, _FINE),
            in_reach=index < level.pegs - level.out_of_reach,
        )
        for index, place in enumerate(sorted(places, key=lambda place: place[1]))
    )


def _by_eye(dice: Dice, peg: Peg) -> Peg:
    def guess(what: str, value: float, within: float) -> float:
        return round(value + _off(dice, f"{what} of {peg.name} by eye", within - 0.05), 1)

    x, y = peg.centre
    centre = guess("x", x, PLACE_BY_EYE), guess("y", y, PLACE_BY_EYE)
    return replace(peg, centre=centre, diameter=guess("diameter", peg.diameter, DIAMETER_BY_EYE))


def _off(dice: Dice, label: str, most: float) -> float:
    return most * (dice.roll(label) % 200_001 / 100_000 - 1)
