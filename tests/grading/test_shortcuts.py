"""Nothing that a grader does for speed may move a grade."""

import os
import pickle
import time
from contextlib import closing

import pytest

from pytest_nurb.grading import idle_cores, measuring, scoring
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.runtime.protocol import Limits, Outcome, Stop
from pytest_nurb.runtime.server import Server
from pytest_nurb.task import Task
from pytest_nurb.task.discovery import find_task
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
    assert jobs == ["build"]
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


@pytest.mark.parametrize("spare", [0, pytest.param(2, marks=pytest.mark.thorough)])
def test_a_solid_that_is_slow_to_read_fails_the_gate_on_any_machine(grade, monkeypatch, spare):
    ask, late = Server._ask, Outcome(True, Stop("timed_out", "timed out"), 0, True, b"", "")

    def slowly(server, request):
        hurried = request.job in ("read", "measure") and request.limits.cpu_s <= Limits().cpu_s
        return late if hurried else ask(server, request)

    monkeypatch.setattr(Server, "_ask", slowly)
    monkeypatch.setattr(idle_cores, "_WORTH_HELP_S", 0)
    monkeypatch.setattr(idle_cores, "_spare_cores", lambda: spare)
    assert grade(CLIP, varied(CLIP, "return Box(5, 6, 7.125)")).gate_reason == "not_one_solid"


@pytest.mark.thorough
def test_an_interrupt_does_not_wait_for_what_runs_on_an_idle_core(grader, monkeypatch, tmp_path):
    def interrupt(*_):
        while not list(tmp_path.glob("nurb-build-*/0/project/asleep")):
            time.sleep(0.02)
        raise KeyboardInterrupt

    # Only the second build is alone in its folder.
    edit = "import os, time; os.path.exists('../../1') or (os.mkdir('asleep'), time.sleep(999))"
    with grader.borrow() as worker:
        with monkeypatch.context() as patch:
            patch.setattr("tempfile.tempdir", str(tmp_path))
            patch.setattr(worker, "limits", Limits(waiting_s=9999))
            patch.setattr(idle_cores, "wait_for_idle_core", lambda needless: True)
            patch.setattr(idle_cores, "_WORTH_HELP_S", 0)
            patch.setattr(idle_cores, "_spare_cores", lambda: 1)
            patch.setattr(scoring, "measure_together", interrupt)
            with pytest.raises(KeyboardInterrupt):
                worker.grade(CLIP, Project.of_texts(CLIP, varied(CLIP, edit)))
        assert not list(tmp_path.glob("nurb-build-*"))
        assert worker.grade(CLIP, Project.of_texts(CLIP, CLIP.solution())).score == 1


def test_a_users_task_is_remembered_only_while_every_edit_would_be_seen(tmp_path, monkeypatch):
    (file := tmp_path / "task.py").write_text("")
    first = measuring._last_edits(tmp_path)
    assert first == measuring._last_edits(tmp_path)
    os.utime(file, (1, 1))
    assert measuring._last_edits(tmp_path) not in (first, None)
    assert measuring._last_edits(tmp_path / "removed") is None
    monkeypatch.setattr(measuring, "_MOST_TASK_FILES", 1)
    (tmp_path / "table.csv").write_text("")
    assert measuring._last_edits(tmp_path) is None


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


@pytest.mark.parametrize(
    ("name", "handed_over"), [("lid_linkage", True), ("packed_case", True), ("composite", False)]
)
def test_an_instance_is_drawn_again_only_if_its_checks_were_drawn(name, handed_over, monkeypatch):
    from pytest_nurb.grading import measure_jobs

    instance, draws, draw = find_task(name).instance(5, 2), [], Task.instance
    monkeypatch.setattr(Task, "instance", lambda *given: draws.append(given) or draw(*given))
    sent = measuring._measuring(Limits(), instance, instance.measurements, []).arguments
    there = measure_jobs._instance.__wrapped__(name, 5, 2, sent.get("drawn"))
    assert bool(draws) != handed_over
    assert (there.instruction, there.fixture) == (instance.instruction, instance.fixture)
    assert [each.values for each in there.probes] == [each.values for each in instance.probes]
