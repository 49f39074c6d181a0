"""What the planted printer makes of a solid."""

import numpy as np
from manifold3d import CrossSection

from pytest_nurb.geometry import ASIDE, Gauge, Points

from .size import LAYER, Printer

_IN_LINE = 1e-4
_CORNER_SIDES = 24


def distortion(printer: Printer) -> Points:
    """Takes a point of the model to the print."""
    along_x, along_y = printer.stretch
    return np.array([[1 + along_x, printer.skew], [0, 1 + along_y]])


def printed_layer(body: Gauge, printer: Printer, number: int) -> CrossSection:
    """Counted from 0, at the bed."""
    middle = (number + 0.5) * LAYER
    section = body.slice(body.bounding_box()[2] + middle + ASIDE).simplify(_IN_LINE)
    moved = section.transform(np.c_[distortion(printer), np.zeros(2)])
    return moved.offset(printer.swell, quality=_CORNER_SIDES)
