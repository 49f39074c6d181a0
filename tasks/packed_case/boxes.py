"""Sums on boxes, which the plant and the checks share."""

import math

from pytest_nurb.geometry import Axis, Box, Span


def gaps(one: Box, other: Box) -> list[float]:
    """Along each axis. Where they overlap, it is negative."""
    spans = ((one.along(axis), other.along(axis)) for axis in Axis)
    return [round(max(a.low - b.high, b.low - a.high), 6) for a, b in spans]


def distance(one: Box, other: Box) -> float:
    return round(math.hypot(*(max(gap, 0) for gap in gaps(one, other))), 6)


def with_span(box: Box, axis: Axis, span: Span) -> Box:
    return box.but(**{axis.name.lower(): span})


def common(*boxes: Box) -> Box:
    """What they share. If that is nothing, some span of it runs backwards."""
    spans = ([box.along(axis) for box in boxes] for axis in Axis)
    return Box(*(Span(max(s.low for s in each), min(s.high for s in each)) for each in spans))
