"""Drawing a plate full of sockets, and from it the machines and the printer that it suits."""

import itertools
import math
from dataclasses import replace

import numpy as np

from pytest_nurb.geometry import Points
from pytest_nurb.task import Dice, grid, lettered

from .printer import distortion
from .scattering import scattered
from .size import (
    CRUSH,
    DIAMETER_BY_EYE,
    LEVELS,
    MISPRINT,
    MOST_SKEW,
    MOST_STRETCH,
    MOST_SWELL,
    OVERSIZE,
    PLACE_BY_EYE,
    RING,
    Level,
    Machine,
    Peg,
    Printer,
    Size,
    Socket,
)

_SLACK = 0.4
_WALL = RING.high - CRUSH / 2 + OVERSIZE.high + _SLACK
"""Between two planted pegs, and from one to the plate's edge."""
_THINNEST, _STEP = 3.0, 0.26
_SPREAD = 0.36
"""How far a machine's pegs are thrown from its middle, as a share of the plate's width."""
_FLATTEST = 0.5


def plant(dice: Dice) -> Size:
    level = LEVELS[(dice.level or 1) - 1]
    printer = Printer(
        stretch=(_off(dice, "stretch x", MOST_STRETCH), _off(dice, "stretch y", MOST_STRETCH)),
        skew=_off(dice, "skew", MOST_SKEW),
        swell=dice.between("swell", 0.0, MOST_SWELL, 0.001),
    )
    diameters = _diameters(dice, level)
    sides = _sides(dice, level, diameters)
    hidden = sorted(range(level.machines), key=lambda n: dice.roll(f"hidden {n}"))[: level.hidden]
    layouts = (_layout(dice, level, diameters, sides, attempt) for attempt in itertools.count())
    layout = next(each for each in layouts if each is not None and _can_be_measured(each, hidden))
    machines = tuple(
        _machine(dice, number, places @ distortion(printer).T, diameter, number in hidden)
        for number, (places, diameter) in enumerate(zip(layout, diameters, strict=True))
    )
    scale = 1 + sum(printer.stretch) / 2
    return Size(
        length=sides[0],
        width=sides[1],
        height=dice.between("height", 6.0, 9.0),
        level=level,
        planted=machines,
        sockets=tuple(
            Socket((x, y), (diameter - CRUSH + 2 * printer.swell) / scale)
            for places, diameter in zip(layout.tolist(), diameters, strict=True)
            for x, y in places
        ),
        sketched=tuple(_by_eye(dice, each) for each in machines),
        printer=printer,
        on_file=_on_file(dice, diameters),
        luck=dice.roll("luck"),
    )


def _diameters(dice: Dice, level: Level) -> list[float]:
    """Too far apart for two machines to share a socket with any safety."""
    sizes = grid(_THINNEST, _THINNEST + max(level.machines - 1, 12) * _STEP, _STEP)
    chosen = sorted(sizes, key=lambda size: dice.roll(f"diameter {size}"))[: level.machines]
    return [round(size + dice.between(f"over {size}", 0, 0.02, 0.001), 3) for size in chosen]


def _sides(dice: Dice, level: Level, diameters: list[float]) -> tuple[float, float]:
    taken = level.pegs * sum(math.pi * (each + _WALL) ** 2 / 4 for each in diameters)
    aspect = dice.between("aspect", 1.05, 1.3, 0.001)
    width = math.sqrt(taken / level.fill / aspect)
    return round(width * aspect + _WALL, 1), round(width + _WALL, 1)


def _layout(
    dice: Dice, level: Level, diameters: list[float], sides: tuple[float, float], attempt: int
) -> Points | None:
    """Each machine's places, thrown round a middle of its own. None if they jam."""
    throws = [
        [[_off(dice, f"{attempt} {machine} {peg} {axis}", 1) for axis in "xy"] for peg in pegs]
        for machine, pegs in enumerate([range(level.pegs + 1)] * level.machines)
    ]
    middles, offsets = np.split(np.array(throws), [1], axis=1)
    spread, half = _SPREAD * min(sides), np.array(sides) / 2
    thrown = middles * (half - 0.7 * spread) + offsets * spread
    radii = (np.repeat(diameters, level.pegs) + _WALL) / 2
    places = scattered(thrown.reshape(-1, 2), radii, half - _WALL / 2, dice.roll("shaking"))
    return None if places is None else places.reshape(thrown.shape)


def _can_be_measured(layout: Points, hidden: list[int]) -> bool:
    """Whether each peg has two others, in reach, whose distances fix it well. The last may hide."""
    for number, places in enumerate(layout):
        lines = places[:, None] - (places[:-1] if number in hidden else places)
        lines /= np.linalg.norm(lines, axis=2, keepdims=True).clip(1e-9)
        sines = np.abs(lines @ (lines[..., ::-1] * (1, -1)).transpose(0, 2, 1)).max(axis=(1, 2))
        if sines[-1 if lines.shape[1] < 3 else 0 :].min() < _FLATTEST:
            return False
    return True


def _machine(dice: Dice, number: int, places: Points, diameter: float, hides: bool) -> Machine:
    """Turned and numbered anew, so that nothing tells how it lay on the plate."""
    name = lettered(number)
    angle = _off(dice, f"turn of {name}", math.pi)
    turned = (places - places.mean(axis=0)) @ (1, 1j) * complex(math.cos(angle), math.sin(angle))
    centres = [(round(each.real, 3), round(each.imag, 3)) for each in turned.tolist()]
    return Machine(
        name,
        tuple(
            Peg(f"{name}{index}", centre, diameter, not hides or centre != centres[-1])
            for index, centre in enumerate(sorted(centres), 1)
        ),
    )


def _by_eye(dice: Dice, machine: Machine) -> Machine:
    def guess(what: str, value: float, within: float) -> float:
        return round(value + _off(dice, f"{what} by eye", within - 0.05), 1)

    def sketched(peg: Peg) -> Peg:
        x, y = (
            guess(f"{axis} of {peg.name}", at, PLACE_BY_EYE)
            for axis, at in zip("xy", peg.centre, strict=True)
        )
        diameter = guess(f"diameter of {machine.name}", peg.diameter, DIAMETER_BY_EYE)
        return replace(peg, centre=(x, y), diameter=diameter)

    return replace(machine, pegs=tuple(map(sketched, machine.pegs)))


def _on_file(dice: Dice, diameters: list[float]) -> tuple[float, ...]:
    slips = [0.0] * len(diameters)
    if dice.choose("misprinted", range(3)):
        slip = dice.choose("slip's way", (-1, 1)) * dice.between("slip", *MISPRINT, 0.01)
        slips[dice.choose("wrong on file", range(len(slips)))] = slip
    return tuple(round(sum(each), 2) for each in zip(diameters, slips, strict=True))


def _off(dice: Dice, label: str, most: float) -> float:
    return most * (dice.roll(label) % 200_001 / 100_000 - 1)
