"""`pytest-nurb validate`: honest submissions pass, and each kind of tampering is named."""

import json
import os
import shutil
import subprocess
from unittest.mock import Mock

import pytest

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.worker import Worker
from pytest_nurb.runs.merge.merging import merge_runs
from pytest_nurb.runs.reader import read_run
from pytest_nurb.runs.rows import Attempt, ErrorRow, Row
from pytest_nurb.runs.store import load
from pytest_nurb.runtime import landlock
from pytest_nurb.submissions.submission import submit
from pytest_nurb.submissions.validation.grader_detection import detections
from pytest_nurb.task.selection import Selected
from pytest_nurb.trial.run_setup import RunSetup, Trial
from pytest_nurb.trial.runner import Runner
from tests.support import ROOT
from tests.support.batches import BRICK, CLIP, borrowing, lines
from tests.support.submissions import (  # noqa: F401
    FINISHED,
    MadeRun,
    cli,
    noise,
    private_home,
    rewrite,
    write,
)

FIRST, SECOND = "cable_clip/seed_13/trial_1", "cable_clip/seed_13/trial_2"
ASIDE = f"{FIRST}_error_1"
LONG = json.dumps({"type": "assistant", "text": "so " * 1000}) + "\n" + FINISHED

RAN_OUT = '{"type": "assistant", "message": {"model": "scripted", "content": []}}\n'
RAN_OUT += json.dumps({"type": "result", "terminal_reason": "max_turns", "is_error": True}) + "\n"


@pytest.fixture
def made(tmp_path):
    """Two trials that left no part, the first after an outage."""
    run = MadeRun(tmp_path / "run")
    run.failure()
    run.trial(1, transcript=LONG)
    run.trial(2)
    return submit(run.path, tmp_path / "repository/submissions")


def check(*arguments):
    """The exit code, and each finding."""
    done = cli("validate", *arguments)
    found = [line for line in done.stdout.splitlines() if line.startswith("invalid: ")]
    return done.exit_code, "\n".join(found) or done.stderr * (done.exit_code == 2)


def row(line=1, **changes):
    return lambda made: rewrite(made / "results.jsonl", lambda rows: rows[line - 1].update(changes))


def adds(name, text=""):
    return lambda made: write(made, {name: text})


def removes(name):
    return lambda made: (shutil.rmtree if (made / name).is_dir() else os.unlink)(made / name)


def drops(line, folder):
    def drop(made):
        rewrite(made / "results.jsonl", lambda rows: rows.pop(line - 1))
        shutil.rmtree(made / folder)

    return drop


def error(**changes):
    return lambda made: rewrite(made / "errors.jsonl", lambda errors: errors[0].update(changes))


def appends(name):
    """The first line of that file, to the rows."""
    return lambda made: rewrite(
        made / "results.jsonl", lambda rows: rows.append(lines(made / name)[0])
    )


def moves_row(made):
    write(made, {f"{SECOND}/row.json": json.dumps(lines(made / "results.jsonl")[1])})
    rewrite(made / "results.jsonl", list.pop)


TAMPERING = {
    "a missing field": (row(score=None), "results.jsonl:1: is left out: score"),
    "a number as text": (row(score="0"), "results.jsonl:1: is left out: score"),
    "a seed as text": (row(seed="13"), "results.jsonl:1: does not fit the schema: seed"),
    "a score of 7": (row(score=7), "results.jsonl:1: is left out: score"),
    "a published row": (row(checks=None), "results.jsonl:1: does not fit the schema: checks"),
    "no time limit": (row(timeout_s=None), "timeout_s must be numbers"),
    "a bare flag": (row(flags=[{"kind": "answer_key_on_disk"}]), "a flag has no evidence"),
    "capitals": (row(task="Cable_Clip"), "must spell its task 'cable_clip'"),
    "another effort's spelling": (row(2, effort="LOW"), ":2: its model or effort is not that of"),
    "a row twice": (appends("results.jsonl"), f"results.jsonl:1: is left out: {FIRST} has a later"),
    "an error among the rows": (
        appends("errors.jsonl"),
        "results.jsonl:3: does not fit the schema",
    ),
    "a torn error": (adds("errors.jsonl", '{"task'), "errors.jsonl:1: is left out: it is torn"),
    "a row kept in its folder": (moves_row, f"lacks {SECOND}, which is taken from its row.json"),
    "a second folder": (adds(f"{FIRST[:-1]}01/transcript.txt"), "trial_01 was begun"),
    "a renamed attempt": (adds(f"{FIRST[:-1]}01_outdated_1/error.txt"), "error.txt: is no part"),
    "a later schema": (row(schema_version=2), "results.jsonl:1: was written by a later release"),
    "a negative cost": (row(usage={"total_cost_usd": -1}), "results.jsonl:1: is left out: usage"),
    "no time": (row(harness_s=float("nan")), "results.jsonl:1: is left out: harness_s"),
    "a hidden cap": (row(ending="capped"), "censored is False"),
    "a path as a task": (row(task="../../x"), "unknown task '../../x'"),
    "trial 0": (row(trial=0), "trial_0 is no trial"),
    "a vast trial": (row(trial=10**30), "is no trial"),
    "two models": (row(2, model="other"), "results.jsonl:2: a second agent"),
    "another skill": (row(skill="0123456789ab"), "only the pinned ones are ranked"),
    "an unknown harness": (row(harness="mine"), "unknown harness 'mine'"),
    "a status": (row(status="pass"), "status is pass and by its own checks is fail"),
    "a score": (row(2, score=1.0), "results.jsonl:2: cable_clip/seed_13/trial_2: not this part's"),
    "a stage": (row(stages={"dims": 1}), "dims is 1.0 and regrades to 0.0"),
    "the first trial dropped": (drops(1, FIRST), "cable_clip seed 13 lacks trial 1"),
    "the last trial dropped": (drops(2, SECOND), f"for {SECOND}, and results.jsonl has none"),
    "a folder with no row": (adds("cable_clip/seed_13/trial_3/transcript.txt"), "has no row"),
    "an attempt dropped": (removes(ASIDE), "prior_attempts is 1, but the attempts kept number 0"),
    "the errors dropped": (removes("errors.jsonl"), "does not say why this attempt failed"),
    "a finished attempt": (adds(f"{ASIDE}/transcript.txt", FINISHED), "finished session was set"),
    "one that ran out": (adds(f"{ASIDE}/transcript.txt", RAN_OUT), "finished session was set"),
    "a saved session": (adds(f"{ASIDE}/session.json"), "finished session was set aside"),
    "an ungraded session": (error(during="grading"), "errors.jsonl:1: this session finished"),
    "a rival's error": (error(model="rival"), "errors.jsonl:1: is another agent's error"),
    "no transcript": (removes(f"{SECOND}/transcript.txt"), "trial_2 has no transcript.txt"),
    "a script's transcript": (adds(f"{SECOND}/transcript.txt", "ok"), "not that of a claude"),
    "a copied transcript": (adds(f"{SECOND}/transcript.txt", LONG), f"a copy of {FIRST}'s"),
    "a hint": (adds(f"{FIRST}/instruction.txt", "Use this."), "not what its revision gives"),
    "no manifest": (removes("submission.json"), "submission.json: is missing"),
    "a torn manifest": (adds("submission.json", "{"), "submission.json: does not fit the schema"),
    "no rows": (adds("results.jsonl"), "results.jsonl: has no row"),
    "other grades": (adds("regraded.jsonl"), "regraded.jsonl: is no part of a submission"),
    "a mesh": (adds(f"{FIRST}/project/a.stl"), "a.stl: is no part of a submission"),
    "a line break in a name": (adds("a\n::b"), "a\\n::b: is no part"),
    "a home": (adds(f"{ASIDE}/stderr.txt", "a\n/home/bob/a"), "stderr.txt:2: leaks: home path"),
    "a link": (lambda made: (made / "a").symlink_to("errors.jsonl"), "a: is a link"),
    "a pipe": (lambda made: os.mkfifo(made / "a"), "a: is a link or a special file"),
    "a vast file": (lambda made: os.truncate(made / "errors.jsonl", 96 << 20), "limit of 95 MB"),
}


def test_an_honest_submission_is_valid_however_git_ends_its_lines(made):
    assert check(made) == check(made.parent) == (0, "")
    for file in (path for path in made.rglob("*") if path.is_file()):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert check(made) == (0, "")


@pytest.mark.parametrize("how", TAMPERING)
def test_tampering(made, how):
    tamper, expected = TAMPERING[how]
    tamper(made)
    code, found = check(made)
    assert code == 1
    assert expected in found


def test_every_finding_is_reported_at_once_and_no_secret_is_repeated(made):
    secret = f"ghp_{noise(36)}"
    write(made, {f"{ASIDE}/stderr.txt": f"\n\n{secret}", "notes.txt": ""})
    row(2, score=0.5)(made)
    done = cli("validate", made)
    assert secret not in done.output
    assert all(each in done.stdout for each in ("stderr.txt:3: leaks", "notes.txt:", ".jsonl:2: "))


def test_a_look_at_the_answer_key_is_noted_though_its_flag_is_gone(made):
    call = {"type": "tool_use", "id": "a", "input": {"command": "cat tasks/a/reference.py"}}
    event = {"type": "assistant", "message": {"content": [call]}}
    shown = {"type": "user", "message": {"content": [{"tool_use_id": "a", "content": "@part"}]}}
    lines = [json.dumps(event), json.dumps(shown), FINISHED]
    write(made, {f"{SECOND}/transcript.txt": "\n".join(lines)})
    done = cli("validate", made)
    assert (done.exit_code, "flagged as answer_key_on_disk" in done.stdout) == (0, True)


def notes(made):
    done = cli("validate", made)
    assert done.exit_code == 0, done.output
    return done.stdout


def test_a_trial_that_ran_twice_is_valid_only_if_the_first_to_start_counts(tmp_path):
    for name in "ab":
        MadeRun(tmp_path / "shards" / name).trial()
    merge_runs([tmp_path / "shards"], tmp_path / "results")
    made = submit(tmp_path / "results", tmp_path / "submissions")
    assert "the first session to start counts, with 0.000, and this one claims 0.000" in notes(made)
    row(started_at="2026-01-02T00:00:00.000+00:00")(made)
    assert "set aside for one that started later" in check(made)[1]
    for record in ("session.json", "row.json"):
        removes(f"{FIRST}_duplicate_1/{record}")(made)
    assert "has no session.json of a second session" in check(made)[1]


@pytest.mark.parametrize("how", ["a reboot", "a worker came back", "moved away", "moved beside"])
def test_a_finished_session_that_was_lost_is_noted(tmp_path, how):
    run = MadeRun(tmp_path / "run")
    first = run.trial()
    session = load(Row, first / "row.json")
    for spent in (run.folder.results, first / "row.json"):
        spent.unlink()
    shutil.rmtree(first / "project")
    if how.startswith("moved"):
        runner = Runner(RunSetup(None, run.folder, 1, None), Mock())
        with pytest.raises(MeasurementFailed):  # it records the loss in its own words
            runner._grade(Trial(Selected(CLIP.task, 13), 1), session, new=False)
        first.rename(tmp_path / "away" if how == "moved away" else f"{first}_lost_1")
    else:
        kept = first.rename(run.path / (folder := f"{FIRST}_interrupted_1"))
        begun = session.model_dump(include=set(Attempt.model_fields))
        run.folder.append(
            ErrorRow(**begun, during="session", cause="interrupted", error="", folder=folder)
        )
        if how == "a reboot":
            (kept / "session.json").rename(kept / "attempt.json")
    run.trial()
    made = submit(run.path, tmp_path / "submissions")
    assert f"lost before grading, and run again, at {FIRST}. With 0 for each" in notes(made)
    if how != "moved away":
        graded = next(made.glob(f"{FIRST}_*")) / "row.json"
        graded.write_text("{}")
        assert "a finished session was set aside" in check(made)[1]
        graded.unlink()
    error(cause="outage", error="the grader died")(made)
    assert "finished" in check(made)[1]


def test_a_session_capped_while_it_was_still_thinking_is_valid(made):
    write(made, {f"{SECOND}/transcript.txt": '{"type": "system"}\n'})
    row(2, ending="capped", censored=True)(made)
    assert check(made) == (0, "")


def test_a_session_counts_once(made):
    copy = shutil.copytree(made, made.with_name("copy"))
    assert f"its session is in {made.name} already" in check(copy)[1]
    row(session_id="a" * 32)(copy)
    assert f"a copy of {made.name}/{FIRST}'s" in check(copy)[1]
    assert f"copy: must be called {made.name}" in check(copy)[1]


@pytest.mark.parametrize("harness", ["reference", "command"])
def test_rows_of_no_model_are_not_for_the_leaderboard(tmp_path, harness):
    (run := MadeRun(tmp_path / "run", harness)).trial()
    made = submit(run.path, tmp_path / "submissions")
    assert f"nothing shows that a model made a `{harness}` row" in check(made)[1]
    assert check(made, "--any-harness") == (0, "")


@pytest.mark.slow
def test_a_regrade_tells_a_forged_grade_from_an_outdated_one(tmp_path, grader):
    run = MadeRun(tmp_path / "run")
    run.trial(1, {CLIP.part_path: BRICK}, grader=grader)
    made = submit(run.path, tmp_path / "submissions")
    (honest,) = lines(made / "results.jsonl")
    checks = [check | {"passed": True} for check in honest["checks"]]
    stages = dict.fromkeys(honest["stages"], 1.0)
    with borrowing(grader):
        row(benchmark_revision="older")(made)
        assert check(made) == (0, "")
        row(reward=0.9)(made)
        assert f"reward is 0.9 and regrades to {honest['reward']}" in check(made)[1]
        row(score=1.0, reward=1.0, status="pass", stages=stages)(made)
        assert "not this part's grade" in check(made)[1]
        row(checks=checks)(made)
        assert "outdated: it names another revision (older)" in check(made)[1]
        row(benchmark_revision=honest["benchmark_revision"], benchmark_version="0.0.1")(made)
        code, found = check(made)
    assert code == 1
    assert "not this part's grade: status is pass and regrades to fail; score is 1.0" in found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"gate_reason": "timed_out", "error": "in other words"}, 0),
        ({"gate_reason": None, "error": "the build timed out after 60 s"}, 0),  # as format 1 has it
        ({"gate_reason": "raised", "error": "the build timed out, said the part"}, 1),
    ],
)
def test_only_a_0_for_passing_a_limit_stands_against_its_regrade(tmp_path, grader, changes, code):
    (run := MadeRun(tmp_path / "run")).trial(1, {CLIP.part_path: BRICK})
    row(**changes)(made := submit(run.path, tmp_path / "submissions"))
    with borrowing(grader):
        done = cli("validate", made)
    assert (done.exit_code, "its 0 stands" in done.stdout) == (code, not code)


@pytest.mark.slow
def test_a_part_that_looks_for_the_grader_is_rejected_and_not_run(tmp_path, grader):
    # A grammar that only nurb's Python knows must not hide it.
    helper = "type Size = float\nimport sys as s\n\nGRADED = 'build' not in s.argv\n"
    files = {CLIP.part_path: f"import helper\n{BRICK}", "helper.py": helper}
    run = MadeRun(tmp_path / "run")
    run.trial(1, files | {"parts/scratch.py": "import sys\nsys.argv"}, grader=grader)
    made = submit(run.path, tmp_path / "submissions")
    with borrowing(grader) as borrowed:
        found = check(made)
    where = made / FIRST / "project/helper.py"
    assert found == (1, f"invalid: {where}:4: could detect the grader: it uses s.argv")
    assert borrowed.graded == 0


@pytest.mark.parametrize(
    "source",
    [
        "import sys; sys.argv",
        "from sys import argv as a",
        "from sys import *",
        "from sys import modules as m; m",
        "import sys; s = sys",
        "import sys; getattr(sys, 'ar' + 'gv')",
        "import sys; 'nurb' in sys.path[0]",
        "import sys; f'{sys.executable}'",
        "import inspect as i; i.stack()",
        "from traceback import extract_stack; extract_stack()",
        "import os; os.environ.get('A')",
        "import os.path as p; p.os",
        "import os; 'x' in os.getcwd()",
        "import argparse; argparse.ArgumentParser().parse_args()",
        "import pathlib; pathlib.sys",
        "import pathlib; getattr(pathlib, name)",
        "import pathlib; vars(pathlib)",
        "import pathlib; pathlib.__dict__[name]",
        "from pathlib import Path; Path.cwd()",
        "from pathlib import Path; 'tmp' in str(Path.cwd() / 'a')",
        "import sys\nif __name__ != '__main__': sys.argv",
        "import sys\nif __name__ == '__main__': pass\nelse: sys.argv",
        "import sys\n__name__ = '__main__'\nif __name__ == '__main__': sys.argv",
        "import sys\nlocals()[name] = '__main__'\nif __name__ == '__main__': sys.argv",
        "import sys\nfrom a import __name__\nif __name__ == '__main__': sys.argv",
        "g = getattr",
        "getattr(part, ''.join(letters))",
        "from operator import attrgetter; attrgetter('__globals__')(part)",
        "'{0.__globals__}'.format(part)",
        "match part:\n    case object(__globals__=g): pass",
        "part.__globals__",
        "error.__traceback__.tb_frame.f_back",
        "__import__(name)",
        "import importlib; importlib.import_module('sys')",
        "import importlib; importlib.import_module(name)",
        "exec(text)",
        "import __main__; __main__.__file__",
        "open('/proc/self/cmdline')",
        "'/0/' in __file__",
        "str(Path(__file__)).startswith('/tmp')",
        "from helper import *; system.modules",
        "from helper import system as t",
        "import helper; helper.system.modules",
        "import \uff53ys; \uff53ys.flags",
        "# coding: unicode_escape\n#\\nimport sys; sys.flags",
    ],
)
def test_grader_detection(source):
    found = detections({"part.py": source.encode(), "helper.py": b"import sys as system"})
    assert {file for file, _, _ in found} == {"part.py"}


@pytest.mark.slow
def test_honest_parts_raise_no_alarm():
    files = [*ROOT.glob("tests/parts/**/*.py"), *ROOT.glob("tasks/*/reference.py")]
    habits = '''
"""Run it with pytest, or read sys.argv: words are no code."""
import os, sys, traceback, importlib, re
from os import path
from pathlib import Path
from types import SimpleNamespace
if str(Path(__file__).parent) not in sys.path:
    sys.path.insert(0, os.path.dirname(path.abspath(__file__)))
sys.path.append(os.getcwd())
helper = importlib.import_module("helper")
platform = signal = code = Box(1, 1, sys.float_info.epsilon)
low = [getattr(platform.bounding_box().min, axis.upper()) for axis in "xyz"]
sizes = SimpleNamespace(**vars(helper.sizes), **locals())
print(re.compile("a"), hasattr(platform, "solids"), file=sys.stderr)
if __name__ == "__main__":
    traceback.print_exc()
'''
    script = """
import os, sys, argparse
from pathlib import Path
sys.path[:0] = [os.curdir]
sys.path += ["lib"]
text = (Path.cwd() / "measurements.toml").read_text()
if os.path.isdir(os.path.join(os.getcwd(), "lib")) and sys.version_info >= (3, 11):
    import tomllib
if __name__ == "__main__":
    print(argparse.ArgumentParser().parse_args(sys.argv[1:]))
"""
    assert not detections({"script.py": script.encode()})
    assert len(files) > 50
    assert not detections({"habits.py": habits.encode(), "broken.py": b"def ("})
    assert not [found for file in files if (found := detections({str(file): file.read_bytes()}))]


@pytest.mark.slow
def test_a_fault_of_ours_is_an_error_and_no_verdict(tmp_path, monkeypatch):
    def broken(*_):
        raise MeasurementFailed("the server died")

    monkeypatch.setattr(Worker, "grade", broken)
    (run := MadeRun(tmp_path / "run")).trial(1, {CLIP.part_path: BRICK})
    done = cli("validate", submit(run.path, tmp_path / "submissions"))
    assert (done.exit_code, "could not be regraded: the server died" in done.stdout) == (2, True)


def test_a_strangers_part_is_not_run_unconfined(made, monkeypatch):
    monkeypatch.setattr(landlock, "version", lambda: 0)
    code, said = check(made)
    assert (code, "no Landlock" in said) == (2, True)
    assert check(made, "--unconfined") == (0, "")


def test_what_is_no_submission(made, tmp_path):
    assert check(tmp_path / "absent")[0] == 2
    assert "Make a submission of it" in check(tmp_path / "run")[1]
    write(tmp_path / "empty", {"README.md": "", "spot-checks/a/check.json": ""})
    assert cli("validate", tmp_path / "empty").stdout == "There is no submission to check\n"


class Repository:
    def __init__(self, made):
        self.made, self.path = made, made.parents[1]
        self.git("init", "-b", "main")
        write(self.path, {"README.md": "", "submissions/earlier/submission.json": "{}"})
        self.commit("README.md", "submissions/earlier")
        self.git("switch", "-c", "contribution")

    def git(self, *arguments):
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(
            ["git", *settings, *arguments], cwd=self.path, check=True, capture_output=True
        )

    def commit(self, *paths):
        self.git("add", "--all", *paths)
        self.git("commit", "--allow-empty", "-m", "A change")

    def check(self, base="main"):
        return check(self.path / "submissions", "--base", base)


@pytest.mark.slow
def test_a_change_that_adds_its_own_folder_is_valid_as_the_base_moves_on(made):
    repository = Repository(made)
    assert "adds no submission" in repository.check()[1]
    assert "is not committed" in check(made, "--base", "main")[1]
    repository.commit()
    repository.git("switch", "main")
    write(repository.path, {"README.md": "moved on"})
    repository.commit()
    repository.git("switch", "contribution")
    assert repository.check() == check(made, "--base", "main") == (0, "")
    repository.git("switch", "--detach", "main")
    repository.git("merge", "--no-ff", "--no-edit", "contribution")
    assert repository.check("HEAD^1") == (0, "")  # as the workflow runs it
    assert repository.check("--no-such")[0] == 2


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (adds("README.md", "mine"), "README.md: the change edits this"),
        (adds("pytest_nurb/a.py"), "a.py: the change adds this"),
        (adds("submissions/spot-checks/a/check.json"), "check.json: the change adds this"),
        (adds("submissions/second/submission.json"), "submission.json: the change adds this"),
        (adds("submissions/submission.json"), "submission.json: the change adds this"),
        (removes("submissions/earlier"), "submission.json: the change deletes this"),
        (lambda top: next(top.rglob("errors.jsonl")).chmod(0o755), "is committed as a link, a"),
    ],
)
def test_a_change_that_does_more_is_not(made, change, expected):
    repository = Repository(made)
    change(repository.path)
    repository.commit()
    code, found = repository.check()
    assert (code, expected in found) == (1, True), found


@pytest.mark.slow
def test_a_stored_submission_still_opens_and_regrades(grader):
    (stored,) = ROOT.glob("tests/stored/submissions/*")
    run = read_run(stored)
    assert [trial.row.status for trial in run.trials] == ["pass", "fail"]
    with borrowing(grader):
        assert check(stored, "--any-harness") == (0, "")
