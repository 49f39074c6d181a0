"""`fit_unknown` with no kernel and no process: its plate as a mesh, and its bench as a function."""

import sys
from dataclasses import replace
from importlib import import_module

import numpy as np
from manifold3d import CrossSection, Manifold

from pytest_nurb.geometry import Part
from pytest_nurb.task import Instance, Question
from pytest_nurb.task.discovery import find_task

TASK = find_task("fit_unknown")
SEARCHED = 3
"""The last level at which the strategy's search ends in seconds."""
contact, placing, printer, reference_source, stated, stl, strategy = (
    import_module(f".{name}", sys.modules[TASK.draw.__module__].__package__)
    for name in ("contact", "placing", "printer", "reference_source", "size", "stl", "strategy")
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


def plate(size, sockets, sides=96):
    """What `reference_source.source` builds, with square corners."""
    section = CrossSection.square((size.length, size.width), True)
    for each in sockets:
        section -= CrossSection.circle(each.diameter / 2, sides).translate(each.centre)
    return Manifold.extrude(section, size.height)


def misses(instance: Instance, body: Manifold) -> list[str]:
    """What each machine that it does not fit says."""
    part, checks = Part(body), (c for c in instance.task.checks if c.name.startswith("fits"))
    verdicts = (each.judge(part, instance.size, instance.measurements) for each in checks)
    return [verdict.message for verdict in verdicts if not verdict]


def by_the_plant(instance: Instance) -> Manifold:
    return plate(instance.size, instance.size.sockets)


def measured(instance: Instance):
    return strategy.Strategy(Visit(instance.size).ask, instance.files["forum.txt"])


def by_the_strategy(instance: Instance, rounds: int = 2000) -> Manifold:
    size, found = instance.size, measured(instance)
    places = found.nesting(size.length, size.width).search(rounds)
    return plate(size, [] if places is None else found.sockets(places))


def by_its_measurements(instance: Instance) -> Manifold:
    """The strategy, but for its search: each machine is laid where the plant has it."""
    found = measured(instance)
    places = _as_planted(instance, [survey.centres() for survey in found.surveys])
    return plate(instance.size, found.sockets(places @ found.undo.T))


def by_the_sketch(instance: Instance) -> Manifold:
    """Laid in the same way, from the sketch and the forum, for a printer of middling errors."""
    size = instance.size
    places = _as_planted(instance, [contact.centres_of(each.pegs) for each in size.sketched])
    sockets = [
        stated.Socket(tuple(centre), diameter - stated.CRUSH + stated.MOST_SWELL)
        for some, diameter in zip(places, size.on_file, strict=True)
        for centre in some
    ]
    return plate(size, sockets)


def widened(instance: Instance, by: float, which=slice(None)) -> Manifold:
    sockets = list(instance.size.sockets)
    sockets[which] = [replace(each, diameter=each.diameter + by) for each in sockets[which]]
    return plate(instance.size, sockets)


def _as_planted(instance, patterns):
    piece, laid = contact.Print(by_the_plant(instance), instance.size.printer), []
    for machine, pattern in zip(instance.size.machines, patterns, strict=True):
        seat = placing.best_seat(piece, machine.pegs).centres @ (1, 1j)
        own = (pattern - pattern.mean(axis=0)) @ (1, 1j)
        laid.append(seat.mean() + own * np.exp(1j * np.angle(np.vdot(own, seat - seat.mean()))))
    return np.array(laid)[..., None].view(float)
