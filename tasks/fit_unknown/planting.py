"""Drawing a printer, and pegs that a known design holds firmly."""

import itertools
import math
from dataclasses import replace
from string import ascii_uppercase

from pytest_nurb.task import Dice

from .holds import best_lines, looseness
from .size import (
    DIAMETER_BY_EYE,
    IN_REACH,
    LEVELS,
    MISPRINT,
    MOST_SKEW,
    MOST_STRETCH,
    MOST_SWELL,
    PLACE_BY_EYE,
    Level,
    Peg,
    Printer,
    Size,
)

_APART = 16.0
_LOOSEST = 3.6
_FINE = 0.001


def plant(dice: Dice) -> Size:
    level = LEVELS[(dice.level or 1) - 1]
    layouts = (_layout(dice, level, attempt) for attempt in itertools.count())
    pegs = next(each for each in layouts if each and looseness(each, best_lines(each)) <= _LOOSEST)
    on_file = [round(peg.diameter, 2) for peg in pegs]
    if dice.choose("misprinted", range(6)):
        wrong = dice.choose("wrong on file", range(IN_REACH, len(pegs)) or range(IN_REACH))
        slip = dice.choose("slip's way", (-1, 1)) * dice.between("slip", *MISPRINT, 0.01)
        on_file[wrong] = round(on_file[wrong] + slip, 2)
    length, width = _floor(level)
    return Size(
        length=round(length + dice.between("length", 22.0, 34.0), 1),
        width=round(width + dice.between("width", 22.0, 30.0), 1),
        height=dice.between("height", 10.0, 13.0),
        level=level,
        planted=pegs,
        sketched=tuple(_by_eye(dice, peg) for peg in pegs),
        printer=Printer(
            stretch=(_off(dice, "stretch x", MOST_STRETCH), _off(dice, "stretch y", MOST_STRETCH)),
            skew=_off(dice, "skew", MOST_SKEW),
            swell=dice.between("swell", 0.0, MOST_SWELL, _FINE),
        ),
        on_file=tuple(on_file),
        luck=dice.roll("luck"),
    )


def _floor(level: Level) -> tuple[float, float]:
    """Within which the pegs stand."""
    return 51 + 2.5 * level.pegs, 40.5 + 1.75 * level.pegs


def _layout(dice: Dice, level: Level, attempt: int) -> tuple[Peg, ...]:
    """From the front of the bay to the back, or none if they did not all find room."""
    places: list[tuple[float, float]] = []
    for throw in range(10 * level.pegs):
        x, y = (_off(dice, f"place {attempt} {throw} {side}", side / 2) for side in _floor(level))
        if len(places) < level.pegs and all(math.dist((x, y), to) >= _APART for to in places):
            places.append((x, y))
    if len(places) < level.pegs:
        return ()
    return tuple(
        Peg(
            name := ascii_uppercase[index],
            place,
            dice.between(f"diameter {name}", 4.0, 7.0, _FINE),
            in_reach=index < IN_REACH,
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
