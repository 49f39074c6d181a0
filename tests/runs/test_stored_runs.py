"""What format 1 stored opens whole, and no session of it is lost or paid for twice."""

import json

import pytest

from pytest_nurb.report.board import Board
from pytest_nurb.report.reading import read_results
from pytest_nurb.runs.reader import read_run
from tests.support import TESTS
from tests.support.runs import Run
from tests.support.stand_in import StandIn, finishes
from tests.support.stored import LABEL, copy_of_format_1, given_todays_words

STORED = TESTS / "stored"


@pytest.fixture
def earlier(tmp_path):
    copy_of_format_1(tmp_path)
    return Run(tmp_path, 0, "")


@pytest.mark.parametrize("folder", sorted(STORED.glob("*/*/")), ids=lambda path: path.parent.name)
def test_every_field_of_every_line_is_read(folder):
    run = read_run(folder)
    assert (run.problems, run.superseded) == ([], [])
    for name, lines in (("results", run.lines), ("errors", run.errors)):
        stored = (folder / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        assert [line.text for line in lines] == stored
        for line in lines:
            assert not line.adapted
            read = line.record.model_dump(mode="json")
            assert {name: read[name] for name in line.fields} == line.fields


def test_a_row_without_the_fields_that_may_be_absent_is_still_ours(earlier):
    absent = ("fallback_model", "ending", "prior_attempts", "flags")
    row = {name: value for name, value in earlier.rows[0].items() if name not in absent}
    (earlier.folder / "results.jsonl").write_text(json.dumps(row))
    (line,) = read_run(earlier.folder).lines
    assert (line.adapted, line.record.flags, line.record.score) == (False, None, 1)


@pytest.mark.parametrize(
    ("error", "reason", "measurement"),
    [
        ("no part at parts/cable_clip.py", "no_part", None),
        ("the build timed out: it passed the limit of 60 s of CPU time", "timed_out", None),
        ("the build passed the limit of 2048 MB of memory", "memory_limit", None),
        ("the project has more than the limit of 10000 files", "project_too_large", None),
        ("ModuleNotFoundError: No module named 'helper'", "missing_module", None),
        ("MeasurementError: nothing measured called 'lift' in m", "missing_measurement", "lift"),
        ("ValueError: the build timed out", "raised", None),
    ],
)
def test_the_reason_of_a_failed_gate_is_read_from_its_wording(earlier, error, reason, measurement):
    (earlier.folder / "results.jsonl").write_text(json.dumps(earlier.rows[1] | {"error": error}))
    (row,) = read_run(earlier.folder).rows
    assert (row.gate_reason, row.missing_measurement) == (reason, measurement)


def test_the_cause_of_a_lost_project_is_read_from_its_wording(earlier):
    lost = {"during": "grading", "cause": None, "error": "its project is gone. Move its folder"}
    errors = earlier.errors[0] | lost, earlier.errors[0] | lost | {"error": "a check raised"}
    (earlier.folder / "errors.jsonl").write_text("\n".join(map(json.dumps, errors)))
    assert [line.record.cause for line in read_run(earlier.folder).errors] == ["project_gone", None]


def test_it_has_no_reward_rather_than_a_made_up_one(earlier):
    (row,) = Board(read_results([earlier.folder])).overall
    assert (row.score.mean, row.reward) == (pytest.approx(2 / 3), None)


@pytest.mark.slow
def test_a_session_that_saw_other_words_is_neither_reused_nor_replaced(earlier):
    rows, claude = earlier.rows, StandIn(earlier.folder, finishes())
    done = claude.run("--trials", "3")
    assert (done.status, claude.starts, done.rows) == (4, [], rows)
    assert "was given another instruction" in done.output


@pytest.mark.slow
def test_it_resumes_with_no_session_repeated_and_pools_with_new_rows(earlier):
    given_todays_words(earlier.folder / "results" / LABEL)
    rows, errors = earlier.rows, earlier.errors
    (earlier.trial("trial_3") / "row.json").unlink()
    results = earlier.folder / "results" / LABEL / "results.jsonl"
    results.write_text("".join(results.read_text().splitlines(keepends=True)[:2]))
    attempt = json.loads((earlier.trial("trial_1_error_1") / "attempt.json").read_text())
    (left := earlier.trial().with_name("trial_4")).mkdir()
    (left / "attempt.json").write_text(json.dumps(attempt | {"trial": 4, "session_id": "a"}))

    claude = StandIn(earlier.folder, finishes(0.5))
    done = claude.run("--trials", "4")
    assert len(claude.starts) == 1, done.output
    *regraded, new = done.rows
    for name in ("session_id", "usage", "harness_s", "score"):
        assert [row[name] for row in regraded] == [row[name] for row in rows]
    assert [row["reward"] for row in regraded] == [1, 0, 1]
    assert (new["prior_attempts"], list(new["libraries"])) == (1, ["occt", "cadquery", "manifold"])
    assert done.errors[:-1] == errors
    assert done.errors[-1]["folder"].endswith("trial_4_interrupted_1")
    (pooled,) = Board(read_results([earlier.folder])).overall
    assert (len(pooled.trials), pooled.score.mean, len(pooled.errors)) == (4, 0.5, 2)


@pytest.mark.parametrize(
    "theirs",
    [
        {"checks": {"walls": True}},
        {"checks": [{"stage": "Dimension"}]},
        {"reward": -40},
        {"flags": ["peeked"], "usage": {"service_tier": "standard", "num_turns": 4}},
        {"harness_version": 2.1, "model": None, "stages": None, "built": None, "status": "PASS"},
    ],
)
def test_a_published_row_opens_whatever_form_its_other_fields_have(tmp_path, theirs):
    row = {"task": "cable_clip", "seed": 13, "trial": 1, "score": 1} | theirs
    (tmp_path / "results.jsonl").write_text(json.dumps(row))
    (line,) = read_run(tmp_path).lines
    assert (line.adapted, line.record.score, line.record.built) == (True, 1, True)
    assert (line.fields, bool(line.record.flags)) == (row, "flags" in theirs)
