"""Surfaces that a printer cannot lay down unaided."""

import numpy as np
from manifold3d import Manifold

from pytest_nurb.geometry.gauges import Gauge, union
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import CHORD, PLAY, Z
from pytest_nurb.geometry.triangles import normals_of
from pytest_nurb.geometry.verdict import HOLDS, Verdict, fault

_STEEPEST = 45
_ANGLE_TOLERANCE = 1
_STRAY_AREA = 1
_MOST_SHOWN = 50
# In mm², each weighted by the sine of its excess angle: a ceiling of 14 mm², or 115 mm² at 50°.
_NARROW_AREA = 10

NO_SUPPORTS = (
    f"It prints without support material. In all, at most {_STRAY_AREA} mm² of its surface "
    f"overhangs by more than {_STEEPEST}° from vertical (within {_ANGLE_TOLERANCE}°), narrow "
    "ledges included."
)
"""The start of a check's sentence. What is exempt follows it."""


def too_steep(part: Part) -> Points:
    """Its triangles that are off the bed and overhang too far."""
    raised = part.may_overhang[part.may_overhang[:, :, Z].max(axis=1) > part.bed + PLAY]
    least = overhang_angles(raised) - _doubt(raised)
    return np.asarray(raised[least > _STEEPEST + _ANGLE_TOLERANCE])


def no_overhang(steep: Points, narrow: float = _NARROW_AREA) -> Verdict:
    """These triangles, which are too steep, have next to no area."""
    areas = np.linalg.norm(normals_of(steep), axis=1) / 2
    if areas.sum() <= _STRAY_AREA:
        return HOLDS
    largest = steep[np.argsort(-areas)]
    found = f"{overhang_angles(largest[:1])[0]:.1f}° ({areas.sum():.2f} mm² too steep in all)"
    x, y, z = largest[0].mean(axis=0).tolist()
    verdict = fault(f"an overhang of at most {_STEEPEST}°", found, (x, y, z))
    excess = areas @ np.sin(np.radians(overhang_angles(steep) - _STEEPEST))
    miss = excess * (1 - _STRAY_AREA / areas.sum())
    return verdict.missed_by(miss, narrow).showing(skin(largest))


def overhang_angles(triangles: Points) -> Points:
    """Degrees from vertical: 90 for a flat ceiling, and below 0 for what faces up."""
    x, y, z = normals_of(triangles).T
    return np.asarray(np.degrees(np.arctan2(-z, np.hypot(x, y))))


def _doubt(triangles: Points) -> Points:
    """How many degrees a facet may be off the surface that it stands for. A needle is far off."""
    longest = np.linalg.norm(triangles - np.roll(triangles, 1, axis=1), axis=2).max(axis=1)
    twice_area = np.linalg.norm(normals_of(triangles), axis=1)
    return np.asarray(np.degrees(np.arctan2(2 * CHORD * longest, twice_area)))


def skin(triangles: Points) -> Gauge:
    shown = triangles[:_MOST_SHOWN]
    return union(Manifold.hull_points(np.vstack([each, each - (0, 0, 0.2)])) for each in shown)
