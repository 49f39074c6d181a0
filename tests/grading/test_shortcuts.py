"""Nothing that a grader does for speed may move a grade."""

import pickle
from contextlib import closing

import pytest

from pytest_nurb.grading import idle_cores
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.runtime.server import Server
from tests.support.variations import public, sampled, varied

pytestmark = pytest.mark.slow

CLIP = public("cable_clip")


@pytest.fixture
def jobs(monkeypatch):
    """The names of those that reach a server."""
    asked, ask = [], Server._ask
    monkeypatch.setattr(Server, "_ask", lambda s, each: asked.append(each.job) or ask(s, each))
    return asked


def test_the_same_geometry_is_built_again_and_measured_once(grade, jobs):
    first = grade(CLIP, CLIP.solution())
    jobs.clear()
    assert grade(CLIP, varied(CLIP, "other_words = 1")) == first
    assert jobs == ["build", "build"]
    other = CLIP.task.instance(14)
    assert grade(other, {**CLIP.fixture, **CLIP.solution()}).score < 1


def test_the_cache_can_be_turned_off_in_copies_too():
    for cache in (True, False):
        copy = pickle.loads(pickle.dumps(Grader(2, cache=cache)))
        with copy, copy.borrow() as one, copy.borrow() as other:
            assert (one._answers is other._answers, bool(one._answers)) == (True, cache)


@pytest.mark.parametrize(
    "edit",
    ["", "assert bundle_diameter == measured('bundle_diameter')", "1 / 0", "return Box(5, 5, 5)"],
    ids=["passes", "builds at one size", "raises", "is a brick"],
)
def test_idle_cores_change_no_grade(grader, monkeypatch, edit):
    monkeypatch.setattr(idle_cores, "wait_for_idle_core", lambda needless: True)
    monkeypatch.setattr(idle_cores, "_WORTH_HELP_S", 0)
    grades = []
    with grader.borrow() as worker:
        for server in (worker.nurb, worker.cadquery):
            monkeypatch.setattr(server, "_answers", None)
        for spare in (0, 2):
            monkeypatch.setattr(idle_cores, "_spare_cores", lambda spare=spare: spare)
            grades.append(worker.grade(CLIP, Project.of_texts(CLIP, varied(CLIP, edit))))
    assert grades[0] == grades[1]


USES = {
    "through build123d": "Mesher()",
    "by importing it": "import trimesh; trimesh.creation.box()",
    "by a submodule that it never imported": "import PIL; PIL.Image.new",
    "after writing a file": "__import__('os').mkdir('once'); import scipy.optimize",
    "by hiding it": "import sys; sys.path.insert(0, '.'); import pyparsing; pyparsing.Word",
}


@pytest.mark.parametrize("use", sampled(list(map(pytest.param, USES)), 2))
def test_a_part_can_use_a_library_that_was_left_out(use):
    files = varied(CLIP, USES[use]) | ({"pyparsing.py": ""} if "hiding" in use else {})
    with closing(Worker()) as worker:
        worker.cadquery.start = lambda: None
        common = varied(CLIP, "Circle(1), Polygon((0, 0), (1, 0), (0, 1))")
        (plain,) = worker.build(CLIP, Project.of_texts(CLIP, common))
        assert worker.nurb.start().left_out
        (built,) = worker.build(CLIP, Project.of_texts(CLIP, files))
        assert (built, worker.nurb.start().left_out) == (plain, ())
