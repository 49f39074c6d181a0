"""`pytest-nurb regrade`"""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runs.rows import Row
from tests.support.batches import (
    BRICK,
    BROKEN,
    CLIP,
    CUP,
    GOOD_CLIP,
    borrowing,
    cli,
    contents,
    lines,
    published_row,
    store,
    task_with_a_faulty_check,
    unbuilt,
)

pytestmark = pytest.mark.slow

STORED = Path(__file__).parents[1] / "stored"
CUP_ALONE = {CUP.part_path: CUP.solution()[CUP.part_path]}
CUP_BRICK = "from nurb import *\n\n@part\ndef leg_cup():\n    return Box(20, 20, 10)\n"
NO_LIFT = "MeasurementError: nothing measured called 'lift' in measurements.toml"
(OUR_ROW,) = lines(next(STORED.glob("schema_1/*/results.jsonl")))


def check(name, passed):
    return {"stage": "dimension", "name": name, "passed": passed}


@pytest.fixture(scope="module")
def regraded(grader, tmp_path_factory):
    root = tmp_path_factory.mktemp("stored")
    theirs, ours = root / "submissions/claude-some-model-low-a1b2c3", root / "results/command"
    low = {"score": 0.9, "stages": {"lint": 1.0, "dims": 0.8, "flex": 1.0, "theirs": 1}}
    good, brick = {CLIP.part_path: GOOD_CLIP}, {CLIP.part_path: BRICK}
    store(theirs, published_row("cable_clip", 1, **low, note={"kept": True}), good)
    store(theirs, published_row("cable_clip", 2), brick, project="")
    store(theirs, published_row("cable_clip", 3), None)
    store(theirs, published_row("cable_clip", 4), {CLIP.part_path: "import helper"})
    store(theirs, published_row("leg_cup", 1), CUP_ALONE)
    store(theirs, published_row("leg_cup", 2), CUP.fixture | CUP_ALONE)
    store(theirs, published_row("leg_cup", 3), {CUP.part_path: CUP_BRICK})
    store(theirs, published_row("leg_cup", 4, **unbuilt(NO_LIFT)), CUP_ALONE)
    store(theirs, published_row("spacer", 1), {})

    shutil.copytree(next(STORED.glob("schema_1/*")), ours)
    checks = [check("box_x", True), check("open_top", False), check("retired", False)]
    store(ours, OUR_ROW | low | {"trial": 2, "built": True, "checks": checks}, brick)
    store(ours, OUR_ROW | {"task": "leg_cup"}, CUP.fixture | CUP_ALONE)
    ungraded = shutil.copytree(
        ours / "cable_clip/seed_13/trial_1", ours / "cable_clip/seed_13/trial_3"
    )
    (ungraded / "row.json").unlink()
    session = json.loads((ungraded / "session.json").read_text()) | {"trial": 3}
    (ungraded / "session.json").write_text(json.dumps(session))

    before = contents(root)
    with borrowing(grader):
        done = cli("regrade", root / "submissions", ours, ours / "results.jsonl", "--workers", 2)
    return SimpleNamespace(root=root, theirs=theirs, ours=ours, before=before, done=done)


def by_trial(path):
    return {(row["task"], row["trial"]): row for row in lines(path)}


def test_the_originals_are_untouched(regraded):
    assert regraded.before.items() <= contents(regraded.root).items()
    assert regraded.done.exit_code == 0
    assert regraded.done.stdout.endswith("7 regraded, 4 changed, 6 not regradable, 0 in error\n")


def test_a_published_row_keeps_its_fields_and_gets_todays_revision(regraded):
    row = by_trial(regraded.theirs / "regraded.jsonl")["cable_clip", 1]
    assert (row["status"], row["score"], row["regrade"]["was"]["score"]) == ("pass", 1, 0.9)
    assert row["regrade"]["same_words"] is False
    assert (row["note"], row["stages"]["theirs"], row["usage"]) == (
        {"kept": True},
        1,
        {"num_turns": 4},
    )
    assert row["benchmark_revision"] == benchmark_revision(CLIP, "claude")
    assert row["session_revision"].startswith("published-")


def test_our_row_stays_a_row_of_the_same_session(regraded):
    rows = by_trial(regraded.ours / "regraded.jsonl")
    assert {Row(**row).session_revision for row in rows.values()} == {OUR_ROW["session_revision"]}
    today = benchmark_revision(CLIP, "command")
    assert rows["cable_clip", 1]["benchmark_revision"] == today
    assert rows["cable_clip", 1]["regrade"]["changes"] == []


def test_each_changed_verdict_is_listed_with_its_checks(regraded):
    said = regraded.done.stdout
    assert "trial 1: fail 0.900 -> pass 1.000\n      dimension 0.800 -> 1.000: every" in said
    assert "trial 2: pass 1.000 -> fail" in said
    assert "dimension/box_x fails: expected" in said
    assert "dimension/box_x now fails: expected" in said
    assert "dimension/open_top now fails" not in said
    assert "dimension/retired is no longer checked" in said
    assert "trial 3: ungraded -> fail 0.000" in said


@pytest.mark.parametrize(
    ("trial", "reason"),
    [
        (("leg_cup", 1), "reads lift from measurements.toml"),
        (("leg_cup", 2), "reads lift from measurements.toml"),
        (("leg_cup", 3), "paperwork reads its measurements.toml"),
        (("cable_clip", 3), "folder is missing"),
        (("cable_clip", 4), "No module named 'helper'"),
        (("spacer", 1), "--task"),
    ],
)
def test_what_was_not_stored_is_not_regradable_and_has_no_score(regraded, trial, reason):
    skipped = by_trial(regraded.theirs / "not_regraded.jsonl")[trial]
    assert (skipped["status"], "score" in skipped) == ("not_regradable", False)
    assert reason in skipped["reason"]
    assert f"not regradable: {skipped['reason']}" in regraded.done.stdout
    assert trial not in by_trial(regraded.theirs / "regraded.jsonl")


def test_an_entry_that_the_agent_never_wrote_is_still_its_failure(regraded):
    for run, number in ((regraded.ours, 1), (regraded.theirs, 4)):
        row = by_trial(run / "regraded.jsonl")["leg_cup", number]
        assert (row["status"], row["score"], row["error"].startswith(NO_LIFT)) == ("fail", 0, True)


def test_after_a_kill_only_the_unfinished_and_the_changed_are_graded(regraded, grader, tmp_path):
    run = shutil.copytree(regraded.ours, tmp_path / "run")
    (run / "regraded.jsonl").write_bytes((run / "regraded.jsonl").read_bytes()[:-20])
    (run / "leg_cup/seed_13/trial_1/project" / CUP.part_path).write_text("raise KeyError")
    with borrowing(grader) as borrowed:
        assert "4 rows, 2 from an earlier regrade" in cli("regrade", run).stdout
    assert borrowed.graded == 2
    assert "KeyError" in by_trial(run / "regraded.jsonl")["leg_cup", 1]["error"]


def test_a_package_release_regrades_nothing_and_a_new_grader_all(
    regraded, grader, tmp_path, monkeypatch
):
    run = shutil.copytree(regraded.ours, tmp_path / "run")
    monkeypatch.setattr("pytest_nurb.batch.regrading._release", lambda: "99.0")
    with borrowing(grader) as borrowed:
        assert "4 rows, 4 from an earlier regrade" in cli("regrade", run).stdout
        monkeypatch.setattr("pytest_nurb.runs.revisions.grader_version", lambda: "corrected")
        cli("regrade", run)
    assert borrowed.graded == 4
    assert {row["benchmark_version"] for row in lines(run / "regraded.jsonl")} == {"99.0"}


def test_a_part_that_now_builds_keeps_no_gate_reason(grader, tmp_path):
    row = published_row("cable_clip", 1, **unbuilt("too slow"), gate_reason="timed_out")
    store(tmp_path, row, {CLIP.part_path: GOOD_CLIP})
    store(tmp_path, published_row("cable_clip", 2, status="error", error="no quota"), None)
    with borrowing(grader):
        said = cli("regrade", tmp_path).stdout
    (now,) = lines(tmp_path / "regraded.jsonl")
    assert ("gate_reason" in now, now["regrade"]["was"]["gate_reason"]) == (False, "timed_out")
    assert "gate now passes (it failed with: too slow)" in said
    assert "trial 2: not regradable: its session ended in an error" in said


def test_a_task_is_given_by_path_and_its_faulty_check_is_an_error(grader, tmp_path):
    task, run = task_with_a_faulty_check(tmp_path / "task"), tmp_path / "run"
    store(run, published_row("faulty_clip", 1), {"parts/faulty_clip.py": BRICK})
    store(run, published_row(str(task), 1), None)
    with borrowing(grader):
        assert cli("regrade", run, "--task", task).exit_code == 2
    by_path, named = lines(run / "not_regraded.jsonl")
    assert (named["status"], "a bug" in named["reason"]) == ("error", True)
    assert "unknown task" in by_path["reason"]
    assert lines(run / "regraded.jsonl") == []


def test_rows_are_read_as_people_save_them_and_a_torn_one_is_named(grader, tmp_path):
    store(tmp_path, published_row("cable_clip", 1), {"cable_clip.py": BROKEN}, project="")
    row = (tmp_path / "results.jsonl").read_text().strip()
    (tmp_path / "results.jsonl").write_bytes(f"\r\n{row}\r\n\r\n{row[:30]}".encode("utf-8-sig"))
    with borrowing(grader):
        done = cli("regrade", tmp_path)
    assert "gate now fails: ValueError" in done.stdout
    assert (done.exit_code, "error: results.jsonl, line 4: it is torn off" in done.stdout) == (
        2,
        True,
    )


def test_one_folder_is_not_graded_for_two_seeds(tmp_path):
    for seed in (13, 14):
        store(tmp_path, published_row("cable_clip", 1, seed=seed), {CLIP.part_path: GOOD_CLIP})
    assert cli("regrade", tmp_path).stdout.count("several seeds or levels share") == 2


def test_every_path_that_holds_no_run_is_named(regraded, tmp_path):
    done = cli("regrade", tmp_path, tmp_path / "absent", regraded.ours / "cable_clip")
    assert done.exit_code == 2
    for message in ("holds no run", "absent does not exist", "only part of a run"):
        assert message in done.stderr
