"""Jobs that put the same questions to build123d's shapes and to ours. They run in the runtime."""

import contextlib
import itertools
import json
import random
import time
from unittest import mock

import nurb.checks
from build123d import Axis, Compound, Face, Plane, Solid, Vector
from OCP.gp import gp_Pnt, gp_Vec
from OCP.OSD import OSD_ThreadPool

from pytest_nurb.runtime import rules
from pytest_nurb.runtime.forkserver import serve
from pytest_nurb.runtime.queries.shapes import FixedPart
from pytest_nurb.runtime.queries.vectors import quick_vectors

SEARCHES = "distance_to_with_closest_points", "find_intersection_points", "is_inside", "normal_at"


def timed(brep):
    """The findings and the CPU time, each way."""
    answer = {"faces": len(_solid(brep).faces())}
    for way, find in ("quick", rules.findings), ("plain", _plain_findings):
        started = time.process_time()
        answer[way] = find(brep)
        answer[f"{way}_s"] = time.process_time() - started
    return json.dumps(answer).encode()


def asked_by_the_rules(brep):
    """Each way: the findings, and every search that the rules made for them with its answer."""
    with _recording(Compound, Solid, Face) as searches:
        plain = {"findings": _plain_findings(brep), "answers": searches}
    part = FixedPart(_solid(brep))
    with (
        _recording(FixedPart, type(part.solids()[0]), type(part.faces()[0])) as searches,
        mock.patch.object(rules, "plainly", _tripped(plain["findings"])),
    ):
        quick = {"findings": rules.findings(brep), "answers": searches}
    return json.dumps({"plain": plain, "quick": quick}).encode()


def asked_at_random(brep, seed, count):
    """Each way, the answers to the same random questions."""
    plain = list(_answers(Compound([_solid(brep)]), random.Random(seed), count))
    with quick_vectors():
        quick = list(_answers(FixedPart(_solid(brep)), random.Random(seed), count))
    return json.dumps({"plain": {"answers": plain}, "quick": {"answers": quick}}).encode()


def main():
    OSD_ThreadPool.DefaultPool_s(1)
    serve([timed, asked_by_the_rules, asked_at_random], lambda: None)


def _solid(brep):
    (solid,) = rules.solids_of(brep)
    return solid


def _plain_findings(brep):
    solid = _solid(brep)
    return [found for rule in nurb.checks.RULES for found in rules.plainly(solid, rule)]


def _tripped(findings):
    """In place of a second try with plain shapes, which would hide a fault in ours."""
    return lambda _, rule: (
        [each for each in findings if each["rule"] == rule and "cannot judge" in each["message"]]
        or [f"{rule} raised with our shapes only"]
    )


@contextlib.contextmanager
def _recording(*kinds):
    searches, depth = [], [0]

    def recorded(name, search):
        def record(shape, question, *rest):
            depth[0] += 1
            try:
                answer = search(shape, question, *rest)
            finally:
                depth[0] -= 1
            if not depth[0]:
                searches.append([name, _numbers(question), _numbers(answer)])
            return answer

        return record

    found = [(kind, name) for kind in kinds for name in SEARCHES if hasattr(kind, name)]
    with contextlib.ExitStack() as patches:
        for kind, name in found:
            search = recorded(name, getattr(kind, name))
            patches.enter_context(mock.patch.object(kind, name, search))
        yield searches


def _numbers(value):
    if isinstance(value, Vector):
        return value.wrapped.Coord()
    if isinstance(value, Axis):
        return value.wrapped.Location().Coord(), value.wrapped.Direction().Coord()
    if hasattr(value, "min"):
        return _numbers(value.min), _numbers(value.max)
    if isinstance(value, tuple):
        return [_numbers(each) for each in value]
    if isinstance(value, list):
        numbers = [_numbers(each) for each in value]
        # Crossings at one spot come in the order that rounding gives them.
        return sorted(numbers) if value and isinstance(value[0], tuple) else numbers
    return value


def _answers(part, dice, count):
    faces = part.faces()
    for name, question in _of_the_whole(part).items():
        yield [name, None, _tried(question)]
    for _ in range(count):
        face = dice.choice(faces)
        edge = dice.choice(face.edges() or part.edges())
        # The middles and ends are where seams, knots and ties are.
        u, v, t = (dice.choice([0, 0.5, 1, dice.random(), dice.random()]) for _ in range(3))
        spot = dice.choice([face.position_at(u, v), edge.position_at(t)])
        way = Vector(*(dice.choice([0, 1, -1, dice.gauss()]) for _ in range(3)))
        way = way.normalized() if way.length else Vector(0, 0, 1)
        point = spot + way * dice.choice([0, 1e-7, 1e-3, 0.5, 5 * dice.random(), 300])
        asked = _of_a_face(face, edge, u, v, t) | _of_a_point(part, face, point, way)
        for name, question in (asked | _of_vectors(point, way, t)).items():
            yield [name, _numbers((point, way)), _tried(question)]


def _of_the_whole(part):
    tilted = Plane(origin=(0, 0, 0), z_dir=(1, 2, 3))
    return {
        "bounding_box": part.bounding_box,
        "tilted bounding_box": lambda: tilted.to_local_coords(part).bounding_box(),
        "edges": lambda: [edge.position_at(0) for edge in part.edges()],
        "solids": lambda: [solid.volume for solid in part.solids()],
    }


def _of_a_face(face, edge, u, v, t):
    return {
        "face": lambda: (face.area, face.center(), face.geom_type.name, face.bounding_box()),
        "position_at": lambda: face.position_at(u, v),
        "vertices": lambda: [[each.X, each.Y, each.Z] for each in face.vertices()],
        "outer_wire": lambda: (face.outer_wire().length, face.outer_wire().position_at(t)),
        "inner_wires": lambda: [[e.position_at(t) for e in w.edges()] for w in face.inner_wires()],
        "edge": lambda: (edge.length, edge.center(), edge.position_at(t), edge.tangent_at(t)),
    }


def _of_a_point(part, face, point, way):
    def crossings():
        found = part.find_intersection_points(Axis(point, way))
        along = [(hit - point).dot(way) for hit, _ in found]
        return found, all(b > a - 1e-9 for a, b in itertools.pairwise(along))

    return {
        "distance_to_with_closest_points": lambda: part.distance_to_with_closest_points(point),
        "distance to a face": lambda: face.distance_to_with_closest_points(point),
        "find_intersection_points": crossings,
        "is_inside": lambda: (part.is_inside(point), part.solids()[0].is_inside(tuple(point))),
        "normal_at": lambda: face.normal_at(point),
    }


def _of_vectors(a, b, scale):
    made = (a,), (gp_Pnt(*a),), (gp_Vec(*b),), (tuple(a),), (1, 2), (1, a.Y, a.Z), ()
    return {
        "Vector": lambda: [Vector(*given) for given in made] + [Vector(X=a.X, Z=2)],
        "arithmetic": lambda: [a + b, a - b, a + tuple(b), a - tuple(b), -a, a * scale, a / 3],
        "products": lambda: (a.dot(b), a.cross(b), a.length, a.cross(b).normalized()),
    }


def _tried(question):
    try:
        return _numbers(question())
    except Exception as error:
        return f"raised {type(error).__name__}"
