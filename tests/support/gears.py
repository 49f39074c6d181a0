"""Gears that are meshed without a CAD kernel."""

import math

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Span, Z
from pytest_nurb.geometry.regions import to_contours
from tasks.spur_gear.ideal import Tooth
from tasks.spur_gear.task import shaft, task

PUBLIC = task.instance(13)
SIZE = PUBLIC.size


def polygon(points):
    return shapely.Polygon(np.c_[points.real, points.imag])


def around(radii, halves, count):
    """The outline of `count` teeth, the first along +X."""
    flank = radii * np.exp(1j * halves)
    tip = radii[-1] * np.exp(1j * np.linspace(-1, 1, 9)[1:-1] * halves[-1])
    tooth = np.r_[flank.conj(), tip, flank[::-1]]
    return polygon(np.outer(np.exp(1j * math.tau * np.arange(count) / count), tooth).ravel())


def teeth_of(size, backlash=0.02, reshape=lambda radii, halves: halves):
    pair, backlash = size.pair, size.least_backlash + backlash
    tip = Tooth.of(pair, backlash, size.lag).tip(size.contact_ratio + 0.005)
    radii = pair.reach + (tip - pair.reach) * np.linspace(0.02, 1, 50) ** 2
    halves = reshape(radii, pair.fullest(radii) - backlash / 2 / pair.radius)
    gaps = pair.reach * np.exp(1j * pair.pitch * (np.arange(size.teeth) + 0.5))
    dips = shapely.buffer(shapely.points(gaps.real, gaps.imag), size.clearance, quad_segs=4)
    return around(radii, halves, size.teeth) - shapely.union_all(dips)


def solid(size, outline, helix=0):
    """As tall as it may be."""
    body = to_contours(outline).extrude(size.room, 8 if helix else 0, helix)
    return body - g.prism(shaft(size, size.slip + 0.05), Z, Span(-1, 99))
