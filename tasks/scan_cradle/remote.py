"""The true shape of a remote. Its face is the plane z = 0, and its length lies along x.

Scans are made from this, so it uses only arithmetic and square roots, which round alike on every
platform: no power, no sine and no matrix product.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from pytest_nurb.task import Dice

Array = np.ndarray
Field = Callable[[Array], Array]
"""Negative inside a body. Points are columns: `x, y, z = points`."""

BUTTON_HEIGHT = 2.0
# Any slimmer, and the face would have no room for the buttons.
_SLIMMEST = 19.5
_STEP = 1e-4


class Hollow(NamedTuple):
    """A place for a finger, in the flank on one side."""

    side: int
    at: float
    reach: float
    depth: float
    slant: float


class Button(NamedTuple):
    x: float
    y: float
    radius: float


@dataclass(frozen=True)
class Remote:
    """An outline, a widest line that rises and falls round it, and a back that swells from that."""

    half_length: float
    half_width: float
    swell: float
    taper: float
    bend: float
    roundness: float
    fullness: float
    waves: tuple[float, float, float, float]
    hollows: tuple[Hollow, ...]
    small: Button
    large: Button

    @classmethod
    def numbered(cls, number: int, length: float) -> Self:
        dice = Dice("remote", number)

        def draw(label: str, low: float, high: float) -> float:
            return dice.between(label, low, high, (high - low) / 100)

        def either(label: str, low: float, high: float) -> float:
            return dice.choose(f"sign of {label}", (-1, 1)) * draw(label, low, high)

        def hollow(label: str, side: int, at: float, reach: float, depth: float) -> Hollow:
            depth *= draw(label, 0.9, 1.15)
            return Hollow(side, at, reach, depth, draw(f"slant of {label}", -0.25, 0.25))

        hand, grip = dice.choose("hand", (-1, 1)), draw("grip", -4, 4)
        along, across = either("along", 0.15, 0.17) * length, either("across", 2, 4)
        return cls(
            half_length=length / 2,
            half_width=max(draw("width", 0.25, 0.29) * length, _SLIMMEST),
            swell=max(draw("swell", 0.245, 0.275) * length, _SLIMMEST),
            taper=either("taper", 0.08, 0.18),
            bend=either("bend", 1.5, 4),
            roundness=draw("roundness", 1.1, 1.7),
            fullness=draw("fullness", 0.3, 0.5),
            waves=(
                draw("level", -12.5, -11.5),
                either("pitch", 1.5, 2.5),
                either("roll", 1, 2),
                either("saddle", 1, 2),
            ),
            hollows=(
                hollow("thumb", hand, draw("thumb at", -10, 10), 19, 3.6),
                hollow("first finger", -hand, grip - 12, 14, 2.6),
                hollow("second finger", -hand, grip + 12, 14, 2.6),
            ),
            small=Button(-along, -across, draw("small", 3.8, 4.4)),
            large=Button(along, across, draw("large", 5.8, 6.4)),
        )

    def plan(self, x: Array, y: Array) -> Array:
        """0 in the middle, and 1 on the outline seen from above."""
        u = x / self.half_length
        v = (y - self.bend * (u * u - 0.3)) / (self.half_width * (1 + self.taper * u.clip(-2, 2)))
        uu, vv = u * u, v * v
        out = np.sqrt(uu * uu + self.roundness * uu * vv + vv * vv)
        for side, at, reach, depth, slant in self.hollows:
            off, flank = (x - at - slant * (y - side * self.half_width)) / reach, side * v
            bump, flank = np.maximum(1 - off * off, 0), np.maximum(flank, 0)
            out = out + 2.6 * depth / self.half_width * bump * bump * bump * flank * flank * flank
        return np.asarray(out * (1 - self.fullness + self.fullness * out))

    def widest(self, x: Array, y: Array) -> Array:
        """The height at which the remote is widest."""
        u, v = x / self.half_length, y / self.half_width
        level, pitch, roll, saddle = self.waves
        return np.asarray(level + pitch * u + roll * v + saddle * (u * u - v * v))

    def shell(self, points: Array) -> Array:
        """The field of the body before its face is cut. It changes by about 1 in a millimetre."""
        x, y, z = points
        rise = (z - self.widest(x, y)) / self.swell
        return np.asarray(9 * (self.plan(x, y) + rise * rise - 1))

    def whole(self, points: Array) -> Array:
        """The field of the body, with its face and its buttons."""
        x, y, z = points
        field = np.maximum(self.shell(points), z)
        for button in (self.small, self.large):
            rim = np.sqrt(np.square(x - button.x) + np.square(y - button.y)) - button.radius
            field = np.minimum(field, np.maximum(rim, np.abs(z) - BUTTON_HEIGHT))
        return np.asarray(field)


def dot(one: Array, other: Array) -> Array:
    return np.asarray(one[0] * other[0] + one[1] * other[1] + one[2] * other[2])


def norm(vectors: Array) -> Array:
    return np.asarray(np.sqrt(dot(vectors, vectors)))


def distances(field: Field, points: Array) -> tuple[Array, Array]:
    """How far points near a surface lie outside it, and its normals there."""
    here = field(points)
    slope = np.array([field(points + _STEP * way[:, None]) - here for way in np.eye(3)]) / _STEP
    steepness = np.maximum(norm(slope), 1e-9)
    return here / steepness, slope / steepness
