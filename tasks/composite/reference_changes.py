"""Selftest cases for one description: a fault in each feature, and changes that are none."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pytest_nurb.geometry import Z
from pytest_nurb.task import Dice

from .description import Corner, Description, Feature, Outline, Polygon, Prism, Rounded, Teardrop
from .reference_source import statement

Table = dict[str, object]

_INSIDE, _OUTSIDE = 0.04, 0.15
_FAULTS_IN_ALL = 12
"""A small part gets several faults in each feature, and a large one gets one."""

_POLISH = """
rims = body.edges().group_by(Axis.Z)[-1]
body = chamfer(rims, {size})
"""
_LUMP = """
corner = plate[0].vertices().group_by(Axis.Z)[0].sort_by_distance((0, 0, 0))[0]
body += Pos(corner.X, corner.Y, 0) * Box(2, 2, 1.4, align=(Align.CENTER, Align.CENTER, Align.MIN))
"""
_BUBBLE = "body -= Pos(length / 2, 1.6, thickness / 2) * Box(length - 14, 0.3, 0.3)"


def cases(description: Description, dice: Dice) -> dict[str, Table]:
    plate, *features = description.features
    every = [each.name for each in description.features]
    tables: dict[str, Table] = {}
    for feature in features:
        faults = dict(_faults(description, feature))
        for _ in range(min(len(faults), max(1, _FAULTS_IN_ALL // len(features)))):
            name = dice.choose(f"fault of {feature.name}", list(faults))
            tables[name] = faults.pop(name)
    nudged = dice.choose("nudged", features)
    return tables | {
        "nudged": _rewritten(description, nudged, partial(_moved, _INSIDE)),
        "plate_too_long": {
            "kind": "dimension_off",
            "swap": (first := f"{plate.name} = ", f"length += {_OUTSIDE}\n    {first}"),
            "fails": [plate.name],
        },
        "plate_with_a_bubble": {
            "kind": "hidden_void",
            "edit": _BUBBLE,
            "fails": [plate.name],
            "may_fail": [*every, "prints"],
        },
        "lump": {
            "kind": "extra_feature",
            "edit": _LUMP,
            "fails": ["nothing_else"],
            "may_fail": every,
        },
        "top_polished": {"kind": "valid_design", "edit": _POLISH.format(size=1.0)},
    }


def _faults(description: Description, feature: Feature) -> Iterator[tuple[str, Table]]:
    """A small fault fails its own feature's check, and no other."""
    name, rewritten = feature.name, partial(_rewritten, description, feature)
    wrong: Table = {"kind": "dimension_off", "fails": [name]}
    yield f"{name}_moved", rewritten(partial(_moved, _OUTSIDE)) | wrong
    yield f"{name}_wider", rewritten(partial(_wider, _OUTSIDE)) | wrong
    if feature.prisms[0].axis is Z and feature.prisms[0].extent[0].real > 0:
        yield f"{name}_deeper", rewritten(partial(_longer, feature.cut)) | wrong
    # What stood on it or went through it is lost too, or comes loose.
    later = description.features[description.features.index(feature) + 1 :]
    if not any(f"`{name}`" in each.sentence for each in later):
        gone = statement(description, feature), f"{name} = []"
        yield f"{name}_left_out", {"kind": "missing_feature", "swap": gone, "fails": [name]}


def _rewritten(
    description: Description, feature: Feature, change: Callable[[Prism], Prism]
) -> Table:
    changed = feature._replace(prisms=[change(each) for each in feature.prisms])
    swap = statement(description, feature), statement(description, changed)
    return {"kind": "valid_design", "swap": swap}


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
