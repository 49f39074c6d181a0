"""Under a hard limit, a part is graded if it can be. Otherwise nothing is scored, or paid for."""

import sys
from dataclasses import replace
from unittest.mock import Mock

import pytest

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.building import nurb_launch
from pytest_nurb.grading.project import Project
from pytest_nurb.runtime.server import Server
from pytest_nurb.trial.coordinator import SharedState
from tests.support.runs import CLIP as ONE_CLIP
from tests.support.runs import PYTEST, agent, own_task, run, writes
from tests.support.variations import public, varied

CLIP = public("cable_clip")


def under(*limits):
    return ["bash", "-c", f'ulimit {" ".join(limits)} && exec "$@"', "bash"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="macOS does not keep to -d")
def test_only_a_part_that_meets_a_limit_goes_ungraded(grader, monkeypatch):
    launch = nurb_launch()
    limited = replace(launch, python=[*under("-d 2800000 -f 2000 -n 100"), *launch.python])

    def grade(edit):
        return worker.grade(CLIP, Project.of_texts(CLIP, varied(CLIP, edit)))

    with grader.borrow() as worker, monkeypatch.context() as patch:
        patch.setattr(worker, "nurb", server := Server("nurb", lambda: limited))
        try:
            assert grade("").score == 1.0
            assert grade("1 / 0").gate_reason == "raised"
            with pytest.raises(MeasurementFailed, match="file size"):
                grade("open('x', 'wb').write(bytes(9_000_000))")
            with pytest.raises(MeasurementFailed, match="open files"):
                grade("held = [open(__file__) for _ in range(150)]")
        finally:
            server.close()


@pytest.mark.slow
def test_a_part_that_passes_our_own_limit_on_a_file_keeps_its_zero(grade):
    edit = "open('x', 'wb').truncate(2**30)"
    assert grade(CLIP, varied(CLIP, edit)).gate_reason == "os_error"


@pytest.mark.parametrize(
    ("reference", "new", "stops_after"),
    [(MeasurementFailed("no"), False, 1), (None, True, 3), (None, False, None)],
    ids=["nothing grades", "no new session grades", "old sessions do not"],
)
def test_a_grader_that_keeps_failing_stops_the_run(tmp_path, reference, new, stops_after):
    worker = Mock(**{"grade.side_effect": reference})
    borrowed = Mock(__enter__=lambda _: worker, __exit__=lambda *_: None)
    grader = Mock(borrow=lambda: borrowed, **{"grade_trial.side_effect": MeasurementFailed("no")})
    coordinator = SharedState(grader, print, 0, 0, None).add("a", Mock(free=False))
    for count in range(1, 5):
        with pytest.raises(MeasurementFailed):
            coordinator.grade("cable_clip", 13, None, tmp_path, None, new)
        assert bool(coordinator.shared.halt) == (count >= (stops_after or 99))


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("limit", "graded"),
    [("-f 100000", True), ("-d 2500000", True), ("-f 500", False), ("-d 250000", False)],
)
def test_a_run_is_graded_or_refused_before_any_session(tmp_path, limit, graded):
    paid = agent(f"touch {tmp_path}/paid; {writes(CLIP.solution())}")
    done = run(tmp_path, *paid, *ONE_CLIP, program=[*under(limit), *PYTEST])
    assert [row["score"] for row in done.rows] == [1.0] * graded, done.output
    assert (tmp_path / "paid").exists() == graded
    assert graded or (done.status, "ulimit" in done.output) == (4, True), done.output


@pytest.mark.thorough
def test_a_task_whose_check_always_fails_costs_three_sessions(tmp_path):
    paid = agent(f"echo >> {tmp_path}/paid; {writes(CLIP.solution())}")
    done = run(tmp_path, *paid, *own_task(tmp_path / "mine", "1 / 0"), "--trials", "6")
    assert (tmp_path / "paid").read_text() == "\n" * 3
    assert "3 sessions in a row could not be graded" in done.output
