"""A plate that pinches each peg between flats, and the planted one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from pytest_nurb.geometry import Points

from .holds import Line, best_lines
from .printer import distortion
from .size import CRUSH, PEG_HEIGHT, Size

END_ROOM = 2.0
"""Between a peg and each end of its slot."""

_SOURCE = """from nurb import Box, Pos, Rot, part

LENGTH = {length}
WIDTH = {width}
DEPTH = {depth}

# As modelled, so with the printer's errors allowed for: x, y, degrees, and the size along and
# across that direction.
SOCKETS = [
{sockets}
]


@part
def fit_unknown(height={height}, oversize=0.0):
    body = Pos(0, 0, height / 2) * Box(LENGTH, WIDTH, height)
    for x, y, degrees, along, across in SOCKETS:
        socket = Box(along + oversize, across + oversize, DEPTH)
        body -= Pos(x, y, DEPTH / 2) * Rot(0, 0, degrees) * socket
    return body
"""


@dataclass(frozen=True)
class Socket:
    x: float
    y: float
    angle: float
    along: float
    across: float


def sockets(
    lines: Sequence[Line], centres: Sequence[Points], width: Callable[[int, Line], float]
) -> list[Socket]:
    """From each peg's place, and the modelled width that grips it along a line."""
    found = []
    for index, (x, y) in enumerate(centres):
        first, *square = (line for line in lines if index in line.pegs)
        along = width(index, first)
        across = width(index, square[0]) if square else along + 2 * END_ROOM
        found.append(Socket(x, y, first.angle, along, across))
    return found


def source(length: float, width: float, height: float, cuts: Sequence[Socket]) -> str:
    rows = (
        f"    ({s.x:.3f}, {s.y:.3f}, {math.degrees(s.angle):.2f}, {s.along:.3f}, {s.across:.3f}),"
        for s in cuts
    )
    sizes = {"length": length, "width": width, "height": height, "depth": PEG_HEIGHT + 0.4}
    return _SOURCE.format(**sizes, sockets="\n".join(rows))


def planted(size: Size, lines: Sequence[Line] = ()) -> list[Socket]:
    """With each wall squeezed by half of what it can take."""
    undo = np.linalg.inv(distortion(size.printer))

    def width(index: int, line: Line) -> float:
        printed = size.pegs[index].diameter - CRUSH + 2 * size.printer.swell
        return float(printed * np.linalg.norm(line.along @ undo))

    return sockets(lines or best_lines(size.pegs), [undo @ peg.centre for peg in size.pegs], width)
