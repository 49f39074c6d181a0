"""What the motion checks cost, in CPU time, on mechanisms as large as a task is likely to ask for.

Run it from the top of the repository, as `python -m benchmarks.motion`. The models are made with
Manifold, so there is no build. Each is judged once as designed, and once with a tolerance that is
too wide for it, since a failure is searched for its margin.
"""

import itertools
import time
from collections.abc import Callable, Iterator

from tabulate import tabulate

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Body, Part, Span, Verdict, Z
from tests.support.mechanisms import gear, link, slab


def six_bars(tolerance: float) -> Iterator[Verdict]:
    a, b, c, d, e, f, h = (0, 0), (10, 60), (110, 90), (100, 0), (150, 50), (250, 90), (230, 0)
    ground = link([a, d, h], 0)
    links = [link([a, b], 1), link([b, c], 2), link([d, c, e], 1), link([e, f], 2), link([h, f], 1)]
    joints = g.find_joints([ground, *links], Z)
    linkage = g.drive(joints, [ground], links, 70)
    yield linkage.verdict
    bodies = [Body(f"link {n}", each, linkage.paths[each]) for n, each in enumerate(links)]
    for n, joint in enumerate(joints):
        yield joint.runs(tolerance, 0.8, shaft=3)
        bodies.append(Body(f"screw {n}", joint.shaft(3), linkage.paths[joint.parts[-1]]))
    cabinet = slab(-80, 300, -30, 130, -5, 20) - slab(-75, 295, -25, 125, -1, 14)
    yield g.moves([*bodies, Body("the ground", ground), Body("the cabinet", cabinet)], tolerance)


def four_stages(tolerance: float) -> Iterator[Verdict]:
    """Each shaft has a wheel of 42 teeth and a pinion of 18. The last turns by one tooth."""
    centres = [(45.0 * n, 0.0) for n in range(5)]
    housing = slab(-40, 220, -40, 40, -4, 40) - slab(-36, 216, -36, 36, -0.4, 41)
    housing += g.union(g.pin(each, 5, Z, Span(-1, 36)) for each in centres)
    bodies = []
    for n, centre in enumerate(centres):
        hub = g.prism(g.disc(centre, 10) - g.disc(centre, 5.6), Z, Span(0, 33))
        solid = hub + gear(centre, 18, n + 1) + gear(centre, 42, n, 180 / 42)
        turn = g.turn(Z, centre, 360 / 42 * (-42 / 18) ** (4 - n))
        bodies.append(Body(f"gear {n}", Part(solid), turn))
    fixed = Body("the housing", Part(housing))
    yield g.moves([*bodies, fixed], tolerance)
    for centre, (one, other) in zip(centres, itertools.pairwise(bodies), strict=False):
        yield g.is_stopped([one.along(g.turn(Z, centre, 4)), other.along(None)], tolerance)
    yield g.assembles(bodies, tolerance, [fixed])


def twelve_components(tolerance: float) -> Iterator[Verdict]:
    places = [(20.0 + 25 * x, 20.0 + 25 * y) for x in range(4) for y in range(3)]
    case = slab(0, 115, 0, 90, 0, 22) - g.union(g.pin(p, 20.4, Z, Span(2, 23)) for p in places)
    things = [Body(f"cell {p}", g.pin(p, 20, Z, Span(2, 21.7))) for p in places]
    shell = [Body("the lid", Part(slab(0, 115, 0, 90, 22, 24))), Body("the case", Part(case))]
    yield g.no_overlap([*things, *shell])
    yield g.assembles([*things, shell[0]], tolerance, shell[1:])
    for thing, way in itertools.product(
        things, [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1)]
    ):
        yield g.is_stopped([thing.along(g.slide(way)), *shell], tolerance)


def _timed(checks: Callable[[float], Iterator[Verdict]], tolerance: float) -> str:
    start = time.process_time()
    verdict = g.all_of(checks(tolerance))
    return f"{time.process_time() - start:.1f} s, {'passes' if verdict else 'fails'}"


def main() -> None:
    every = six_bars, four_stages, twelve_components
    rows = [[each.__name__, _timed(each, 0.05), _timed(each, 0.25)] for each in every]
    print(tabulate(rows, ["Mechanism", "Tolerance 0.05", "Tolerance 0.25"], "github"))


if __name__ == "__main__":
    main()
