"""Cradles for scan_cradle's seed 13 that are made without a CAD kernel."""

import numpy as np

from pytest_nurb import geometry as g
from tasks.scan_cradle.placing import Place
from tasks.scan_cradle.surface import surface_of
from tasks.scan_cradle.task import task

SIZE = task.size
TRUE = surface_of(SIZE.scan, SIZE.length)
SQUARE = Place(None, TRUE, np.zeros(6)).turn


def slab(x=(-55, 55), y=(-38, 38), z=(-42, 0)):
    return g.block(g.Box(g.Span(*x), g.Span(*y), g.Span(*z)))


def mould(gap=0.42, top=-3.0):
    """A block with the remote's true shape sunk into it. The face is at z = 0."""
    return slab(z=(-42, top)) - TRUE.lifted(SQUARE, gap, 5)


def forget_gauges():
    """Manifold reports any that outlive the interpreter as leaks."""
    TRUE.__init__(TRUE.remote)
    surface_of.cache_clear()
