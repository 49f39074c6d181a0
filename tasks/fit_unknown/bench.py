"""The person at the bench, who measures, prints and tries things, within a budget."""

import math
from collections.abc import Sequence
from string import digits
from typing import Literal

import numpy as np
import shapely
from pydantic import BaseModel

from pytest_nurb.geometry import Box, Gauge, Point, Point2, Points, Region, from_contours
from pytest_nurb.task import Dice, Notebook, Refusal

from .contact import LAYERS, RAYS, Print, Seat, Touch, centres_of, radii_of, turned
from .placing import best_seat
from .printer import distortion, modelled_layer, printed
from .size import BED, CALIPER_ERROR, CRUSH, GAP_ERROR, LAYER, PEG_HEIGHT, Machine, Peg, Size
from .stl import read_solid

Cost = Literal["readings", "prints", "tries"]
COSTS: tuple[Cost, ...] = "readings", "prints", "tries"

_LOG = "log.json"
_OFF_A_WALL = 0.25
_FAINTEST = 0.002
_SIDES = "+X", "+X+Y", "+Y", "-X+Y", "-X", "-X-Y", "-Y", "+X-Y"


class Entry(BaseModel):
    cost: Cost
    said: str


class Log(BaseModel):
    entries: list[Entry] = []


class Bench:
    def __init__(self, size: Size, notebook: Notebook) -> None:
        self._size, self._notebook = size, notebook
        self.log = Log.model_validate_json(notebook.get(_LOG, b"{}"))

    def left(self, cost: Cost) -> int:
        allowed: int = getattr(self._size.level, cost)
        return allowed - self._spent(cost)

    def afford(self, cost: Cost, count: int = 1) -> None:
        if (left := self.left(cost)) <= 0:
            raise Refusal(f"there are no {cost} left")
        if left < count:
            raise Refusal(f"that takes {count} {cost}, and I have time for only {left} more")

    def diameter(self, name: str) -> str:
        peg = self._in_reach(name)
        return self._reading(f"Across peg {peg.name}", peg.diameter)

    def span(self, one: str, other: str, over: bool) -> str:
        a, b = self._in_reach(one), self._in_reach(other)
        if a == b or _machine_of(one) != _machine_of(other):
            raise Refusal(f"name two different pegs of one machine, not {a.name} and {b.name}")
        radii = (a.diameter + b.diameter) / 2
        what = f"{'Over' if over else 'Between'} pegs {a.name} and {b.name}"
        return self._reading(what, math.dist(a.centre, b.centre) + (radii if over else -radii))

    def print_piece(self, name: str, data: bytes) -> str:
        self.afford("prints")
        box = Box.from_bounds(read_solid(name, data).bounding_box())
        if (longest := max(box.x.size, box.y.size, box.z.size)) > BED + 1e-3:
            raise Refusal(f"{name} is {longest:.1f} long, and the printer takes {BED:g} each way")
        number = self._spent("prints") + 1
        self._notebook[f"piece_{number}.stl"] = data
        return self._note("prints", f"Printed piece {number}.")

    def caliper(self, number: int, at: Point, degrees: float) -> str:
        """Across the material or the opening at a point of a piece."""
        self.afford("readings")
        body, printer = self._piece(number), self._size.printer
        layer = modelled_layer(body, math.floor((at[2] - body.bounding_box()[2]) / LAYER))
        point, along = np.array(at[:2]), turned(np.array([1.0, 0]), math.radians(degrees))
        # A refusal is free, so it goes by the model and tells nothing of the printer.
        model = from_contours(layer)
        if _width(model, point, along) is None:
            raise Refusal(f"along that line, piece {number} has no wall on each side of the point")
        if model.boundary.distance(shapely.Point(point)) < _OFF_A_WALL:
            raise Refusal(f"choose a point that is at least {_OFF_A_WALL} from every wall")
        real = from_contours(printed(layer, printer))
        width = _width(real, distortion(printer) @ point, distortion(printer) @ along)
        what = "material" if shapely.contains_xy(model, *point) else "opening"
        place = "({:g}, {:g}, {:g})".format(*at)
        said = f"Across the {what} of piece {number} at {place}, along {degrees:g}°"
        return self._reading(said, width or 0)

    def try_on(self, number: int, name: str, at: Point2 | None, degrees: float) -> str:
        self.afford("tries")
        printer, machine = self._size.printer, self._machine(name)
        piece, pegs = Print(self._piece(number), printer), machine.pegs
        what = f"Piece {number} on {machine.name}"
        if at:
            centres = turned(centres_of(pegs), math.radians(degrees)) + distortion(printer) @ at
            what += f" at ({at[0]:g}, {at[1]:g})" + (f", turned {degrees:g}°" if degrees else "")
        elif found := best_seat(piece, pegs):
            centres = found.centres
        else:
            return self._note("tries", f"{what}: I find no sockets for its pegs. Give --at.")
        depth, seat = _pushed(Seat(piece, piece.walls(1), centres, radii_of(pegs)))
        if depth == LAYERS:
            said = f"it goes right down. {_seated(seat, pegs)}"
        else:
            gap = PEG_HEIGHT - depth * LAYER + self._error("tries", GAP_ERROR)
            tight = [peg.name for peg, by in zip(pegs, seat.squeezes, strict=True) if by > CRUSH]
            said = f"it stops {gap:.2f} above the floor, tight on {' and '.join(tight)}."
            others = zip(pegs, seat.touches, strict=True)
            said = " ".join([said, *(_feel(*each) for each in others if each[0].name not in tight)])
        return self._note("tries", f"{what}: {said}")

    def _machine(self, name: str) -> Machine:
        machines = {each.name: each for each in self._size.machines}
        if not (machine := machines.get(name.upper())):
            raise Refusal(f"there is no machine {name}. They are {', '.join(machines)}")
        return machine

    def _in_reach(self, name: str) -> Peg:
        pegs = {peg.name: peg for peg in self._machine(_machine_of(name)).pegs}
        if not (peg := pegs.get(name.upper())):
            raise Refusal(f"there is no peg {name}. That machine has {', '.join(pegs)}")
        if not peg.in_reach:
            raise Refusal(f"the calipers cannot reach peg {peg.name}. A test piece can")
        return peg

    def _piece(self, number: int) -> Gauge:
        if (data := self._notebook.get(f"piece_{number}.stl")) is None:
            raise Refusal(f"no piece {number} has been printed")
        return read_solid(f"piece {number}", data)

    def _reading(self, what: str, true: float) -> str:
        self.afford("readings")
        return self._note(
            "readings", f"{what}: {true + self._error('readings', CALIPER_ERROR):.2f}"
        )

    def _error(self, cost: Cost, most: float) -> float:
        """It leaves room for rounding to a hundredth."""
        dice, most = Dice(cost, self._size.luck), most - 0.005
        return dice.between(str(self._spent(cost)), -most, most, 0.001)

    def _spent(self, cost: Cost) -> int:
        return sum(entry.cost == cost for entry in self.log.entries)

    def _note(self, cost: Cost, said: str) -> str:
        self.log.entries.append(Entry(cost=cost, said=said))
        self._notebook[_LOG] = self.log.model_dump_json().encode()
        return said


def _machine_of(peg: str) -> str:
    return peg.rstrip(digits).upper() or peg


def _width(layer: Region, point: Points, along: Points) -> float | None:
    """From the last wall before the point to the first one after it."""
    along = along / np.linalg.norm(along)
    line = shapely.LineString([point - 2 * BED * along, point + 2 * BED * along])
    ends = (shapely.get_coordinates(line.intersection(layer.boundary)) - point) @ along
    before, after = ends[ends <= 0], ends[ends > 0]
    return float(after.min() - before.max()) if len(before) and len(after) else None


def _pushed(seat: Seat) -> tuple[int, Seat]:
    """How many layers the pegs get through, and how they lie in the next, or at the end."""
    for depth in range(1, LAYERS + 1):
        seat = Seat(seat.piece, seat.piece.walls(depth), seat.centres, seat.radii).settled()
        if seat.binds:
            return depth - 1, seat
    return LAYERS, seat


def _seated(seat: Seat, pegs: Sequence[Peg]) -> str:
    return " ".join(
        f"{peg.name} is gripped." if pinch >= 0 else _feel(peg, touch)
        for peg, touch, pinch in zip(pegs, seat.touches, seat.pinches, strict=True)
    )


def _feel(peg: Peg, touch: Touch) -> str:
    if touch.pinch >= 0:
        return f"{peg.name} is pinched."
    if touch.squeeze.max() < _FAINTEST:
        return f"{peg.name} is loose."
    x, y = touch.squeeze.clip(0) @ RAYS
    side = _SIDES[round(math.atan2(y, x) / math.tau * len(_SIDES)) % len(_SIDES)]
    return f"{peg.name} rubs on its {side} side."
