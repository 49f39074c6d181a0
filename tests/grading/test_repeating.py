"""A part that builds differently each time is named, and keeps the grade of its first build."""

import pytest

from pytest_nurb.grading.building import Built
from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.repeating import how_it_differs, may_vary, project_may_vary
from pytest_nurb.grading.stages import describe, stage_outcomes
from pytest_nurb.runtime.protocol import Limits
from pytest_nurb.task.discovery import find_task
from tests.support.variations import MIRRORED, WRAPPED, public, varied

pytestmark = pytest.mark.slow

CLIP = public("cable_clip")


@pytest.mark.parametrize(
    "edit",
    [
        "body = Pos(*__import__('numpy').random.rand(3) * 99) * body",
        "body = Pos(__import__('os').getpid() % 500, 0, 0) * body",
    ],
)
def test_it_is_named_and_still_passes(grade, edit):
    result = grade(CLIP, varied(CLIP, edit))
    assert (result.score, result.status) == (1.0, "pass")
    assert "mm apart" in result.model_dump()["unrepeatable"]
    assert "builds differently each time" in describe(stage_outcomes(result))


def test_two_builds_are_compared_as_shapes(grader, build_part):
    def built(edit):
        return Built(build_part(CLIP, varied(CLIP, edit))[1], {})

    plain, failed = built(""), Rejected("raised", "ValueError")
    pairs = [
        (plain, built(WRAPPED), None),
        (plain, built("body = scale(body, 1.001)"), "gave shapes of"),
        (plain, built(MIRRORED), "two builds"),
        (plain, built("body = body.shell()"), "was a sound solid and another was not"),
        (plain, failed, "a second build failed: ValueError"),
        (failed, plain, "one build failed"),
        (failed, failed, None),
        (plain, Rejected("timed_out", ""), None),
    ]
    with grader.borrow() as worker:
        for first, second, words in pairs:
            said = how_it_differs(first, lambda second=second: second, worker.cadquery, Limits())
            assert words in said if words else said is None


def test_a_steady_parts_grade_does_not_mention_it(grade):
    assert "unrepeatable" not in grade(CLIP, CLIP.solution()).model_dump()


@pytest.mark.parametrize(
    ("line", "varies"),
    [
        ("import math", False),
        ("from nurb.checks import concave_edges", False),
        ("label = f'{3} wide'  # the time to use it", False),
        ("import math, random", True),
        ("from nurb import *; import time", True),
        ("from sizes import WALL", True),
        ("noise = __import__('random').random()", True),
        ("first = list(set(edges))[0]", True),
        ("first = [*{e for e in edges}][0]", True),
        ("wall = id(Box) % 3", True),
    ],
)
def test_only_a_part_that_could_vary_is_built_again(line, varies):
    assert may_vary(f"from nurb import *\n{line}\n") is varies


@pytest.mark.parametrize(
    ("files", "varies"),
    [
        ({}, False),
        ({"system.py": "import random\nSIDE = random.random()"}, True),
        ({"parts/cube.py": "from random import uniform", "random.py": ""}, True),
        ({"parts/cube.py": "from elsewhere import SIDE"}, True),
        ({"system.py": "#" * 2_000_000}, True),
    ],
)
def test_an_assembly_is_built_twice_only_if_one_of_its_files_may_vary(files, varies):
    instance = find_task("gear_train").instance(13, 1)
    plain = {
        instance.part_path: "from nurb import *\ndef gear_train(): return use('cube')",
        "parts/cube.py": "from system import SIDE",
        "system.py": "from math import pi\nSIDE = pi",
    }
    candidate = Candidate(instance, Project.of_texts(instance, plain | files))
    assert project_may_vary(candidate) == varies
