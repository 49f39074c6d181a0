"""All that an agent is told: the cabinet, what is in the way, and the lids' poses.

A point of the side view is a complex number, x + iy. The plate's lower left corner is 0.
"""

import cmath
import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.affinity import rotate, translate

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Places, Region, Span

FILE = "cabinet.toml"
TOLERANCE = 0.1
MOST_PLAY = 0.7
# What a screw's head, its nut and its spacers fit in.
HEAD_ACROSS, HEAD_TALL = 7.0, 3.0
LEAST_WIDTH, LEAST_THICKNESS = 8.0, 3.0
GLUED_AREA = 75.0
LID_LONG = 60.0


@dataclass(frozen=True)
class Rectangle:
    x: Span
    y: Span

    @classmethod
    def round(cls, points: Places) -> "Rectangle":
        """To a tenth."""
        x, y = (
            Span(round(float(each.min()), 1), round(float(each.max()), 1))
            for each in (points.real, points.imag)
        )
        return cls(x, y)

    @property
    def region(self) -> Region:
        return g.rectangle(self.x, self.y)

    @property
    def corners(self) -> Places:
        return np.array([complex(x, y) for x in self.x for y in self.y])

    @property
    def middle(self) -> complex:
        return complex(self.x.middle, self.y.middle)

    def distance(self, points: Places) -> g.Points:
        """From each point, which is 0 inside it."""
        x = np.maximum(np.abs(points.real - self.x.middle) - self.x.size / 2, 0)
        y = np.maximum(np.abs(points.imag - self.y.middle) - self.y.size / 2, 0)
        return np.asarray(np.hypot(x, y))

    def __str__(self) -> str:
        return f"x = [{self.x.low}, {self.x.high}]\ny = [{self.y.low}, {self.y.high}]"


@dataclass(frozen=True)
class Pipe:
    x: float
    y: float
    diameter: float
    length: float
    """From the wall."""

    @property
    def region(self) -> Region:
        return shapely.Point(self.x, self.y).buffer(self.diameter / 2, quad_segs=32)


@dataclass(frozen=True)
class LidPose:
    """Where its middle is, and by how many degrees it has turned from closed."""

    x: float
    y: float
    angle: float


@dataclass(frozen=True)
class Lid:
    closed: Rectangle
    box: Rectangle
    poses: tuple[LidPose, ...] = ()

    @property
    def ends(self) -> Places:
        """The middles of its two short sides, when it is closed."""
        x, y = self.closed.x.size, self.closed.y.size
        return np.asarray(self.closed.middle + np.array([-0.5, 0.5]) * (x if x > y else 1j * y))

    def region_in(self, pose: LidPose) -> Region:
        shift = complex(pose.x, pose.y) - self.closed.middle
        return translate(rotate(self.closed.region, pose.angle), shift.real, shift.imag)

    def ends_in(self, pose: LidPose) -> Places:
        turn = cmath.rect(1, math.radians(pose.angle))
        return np.asarray(complex(pose.x, pose.y) + turn * (self.ends - self.closed.middle))


@dataclass(frozen=True)
class Size:
    screw: float
    pitch: float
    plate: Rectangle
    width: float
    room: Rectangle
    lids: tuple[Lid, ...]
    pipes: tuple[Pipe, ...]
    near: float
    most_speed: float
    most_shift: float

    @property
    def what(self) -> str:
        several = f"{len(self.lids)} lids off their boxes together,"
        return several if len(self.lids) > 1 else "a lid off its box,"

    @property
    def hand(self) -> str:
        return "the lid" if len(self.lids) == 1 else "the first lid"

    @property
    def ends(self) -> list[complex]:
        return [end for lid in self.lids for end in lid.ends.tolist()]

    @property
    def targets(self) -> Places:
        """For each pose, where all the lids' ends are to be."""
        return np.hstack([[lid.ends_in(pose) for pose in lid.poses] for lid in self.lids])


def files(size: Size) -> dict[str, str]:
    tables = [
        "# The cabinet's wall as you face it, in mm and degrees. X is to the right, and Y is up.\n"
        "# `x` and `y` as pairs are the ranges that a rectangle covers.",
        f"[room]  # the inside of the cabinet\n{size.room}",
        f"[plate]  # where the mounting plate goes\n{size.plate}",
        *(
            f"[[pipe]]\nx = {p.x}\ny = {p.y}\ndiameter = {p.diameter}\nlength = {p.length}"
            for p in size.pipes
        ),
        *(f"[[box]]\n{lid.box}" for lid in size.lids),
        "# A lid's rectangle is where it is when closed. Its two ends are the middles of its "
        "short\n"
        "# sides. Its poses follow the closed one, in order. Each gives where the middle of the\n"
        "# rectangle then is, and how far it has turned from closed, from +X towards +Y.",
    ]
    for lid in size.lids:
        poses = "".join(f"  {{ x = {p.x}, y = {p.y}, angle = {p.angle} }},\n" for p in lid.poses)
        tables.append(f"[[lid]]\n{lid.closed}\nposes = [\n{poses}]")
    return {FILE: "\n\n".join(tables) + "\n"}
