"""`--tx`: sessions run on other machines, and all that they leave comes to the controller."""

import os
import random
import shutil
import signal
import sys
from pathlib import Path

import pytest

import pytest_nurb
from pytest_nurb.remote.connection import unpack
from pytest_nurb.trial.sandbox import why_no_sandbox
from tests.support.levels import PEG_PLATE, PEGS
from tests.support.processes import until
from tests.support.remote_workers import AS_32_BIT, Worker
from tests.support.runs import PYTEST, Run, causes, own_task, run, start, writes
from tests.support.stand_in import ANSWERS, NOT_SANDBOXED, StandIn, fails, finishes
from tests.support.variations import public

GOOD = writes(public("cable_clip").solution())
CLAUDE = [*PYTEST, *NOT_SANDBOXED, "--fail-under", "0"]
STALL = "touch begun; echo so far; sleep 300"


@pytest.fixture
def home(tmp_path):
    """The controller's folder."""
    (tmp_path / "controller").mkdir()
    return tmp_path / "controller"


@pytest.fixture
def worker(tmp_path):
    if why_no_sandbox():
        pytest.skip("needs bubblewrap")
    made = []

    def make(name, script):
        made.append(Worker(tmp_path, name, script).start())
        return made[-1]

    yield make
    for each in made:
        each.kill()


def mirrored(home, words):
    """Wait until the controller has these words of a session that is still running."""
    until(lambda: run(home, "-rq", "--include=transcript.txt", words, program=["grep"]).status == 0)


def finish(process, home):
    output = process.communicate(timeout=600)[0]
    return Run(home, process.returncode, output)


@pytest.mark.slow
def test_a_worker_is_killed_midway_and_the_other_finishes_the_run(home, worker):
    look = f"ls {home} > seen; cat ../skill.md > told; ln -s /etc/passwd link"
    a = worker(
        "a", f"[ $n = 1 ] && {{ touch left; {fails(429, 1)}; exit; }}; {look}; {finishes(2)}"
    )
    b = worker("b", STALL)
    (home / "skill.md").write_text("Mine.")
    options = [a.tx, b.tx, "--trials", "2", "--skill", "skill.md", "--retry-wait", "0"]
    with start([*CLAUDE, *options], home) as controller:
        mirrored(home, "so far")
        until(lambda: any(home.glob("results/*/*/*/trial_?/row.json")))  # so `a` has gone home
        b.kill()
        done = finish(controller, home)
    assert done.status == 0, done.output
    assert [(row["harness_version"], row["prior_attempts"]) for row in done.rows] == [("a", 1)] * 2
    assert all(row["platform"] == "linux-i686" for row in done.rows if AS_32_BIT)
    errors = {error["cause"]: done.trial().parents[2] / error["folder"] for error in done.errors}
    assert (errors["rate_limit"] / "project/left").exists()
    assert (errors["interrupted"] / "transcript.txt").read_text() == "so far\n"
    project = done.trial() / "project"
    assert [(project / name).read_text() for name in ("seen", "told")] == ["", "Mine.\n"]
    assert (project / "link").readlink() == Path("/etc/passwd")
    assert "failed attempts included: $5.00 + 1 of unknown cost" in done.output
    assert (len(a.claude.starts), a.held, len(b.held)) == (3, [], 1)

    again = run(home, b.start().tx, *options[2:], "--out", "results", program=CLAUDE)
    assert "2 of 2 sessions were finished earlier" in again.output
    assert (errors["interrupted"] / "project/begun").exists()
    assert (len(b.claude.starts), len(again.errors), b.held) == (1, 2, [])


@pytest.mark.thorough
def test_a_session_that_had_finished_on_a_lost_worker_is_fetched_and_not_paid_again(home, worker):
    a = worker("a", finishes())
    b = worker("b", f"{GOOD}; {ANSWERS}; {finishes(1)}; sleep 300")
    with start([*CLAUDE, b.tx], home) as controller:
        mirrored(home, "result")
        b.kill()
        lost = finish(controller, home)
    assert (lost.status, "workers were lost" in lost.output) == (2, True), lost.output
    assert "which still has the project" in run(home, a.tx, program=CLAUDE).output
    done = run(home, a.tx, b.start().tx, program=CLAUDE)
    assert [(row["score"], row["harness_version"]) for row in done.rows] == [(1, "b")], done.output
    assert (len(a.claude.starts), len(b.claude.starts), done.errors, b.held) == (0, 1, [], [])


@pytest.mark.thorough
def test_a_worker_that_answers_again_hands_over_its_finished_session(home, tmp_path):
    kill_worker = "kill -9 $(ps -o ppid= -p $PPID); sleep 300"
    claude = StandIn(home, f"touch made; {ANSWERS}; {finishes(1)}; sleep 0.3; {kill_worker}")
    done = claude.run(f"--tx=popen//chdir={tmp_path / 'elsewhere'}", "--fail-under", "0")
    assert (done.status, done.errors, len(claude.starts)) == (0, [], 1), done.output
    assert (done.trial() / "project/made").exists()


@pytest.mark.thorough
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_lost_controller_ends_the_agent_and_the_next_run_has_its_attempt(home, worker, ending):
    a = worker("a", f"[ $n = 1 ] && {{ {STALL}; }}; {finishes()}")
    with start([*CLAUDE, a.tx], home) as controller:
        mirrored(home, "so far")
        controller.send_signal(ending)
        assert "Traceback" not in finish(controller, home).output
    until(lambda: len(a.process.children(recursive=True)) == 1, patience=30)
    done = run(home, a.tx, program=CLAUDE)
    assert (len(done.rows), causes(done)) == (1, ["interrupted"]), done.output
    assert (done.trial("trial_1_interrupted_1") / "project/begun").exists()


@pytest.mark.thorough
def test_a_local_task_travels_and_the_budget_and_a_regrade_are_the_controllers(home, worker):
    a = worker("a", f"{GOOD}; {finishes(2)}")
    claude = [each for each in CLAUDE if each not in ("--task", "cable_clip")]
    options = [a.tx, "--trials", "3", "--max-cost", "3", "-m", "not flex"]
    done = run(home, *own_task(home / "mine", "1 / 0"), *options, program=claude)
    assert (done.rows, [e["during"] for e in done.errors]) == ([], ["grading"] * 2), done.output
    assert "with 1 not started" in done.output
    done = run(home, *own_task(home / "mine", "part.reaches(X, 1)"), *options, program=claude)
    assert ([row["score"] for row in done.rows], len(a.claude.starts)) == ([1, 1], 2), done.output


@pytest.mark.thorough
def test_local_and_remote_workers_share_a_shard(home, worker):
    a = worker("a", "")
    options = ["--harness", "reference", "--trials", "1", "-k", "clip or cup or knob or rest"]
    done = run(home, *options, "--shard", "1/2", a.tx, "--tx", "popen")
    assert (done.status, [row["score"] for row in done.rows]) == (0, [1, 1]), done.output
    assert len({row["platform"] for row in done.rows}) == 1 + bool(AS_32_BIT)
    assert run(home, *options, "--shard", "9/9", a.tx).status == 0


@pytest.mark.slow
def test_a_worker_of_another_revision_is_refused(home, worker):
    a = worker("a", finishes())
    a.kill()
    package = Path(pytest_nurb.__file__).parent
    shutil.copytree(package, a.folder / "pytest_nurb")
    (a.folder / "tasks").mkdir()
    with (a.folder / "pytest_nurb/harness/claude.py").open("a") as adapter:
        adapter.write("# edited\n")
    done = run(home, a.start().tx, program=CLAUDE)
    assert (done.status, a.claude.starts) == (4, [])
    assert f"worker 127.0.0.1:{a.port} has pytest-nurb" in done.output


@pytest.mark.thorough
def test_a_worker_that_is_not_ready_stops_the_run_before_any_session(home, worker):
    a, b = worker("a", finishes()), worker("b", finishes())
    (home / "mine").mkdir()
    (home / "helper.py").write_text("")
    task = own_task(home / "mine", "part.reaches(X, 1)")
    (home / "mine/task.py").write_text(f"import helper\n{(home / 'mine/task.py').read_text()}")
    claude = [each for each in CLAUDE if each not in ("--task", "cable_clip")]
    assert "No module named 'helper'" in run(home, *task, a.tx, program=claude).output
    (b.folder / "bin/claude").write_text("#!/bin/sh\nexit 1\n")
    for arguments, said in (
        ([a.tx, b.tx], f"worker 127.0.0.1:{b.port}: `claude --version` failed"),
        ([a.tx, "--expose", home], "there is no such file"),
        ([a.tx, "-n", "2"], "-n would replace --tx"),
        ([a.tx, a.tx], "takes one worker"),
        (["--tx", "laptop"], "must be ssh=HOST"),
    ):
        done = run(home, *arguments, program=CLAUDE)
        assert (done.status, said in done.output) == (4, True), done.output
    b.kill()
    done = run(home, a.tx, b.tx, program=CLAUDE)
    assert (done.status, f"cannot reach worker 127.0.0.1:{b.port}" in done.output) == (4, True)
    assert a.claude.starts == []


@pytest.mark.thorough
def test_a_worker_whose_pytest_cannot_start_is_named_and_not_waited_for(home):
    spec = "--tx=popen//chdir=elsewhere//env:PYTEST_DISABLE_PLUGIN_AUTOLOAD=1"
    done = run(home, spec, program=CLAUDE)
    assert (done.status, "elsewhere stopped before it was ready" in done.output) == (4, True)


@pytest.mark.thorough
def test_a_worker_runs_what_it_is_told_whatever_its_own_settings(home, worker):
    a = worker("a", finishes())
    (a.folder / "pytest.ini").write_text("[pytest]\naddopts = --cov=nurb\n")
    spec = f"{a.tx}//chdir=mine//env:PYTEST_ADDOPTS=--shard=1/2"
    done = run(home, "-d", spec, "--trials", "2", program=CLAUDE)
    assert (done.status, len(done.rows)) == (0, 2), done.output


@pytest.mark.slow
def test_an_xdist_that_has_changed_is_refused_before_any_worker_starts(home):
    (home / "conftest.py").write_text(
        "import xdist.dsession\ndel xdist.dsession.DSession._clone_node\n"
    )
    done = run(home, "--tx=popen//chdir=elsewhere", program=CLAUDE)
    assert (done.status, "Install pytest-xdist 3.9" in done.output) == (4, True), done.output
    assert not (home / "elsewhere").exists()


@pytest.mark.thorough
def test_n_still_replaces_workers_on_this_machine(home):
    done = run(home, "--harness", "reference", "--tx", "popen", "-n", "3", "--plan")
    assert "3 at a time" in done.output


@pytest.mark.thorough
def test_a_worker_that_falls_silent_is_left_behind(home, worker):
    a, b = worker("a", finishes()), worker("b", STALL)
    impatient = "import pytest, pytest_nurb.remote.client as m; m._SILENCE_S = 15; "
    program = [sys.executable, "-c", f"{impatient}exit(pytest.main())", *CLAUDE[3:]]
    with start([*program, b.tx, a.tx, "--trials", "2"], home) as controller:
        mirrored(home, "so far")
        b.process.children()[0].suspend()
        done = finish(controller, home)
    assert (done.status, len(done.rows), causes(done)) == (0, 2, ["interrupted"]), done.output


def test_nothing_that_a_worker_sends_is_written_outside_its_folder(tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "a").write_text("mine")
    places = [os.fsencode(each) for each in (outside, outside / "a", outside / "b")]
    names = [b"a", b"b", b"a/a", b"a/b", b"..", b"../outside/a", b"a/../../c", b".", b"", *places]
    dice, written = random.Random(1), 0
    for number in range(500):
        entries = []
        for name in dice.choices(names, [8, 4, 8, 4] + [1] * 8, k=3):
            file = [("file", name, False), ("data", b"theirs")]
            entries += dice.choice(
                [file, [("folder", name)], [("link", name, dice.choice(places))]]
            )
        try:
            unpack(iter(entries), tmp_path / str(number))
            written += 1
        except (OSError, ValueError):
            pass
    assert written
    assert [(path.name, path.read_text()) for path in outside.iterdir()] == [("a", "mine")]
    assert len(list(tmp_path.iterdir())) == 501


@pytest.mark.thorough
def test_a_worker_runs_the_levels_that_it_is_given(home, worker):
    a = worker("a", f"{writes(PEGS.instance(15, 2).solution())}; {finishes(1)}")
    options = [a.tx, "--task", PEG_PLATE, "--levels", "2-3", "--split", "test"]
    done = run(home, *options, "--seeds", "14-15", "-k", "peg_plate", program=CLAUDE)
    graded = [(row["level"], row["seed"], row["status"]) for row in done.rows]
    assert graded == [(2, 15, "pass"), (3, 15, "fail")], done.output
