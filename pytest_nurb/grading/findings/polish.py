"""The rules about polish: `sliver`, `concave_cosmetic` and `bed_bevel`."""

import numpy as np

from pytest_nurb.geometry.space import Point, Z
from pytest_nurb.geometry.verdict import fault
from pytest_nurb.grading.findings.finding import STRIP, Fault, Ruling
from pytest_nurb.grading.findings.footing import stance_width
from pytest_nurb.grading.findings.surface import ON_BED, TANGENT, Face, Surface, dot

SLIVER_AREA = 1.0
# The kernel's area of a spline is no surer than this.
_AREA_DOUBT = 1e-3
_LONG_EDGE = 1.5
_SQUARE = 0.3
# A chamfer in a corner as open as 135° still turns by 22.5° at each edge.
_FACET = np.radians(21)
_TALLEST_BEVEL = 3.0
_UPRIGHT, _LEVEL = 0.03, 0.97


def sliver(surface: Surface, at: Point | None) -> list[Ruling]:
    """nurb gives one finding for all of them, so its place does not matter."""
    areas = np.bincount(surface.patch_of, surface.areas)
    small = []
    for patch in np.flatnonzero((areas > 0) & (areas < SLIVER_AREA * 1.1)):
        rows = np.flatnonzero(surface.patch_of == patch)
        area = sum(surface.stored[n].area for n in np.unique(surface.stored_of[rows]))
        if area < SLIVER_AREA - _AREA_DOUBT:
            small.append((area, rows))
    if not small:
        return [f"each face under {SLIVER_AREA:g} mm² is a piece of a larger, smooth one"]
    least, rows = min(small, key=lambda each: each[0])
    found = f"one of {least:.2f} mm²" + (f" and {len(small) - 1} more" if small[1:] else "")
    verdict = fault(f"no face under {SLIVER_AREA:g} mm²", found, surface.spot(rows))
    return [Fault(verdict.missed_by(sum(SLIVER_AREA - area for area, _ in small), SLIVER_AREA))]


def concave_cosmetic(surface: Surface, at: Point | None) -> list[Ruling]:
    return [_in_a_corner(face) for face in surface.faces_at(at)]


def bed_bevel(surface: Surface, at: Point | None) -> list[Ruling]:
    if stance_width(surface) is not None:
        return ["the part stands on a facet, so its faces are meant to lean"]
    return [_bevels_the_bed(face) for face in surface.faces_at(at)]


def _in_a_corner(face: Face) -> Ruling:
    surface = face.surface
    if not (face.flat and face.edges):
        return "the face is a piece of a curved one"
    width = 2 * face.area / sum(edge.length for edge in face.edges)
    long_edges = [edge.sides for edge in face.edges if edge.length > _LONG_EDGE * width]
    if width > STRIP or len(long_edges) < 2:
        return "the whole face is no narrow strip"
    for sides in long_edges:
        if np.median(surface.folds(sides)) < TANGENT:
            return "the strip has a convex or tangent edge, so it lies in no inside corner"
        leaning = dot(surface.normals_on(sides), surface.normals_on(surface.twins[sides]))
        if np.median(np.abs(leaning)) <= _SQUARE:
            return "the strip is square to a wall, as a pocket's floor is"
    if all(np.median(surface.folds(sides)) < _FACET for sides in long_edges):
        return "the strip is one facet of a curve, so it lies in no inside corner"
    expected = f"an inside corner left sharp, or a chamfer over {STRIP:.2f} wide"
    verdict = fault(expected, f"a strip {width:.2f} wide", surface.spot(face.rows))
    # Both a wider chamfer and none at all mend it.
    miss = min(width, STRIP - width)
    return Fault(verdict.missed_by(miss, STRIP / 2).showing(surface.skin(face.rows)), face)


def _bevels_the_bed(face: Face) -> Ruling:
    surface = face.surface
    heights, tilts = face.points[:, Z] - surface.bed, np.abs(face.normals[:, Z])
    if heights.min() > ON_BED:
        return "the face does not reach the bed"
    if (rise := heights.max()) > _TALLEST_BEVEL + ON_BED:
        return f"the whole face rises {rise:.2f}, so it is structure and no bevel"
    if tilts.max() <= _UPRIGHT or tilts.min() >= _LEVEL:
        return "the face is upright or level"
    verdict = fault("a square edge on the bed", f"a bevel {rise:.2f} high", surface.spot(face.rows))
    return Fault(verdict.missed_by(rise, 1).showing(surface.skin(face.rows)), face)
