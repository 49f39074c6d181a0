"""A way to pass that knows only the forum's post and what `workshop` says. See README.md."""

import math
import re
from collections.abc import Callable, Sequence

import numpy as np

from pytest_nurb.geometry import Points
from pytest_nurb.task import Question

from .nesting import Nesting
from .sheet import POST, POST_ANGLES, POST_HEIGHT, POSTS_APART, Station, sheet
from .size import CRUSH, LAYER, MISPRINT, OVERSIZE, PEG_HEIGHT, RING, Socket
from .stl import written
from .survey import Survey

_PEG = r"(?m)^([A-Z]+)\d+ +x +(\S+) +y +(\S+) .* (in|out of) reach"
_ON_A_SHEET = 6
_POST_READINGS = 8
_SPARE_WALL = 0.1


class Strategy:
    """Making one spends the budget."""

    def __init__(self, ask: Callable[[Question], str], forum: str) -> None:
        self._ask = ask
        look, on_file = ask(Question(["look"])), re.findall(r"\b([A-Z]+) (\d\.\d\d)", forum)
        left = int(re.findall(r"readings (\d+)", look)[0]) - _POST_READINGS - len(POST_ANGLES)
        self.surveys = [
            self._surveyed(name, float(diameter), look, left // len(on_file))
            for name, diameter in on_file
        ]
        stations = [
            (survey, Station(survey.name, survey.centres(), survey.diameter / 2, pair))
            for survey in self.surveys
            for pair in survey.to_gauge()
        ]
        depths = self._tried([station for _, station in stations])
        self._distortion, self._swell = self._calibrated()
        for (survey, station), depth in zip(stations, depths, strict=True):
            wedges = 1 - 2 * station.reach(depth) / np.linalg.norm(station.line)
            printed = np.linalg.norm(self._distortion @ station.line) * wedges + 2 * self._swell
            survey.add(station.pair, float(printed) + survey.diameter - 2 * CRUSH)

    def nesting(self, length: float, width: float) -> Nesting:
        patterns = [survey.centres() for survey in self.surveys]
        radii = np.array([survey.diameter + OVERSIZE.high for survey in self.surveys]) / 2
        wall = RING.high - CRUSH / 2 + _SPARE_WALL
        return Nesting(patterns, radii, wall, np.array([length, width]), self.undo)

    @property
    def undo(self) -> Points:
        return np.asarray(np.linalg.inv(self._distortion), float)

    def sockets(self, places: Points) -> list[Socket]:
        """At each machine's modelled places. Each wall is squeezed by half of what it can take."""
        scale = np.trace(self._distortion) / 2
        return [
            Socket((x, y), float((survey.diameter - CRUSH + 2 * self._swell) / scale))
            for survey, some in zip(self.surveys, places.tolist(), strict=True)
            for x, y in some
        ]

    def _surveyed(self, name: str, on_file: float, look: str, readings: int) -> Survey:
        pegs = [row[1:] for row in re.findall(_PEG, look) if row[0] == name]
        hidden = next((index for index, peg in enumerate(pegs) if peg[2] != "in"), None)
        across = ["across", f"{name}{2 if hidden == 0 else 1}"]
        (diameter,) = self._read(across)
        if misprinted := abs(diameter - on_file) > MISPRINT[0] / 2:
            diameter = float(np.mean([diameter, *self._read(across), *self._read(across)]))
        sketched = np.array([peg[:2] for peg in pegs], float)
        survey = Survey(name, sketched, hidden, diameter if misprinted else on_file)
        pairs = survey.to_read(readings - 1 - 2 * misprinted)
        overs = self._read(["over", *(f"{name}{peg + 1}" for pair in pairs for peg in pair)])
        for pair, over in zip(pairs, overs, strict=True):
            survey.add(pair, over - survey.diameter)
        return survey

    def _tried(self, stations: Sequence[Station]) -> list[float]:
        """How far each goes on."""
        depths = []
        for number, first in enumerate(range(0, len(stations), _ON_A_SHEET), 1):
            body, places = sheet(some := stations[first : first + _ON_A_SHEET])
            self._ask(Question(["print", "sheet.stl"], {"sheet.stl": written(body)}))
            for station, (x, y) in zip(some, places, strict=True):
                said = self._ask(Question(f"try {number} {station.machine} --at {x} {y}".split()))
                gap = float([*re.findall(r"stops (\S+)", said), 0][0])
                depths.append(PEG_HEIGHT - round(gap / LAYER) * LAYER)
        return depths

    def _calibrated(self) -> tuple[Points, float]:
        """The printer's distortion and swell, from the first sheet's posts."""
        height = POST_HEIGHT - 1.1
        post = f"caliper 1 {POSTS_APART / 2} 0 {height}".split()
        thick = np.mean([self._read(post) for _ in range(_POST_READINGS)])
        scales, factors = [], []
        for degrees in POST_ANGLES:
            (between,) = self._read(f"caliper 1 0 0 {height} --along {degrees}".split())
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            scales.append((between + thick) / POSTS_APART)
            factors.append((cos * cos, cos * sin, sin * sin))
        along_x, skew, along_y = np.linalg.solve(factors, scales)
        return np.array([[along_x, skew], [0, along_y]]), float(thick - POST * along_x) / 2

    def _read(self, request: list[str]) -> list[float]:
        return [float(each) for each in re.findall(r": (\S+)\n", self._ask(Question(request)))]
