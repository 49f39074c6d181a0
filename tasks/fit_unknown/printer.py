"""What the planted printer makes of a solid."""

import numpy as np
from manifold3d import CrossSection

from pytest_nurb.geometry import ASIDE, Gauge, Points

from .size import LAYER, Printer

_IN_LINE = 1e-4
_SAME = 1e-4
_CORNER_SIDES = 24


def distortion(printer: Printer) -> Points:
    """Takes a point of the model to the print."""
    along_x, along_y = printer.stretch
    return np.array([[1 + along_x, printer.skew], [0, 1 + along_y]])


def modelled_layer(body: Gauge, number: int) -> CrossSection:
    """Counted from 0, at the bed."""
    return body.slice(body.bounding_box()[2] + (number + 0.5) * LAYER + ASIDE).simplify(_IN_LINE)


def printed_layers(
    body: Gauge, printer: Printer, count: int
) -> tuple[list[CrossSection], list[int]]:
    """Each section that differs from the one below, and the number of each layer's section."""
    sections, numbers = [modelled_layer(body, 0)], [0]
    for layer in (modelled_layer(body, number) for number in range(1, count)):
        if abs(layer.area() - sections[-1].area()) > _SAME or (layer - sections[-1]).area() > _SAME:
            sections.append(layer)
        numbers.append(len(sections) - 1)
    return [printed(each, printer) for each in sections], numbers


def printed(section: CrossSection, printer: Printer) -> CrossSection:
    moved = section.transform(np.c_[distortion(printer), np.zeros(2)])
    return moved.offset(printer.swell, quality=_CORNER_SIDES)
