"""A feature's sizes. Gauges let each face stray by the tolerance, and a size by twice that."""

from collections.abc import Iterator, Sequence

from pytest_nurb.geometry import PLAY, Axis, Box, Facing, Part, Verdict, X, Y, Z, equal

from .description import NARROW_MISS, Feature, Rounded
from .gauges import Frame

_SQUARE_ON = 0.99
_HEIGHTS = 0.3, 0.55, 0.8


def sizes_of(feature: Feature, frame: Frame, part: Part) -> Iterator[Verdict]:
    for prism in feature.prisms:
        for outline, solid in ((prism.outline, not feature.cut), (prism.hollow, False)):
            if not outline:
                continue
            box = frame.box(prism, outline)
            if prism.axis is not Z and isinstance(outline, Rounded):
                # A round bottom is narrower than its slot, even where it is nearly upright.
                box = box.but(z=box.z.inset(outline.radius))
            for axis in (X, Y):
                yield from _across(part, box, axis, solid, f"{feature.name} along {axis.name}")


def _across(part: Part, box: Box, axis: Axis, solid: bool, about: str) -> Iterator[Verdict]:
    """At the first height where two faces lie on opposite sides of the box, if there is one."""
    span = box.along(axis)
    for height in _HEIGHTS:
        through = box.along(axis.across[0]).middle, box.z.at(height)
        low, high = (
            _face_near(part, Facing(axis, sign if solid else -sign), span.end(sign), through)
            for sign in (-1, 1)
        )
        if low is not None and high is not None:
            yield equal(span.size, high - low, axis.point(high, through), about, NARROW_MISS)
            return


def _face_near(part: Part, facing: Facing, place: float, through: Sequence[float]) -> float | None:
    """One that looks the other way is another feature's, such as a hole's inside a boss's ribs."""
    axis, sign = facing
    hits = part.body.ray_cast(*(axis.point(place + step, through) for step in (-PLAY, PLAY)))
    return next(
        (each.position[axis] for each in hits if sign * each.normal[axis] > _SQUARE_ON), None
    )
