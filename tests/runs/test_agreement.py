"""Whatever has happened to a run's files, every command counts the same trials."""

import json
import re
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pytest_nurb.report.reading import read_results
from pytest_nurb.runs.store import RunFolder
from tests.support.batches import lines
from tests.support.made_runs import LABEL, TRIALS, Made
from tests.support.runs import cli
from tests.support.stand_in import StandIn, finishes
from tests.support.stored import copy_of_format_1, given_todays_words

SCORES = (0.0, 0.25, 0.5, 1.0)
# What each leaves of a trial's line. The trial's folder stays whole.
DAMAGES = {
    "none": lambda row: [row],
    "after an earlier grade": lambda row: [row | {"score": 0.75}, row],
    "after an earlier session": lambda row: [row | {"score": 0.75, "session_id": "0" * 32}, row],
    "before another's session": lambda row: [row, row | {"score": 0.75, "session_id": "f" * 32}],
    "torn": lambda row: [json.dumps(row)[:-40]],
    "deleted": lambda row: [],
    "impossible score": lambda row: [row | {"score": 7}],
    "score in words": lambda row: [row | {"score": "full"}],
    "letter case": lambda row: [row | {"task": "Cable_Clip", "harness": "Command"}],
    "case, after an earlier grade": lambda row: [row | {"task": "CABLE_CLIP", "score": 0.75}, row],
    "after junk": lambda row: ["[]", "\0\0", row],
}
HARMLESS = {"none"}

trials = st.lists(
    st.tuples(st.sampled_from(SCORES), st.sampled_from(list(DAMAGES))), min_size=1, max_size=4
)


def damaged(folder, trials, ending):
    made = Made(folder / "runs")
    for number, (score, _) in enumerate(trials, 1):
        made.session(number, f"{number:032x}", score=score, prior_attempts=0)
    results = made.path / "results.jsonl"
    rows = zip(lines(results), trials, strict=True)
    left = [line for row, (_, damage) in rows for line in DAMAGES[damage](row)]
    texts = (line if isinstance(line, str) else json.dumps(line) for line in left)
    results.write_bytes("".join(text + ending for text in texts).encode())
    return made.path


def written(file, score=lambda row: row["score"]):
    """Read without the reader under test, so each trial must have exactly one line."""
    return [(row["task"].lower(), row["trial"], score(row)) for row in lines(file)]


def reported(run):
    return sorted((trial.task, trial.number, trial.score) for trial in read_results([run]).trials)


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(trials, st.sampled_from(["\n", "\r\n", "\n\n", "\n\ufeff"]))
@example(
    [
        (0.0, "after an earlier session"),
        (1.0, "torn"),
        (0.5, "impossible score"),
        (1.0, "before another's session"),
    ],
    "\n",
)
@example([(1.0, "letter case"), (0.0, "deleted"), (0.25, "case, after an earlier grade")], "\r\n")
def test_every_command_counts_the_same_trials(trials, ending):
    expected = [("cable_clip", number, score) for number, (score, _) in enumerate(trials, 1)]
    with tempfile.TemporaryDirectory() as name:
        run = damaged(folder := Path(name), trials, ending)

        assert reported(run) == expected
        done = cli("report", run, "--format", "json", "--no-write")
        (overall,) = json.loads(done.stdout)["overall"]
        mean = sum(score for score, _ in trials) / len(trials)
        assert (overall["n"], overall["score"]) == (len(trials), pytest.approx(mean, abs=1e-6))

        assert cli("merge", run, "--out", folder / "merged").exit_code == 0
        assert written(folder / "merged" / LABEL / "results.jsonl") == expected
        assert reported(folder / "merged") == expected

        done = cli("submit", run, "--out", folder / "submissions")
        assert done.exit_code == 0, done.output
        (submission,) = (folder / "submissions").iterdir()
        assert sorted(written(submission / "results.jsonl")) == expected

        cli("regrade", run, "--workers", 1)
        replaced = written(run / "regraded.jsonl", lambda row: row["regrade"]["was"]["score"])
        assert sorted(replaced) == expected

        sessions = set(re.findall(r"[0f]{32}", (run / "results.jsonl").read_text()))
        for _ in range(2):
            RunFolder(run).tidy([])  # as pytest does when it ends
            assert written(run / "results.jsonl") == reported(run) == expected
        assert read_results([run]).problems == []
        if sessions:
            assert sessions <= {row["session_id"] for row in lines(run / "duplicates.jsonl")}


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGES)
def test_validate_refuses_whatever_the_reader_has_to_mend(tmp_path, damage):
    cli("submit", damaged(tmp_path, [(0.0, "none")], "\n"), "--out", tmp_path / "submissions")
    (results,) = tmp_path.glob("submissions/*/results.jsonl")
    left = DAMAGES[damage](*lines(results))
    results.write_text("".join(f"{e if isinstance(e, str) else json.dumps(e)}\n" for e in left))
    done = cli("validate", results.parent, "--any-harness", "--unconfined")
    assert done.exit_code == (damage not in HARMLESS), done.output


def test_a_published_run_has_one_row_for_a_trial_too(tmp_path):
    row = {"task": "cable_clip", "seed": 13, "trial": 1, "harness": "claude"}
    (run := tmp_path / "theirs").mkdir()
    rows = [row | {"score": 1.0}, row | {"task": "Cable_Clip", "score": 0.0}, row | {"score": 7}]
    (run / "results.jsonl").write_text("".join(json.dumps(each) + "\n" for each in rows))
    cli("merge", run, "--out", tmp_path / "merged")
    assert reported(run) == reported(tmp_path / "merged") == [("cable_clip", 1, 0.0)]
    assert lines(tmp_path / "merged/theirs/results.jsonl") == rows


def test_a_session_without_a_grade_is_in_no_report_and_is_named_by_merge(tmp_path):
    run = damaged(tmp_path, [(1.0, "none"), (0.5, "torn")], "\n")
    (run / "cable_clip/seed_13/trial_2/row.json").write_text("{")
    assert reported(run) == [("cable_clip", 1, 1.0)]
    done = cli("merge", run, "--out", tmp_path / "merged")
    assert (done.exit_code, "with no grade: cable_clip-seed13-trial2" in done.output) == (3, True)
    assert cli("submit", run, "--out", tmp_path / "submissions").exit_code == 2


def resumed(tmp_path, change):
    """A stored run of three trials, changed, and then run again. Any session would be paid for."""
    change(run := given_todays_words(copy_of_format_1(tmp_path)))
    claude = StandIn(tmp_path, finishes())
    return run, claude.run("--trials", "3"), len(claude.starts)


@pytest.mark.slow
def test_a_resumed_run_pays_for_no_session_that_the_reader_counts(tmp_path):
    def change(run):
        (run / TRIALS / "trial_1/session.json").unlink()
        (run / TRIALS / "trial_2/session.json").write_text('{"a')
        (run / "cable_clip").rename(run / "Cable_Clip")

    run, done, paid = resumed(tmp_path, change)
    assert (paid, [row["score"] for row in done.rows]) == (0, [1, 0, 1]), done.output
    assert reported(run) == written(run / "results.jsonl")


@pytest.mark.slow
def test_the_row_of_a_trial_that_is_run_again_is_kept(tmp_path):
    run, done, paid = resumed(tmp_path, lambda run: shutil.rmtree(run / TRIALS / "trial_3"))
    assert (paid, written(run / "duplicates.jsonl")) == (1, [("cable_clip", 3, 1)])
    assert "(line 3 of results.jsonl) to duplicates.jsonl" in done.output


@pytest.mark.slow
def test_a_renumbered_folder_is_not_taken_for_that_trial(tmp_path):
    def change(run):
        shutil.rmtree(run / TRIALS / "trial_3")
        (run / TRIALS / "trial_1").rename(run / TRIALS / "trial_3")

    run, done, paid = resumed(tmp_path, change)
    assert (paid, done.status, "is another trial's" in done.output) == (0, 4, True)
    cli("merge", run, "--out", tmp_path / "merged")
    assert written(tmp_path / "merged" / run.name / "results.jsonl") == reported(run)
