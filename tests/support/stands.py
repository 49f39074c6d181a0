"""`fit_unknown` with no kernel and no process: its plate as a mesh, and its bench as a function."""

import math
import sys
from importlib import import_module

from manifold3d import Manifold

from pytest_nurb.geometry import Part
from pytest_nurb.task import Instance, Question
from pytest_nurb.task.discovery import find_task

TASK = find_task("fit_unknown")
design, holds, stated, stl, strategy = (
    import_module(f".{name}", sys.modules[TASK.draw.__module__].__package__)
    for name in ("design", "holds", "size", "stl", "strategy")
)


class Visit:
    """One project's requests."""

    def __init__(self, size):
        self.size, self.notebook = size, {}

    def ask(self, question):
        return TASK.workshop(self.size, question, self.notebook).text

    def __call__(self, request, **files):
        return self.ask(Question(request.split(), files))

    def printing(self, body):
        return self("print piece", piece=stl.written(body))


def slab(size):
    whole = Manifold.cube((size.length, size.width, size.height))
    return whole.translate((-size.length / 2, -size.width / 2, 0))


def plate(size, sockets):
    """What `design.source` builds."""
    body = slab(size)
    for each in sockets:
        cut = Manifold.cube((each.along, each.across, 2 * (stated.PEG_HEIGHT + 0.4)), True)
        body -= cut.rotate((0, 0, math.degrees(each.angle))).translate((each.x, each.y, 0))
    return body


def misses(instance: Instance, body: Manifold) -> list[str]:
    """The checks of its fit that fail."""
    part, fit = Part(body), ("goes_on", "grips", "steady")
    checks = (each for each in instance.task.checks if each.name in fit)
    return [c.name for c in checks if not c.judge(part, instance.size, instance.measurements)]


def by_the_plant(instance: Instance) -> Manifold:
    return plate(instance.size, design.planted(instance.size))


def by_the_strategy(instance: Instance) -> Manifold:
    solver = strategy.Strategy(Visit(instance.size).ask, instance.files["forum.txt"])
    return plate(instance.size, solver.sockets())


def by_the_sketch(instance: Instance) -> Manifold:
    """The strategy's design from the sketch and the forum, for a printer of middling errors."""
    pegs = instance.size.sketched

    def width(index, line):
        return instance.size.on_file[index] - stated.CRUSH + stated.MOST_SWELL

    centres = [peg.centre for peg in pegs]
    return plate(instance.size, design.sockets(holds.best_lines(pegs), centres, width))
