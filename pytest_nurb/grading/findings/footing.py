"""The rules about the part on the bed: `stability`, `warp_risk` and `build_volume`."""

import numpy as np
import shapely

from pytest_nurb.geometry.gauges import block
from pytest_nurb.geometry.regions import Points, pieces
from pytest_nurb.geometry.space import CHORD, Axis, Point, Z
from pytest_nurb.geometry.verdict import fault
from pytest_nurb.grading.findings.finding import Fault, Ruling
from pytest_nurb.grading.findings.surface import Edge, Face, Surface, dot, point, unit

_LEAST_FOOT, _WIDEST_FACET = 4.0, 5.0
_LEVERAGE = 20
_WARP_AREA = 20000.0
_CORNER, _CORNER_LENGTH, _STEP = np.radians(60), 8.0, 0.5
_PRINTER = 256.0
_TURNS = np.radians(np.arange(0, 90, 0.01))


def stability(surface: Surface, at: Point | None) -> list[Ruling]:
    feet = _feet(surface)
    if not feet:
        lowest = point(surface.vertices[surface.vertices[:, Z].argmin()])
        return [Fault(fault("a flat face on the bed", "none", lowest), severity="fail")]
    rows = np.concatenate([foot.rows for foot in feet])
    if (stance := stance_width(surface)) is not None:
        height, most = surface.part.box.z.size, _LEVERAGE * stance
        if height <= most:
            return ["the part stands on a facet that is wide enough for its height"]
        expected = f"a height of at most {most:.1f} on a facet {stance:.1f} wide"
        verdict = fault(expected, f"{height:.1f}", surface.spot(rows))
        return [Fault(verdict.missed_by(height - most, most / 2).showing(surface.skin(rows)))]
    centre = _centre_of_mass(surface)
    footprint = shapely.multipoints(surface.triangles[rows][:, :, :2].reshape(-1, 2)).convex_hull
    if (outside := footprint.distance(shapely.Point(centre[:2]))) == 0:
        return ["the centre of mass is over the footprint"]
    found = f"it {outside:.2f} outside"
    verdict = fault("the centre of mass over the footprint", found, point(centre))
    return [Fault(verdict.missed_by(outside, 1))]


def warp_risk(surface: Surface, at: Point | None) -> list[Ruling]:
    feet = _feet(surface)
    if (area := sum(foot.area for foot in feet)) <= _WARP_AREA:
        return [f"the first layer covers no more than {_WARP_AREA:.0f} mm²"]
    plates = [pieces(surface.plan(foot.rows))[0] for foot in feet if foot.area >= _WARP_AREA / 2]
    corners = [corner for plate in plates for corner in _sharp_corners(plate)]
    if not corners:
        return ["the whole first layer has no sharp corner"]
    middle = surface.part.box.middle[:2]
    x, y = max(corners, key=lambda corner: float(np.linalg.norm(corner - middle)))
    expected = f"round corners on a first layer of over {_WARP_AREA:.0f} mm²"
    verdict = fault(expected, f"a sharp one on {area:.0f} mm²", (x, y, surface.bed))
    return [Fault(verdict.missed_by(area - _WARP_AREA, _WARP_AREA / 2))]


def build_volume(surface: Surface, at: Point | None) -> list[Ruling]:
    """It may be turned on the plate, and laid on another side unless it stands on a facet."""
    box = surface.part.box
    needed = min(
        max(box.along(up).size, _least_square(surface.vertices[:, list(up.across)]))
        for up in (list(Axis) if stance_width(surface) is None else [Z])
    )
    if needed <= _PRINTER + CHORD:
        return ["the part fits the printer"]
    verdict = fault(f"a part that fits a cube of {_PRINTER:g}", f"it needs {needed:.1f}", None)
    return [Fault(verdict.missed_by(needed - _PRINTER, 25).showing(block(box)), severity="fail")]


def stance_width(surface: Surface) -> float | None:
    """How wide its footing is, if it is tilted and stands on a narrow facet across a corner."""
    feet = [foot for foot in _feet(surface) if foot.area >= _LEAST_FOOT]
    for foot in feet:
        longest = max(foot.edges, key=lambda edge: edge.length)
        width = foot.area / longest.length
        if width > min(_WIDEST_FACET, longest.length / 3):
            continue
        flanks = [edge for edge in foot.edges if edge.length >= 0.8 * longest.length]
        if sum(_leans_on_and_on(foot, edge) for edge in flanks) >= 2:
            start, end = surface.segments(longest.sides)[0]
            across = np.cross(unit(end - start), (0, 0, 1))
            return float(np.ptp(np.concatenate([each.points for each in feet]) @ across))
    return None


def _leans_on_and_on(foot: Face, edge: Edge) -> bool:
    """A bevel ends at an upright wall. A tilted part's flank ends at another leaning face."""
    onward = (far for far in edge.beyond.edges if far.beyond is not foot)
    return _leans(edge) and any(_leans(far) for far in onward if far.length >= 0.8 * edge.length)


def _leans(edge: Edge) -> bool:
    surface = edge.beyond.surface
    tilt = np.median(np.abs(surface.normals_on(surface.twins[edge.sides])[:, Z]))
    return bool(1e-4 < tilt < 1 - 1e-4)


def _feet(surface: Surface) -> list[Face]:
    touching = (surface.faces[n] for n in np.unique(surface.face_of[surface.on_bed]))
    return [face for face in touching if face.on_bed and face.edges and face.normals[0, Z] < 0]


def _centre_of_mass(surface: Surface) -> Points:
    origin = surface.vertices[0]
    a, b, c = (surface.triangles - origin).transpose(1, 0, 2)
    volumes = dot(a, np.cross(b, c))
    return np.asarray(origin + volumes @ (a + b + c) / (4 * volumes.sum()))


def _sharp_corners(plate: shapely.Polygon) -> Points:
    """Where the outline turns outward by a corner's worth within a short length."""
    outline = shapely.orient_polygons(plate).exterior
    stations = np.linspace(0, outline.length, round(outline.length / _STEP), endpoint=False)
    points = shapely.get_coordinates(shapely.line_interpolate_point(outline, stations))
    steps = (np.roll(points, -1, axis=0) - points) @ (1, 1j)
    turns = np.angle(steps / np.roll(steps, 1))
    count = round(_CORNER_LENGTH / _STEP)
    nearby = sum(np.roll(turns, shift - count // 2) for shift in range(count))
    return np.asarray(points[(nearby >= _CORNER - 1e-4) & (turns > _CORNER / count / 2)])


def _least_square(points: Points) -> float:
    """The side of the smallest square that holds them."""
    hull = shapely.get_coordinates(shapely.LineString(points).convex_hull.simplify(CHORD))
    cosines, sines = np.cos(_TURNS), np.sin(_TURNS)
    sizes = [np.ptp(hull @ axis, axis=0) for axis in ([cosines, sines], [-sines, cosines])]
    return float(np.max(sizes, axis=0).min())
