"""Manifold models for lid_linkage, which cost far less than building a project."""

import cmath
import math
from dataclasses import replace

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Assembly, Part, Span, Z
from pytest_nurb.task import Dice, Measurements
from pytest_nurb.task.discovery import find_task
from tasks.lid_linkage.cabinet import Lid, LidPose, Rectangle, Size
from tasks.lid_linkage.chain import PITCH, THICKNESS
from tasks.lid_linkage.furnishing import planted

TASK = find_task("lid_linkage")
CHECKS = {check.name: check for check in TASK.checks}


def plant_of(instance):
    return planted(Dice("lid_linkage", instance.seed, instance.level))


def xy(at):
    return at.real, at.imag


def rod(at, diameter, low, high):
    return g.pin(xy(at), diameter, Z, Span(low, high))


def bar(points, low, high, width=9.0):
    return g.prism(shapely.LineString(map(xy, points)).buffer(width / 2), Z, Span(low, high))


def bored(solid, *pivots, diameter=3.35):
    return solid - g.union(rod(at, diameter, -1, 99) for at in pivots)


def solids(instance):
    """The reference's, in their places."""
    chain, size = plant_of(instance).chain, instance.size
    made = []
    for body, low in enumerate(chain.layers[:, 0] * PITCH):
        pieces = [
            bar(each.ends[:, 0], low, low + THICKNESS)
            if each.is_bar
            else rod(each.ends.item(0), each.width, low, size.width)
            for each in chain.pieces
            if each.bodies == (body,)
        ]
        solid = g.union(pieces) if body else g.prism(size.plate.region, Z, Span(0, THICKNESS))
        pivots = (each.at for each in chain.pivots if body in each.bodies)
        made.append(bored(solid, *pivots, diameter=size.screw + 0.35))
    return made


def assembly(bodies, place=None):
    parts = [Part(each) for each in sorted(bodies, key=lambda each: -each.volume())]
    return Assembly(parts, [np.eye(4) if place is None else place] * len(parts))


def failures(instance, bodies, place=None):
    verdicts = instance.judge(assembly(bodies, place), Measurements())
    return {check.name: verdict.message for check, verdict in verdicts if not verdict}


class Parallelogram:
    """A design worked out by hand: two cranks 50 long carry the lid level, up and over."""

    left, right = 20 + 20j, 80 + 20j
    top = 18.0

    def __init__(self, start=30, end=120):
        arms = [cmath.rect(50, math.radians(a)) for a in (start, (start + end) / 2, end)]
        self.one, self.other = self.left + arms[0], self.right + arms[0]
        self.post = post = (self.one + self.other) / 2
        closed = Rectangle.round(post + np.array([-30 - 6j, 30 + 6j]))
        poses = tuple(LidPose(*xy(closed.middle + arm - arms[0]), 0) for arm in arms[1:])
        box = Rectangle.round(post + np.array([-30 - 17j, 30 - 7j]))
        plate, room = (
            Rectangle.round(np.array(c)) for c in ([0, 100 + 40j], [-99 - 99j, 199 + 199j])
        )
        lids = (Lid(closed, box, poses),)
        self.size = Size(3.0, 10.0, plate, self.top, room, lids, (), 1.0, 4, 12)
        self.parts = {
            "plate": bored(g.prism(plate.region, Z, Span(0, 3)), self.left, self.right),
            "left": self.crank(),
            "right": bored(bar([self.right, self.other], 7, 10), self.right, self.other),
            "bracket": self.bracket(),
        }

    def crank(self, low=7.0, high=10.0, width=9.0, bore=3.35, over=()):
        solid = bar([self.left, *over, self.one], low, high, width)
        return bored(solid, self.left, self.one, diameter=bore)

    def bracket(self, low=10.5, across=11.0, top=top):
        solid = bar([self.one, self.other], low, low + 3) + rod(self.post, across, low, top)
        return bored(solid, self.one, self.other)

    def but(self, **parts):
        self.parts = {name: each for name, each in (self.parts | parts).items() if each}
        return self

    def sized(self, **fields):
        self.size = replace(self.size, **fields)
        return self

    def verdict(self, check):
        return CHECKS[check].judge(assembly(self.parts.values()), self.size, Measurements())
