"""Manifold models of lid_linkage's reference, which cost far less than building it."""

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Assembly, Part, Span, Z
from pytest_nurb.task import Dice, Measurements
from tasks.lid_linkage.chain import PITCH, THICKNESS
from tasks.lid_linkage.furnishing import planted


def plant_of(instance):
    return planted(Dice("lid_linkage", instance.seed, instance.level))


def xy(at):
    return at.real, at.imag


def solids(instance, fit=0.35, width=9.0, thickness=THICKNESS, post=11.0):
    """In their places. The plate is first."""
    chain, size = plant_of(instance).chain, instance.size
    made = []
    for body, layer in enumerate(chain.layers[:, 0] * PITCH):
        own = [each for each in chain.pieces if each.bodies == (body,)]
        lines = [shapely.LineString(map(xy, each.ends[:, 0])) for each in own if each.is_bar]
        outline = shapely.union_all(lines).buffer(width / 2) if body else size.plate.region
        for pivot in (each for each in chain.pivots if body in each.bodies):
            outline -= g.disc(xy(pivot.at), size.screw + fit)
        solid = g.prism(outline, Z, Span(layer, layer + (thickness if body else THICKNESS)))
        for each in (each for each in own if not each.is_bar):
            solid += g.pin(xy(each.ends.item(0)), post, Z, Span(layer, size.width))
        made.append(solid)
    return made


def assembly(bodies):
    bodies = sorted(bodies, key=lambda each: -each.volume())
    return Assembly([Part(each) for each in bodies], [np.eye(4)] * len(bodies))


def failures(instance, bodies):
    verdicts = instance.judge(assembly(bodies), Measurements())
    return {check.name: verdict for check, verdict in verdicts if not verdict}
