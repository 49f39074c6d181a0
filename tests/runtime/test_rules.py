"""nurb's rules get the same answers from our shapes as from build123d's, to the last bit."""

import os
import textwrap

import pytest

from pytest_nurb.grading.project import Project
from pytest_nurb.task.discovery import select_tasks
from tests.grading.test_findings import BLOCK, CLIP, SHAPES, SOURCE, STORAGE
from tests.support.rules import both_ways
from tests.support.variations import sampled
from tests.tasks.test_designs import PARTS, PROJECTS, instance_of

pytestmark = pytest.mark.slow

EXAMPLES = int(os.environ.get("EXAMPLES", "12"))
WAVE = "Spline([(9 + (n % 2) * 1.5, 0, 2 * n) for n in range(5)])"
RING = "[Vector(9 + n % 3, 0).rotate(Axis.Z, 40 * n) for n in range(9)]"
# What the shapes of test_findings lack: free-form surfaces of each kind, and many faces.
CURVED = {
    "loft": "loft([Circle(9), Pos(0, 0, 5) * Ellipse(10, 7), Pos(1, 0, 9) * Circle(8)])"
    " - post(12.8, 2, 20)",
    "extruded_spline": f"extrude(Face(Wire(Spline({RING}, periodic=True).edges())), 6)"
    " - post(16.5, 0.8, 9)",
    "vase": f"revolve(Face(Wire([*{WAVE}.edges(),"
    " *Polyline((9, 0, 8), (0, 0, 8), (0, 0, 0), (9, 0, 0)).edges()])), Axis.Z) - post(16.4, 1, 9)",
    "torus": "Pos(0, 0, 2) * Torus(9, 2) - Pos(0, 0, 2) * Torus(9, 1.2)",
    "ball": "Sphere(6) - Sphere(5.3)",
    "blended": "fillet([e for e in (post(14, 0, 12) + (tunnel(7, 6) & slab(-9, 9, 0, 12, 0, 12)))"
    ".edges() if e.geom_type == GeomType.BSPLINE], 1)",
    "offset": "offset(extrude(Ellipse(9, 6), 6), -0.8,"
    " openings=extrude(Ellipse(9, 6), 6).faces().sort_by(Axis.Z)[-1])",
    "screw": "Solid.extrude_linear_with_rotation((Pos(1, 0) * Circle(3)).face(),"
    " (0, 0, 0), (0, 0, 9), 400) - post(2.6, -1, 10)",
    "mirrored": f"mirror(Rot(20, 30, 0) * ({BLOCK} - post(18.6, 1, 11)), Plane.YZ)",
    "facets": "extrude(RegularPolygon(20, 120), 8, taper=10)"
    " - Pos(0, 0, 1) * extrude(RegularPolygon(18, 90), 8)",
}
BODIES = CURVED | {name: shape.body for name, shape in SHAPES.items()}
REFERENCES = [task for suite in ("core", "hard", "generated") for task in select_tasks([], suite)]


@pytest.fixture(scope="module")
def ask():
    with both_ways() as run:
        yield run


@pytest.fixture(scope="module")
def brep_of(build_part):
    def build(name, storage="plain"):
        lines = textwrap.indent(f"body = {BODIES[name]}\n{STORAGE[storage]}", "    ")
        return build_part(CLIP, {CLIP.part_path: SOURCE.format(lines)})[1]

    return build


def assert_alike(found):
    plain, quick = found["plain"], found["quick"]
    assert quick.get("findings") == plain.get("findings")
    assert plain["answers"]
    for ours, theirs in zip(quick["answers"], plain["answers"], strict=True):
        assert ours == theirs


def each_shape(names, quick, storages=("plain", "turned", "split", "nurbs")):
    return [
        pytest.param(name, storage, marks=() if (name, storage) in quick else pytest.mark.thorough)
        for name in names
        for storage in storages
    ]


# Between them: ties for the thinnest spot, seams and knots, a rule that raises, a turned copy of
# the part, facets left on it, and a walk along a wire.
QUICK = [
    *(("thin_tube", "nurbs"), ("pockets_corner_to_corner", "plain"), ("spire", "plain")),
    *(("stood_tall", "turned"), ("too_long", "plain"), ("plate", "plain")),
    *(("counterbore", "split"), ("inside_chamfer", "turned"), ("frail_pin", "plain")),
    *(("loft", "plain"), ("vase", "plain"), ("stepped_counterbore", "nurbs")),
]


@pytest.mark.parametrize(("name", "storage"), each_shape(BODIES, QUICK))
def test_the_rules_get_the_same_answers_and_findings(ask, brep_of, name, storage):
    assert_alike(ask("asked_by_the_rules", brep=brep_of(name, storage)))


@pytest.mark.parametrize(
    ("name", "storage"),
    each_shape(
        [*CURVED, "lobes", "counterbore", "rounded_top", "spire"],
        [("extruded_spline", "turned"), ("screw", "plain"), ("rounded_top", "plain")],
        ["plain", "turned", "nurbs"],
    ),
)
def test_random_questions_get_the_same_answers(ask, brep_of, name, storage):
    seed = f"{name} {storage}"
    assert_alike(ask("asked_at_random", brep=brep_of(name, storage), seed=seed, count=EXAMPLES))


def test_a_rule_that_cannot_judge_a_solid_says_so_as_plain_nurb_does(ask, brep_of):
    found = ask("timed", brep=brep_of("spire"))
    assert any("cannot judge" in each["message"] for each in found["plain"])
    assert found["quick"] == found["plain"]


@pytest.mark.thorough
@pytest.mark.parametrize("row", PROJECTS, ids=lambda row: f"{row['task']}-{row['name']}")
def test_a_stored_project_gets_the_same_answers_and_findings(ask, grader, row):
    instance = instance_of(row)
    with grader.borrow() as worker:
        (built,) = worker.build(instance, Project.of_folder(PARTS / row["task"] / row["name"]))
    assert_alike(ask("asked_by_the_rules", brep=built.brep))


@pytest.mark.parametrize(
    ("task", "level"),
    sampled(
        (
            pytest.param(task, level, id=f"{task.name}-{level}")
            for task in REFERENCES
            for level in task.every_level
        ),
        every=99,
    ),
)
def test_a_reference_gets_the_same_answers_and_findings(ask, build_part, task, level):
    instance = task.instance(13, level)
    assert_alike(ask("asked_by_the_rules", brep=build_part(instance, instance.solution())[1]))


def test_a_part_is_never_built_with_the_quick_vectors(grade):
    """They lack an attribute that build123d's have. Several grades first warm the server up."""
    plain = "from nurb import Vector\nassert Vector(1, 2, 3).vector_index == 0\n"
    source = CLIP.solution()[CLIP.part_path] + plain
    for number in range(3):
        assert grade(CLIP, {CLIP.part_path: f"{source}# {number}\n"}).score == 1
