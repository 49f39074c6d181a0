"""Writing a description as a nurb part: the reference."""

import re
from collections.abc import Sequence

from pytest_nurb.geometry import Axis

from .description import (
    PARAMETERS,
    Description,
    Extent,
    Feature,
    Length,
    Outline,
    Polygon,
    Prism,
    Rounded,
    Teardrop,
    middle,
)

_PRISM = '''def prism(axis, outline, start, end):
    """An outline drawn in (x, y), (x, z) or (y, z), and extruded along the third axis."""
    plane, offset = {"X": (Plane.YZ, start), "Y": (Plane.XZ, -end), "Z": (Plane.XY, start)}[axis]
    return extrude(plane.offset(offset) * outline, end - start, dir=plane.z_dir)
'''
_TEARDROP = """def teardrop(radius):
    side = radius / 2**0.5
    bowl = ThreePointArc((-side, side), (0, -radius), (side, side))
    return make_face(bowl + Polyline((side, side), (0, 2 * side), (-side, side)))
"""
_OF_NURB = (
    r"\b(Circle|Plane|Polygon|Polyline|Pos|Rectangle|RectangleRounded|SlotOverall|ThreePointArc"
    r"|extrude|make_face|part)\b"
)


def reference(description: Description) -> str:
    defaults = ", ".join(map("{}={}".format, PARAMETERS, map(float, description.stated)))
    _, *features = description.features
    lines = [statement(description, each) for each in description.features]
    lines += ["(body,) = plate"]
    for sign, cut in (("+", False), ("-", True)):
        if names := [f"*{each.name}" for each in features if each.cut == cut]:
            lines.append(f"body {sign}= [{', '.join(names)}]")
    body = "".join(f"    {line}\n" for line in [*lines, "return body"])
    helpers = [_PRISM, *[_TEARDROP] * ("teardrop(" in body)]
    code = "\n\n".join([*helpers, f"@part\ndef composite({defaults}):\n{body}"])
    return f"from nurb import {', '.join(sorted(set(re.findall(_OF_NURB, code))))}\n\n\n{code}"


def statement(description: Description, feature: Feature) -> str:
    writer = _Writer(description.stated)
    prisms = [writer.prism(each) for each in feature.prisms]
    if len(prisms) < 2:
        return f"{feature.name} = [{''.join(prisms)}]"
    return "\n    ".join([f"{feature.name} = [", *(f"    {each}," for each in prisms), "]"])


class _Writer:
    def __init__(self, stated: Sequence[float]) -> None:
        self._stated = stated

    def prism(self, prism: Prism) -> str:
        outline = self._outline(prism.outline, prism.axis)
        if prism.hollow:
            outline += f" - {self._outline(prism.hollow, prism.axis)}"
        start, end = (self._length(each, prism.axis) for each in prism.extent)
        return f'prism("{prism.axis.name}", {outline}, {start}, {end})'

    def _outline(self, outline: Outline, axis: Axis) -> str:
        match outline:
            case Polygon(corners):
                return f"Polygon({', '.join(self._pair(c, axis) for c in corners)}, align=None)"
            case Teardrop(centre, radius):
                return f"Pos{self._pair(centre, axis)} * teardrop({_number(radius)})"
            case Rounded(u, v, radius):
                centre = middle(u), middle(v)
                return f"Pos{self._pair(centre, axis)} * {self._rounded(u, v, radius, axis)}"

    def _rounded(self, u: Extent, v: Extent, radius: float, axis: Axis) -> str:
        sizes = u[1] - u[0], v[1] - v[0]
        across, deep = map(self._length, sizes, axis.across)
        match [abs(size - 2 * radius) < 1e-9 for size in sizes]:
            case [True, True]:
                return f"Circle({_number(radius)})"
            case [False, True]:
                return f"SlotOverall({across}, {deep})"
            case [True, False]:
                return f"SlotOverall({deep}, {across}, rotation=90)"
        if radius:
            return f"RectangleRounded({across}, {deep}, {_number(radius)})"
        return f"Rectangle({across}, {deep})"

    def _pair(self, pair: Sequence[Length], axis: Axis) -> str:
        return f"({', '.join(map(self._length, pair, axis.across))})"

    def _length(self, length: Length, axis: Axis) -> str:
        share, name = length.imag, PARAMETERS[axis]
        fixed = round(length.real - share * self._stated[axis], 9)
        if not share:
            return _number(fixed)
        moving = {1: name, 0.5: f"{name} / 2"}.get(share, f"{share} * {name}")
        return f"{moving} {'+' if fixed > 0 else '-'} {_number(abs(fixed))}" if fixed else moving


def _number(value: float) -> str:
    return f"{round(value, 9):z.12g}"
