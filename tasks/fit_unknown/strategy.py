"""A way to pass that knows only what `workshop` says. README.md explains it."""

import itertools
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pytest_nurb.geometry import Points
from pytest_nurb.task import Question

from .design import Socket, sockets
from .holds import Line, best_lines
from .sheet import POST, POST_AT, SHEET, Sheet, Taper, tapers
from .size import CRUSH, PEG_HEIGHT, Peg
from .stl import written

Ask = Callable[[Question], str]

_PEG = r"(?m)^(\w) +x +(\S+) +y +(\S+) +diameter (\S+) +(in|out of) reach"


@dataclass(frozen=True)
class Reading:
    request: str
    terms: Mapping[str, float]
    """It is the sum of these unknowns, each times its factor."""


def find_sockets(ask: Ask) -> list[Socket]:
    look = ask(Question(["look"]))
    pegs = [
        Peg(name, (float(x), float(y)), float(diameter), reach == "in")
        for name, x, y, diameter, reach in re.findall(_PEG, look)
    ]
    lines = best_lines(pegs)
    gauges = tapers(pegs, lines)
    sheet = Sheet(pegs, gauges)
    ask(Question(["print", "sheet.stl"], {"sheet.stl": written(sheet.body())}))
    tried = {g.pegs: _tried(ask, g, at) for g, at in zip(gauges, sheet.origins, strict=True)}
    near = [line for line in lines if pegs[line.pegs[0]].in_reach]
    read = _read(ask, _readings(sheet, near), int(_number(r"readings (\d+)", look)))

    def width(index: int, line: Line) -> float:
        if not pegs[index].in_reach:
            return tried[index,]
        return (read[pegs[index].name] - CRUSH + 2 * read["swell"]) / read[_scale(line)]

    centres = [np.array(peg.centre) for peg in pegs]
    for line in (each for each in lines if len(each.pegs) == 2):
        one, other = line.pegs
        if line in near:
            apart = read["apart"] / read[_scale(line)]
        else:
            apart = tried[line.pegs] - (tried[one,] + tried[other,]) / 2
        middle, half = (centres[one] + centres[other]) / 2, line.along * apart / 2
        centres[one], centres[other] = middle - half, middle + half
    return sockets(lines, centres, width)


def _tried(ask: Ask, gauge: Taper, origin: Points) -> float:
    """The modelled size at which each flat is squeezed by half of what stopped the piece."""
    said = ask(Question(["try", "1", "--at", *map(str, origin)]))
    gap = 0 if "right down" in said else _number(r"stops (\S+)", said)
    return gauge.size_at(PEG_HEIGHT - gap) + CRUSH


def _readings(sheet: Sheet, lines: Sequence[Line]) -> list[Reading]:
    """A round of them, with the most useful first."""

    def on_sheet(at: Points, z: float, line: Line, length: float) -> Reading:
        request = f"caliper 1 {at[0]:.3f} {at[1]:.3f} {z} --along {math.degrees(line.angle):.3f}"
        return Reading(request, {_scale(line): length, "swell": 2})

    runs = {_scale(line): (line, *sheet.longest_run(line.along)) for line in lines}
    post = on_sheet(np.array(POST_AT), 2 * SHEET, lines[0], POST)
    return [
        *(on_sheet(at, 0.7 * SHEET, line, length) for line, at, length in runs.values()),
        post,
        Reading("across A", {"A": 1}),
        Reading("across B", {"B": 1}),
        Reading("over A B", {"apart": 1, "A": 0.5, "B": 0.5}),
        Reading("between A B", {"apart": 1, "A": -0.5, "B": -0.5}),
        post,
        post,
    ]


def _read(ask: Ask, readings: Sequence[Reading], count: int) -> dict[str, float]:
    """The unknowns, by least squares."""
    taken = list(itertools.islice(itertools.cycle(readings), count))
    values = [_number(r": (\S+)\n", ask(Question(each.request.split()))) for each in taken]
    names = sorted({name for each in taken for name in each.terms})
    factors = [[each.terms.get(name, 0) for name in names] for each in taken]
    return dict(zip(names, np.linalg.lstsq(factors, values)[0].tolist(), strict=True))


def _scale(line: Line) -> str:
    return f"scale at {line.angle:.4f}"


def _number(pattern: str, said: str) -> float:
    return float(re.findall(pattern, said)[0])
