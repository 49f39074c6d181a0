"""`pytest-nurb import`, and what the other commands say of a published run."""

import json
import shutil
from pathlib import Path

import pytest

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.worker import Worker
from pytest_nurb.report.reading import read_results
from tests.support.batches import BRICK, CLIP, borrowing, contents, lines, published_row, store
from tests.support.batches import unbuilt as gate_failure
from tests.support.submissions import FINISHED, cli, private_home, rewrite, write  # noqa: F401

THEIRS = "<repo>/submissions/claude-low-7f/cable_clip/trial_1/project/parts/cable_clip.py"
WORKSPACE = "/private/var/folders/ab/cd/T/nurb-eval-trial-abcd1234/project"


def session(asked, output):
    call = {"type": "tool_use", "id": "a", "input": {"command": asked}}
    events = [
        {"type": "assistant", "message": {"content": [call]}},
        {"type": "user", "message": {"content": [{"tool_use_id": "a", "content": output}]}},
    ]
    return "".join(json.dumps(event) + "\n" for event in events) + FINISHED


def publish(run, number=1, files=None, transcript=FINISHED, **changes):
    """With no files, its agent left no part, which takes no build to grade."""
    changes = changes if files else gate_failure("no part") | changes
    folder = store(run, published_row("cable_clip", number, **changes), files or {})
    write(folder, {"transcript.txt": transcript})


@pytest.fixture(autouse=True)
def graders(grader, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with borrowing(grader) as borrowed:
        yield borrowed


def imported(*arguments):
    done = cli("import", *arguments)
    assert done.exit_code == 0, done.output
    [folder] = Path("results").iterdir()
    return folder


@pytest.mark.slow
def test_an_imported_run_has_today_s_grades_says_so_and_is_valid():
    run = Path("theirs/claude-low-1a")
    publish(run, 1, {CLIP.part_path: BRICK}, session("pwd", WORKSPACE))
    publish(run, 2, CLIP.solution(), session(f"cat {THEIRS}", BRICK), harness_s=61)
    before = contents(run)
    folder = imported("theirs")
    assert contents(run) == before
    brick, copied = lines(folder / "results.jsonl")
    assert (brick["status"], brick["regrade"]["was"]["score"]) == ("fail", 1.0)
    assert (brick["imported_from"], brick["regrade"]["same_words"]) == (run.name, False)
    assert not brick.get("flags")
    assert [flag["evidence"] for flag in copied["flags"]] == [f"cat {THEIRS}"]
    assert "/private/" not in (folder / "cable_clip/seed_13/trial_1/transcript.txt").read_text()
    assert "Valid: 1 submission, 2 rows regraded" in cli("validate", folder).stdout
    # The original and its import are the same two sessions.
    both = read_results([Path("theirs"), folder]).trials
    assert [(trial.tier, trial.regraded) for trial in both] == [("imported", True)] * 2


@pytest.mark.slow
def test_the_other_commands_send_a_published_run_to_import():
    for number in (1, 2):
        publish(Path("submissions/a"), number, harness_s=number)
    checked, submitted = cli("validate"), cli("submit", "submissions/a", "--out", "elsewhere")
    assert (checked.exit_code, submitted.exit_code) == (1, 2)
    assert "Not valid: 1 finding" in checked.stdout
    for said in (checked.stdout, submitted.stderr):
        assert "`pytest-nurb import submissions/a --out submissions`" in said
        assert "pytest again" not in said
    assert {trial.tier for trial in read_results([Path("submissions")]).trials} == {"unchecked"}
    assert "`pytest-nurb import`" in cli("publish", "--no-geometry", "--no-gallery").stderr


@pytest.mark.slow
def test_an_imported_run_can_be_submitted_but_never_borne_out():
    publish(Path("theirs/a"))
    folder = imported("theirs")
    submission = Path(cli("submit", folder).stdout.strip())
    assert submission == Path("submissions", folder.name)
    assert cli("validate").exit_code == 0
    assert "saw other words" in cli("spot-check", submission).stderr
    rewrite(submission / "results.jsonl", lambda rows: rows[0]["regrade"].update(same_words=True))
    assert "must say, in regrade" in cli("validate").stdout


def test_importing_again_grades_nothing_twice_and_takes_in_new_trials(graders):
    publish(run := Path("theirs/a"))
    first = imported(run)
    assert (imported(run), graders.graded) == (first, 1)
    publish(run, 2, harness_s=61)
    assert len(lines(imported(run) / "results.jsonl")) == 2


def test_two_people_s_equal_timeouts_are_both_imported():
    for name, seconds in (("mine", 60), ("yours", 61)):
        publish(Path("theirs", name), 1, harness_s=900, usage={})
        publish(Path("theirs", name), 2, harness_s=seconds)
    assert cli("import", "theirs", "--out", "submissions").exit_code == 0
    assert cli("validate").exit_code == 0
    assert len(read_results([Path("submissions")]).trials) == 4


def test_a_trial_that_cannot_be_graded_stays_in_sight_as_an_error():
    publish(run := Path("theirs/a"))
    store(run, published_row("cable_clip", 2), None)
    store(run, published_row("no_such_task", 1), {})
    with (run / "results.jsonl").open("a") as file:
        file.write('{"task": "cable_cl')
    done = cli("import", run)
    assert "results.jsonl:4: is left out: it is torn off" in done.stderr
    read = read_results([Path("results")])
    assert (len(read.trials), [error.resolved for error in read.errors]) == (1, [False, False])
    assert cli("validate", "results").exit_code == 0


def test_a_run_is_not_imported_short_of_a_trial_that_the_machine_failed(monkeypatch):
    publish(run := Path("theirs/a"))

    def fail(*_):
        raise MeasurementFailed("the kernel died")

    with monkeypatch.context() as patch:
        patch.setattr(Worker, "grade", fail)
        done = cli("import", run)
    assert (done.exit_code, "the kernel died" in done.stderr) == (2, True)
    assert not list(Path("results").glob("[!.]*"))
    assert imported(run)


def test_a_file_as_people_save_it_imports_the_same():
    publish(run := Path("theirs/a"))
    clean = imported(run).name
    shutil.rmtree("results")
    text = (run / "results.jsonl").read_text().replace('"claude"', '"Claude"')
    (run / "results.jsonl").write_bytes(f"\ufeff{text}\n".replace("\n", "\r\n").encode())
    assert imported(run).name == clean


def test_what_cannot_be_imported_is_refused_with_its_cause():
    def refusal(*arguments):
        done = cli("import", *arguments)
        assert done.exit_code == 2
        return done.stderr

    assert "does not exist" in refusal("nowhere")
    publish(run := Path("theirs/a"))
    assert "inside the run" in refusal(run, "--out", run / "out")
    assert "there is no published run here" in refusal(imported(run))
    store(unknown := Path("theirs/b"), published_row("no_such_task", 1), {})
    assert "unknown task 'no_such_task'" in refusal(unknown)
    publish(run, 2, model="another")
    assert "several agents" in refusal(run)


@pytest.mark.parametrize(
    ("flag", "output", "kept"),
    [
        ({"kind": "answer_key_on_disk"}, "No such file", False),
        ({"kind": "answer_key_on_disk"}, BRICK, True),
        ({"kind": "answer_key_on_disk", "found": True}, "No such file", True),
        ({"kind": "their_own"}, "No such file", True),
    ],
)
def test_a_regrade_clears_only_an_old_flag_whose_look_found_nothing(flag, output, kept):
    publish(run := Path("theirs/a"), transcript=session(f"cat {THEIRS}", output), flags=[flag])
    done = cli("regrade", run)
    [row] = lines(run / "regraded.jsonl")
    assert (bool(row["flags"]), "no longer flagged" in done.stdout) == (kept, not kept)
