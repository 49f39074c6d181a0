"""The least area of material that carries the hand's effort from the grip to the stem.

The knob is cut into chunks by level planes and by cylinders about its centreline. Chunks that
touch are joined by the area that they share, and the weakest cut is the minimum cut of that graph.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import shapely

from pytest_nurb.geometry import (
    HOLDS,
    Gauge,
    Point2,
    Region,
    Slices,
    Span,
    Verdict,
    Z,
    all_of,
    fault,
    pieces,
    prism,
    rectangle,
    simplified,
    spot,
    union,
)

from .bore import Socket
from .grip import Grip
from .stretch import WALL, cells, short_of

_MOST_RINGS = 40
_NARROW_SHARE = 0.2
# The solver takes whole numbers.
_PER_MM2, _UNBREAKABLE = 100, 10**6


@dataclass(frozen=True)
class _Chunk:
    shape: Region
    heights: Span
    section: Region


@dataclass(frozen=True)
class _Joint:
    one: int
    other: int
    area: float
    shape: Region
    heights: Span


def joined(grip: Grip, socket: Socket, turn: float, whole: float, side: float) -> Verdict:
    """It takes a cut of `whole` mm² to free the bore from the grip, and of `side` for one side."""
    near = socket.stem.outline(socket.place, 2 * WALL + socket.slip)
    x0, y0, _, y1 = near.bounds
    behind = near & rectangle(Span(x0, socket.place[0]), Span(y0, y1))
    bitten = [stem - socket.stem.outline(socket.place, socket.room) for stem in socket.turned(turn)]
    touching = [("the bore", near, whole), ("the bore's round side", behind, side)]
    touching += [("the bore's flat", each, side) for each in bitten]

    def measure(slices: Slices) -> Verdict:
        chunks, joints = _graph(slices, grip.centre)
        handled = grip.handled(slices)
        skins = {id(each): grip.outline(each).shape.boundary for each in slices.distinct}
        shapely.prepare(list(skins.values()))

        def is_grip(chunk: _Chunk) -> bool:
            level = handled.low < chunk.heights.middle < handled.high
            return level and skins[id(chunk.section)].dwithin(chunk.shape, 0.05)

        def among(test: Callable[[_Chunk], bool]) -> list[int]:
            return [index for index, chunk in enumerate(chunks) if test(chunk)]

        held = among(is_grip)

        def holds(name: str, region: Region, area: float) -> Verdict:
            shapely.prepare(region)
            lowest = socket.heights.low + WALL
            driven = among(lambda c: c.heights.high > lowest and region.intersects(c.shape))
            cut = _weakest(len(chunks), joints, driven, held)
            if cut is None or (found := sum(joint.area for joint in cut)) >= 0.99 * area:
                return HOLDS
            expected = f"at least {area:g} mm² of material between the grip and {name}"
            if not cut:
                return fault(expected, "none", Z.point(socket.heights.middle, socket.place))
            widest = max(cut, key=lambda joint: round(joint.area, 2))
            at = Z.point(widest.heights.middle, spot(_marked(widest)))
            verdict = fault(expected, f"{found:.1f} mm²", at).showing(_shown(cut))
            return short_of(verdict, 0.99 * area, found, _NARROW_SHARE * area)

        return all_of(itertools.starmap(holds, touching))

    return grip.layers.judge(measure, "between the grip and the bore")


def _graph(slices: Slices, centre: Point2) -> tuple[list[_Chunk], list[_Joint]]:
    corners = shapely.get_coordinates(slices.distinct)
    furthest = np.linalg.norm(corners - centre, axis=1).max(initial=WALL) + WALL
    step = max(WALL, furthest / _MOST_RINGS)
    # At no radius that anyone would draw.
    radii = np.arange(2.137, furthest + step, step)
    discs = shapely.buffer(shapely.Point(centre), radii, quad_segs=12)
    rings = [discs[0], *(outer - inner for inner, outer in itertools.pairwise(discs))]
    chunks: list[_Chunk] = []
    joints: list[_Joint] = []
    below: list[list[int]] = [[] for _ in rings]
    for heights, section in _layers(slices):
        material = simplified(section, 0.01)
        here = []
        for within in shapely.intersection(material, rings):
            found = [_Chunk(piece, heights, section) for piece in pieces(within)]
            here.append(list(range(len(chunks), len(chunks) + len(found))))
            chunks += found
        for lower, upper in zip(below, here, strict=True):
            for one, other in itertools.product(lower, upper):
                if (shared := chunks[one].shape & chunks[other].shape).area > 0:
                    level = Span(heights.low, heights.low)
                    joints.append(_Joint(one, other, shared.area, shared, level))
        crossings = shapely.intersection(material, shapely.boundary(discs))
        for sides, arcs in zip(itertools.pairwise(here), crossings, strict=False):
            for arc in shapely.get_parts(shapely.line_merge(arcs)) if all(sides) else ():
                gap = arc.interpolate(0.5, normalized=True).distance
                one, other = (min(side, key=lambda i: gap(chunks[i].shape)) for side in sides)
                joints.append(_Joint(one, other, arc.length * heights.size, arc, heights))
        below = here
    return chunks, joints


def _layers(slices: Slices) -> list[tuple[Span, Region]]:
    """Each stretch of height over which the section stays the same."""
    layers = zip(cells(slices), slices.sections, strict=True)
    runs = (list(run) for _, run in itertools.groupby(layers, lambda layer: id(layer[1])))
    return [(Span(run[0][0].low, run[-1][0].high), run[0][1]) for run in runs]


def _weakest(
    count: int, joints: list[_Joint], sources: list[int], sinks: list[int]
) -> list[_Joint] | None:
    """The joints of least area that part the sources from the sinks. None if nothing can."""
    # Deferred: scipy is slow to import, and listing tasks does not need it.
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order, maximum_flow

    if set(sources) & set(sinks):
        return None
    source, sink = count, count + 1
    edges = [(j.one, j.other, min(round(j.area * _PER_MM2) + 1, _UNBREAKABLE)) for j in joints]
    edges += [(other, one, area) for one, other, area in edges]
    edges += [(source, each, 100 * _UNBREAKABLE) for each in sources]
    edges += [(each, sink, 100 * _UNBREAKABLE) for each in sinks]
    starts, ends, areas = np.array(edges, dtype=np.int32).reshape(-1, 3).T
    graph = csr_array((areas, (starts, ends)), shape=(count + 2, count + 2))
    spare = csr_array(graph - maximum_flow(graph, source, sink).flow)
    spare.eliminate_zeros()
    inner = set(breadth_first_order(spare, source, return_predecessors=False).tolist())
    return [joint for joint in joints if (joint.one in inner) != (joint.other in inner)]


def _marked(joint: _Joint) -> Region:
    return joint.shape.simplify(0.1).buffer(0.3, quad_segs=1)


def _shown(cut: list[_Joint]) -> Gauge:
    return union(prism(_marked(joint), Z, joint.heights.inset(-0.3)) for joint in cut)
