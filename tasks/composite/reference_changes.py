"""Selftest cases for one description: a fault in each feature, and changes that are none."""

from collections.abc import Callable, Sequence
from functools import partial

from pytest_nurb.geometry import Z
from pytest_nurb.task import Dice

from .description import Corner, Description, Feature, Outline, Polygon, Prism, Rounded, Teardrop
from .reference_source import statement

Table = dict[str, object]

_INSIDE, _OUTSIDE = 0.04, 0.15
_FAULTS_IN_ALL = 12
"""A small part gets several faults in each feature, and a large one gets one."""

_POLISH = "body = chamfer(body.edges().group_by(Axis.Z)[-1], 1.0)"
_LUMP = """
corner = plate[0].vertices().group_by(Axis.Z)[0].sort_by_distance((0, 0, 0))[0]
body += Pos(corner.X, corner.Y, 0) * Box(2, 2, 1.4, align=(Align.CENTER, Align.CENTER, Align.MIN))
"""
_BUBBLE = "body -= Pos(length / 2, 1.6, thickness / 2) * Box(length - 14, 0.3, 0.3)"


def cases(description: Description, dice: Dice) -> dict[str, Table]:
    plate, *features = description.features
    every = [each.name for each in description.features]
    tables: dict[str, Table] = {}

    def swap(old: Feature, new: Feature) -> tuple[str, str]:
        return statement(description, old), statement(description, new)

    for feature in features:
        left = faults(description, feature)
        for _ in range(min(len(left), max(1, _FAULTS_IN_ALL // len(features)))):
            faulty = left.pop(name := dice.choose(f"fault of {feature.name}", list(left)))
            kind = "dimension_off" if faulty.prisms else "missing_feature"
            tables[name] = {"kind": kind, "swap": swap(feature, faulty), "fails": [feature.name]}
    chosen = dice.choose("nudged", features)
    longer = f"{plate.name} = ", f"length += {_OUTSIDE}\n    {plate.name} = "
    bubble: Table = {"edit": _BUBBLE, "fails": [plate.name], "may_fail": [*every, "prints"]}
    lump: Table = {"edit": _LUMP, "fails": ["nothing_else"], "may_fail": every}
    return {
        **tables,
        "nudged": {"kind": "valid_design", "swap": swap(chosen, nudged(chosen))},
        "top_polished": {"kind": "valid_design", "edit": _POLISH},
        "plate_too_long": {"kind": "dimension_off", "swap": longer, "fails": [plate.name]},
        "plate_with_a_bubble": {"kind": "hidden_void", **bubble},
        "lump": {"kind": "extra_feature", **lump},
    }


def faults(description: Description, feature: Feature) -> dict[str, Feature]:
    """Each must fail this feature's check, and no other."""
    changes = {"moved": partial(_moved, _OUTSIDE), "wider": partial(_wider, _OUTSIDE)}
    first = feature.prisms[0]
    if first.axis is Z and first.extent[0].real > 0:
        changes["deeper" if feature.cut else "taller"] = partial(_longer, feature.cut)
    found = {f"{feature.name}_{how}": _changed(feature, each) for how, each in changes.items()}
    # What stood on it or went through it would be lost too, or come loose.
    if not any(f"`{feature.name}`" in each.sentence for each in description.features):
        found[f"{feature.name}_left_out"] = feature._replace(prisms=[])
    return found


def nudged(feature: Feature) -> Feature:
    """Moved within the tolerance."""
    return _changed(feature, partial(_moved, _INSIDE))


def _changed(feature: Feature, change: Callable[[Prism], Prism]) -> Feature:
    return feature._replace(prisms=[change(each) for each in feature.prisms])


def _moved(by: float, prism: Prism) -> Prism:
    """Level, along the first coordinate of its outline."""
    hollow = prism.hollow and _shifted(prism.hollow, by)
    return prism._replace(outline=_shifted(prism.outline, by), hollow=hollow)


def _wider(by: float, prism: Prism) -> Prism:
    match prism.outline:
        case Rounded(u, v, radius):
            u, v = ((low - by, high + by) for low, high in (u, v))
            return prism._replace(outline=Rounded(u, v, radius and radius + by))
        case Teardrop(centre, radius):
            return prism._replace(outline=Teardrop(centre, radius + by))
        case Polygon(corners):
            return prism._replace(outline=Polygon(_spread(corners, by)))


def _longer(downwards: bool, prism: Prism) -> Prism:
    low, high = prism.extent
    return prism._replace(extent=(low - _OUTSIDE, high) if downwards else (low, high + _OUTSIDE))


def _shifted(outline: Outline, by: float) -> Outline:
    match outline:
        case Rounded(u, v, radius):
            return Rounded((u[0] + by, u[1] + by), v, radius)
        case Teardrop((u, v), radius):
            return Teardrop((u + by, v), radius)
        case Polygon(corners):
            return Polygon([(u + by, v) for u, v in corners])


def _spread(corners: Sequence[Corner], by: float) -> list[Corner]:
    centre = sum(u.real for u, _ in corners) / len(corners)
    return [(u + 2 * by * (u.real > centre + 0.1), v) for u, v in corners]
