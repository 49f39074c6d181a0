"""The rule `overhang`, which lets a small ledge and a short bridge pass."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from pytest_nurb.geometry.regions import Points, Region, pieces
from pytest_nurb.geometry.space import CHORD, Point, Z
from pytest_nurb.geometry.verdict import fault
from pytest_nurb.grading.findings.finding import STRIP, Fault, Ruling
from pytest_nurb.grading.findings.surface import ON_BED, Face, Indices, Surface, remembered, unit

_STEEPEST, _ANGLE_DOUBT = 45, 0.01
_LONGEST_BRIDGE = 30.0
_SLOPING_STRIP = 70
_LEVEL = 1e-4
# How far below a ceiling its walls are looked for, and how far beyond its outline.
_BELOW, _BEYOND = 0.02, 0.12
# A line that only grazes its walls is no bridge. Across a hole they must face each other better.
_OPPOSED, _OPPOSED_ACROSS_A_HOLE = (math.cos(math.radians(angle)) for angle in (80, 120))
_SHORTEST_SPAN = 0.5
# The part's own facets, which are finer, lie within this of a point on these.
_ABOUT = np.array([0, 0, 0.1])
_SPACING, _FEWEST_POINTS, _MOST_POINTS = 0.5, 40, 400
_EVEN_HEADINGS, _OUTLINE_HEADINGS = 18, 6
# Millimetres of level ledge, beyond what is allowed.
_NARROW = 3.0

NOT_STEEP = f"the face is on the bed, or overhangs by no more than {_STEEPEST}°"


def overhang(surface: Surface, at: Point | None) -> list[Ruling]:
    return [overhang_of(face) for face in surface.faces_at(at)]


@remembered
def overhang_of(face: Face) -> Ruling:
    rulings = [_Underside(face, rows).ruling() for rows in _undersides(face)]
    faults = [each for each in rulings if isinstance(each, Fault)]
    if faults:
        return min(faults, key=lambda each: (each.severity != "fail", each.verdict.margin))
    return rulings[0] if rulings else NOT_STEEP


def _undersides(face: Face) -> list[Indices]:
    """What is too steep, with the gentler surface above it. What lies below it is its support."""
    surface = face.surface
    found = []
    for rows in surface.connected(_looking_down(surface, face.rows)):
        if (steep := _is_steep(surface, rows)).any():
            lowest = surface.triangles[rows[steep], :, Z].min() - CHORD
            gentle = surface.connected(rows[~steep])
            above = [each for each in gentle if surface.triangles[each, :, Z].min() >= lowest]
            found += surface.connected(np.sort(np.concatenate([rows[steep], *above])))
    return found


@dataclass(frozen=True)
class _Span:
    line: shapely.LineString
    """From wall to wall, seen from above."""
    length: float
    """Of the whole ceiling along that line. A round tunnel's is its diameter."""


class _Underside:
    """A stretch of one face that looks down, and is somewhere too steep."""

    def __init__(self, face: Face, rows: Indices) -> None:
        self.face, self.rows, self.surface = face, rows, face.surface
        self.angles = _angles(self.surface.normals[rows]).max(axis=1)
        self.steep = rows[_is_steep(self.surface, rows)]
        self.plan = self.surface.plan(rows)
        self.border = self.surface.border(rows)
        self.walls, self.footing = self._walls(), self._footing()

    def ruling(self) -> Ruling:
        square = self.walls.buffer(STRIP, cap_style="square", join_style="mitre", mitre_limit=1.5)
        ledge = square.union(self.footing.buffer(STRIP))
        if self.plan.difference(ledge).area < 1e-6 or self._is_strip():
            return f"the face reaches no more than {STRIP:.2f} from support, too little to droop"
        points = self._points()
        flat = np.asarray(shapely.points(points[:, :2]))
        if (beyond := ~shapely.covers(ledge, flat)).any():
            points, flat = points[beyond], flat[beyond]
        ceiling = _Ceiling(self.surface, self.rows)
        # Finding no bridge takes longest, so a few points are tried first.
        if not any(map(ceiling.span_through, points[:: 1 + len(points) // (2 * _FEWEST_POINTS)])):
            return self._unsupported()
        spans = [ceiling.span_through(each) for each in points]
        short = [span for span in spans if span and span.length <= _LONGEST_BRIDGE + CHORD]
        # What stands out from a bridge by no more than a ledge is carried by it.
        carried = [span.line for span in short if span.line.length >= _SHORTEST_SPAN]
        loose = np.array([not span or span.length > _LONGEST_BRIDGE + CHORD for span in spans])
        loose[loose] = ~shapely.dwithin(shapely.MultiLineString(carried), flat[loose], STRIP)
        if not loose.any():
            return f"the face is a bridge of {max(span.length for span in short):.1f}"
        long = [span.length for n in np.flatnonzero(loose) if (span := spans[n])]
        if 2 * len(long) >= loose.sum():
            return self._long_bridge(float(np.median(long)))
        return self._unsupported()

    def _long_bridge(self, length: float) -> Fault:
        at = self.surface.spot(self.steep)
        verdict = fault(f"a bridge of at most {_LONGEST_BRIDGE:g}", f"one of {length:.1f}", at)
        verdict = verdict.missed_by(length - _LONGEST_BRIDGE, _LONGEST_BRIDGE / 3)
        return Fault(verdict.showing(self.surface.skin(self.steep)), self.face)

    def _unsupported(self) -> Fault:
        steepest, area = self.angles.max(), self.surface.areas[self.steep].sum()
        reach = math.sqrt(self.plan.area) + STRIP
        if not (supports := self.walls.union(self.footing)).is_empty:
            reach = shapely.distance(supports, shapely.points(self._points()[:, :2])).max()
        found = f"{steepest:.1f}° over {area:.1f} mm² with no support"
        verdict = fault(
            f"an overhang of at most {_STEEPEST}°", found, self.surface.spot(self.steep)
        )
        miss = (steepest - _STEEPEST) / (90 - _STEEPEST) * max(reach - STRIP, CHORD)
        verdict = verdict.missed_by(miss, _NARROW).showing(self.surface.skin(self.steep))
        return Fault(verdict, self.face, "fail")

    def _walls(self) -> Region:
        """Where it meets something that goes on down. The ridge of two slopes does not count."""
        surface, border = self.surface, self.border
        beyond = surface.twins[border]
        ridge = (surface.rises(border) < -_LEVEL) & (surface.facing[beyond // 3, Z] < -0.5)
        return surface.lines(border[(surface.rises(beyond) < -_LEVEL) & ~ridge])

    def _footing(self) -> Region:
        """Where it meets the bed."""
        surface = self.surface
        sides = (3 * self.rows[:, None] + np.arange(3)).ravel()
        low = surface.segments(sides)[:, :, Z] <= surface.bed + ON_BED
        along = sides[low.all(axis=1)]
        lone = np.setdiff1d(surface.starts[sides[low[:, 0]]], surface.starts[along])
        return surface.lines(along).union(shapely.MultiPoint(surface.vertices[lone, :2]))

    def _is_strip(self) -> bool:
        """Narrow in whichever direction it runs, and not a level finger with air on both sides."""
        if self.plan.is_empty:
            return True
        corners = shapely.get_coordinates(shapely.oriented_envelope(self.plan))
        straight = np.linalg.norm(np.diff(corners, axis=0), axis=1).min() <= STRIP
        bent = self.plan.length > 6 * STRIP and self.plan.buffer(-STRIP / 2).is_empty
        surface = self.surface
        lengths = surface.lengths(self.border)
        beside = lengths[surface.rises(surface.twins[self.border]) < 0.1].sum()
        flanked = self.angles.max() <= _SLOPING_STRIP or beside >= lengths.sum() / 3
        return bool((straight or bent) and flanked)

    def _points(self) -> Points:
        """Spread over what is steep, and just inside its corners."""
        count = self.surface.areas[self.steep].sum() / _SPACING**2
        count = round(min(max(count, _FEWEST_POINTS), _MOST_POINTS))
        rim = self.surface.border(self.steep)
        rim = rim[:: 1 + len(rim) // _FEWEST_POINTS]
        corners = self.surface.vertices[self.surface.starts[rim]]
        middles = self.surface.triangles[rim // 3].mean(axis=1)
        spread, _ = self.surface.scatter(self.steep, count)
        return np.vstack([spread, corners + (middles - corners) / 50])


class _Ceiling:
    """All that looks down and joins these triangles with no crease, such as a tunnel's roof."""

    def __init__(self, surface: Surface, rows: Indices) -> None:
        self._body = surface.part.body
        patch = np.flatnonzero(surface.patch_of == surface.patch_of[rows[0]])
        whole = next(e for e in surface.connected(_looking_down(surface, patch)) if rows[0] in e)
        self._plan = surface.plan(whole)
        # A hole in a ceiling is for another rule to judge.
        filled = shapely.union_all([shapely.Polygon(each.exterior) for each in pieces(self._plan)])
        self._within, self._holes = filled.buffer(_BEYOND), filled.difference(self._plan)
        shapely.prepare(self._within)
        self._size = math.dist(filled.bounds[:2], filled.bounds[2:]) + 1
        steps = np.diff(shapely.get_coordinates(filled.simplify(CHORD)), axis=0) @ (1, 1j)
        along = np.angle(steps[np.argsort(-np.abs(steps))[:_OUTLINE_HEADINGS]])
        even = along[0] + np.linspace(0, np.pi, _EVEN_HEADINGS + 1)
        turns = np.r_[along, along + np.pi / 2, even]
        turns = turns[np.sort(np.unique((turns % np.pi).round(4), return_index=True)[1])]
        self._headings = list(np.c_[np.cos(turns), np.sin(turns), np.zeros(len(turns))])

    def span_through(self, on: Points) -> _Span | None:
        """A level line just under this point from wall to wall: a short one, or else the least."""
        hits = self._body.ray_cast(on - _ABOUT, on + _ABOUT)
        height = next((hit.position[Z] for hit in hits if hit.normal[Z] < 0), on[Z])
        start = np.array([*on[:2], height - _BELOW])
        least = None
        for index, heading in enumerate(self._headings):
            if (span := self._span(start, heading)) and (not least or span.length < least.length):
                least = span
                if span.length <= _LONGEST_BRIDGE:
                    # The next point is most likely bridged the same way.
                    self._headings.insert(0, self._headings.pop(index))
                    break
        return least

    def _span(self, start: Points, heading: Points) -> _Span | None:
        ends, walls = [], []
        for reach in (self._size, -self._size):
            hits = self._body.ray_cast(start, start + reach * heading)
            if not hits or reach * heading @ hits[0].normal > 0:
                return None
            if not shapely.intersects_xy(self._within, *hits[0].position[:2]):
                return None
            ends.append(hits[0].position[:2])
            walls.append(hits[0].normal[:2])
        if not self._within.covers(line := shapely.LineString(ends)):
            return None
        one, other = unit(np.array(walls))
        opposed = _OPPOSED_ACROSS_A_HOLE if self._holes.intersects(line) else _OPPOSED
        if one @ other > opposed and line.length > STRIP:
            return None
        across = shapely.LineString((start + np.outer((-self._size, self._size), heading))[:, :2])
        stretches = shapely.get_parts(self._plan.intersection(across))
        met = [line, *stretches[shapely.dwithin(stretches, line, CHORD)]]
        return _Span(line, float(np.ptp(shapely.get_coordinates(met) @ heading[:2])))


def _looking_down(surface: Surface, rows: Indices) -> Indices:
    return np.asarray(rows[(surface.facing[rows, Z] < -_LEVEL) & ~surface.on_bed[rows]])


def _is_steep(surface: Surface, rows: Indices) -> Indices:
    return np.asarray(_angles(surface.normals[rows]).max(axis=1) > _STEEPEST + _ANGLE_DOUBT)


def _angles(normals: Points) -> Points:
    return np.asarray(np.degrees(np.arcsin(-normals[..., Z].clip(-1, 1))))
