"""What a worker lends to callers that need more than a grade."""

import pytest

from pytest_nurb.grading.building import Built
from pytest_nurb.grading.measuring import Stopped
from pytest_nurb.grading.project import Project
from pytest_nurb.runtime.environment import Runtime
from tests.support.variations import public, varied

pytestmark = pytest.mark.slow

CLIP = public("cable_clip")


def test_each_size_is_built_or_rejected_on_its_own(grader):
    project = Project.of_texts(CLIP, varied(CLIP, "assert bundle_diameter != 9"))
    sizes = [{}, {"bundle_diameter": 9.0}, {"bundle_diameter": 10.0}]
    with grader.borrow() as worker:
        first, failed, last = worker.build(CLIP, project, sizes)
        absent = worker.build(CLIP, Project({}), sizes)
    assert (type(first), failed.reason, type(last)) == (Built, "raised", Built)
    assert first.brep != last.brep
    assert [each.reason for each in absent] == ["no_part"] * 3


def test_a_callers_own_function_examines_a_brep_in_a_child(grader):
    with grader.borrow() as worker:
        with pytest.raises(Stopped, match="NotOneSolid") as raised:
            worker.examine("pytest_nurb.geometry.brep:read_solid", b"none")
        assert worker.examine("binascii:hexlify", b"\xff") == b"ff"
    assert raised.value.how == "exited with status 1"


@pytest.mark.thorough
def test_a_trial_is_never_graded_by_a_server_of_a_replaced_runtime(grader, tmp_path, monkeypatch):
    Project.of_texts(CLIP, CLIP.solution()).write(tmp_path)
    with grader.borrow() as worker:
        pass

    def server_that_grades():
        assert grader.grade_trial(CLIP, tmp_path).score == 1.0
        return worker.nurb.start().process.pid

    first = server_that_grades()
    assert server_that_grades() == first
    monkeypatch.setattr("pytest_nurb.grading.worker.ensure_runtime", lambda: Runtime(tmp_path))
    assert server_that_grades() != first
