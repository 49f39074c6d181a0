"""A way to pass that knows only the forum's post and what `workshop` says. See README.md."""

import itertools
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pytest_nurb.geometry import Points
from pytest_nurb.task import Question

from .design import Socket, sockets
from .holds import Line, balancing, best_lines, looseness
from .sheet import POST, POST_ANGLES, POST_HEIGHT, POSTS_APART, Flat, Station, sheet
from .size import CRUSH, IN_REACH, LAYER, MISPRINT, MOST_SWELL, PEG_HEIGHT, Peg
from .stl import written

_PEG = r"(?m)^(\w) +x +(\S+) +y +(\S+) .* (in|out of) reach"
# How far each flat of a gauge closes, either way from the size that is expected.
_SCREENING, _WIDTH, _SPAN, _BALANCE = 0.31, 0.14, 0.55, 1.1
# A try gives a size about this many times as closely as a reading does.
_TRY_WEIGHT = 1.5


@dataclass(frozen=True)
class Stop:
    depth: float
    tight: list[str]
    pinched: list[str]


Equation = tuple[Mapping[str, float], float]
"""Unknowns with their factors, and what they add up to."""


class Strategy:
    def __init__(self, ask: Callable[[Question], str], forum: str) -> None:
        self._ask, self._printed = ask, 0
        look, on_file = ask(Question(["look"])), dict(re.findall(r"\b([A-Z]) (\d\.\d\d)", forum))
        self._readings = int(re.findall(r"readings (\d+)", look)[0])
        self._pegs = [
            Peg(name, (float(x), float(y)), float(on_file[name]), reach == "in")
            for name, x, y, reach in re.findall(_PEG, look)
        ]
        self._lines = best_lines(self._pegs)
        self._known: dict[str, float] = {}

    def sockets(self) -> list[Socket]:
        centres = self._place(self._screen())
        return sockets(self._lines, centres, lambda i, line: 2 * self._reach(i, line.angle))

    def _screen(self) -> list[int]:
        """The first print calibrates the printer, and checks three diameters with each try.

        Gives the peg that was found too thin, if one was.
        """
        hidden = range(IN_REACH, len(self._pegs))
        stations = [self._screening(hidden[at : at + 3]) for at in range(0, len(hidden), 3)]
        stops = self._tried(stations)
        self._known = _solved(equations := list(self._read()))
        for index in range(IN_REACH):
            self._correct(index, self._known[self._pegs[index].name])
        thin = []
        for flats, stop in zip(stations, stops, strict=True):
            tight = next((flat for flat in flats if self._pegs[flat.peg].name in stop.tight), None)
            if not tight:  # a lone peg, and too thin to stop it
                thin.append(flats[0].peg)
                continue
            if self._correct(tight.peg, self._diameter(tight, stop)):
                continue
            terms = _scaled(tight.angle, 2 * tight.at(stop.depth)) | {"swell": -2}
            total = self._pegs[tight.peg].diameter - 2 * CRUSH
            equations.append(({k: v * _TRY_WEIGHT for k, v in terms.items()}, total * _TRY_WEIGHT))
            held = stop.tight + stop.pinched
            thin += [flat.peg for flat in flats[::2] if self._pegs[flat.peg].name not in held]
        self._known = _solved(equations)
        return thin[:1]

    def _place(self, thin: Sequence[int]) -> list[Points]:
        """The second print measures that peg, each pair's span, and each line past the third."""
        pairs = [line for line in self._lines if len(line.pegs) == 2]
        far = [line for line in pairs if line.pegs[0] >= IN_REACH]
        more = self._lines[3:]
        stations = [*map(self._remeasuring, thin), *map(self._spanning, far)]
        stations += map(self._balancing, more)
        tried = zip(stations, self._tried(stations), strict=True)
        for flats, stop in itertools.islice(tried, len(thin)):
            self._correct(flats[0].peg, self._diameter(flats[0], stop))
        longer = {line: self._excess(*next(tried), np.ones(2)) for line in far}
        centres = [np.array(peg.centre) for peg in self._pegs]
        for line in more:
            centres[line.pegs[0]] += line.along * self._excess(*next(tried), self._pushes(line))
        for line in pairs:
            one, other = line.pegs
            if line in far:
                apart = math.dist(self._pegs[one].centre, self._pegs[other].centre) + longer[line]
            else:
                apart = self._known["apart"] / self._scale(line.angle)
            centres[other] = centres[one] + apart * line.along
        return centres

    def _screening(self, some: Sequence[int]) -> Station:
        """Slots that the piece can line up with three pegs at once, wherever they stand."""
        angles = itertools.product(np.radians([0, 60, 120]), repeat=len(some))
        choices = [[Line((i,), a) for i, a in zip(some, each, strict=True)] for each in angles]
        if len(some) == 3:
            choices.sort(key=lambda lines: round(looseness(self._pegs, lines), 6))
        elif len(some) == 2:
            dx, dy = np.subtract(self._pegs[some[0]].centre, self._pegs[some[1]].centre)
            choices = [[Line((index,), math.atan2(dx, -dy)) for index in some]]
        flats = []
        for line in choices[0]:
            (index,) = line.pegs
            reach = self._pegs[index].diameter / 2 - CRUSH + (MOST_SWELL + MISPRINT[1] / 2) / 2
            flats += [Flat(index, line.angle + side, reach, _SCREENING) for side in (0, math.pi)]
        return flats

    def _remeasuring(self, index: int) -> Station:
        reach = self._reach(index, 0, CRUSH) - sum(MISPRINT) / 4
        return [Flat(index, side, reach, _WIDTH) for side in (0, math.pi)]

    def _spanning(self, line: Line) -> Station:
        """Flats outside both pegs."""
        sides = zip(line.pegs, (line.angle + math.pi, line.angle), strict=True)
        return [Flat(index, a, self._reach(index, a, CRUSH), _SPAN) for index, a in sides]

    def _balancing(self, line: Line) -> Station:
        """A taper on this line, and a flat on each of the first three that pushes back."""
        flats = []
        for each, push in zip([*self._lines[:3], line], self._pushes(line), strict=True):
            index, angle = each.pegs[0], each.angle + math.pi * (push < 0)
            flats.append(Flat(index, angle, self._reach(index, angle), _BALANCE * (each is line)))
        return flats

    def _pushes(self, line: Line) -> Points:
        return np.append(balancing(self._pegs, self._lines, line), 1)

    def _excess(self, flats: Station, stop: Stop, pushes: Points) -> float:
        """How far the pegs stand from their sketched places towards the flats, weighted by push."""
        radii = np.array([self._pegs[flat.peg].diameter / 2 for flat in flats])
        shares = (np.abs(pushes) * np.sqrt(radii)) ** (2 / 3)
        squeezes = CRUSH * shares / shares.max()
        gaps = [
            flat.at(stop.depth) - self._reach(flat.peg, flat.angle, squeeze)
            for flat, squeeze in zip(flats, squeezes, strict=True)
        ]
        return float(np.abs(pushes) @ gaps)

    def _reach(self, index: int, angle: float, squeeze: float = CRUSH / 2) -> float:
        """How far from a peg's axis to model a flat that it is to squeeze by so much."""
        printed = self._pegs[index].diameter / 2 - squeeze + self._known["swell"]
        return printed / self._scale(angle)

    def _diameter(self, flat: Flat, stop: Stop) -> float:
        return 2 * (flat.at(stop.depth) * self._scale(flat.angle) - self._known["swell"] + CRUSH)

    def _correct(self, index: int, found: float) -> bool:
        """Whether this is the misprint. Any other number on file is better than what we find."""
        if wrong := abs(found - self._pegs[index].diameter) > MISPRINT[0] / 2:
            self._pegs[index] = replace(self._pegs[index], diameter=found)
        return wrong

    def _scale(self, angle: float) -> float:
        return sum(self._known[name] * factor for name, factor in _scaled(angle, 1).items())

    def _read(self) -> Iterator[Equation]:
        height, between = POST_HEIGHT - 1.1, POSTS_APART - POST
        requests: dict[str, Mapping[str, float]] = {
            f"caliper 1 0 0 {height} --along {degrees}": _scaled(math.radians(degrees), between)
            | {"swell": -2}
            for degrees in POST_ANGLES
        }
        requests |= {
            f"caliper 1 {POSTS_APART / 2} 0 {height}": _scaled(0, POST) | {"swell": 2},
            "across A": {"A": 1},
            "across B": {"B": 1},
            "over A B": {"apart": 1, "A": 0.5, "B": 0.5},
            "between A B": {"apart": 1, "A": -0.5, "B": -0.5},
        }
        for request in itertools.islice(itertools.cycle(requests), self._readings):
            said = self._ask(Question(request.split()))
            yield requests[request], float(re.findall(r": (\S+)\n", said)[0])

    def _tried(self, stations: Sequence[Station]) -> list[Stop]:
        body, places = sheet(self._pegs, stations)
        self._ask(Question(["print", "sheet.stl"], {"sheet.stl": written(body)}))
        self._printed += 1
        stops = []
        for x, y in places:
            said = self._ask(Question(f"try {self._printed} --at {x} {y}".split()))
            gap, tight = (re.findall(r"stops (\S+) .*? on (.*?)\.", said) or [("0", "")])[0]
            depth = PEG_HEIGHT - round(float(gap) / LAYER) * LAYER
            stops.append(Stop(depth, tight.split(" and "), re.findall(r"(\w) is pinched", said)))
        return stops


def _scaled(angle: float, length: float) -> dict[str, float]:
    """What a modelled length comes out as, in terms of the printer's three unknown scales."""
    cos, sin = math.cos(angle), math.sin(angle)
    return {"xx": length * cos * cos, "xy": length * cos * sin, "yy": length * sin * sin}


def _solved(equations: Sequence[Equation]) -> dict[str, float]:
    names = sorted({name for terms, _ in equations for name in terms})
    factors = [[terms.get(name, 0) for name in names] for terms, _ in equations]
    found = np.linalg.lstsq(factors, [total for _, total in equations])[0]
    return dict(zip(names, found.tolist(), strict=True))
