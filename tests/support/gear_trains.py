"""Gear trains as Manifold models, so that a test needs no CAD kernel."""

import dataclasses
import importlib
import math
from functools import cache

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Span, X, Z
from pytest_nurb.grading.grade import CheckResult, Grade
from pytest_nurb.task import Dice
from pytest_nurb.task.discovery import find_task

TASK = find_task("gear_train")
plants, sizes, sources = (
    importlib.import_module(f"..{name}", TASK.draw.__module__)
    for name in ("plant", "size", "reference_source")
)


def repeated(teeth, radii, halves):
    """The outline that has these half angles of a tooth at these radii, and a tooth on +X."""
    middles = np.arange(teeth)[:, None] * math.tau / teeth
    corners = np.r_[radii, radii[::-1]] * np.exp(1j * (middles + np.r_[-halves, halves[::-1]]))
    return shapely.Polygon(np.c_[corners.real.ravel(), corners.imag.ravel()])


@cache
def involute(teeth, module=1.2, backlash=0.37, pressure=20, shift=0, addendum=0.9, dedendum=1.25):
    pitch, angle = module * teeth / 2, math.radians(pressure)
    radii = pitch + module * (shift + np.linspace(-dedendum, addendum, 8))
    rolled = np.arccos(np.minimum(pitch * math.cos(angle) / radii, 1))
    thick = module * (math.pi / 2 + 2 * shift * math.tan(angle)) - backlash / 2
    halves = thick / 2 / pitch + math.tan(angle) - angle - np.tan(rolled) + rolled
    return repeated(teeth, radii, halves)


def solid(*layers, bore=3.2):
    """Layers of (outline, height), from the bed up."""
    tops = np.cumsum([0, *(height for _, height in layers)])
    prisms = [g.prism(shape, Z, Span(*tops[n : n + 2])) for n, (shape, _) in enumerate(layers)]
    return g.union(prisms) - g.pin((0, 0), bore, Z, Span(-1, 99))


def pose(x, y, z=1.0, turn=0.0, flip=0):
    return g.shifted((x, y, z)) @ g.turned(Z, (0, 0), turn) @ g.turned(X, (0, 0), flip)


@dataclasses.dataclass(frozen=True)
class Design:
    size: object
    gears: tuple
    """Each is a solid as it prints, and its pose."""

    def asking(self, **limits):
        return dataclasses.replace(self, size=dataclasses.replace(self.size, **limits))

    def housed(self, **changes):
        return self.asking(housing=dataclasses.replace(self.size.housing, **changes))

    def plus(self, *gears):
        return dataclasses.replace(self, gears=(*self.gears, *gears))

    def moved(self, by):
        return dataclasses.replace(self, gears=tuple((body, by @ at) for body, at in self.gears))

    def verdicts(self):
        parts = {id(body): g.Part(body) for body, _ in self.gears}
        whole = g.Assembly([parts[id(body)] for body, _ in self.gears], [e[1] for e in self.gears])
        # Level 3 has every check.
        instance = dataclasses.replace(_level_3(), size=self.size)
        return dict(instance.judge(whole, instance.measurements))

    def faults(self):
        found = {check.name: verdict for check, verdict in self.verdicts().items() if not verdict}
        return {name: each for name, each in found.items() if not each.message.startswith("needs ")}

    def reward(self):
        checks = [
            CheckResult(
                stage="dimension",
                name=check.name,
                passed=verdict.holds,
                weight=check.weight,
                margin=verdict.margin,
                role=check.role,
            )
            for check, verdict in self.verdicts().items()
        ]
        least = min(each.margin for each in checks)
        flex = CheckResult(stage="flex", name="probe", passed=least == 1, margin=least)
        return Grade.scored([*checks, flex], None).reward


@cache
def _level_3():
    return TASK.instance(1, 3)


@cache
def planted(seed, level):
    return plants.plant(Dice(TASK.name, seed, level))


def reference(seed, level):
    size, train = planted(seed, level)

    @cache
    def printed(*kind):
        rings = [involute(teeth, train.module) for teeth in kind if teeth]
        return solid(*zip(rings, (plants.FACE, plants.DECK), strict=False), bore=size.shaft + 0.2)

    rows = sources.rows(train)
    return Design(size, tuple((printed(a, b), pose(*at, *turns)) for a, b, at, *turns in rows))
