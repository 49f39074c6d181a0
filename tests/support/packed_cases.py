"""Manifold models of packed_case's designs, so that its checks can be tried with no CAD kernel."""

import importlib
import itertools
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Assembly, Box, Part, Span, Z
from pytest_nurb.task import Dice
from pytest_nurb.task.discovery import find_task

TASK = find_task("packed_case")


def module(name):
    return importlib.import_module(f"..{name}", TASK.draw.__module__)


def box(x0, x1, y0, y1, z0, z1):
    return Box(Span(x0, x1), Span(y0, y1), Span(z0, z1))


def block(*ends):
    return g.block(box(*ends))


@dataclass(frozen=True)
class Design:
    size: object
    case: g.Gauge
    lid: g.Gauge
    boxes: dict[str, Box]

    def but(self, **changes):
        return replace(self, **changes)

    def asking(self, **changes):
        return self.but(size=replace(self.size, **changes))

    def moving(self, name, by):
        bounds = g.block(self.boxes[name]).translate(by).bounding_box()
        return self.but(boxes=self.boxes | {name: Box.from_bounds(bounds)})

    def assembly(self, place=None):
        solids = [self.case, self.lid, *map(g.block, self.boxes.values())]
        place = np.eye(4) if place is None else place
        return Assembly([Part(each) for each in solids], [place] * len(solids))

    def verdicts(self, *names, place=None):
        """By default, of every check but `prints`, which needs the parts as they lie on the bed."""
        parts = self.assembly(place)
        checks = [each for each in TASK.checks if (each.name in names if names else each.probed)]
        return {each.name: each.judge(parts, self.size, None) for each in checks}

    def verdict(self, name):
        return self.verdicts(name)[name]

    def faults(self, place=None):
        return {name: v.message for name, v in self.verdicts(place=place).items() if not v}


def shell(inside, seam, wall, cuts=(), pilot=2.6, clear=3.4, depth=10):
    """A case and a lid with a screw in each corner, and solid but for the cuts."""
    outer = inside.inset(-wall)
    body = g.block(outer) - g.union(cuts)
    screws = list(itertools.product(inside.x.inset(1.8), inside.y.inset(1.8)))
    pilots = g.union(g.pin(at, pilot, Z, Span(seam - depth, seam)) for at in screws)
    holes = g.union(g.pin(at, clear, Z, Span(seam, outer.z.high)) for at in screws)
    lid, case = body.split_by_plane((0, 0, 1), seam)
    return case - pilots, lid - holes


def between_posts(inside, heights):
    room = inside.but(z=heights)
    return g.block(room.but(x=room.x.inset(5.4))) + g.block(room.but(y=room.y.inset(5.4)))


@cache
def planted(seed, level):
    return module("plant").plant(Dice(TASK.name, seed, level))


def reference(seed, level, wall=None):
    plant = planted(seed, level)
    size, top = replace(plant.size, wall=wall or plant.size.wall), plant.inside.z.high
    two_decks = any(each.in_lid for each in plant.places.values())
    cuts = [between_posts(plant.inside, Span(plant.ribs, top - plant.ribs * two_decks))]
    for each in plant.places.values():
        seats = each.box.z.inset(-0.2)
        heights = Span(plant.seam, seats.high) if each.in_lid else Span(seats.low, plant.seam)
        ribs = Span(top - plant.ribs - 1, top) if each.in_lid else Span(0, plant.ribs + 1)
        heights = Span(max(heights.low, ribs.low), min(heights.high, ribs.high))
        cuts.append(g.block(each.pocket.but(z=heights)))
    cuts += map(g.block, module("reference_source").openings(plant).values())
    boxes = {name: each.box for name, each in plant.places.items()}
    return Design(size, *shell(plant.inside, plant.seam, size.wall, cuts), boxes)
