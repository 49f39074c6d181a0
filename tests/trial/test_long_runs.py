"""What a run does when it is left overnight: retries, kills, crashes, budgets and progress."""

import errno
import fcntl
import os
import pty
import signal
import struct
import sys
import termios
import uuid
from xml.etree import ElementTree as ET

import pytest

from pytest_nurb.harness.core.failures import disk_is_full
from pytest_nurb.trial.sandbox import why_no_sandbox
from tests.support import ROOT
from tests.support.processes import running, until
from tests.support.runs import CLIP, PYTEST, Run, agent, causes, run, start
from tests.support.stand_in import ANSWERS, StandIn, fails, finishes, says
from tests.support.variations import sampled


@pytest.mark.slow
def test_a_passing_failure_is_retried_after_longer_and_longer_waits(tmp_path):
    claude = StandIn(tmp_path, f"if [ $n -lt 3 ]; then {fails(429, 0.5)}; else {finishes(1)}; fi")
    done = claude.run("--retry-wait", "0.3")
    first, second, third = claude.starts
    assert second - first > 0.3
    assert third - second > 1.2
    assert (causes(done), done.rows[0]["prior_attempts"]) == (["rate_limit"] * 2, 2)
    assert "failed attempts included: $2.00" in done.output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("status", "sessions", "advice"),
    [
        (401, 1, "claude auth login"),
        (404, 1, "Check --model"),
        (503, 2, "Wait until the service is back"),
        (400, 3, "See stderr.txt"),
    ],
)
def test_a_lasting_failure_stops_the_run_whatever_the_exit_code(tmp_path, status, sessions, advice):
    claude = StandIn(tmp_path, f"{fails(status)}; exit 0")
    done = claude.run("--trials", "5", "--retries", "1", "--retry-wait", "0", "--fail-under", "0")
    assert (done.status, done.rows, len(claude.starts)) == (1, [], sessions)
    assert advice in done.output
    assert "run the same command again" in done.output


@pytest.mark.slow
def test_a_killed_session_is_kept_and_its_trial_reruns_fresh(tmp_path):
    killed = agent(f"ls; mkdir {tmp_path}/once || exit 0; touch left; kill -9 $$")
    done = run(tmp_path, *killed, *CLIP)
    assert (causes(done), done.rows[0]["prior_attempts"]) == (["killed"], 1)
    assert (done.trial("trial_1_killed_1") / "project/left").exists()
    assert "left" not in (done.trial() / "transcript.txt").read_text()


@pytest.mark.slow
def test_three_kills_in_a_row_stop_every_worker(tmp_path):
    done = run(tmp_path, *agent("kill -TERM $$"), *CLIP, "--trials", "9", "-n", "2")
    assert (done.status, done.rows) == (1, [])
    assert causes(done) in (["killed"] * 3, ["killed"] * 4)  # another may have begun already
    assert "3 sessions in a row were killed from outside" in done.output
    assert "lower -n" in done.output


@pytest.mark.slow
def test_kills_with_finished_sessions_between_them_stop_nothing(tmp_path):
    claude = StandIn(tmp_path, f"[ $((n % 3)) = 0 ] || kill -9 $$; {finishes()}")
    assert [row["prior_attempts"] for row in claude.run("--trials", "2").rows] == [2, 2]


@pytest.mark.slow
def test_max_cost_stops_new_trials_and_counts_earlier_ones(tmp_path):
    claude = StandIn(tmp_path, finishes(2))
    done = claude.run("--trials", "5", "--max-cost", "3", "--fail-under", "0")
    assert (done.status, len(done.rows)) == (2, 2)
    assert "with 3 not started: these trials have cost $4.00" in done.output
    assert len(claude.run("--trials", "5", "--max-cost", "3", "-n", "2").rows) == 2
    assert len(claude.run("--trials", "5", "--max-cost", "5").rows) == len(claude.starts) == 3


@pytest.mark.slow
def test_two_runs_into_one_folder_share_one_budget(tmp_path):
    claude = StandIn(tmp_path, f"sleep 0.5; {finishes(1)}")
    command = [*claude.command, "--trials", "6", "--max-cost", "3"]
    for each in [start(command, tmp_path, env=claude.environment) for _ in range(2)]:
        each.communicate()
    assert len(claude.starts) == 3


@pytest.mark.slow
def test_exitfirst_starts_no_session_on_another_worker(tmp_path):
    wait = f"until [ -e {tmp_path}/results/*/errors.jsonl ]; do sleep 0.1; done; sleep 2"
    claude = StandIn(tmp_path, f"if [ $n = 1 ]; then {fails(400)}; else {wait}; {finishes()}; fi")
    claude.run("--trials", "6", "-n", "2", "-x", "-m", "gate")
    assert len(claude.starts) <= 2


@pytest.mark.slow
def test_max_cost_never_takes_an_unknown_cost_for_nothing(tmp_path):
    claude = StandIn(tmp_path, finishes())
    done = claude.run("--trials", "3", "--max-cost", "100")
    assert [row["usage"] for row in done.rows] == [{}]
    assert "cost is unknown" in done.output


@pytest.mark.slow
def test_the_plan_says_what_is_left_and_runs_nothing(tmp_path):
    claude = StandIn(tmp_path, finishes(1.5))
    fresh = claude.run("--plan", "--trials", "2")
    assert (fresh.status, claude.starts) == (0, [])
    assert "(at most 2 hours) and $0.08 to $13.82." in fresh.output
    assert not (tmp_path / "results").exists()
    claude.run("--trials", "2")
    next(tmp_path.glob("results/*/*/*/trial_2/row.json")).unlink()
    plan = claude.run("--plan", "--trials", "3", "--task", "leg_cup", "-n", "2", "-v")
    table = {line.split()[0]: line.split() for line in plan.output.splitlines() if line.strip()}
    assert table["cable_clip"][1:4] + table["cable_clip"][5:7] == ["1", "1", "1", "$1.50", "2"]
    assert table["leg_cup"][1:4] == ["0", "0", "3"]
    assert "4 sessions would run, 2 at a time" in plan.output
    assert "and $6.00." in plan.output
    assert "grade cable_clip-seed13-trial2" in plan.output
    assert len(claude.starts) == 2


@pytest.mark.slow
def test_each_session_keeps_the_version_that_ran_it(tmp_path):
    claude = StandIn(tmp_path, f"echo $((n + 1)).0 > {tmp_path}/version; {finishes()}")
    claude.run("--trials", "2")
    done = claude.run("--trials", "3")
    assert [row["harness_version"] for row in done.rows] == ["1.0", "2.0", "3.0"]
    assert "claude is now 3.0. Finished sessions keep their own version (1.0, 2.0)" in done.output
    (tmp_path / "bin/claude").write_text("#!/bin/sh\nexit 1\n")
    assert "3 of 3 sessions were finished earlier" in claude.run("--trials", "3").output


@pytest.mark.slow
@pytest.mark.parametrize(
    "ending", sampled(map(pytest.param, ["SIGKILL", "Ctrl-C", "SIGTERM"]), every=3)
)
def test_no_agent_outlives_the_controller_of_several_workers(tmp_path, ending):
    (stall := tmp_path / f"{uuid.uuid4().hex}.sh").write_text("trap '' TERM INT; sleep 300")
    claude = StandIn(tmp_path, f"[ $n -gt 2 ] || setsid -w sh {stall}; {finishes()}")
    options = ["--trials", "4", "-n", "2"]
    with start([*claude.command, *options], tmp_path, env=claude.environment) as stopped:
        until(lambda: sum(each.name() == "sh" for each in running(stall.name)) == 2)
        everyone = stopped.children(recursive=True)
        if ending == "Ctrl-C":
            os.killpg(stopped.pid, signal.SIGINT)
        else:
            stopped.send_signal(signal.Signals[ending])
        assert "Traceback" not in stopped.stdout.read() or ending == "SIGKILL"
    until(lambda: not any(p.is_running() and p.status() != "zombie" for p in everyone), patience=30)
    assert len(claude.starts) == 2
    done = claude.run(*options)
    assert (len(done.rows), causes(done)) == (4, ["interrupted"] * 2)


@pytest.mark.slow
def test_a_dead_workers_trial_goes_to_another(tmp_path):
    kill_worker = "kill -9 $(ps -o ppid= -p $PPID); sleep 300"
    claude = StandIn(tmp_path, f"[ $n = 1 ] && {{ {kill_worker}; }}; {finishes()}")
    # With no failure on record, --lf selects all. It must still do so for the new worker.
    done = claude.run("--trials", "3", "-n", "2", "--lf", "--fail-under", "0", "--junitxml=j.xml")
    assert (done.status, len(done.rows), causes(done)) == (0, 3, ["interrupted"]), done.output
    assert len(ET.parse(tmp_path / "j.xml").findall("testsuite/testcase")) == 3 * 4


@pytest.mark.slow
def test_a_session_that_had_finished_when_pytest_died_is_only_graded(tmp_path):
    linger = "sleep 0.3; kill -9 $(ps -o ppid= -p $PPID); sleep 300"
    claude = StandIn(tmp_path, f"touch made; {ANSWERS}; {finishes(1)}; {linger}")
    assert claude.run().status == -signal.SIGKILL
    done = claude.run()
    assert ([row["usage"] for row in done.rows], done.errors) == ([{"total_cost_usd": 1}], [])
    assert (done.trial() / "project/made").exists()
    assert len(claude.starts) == 1


@pytest.mark.slow
def test_no_bytes_that_an_agent_prints_break_a_run(tmp_path):
    noise = [
        "head -c 300000 /dev/urandom; head -c 999 /dev/urandom >&2; echo",
        "head -c 100000 /dev/zero | tr '\\0' '[' | sed 's/^/{\"a\":/'; echo",
        says({"type": "assistant", "message": 7}, {"type": ["result"]}),
        says({"type": "system", "subtype": "init", "model": "\ud83d\x1b[2J"}),
        "printf 'no newline'",
        finishes(float("nan")),
        ": > /dev/stdout",
    ]
    done = StandIn(tmp_path, "\n".join(noise)).run()
    (row,) = done.rows
    assert (row["ending"], row["usage"]) == ("finished", {})
    assert row["resolved_model"] == "\\ud83d\\x1b[2J"
    assert (done.trial() / "transcript.txt").stat().st_size > 400_000
    assert (done.trial() / "stderr.txt").stat().st_size == 999


@pytest.mark.thorough
def test_an_agent_that_never_stops_printing_is_ended_and_graded(tmp_path):
    done = run(tmp_path, *agent("cat /dev/zero"), *CLIP)
    assert [row["ending"] for row in done.rows] == ["output_limit"]
    assert (done.trial() / "transcript.txt").stat().st_size < 260 * 2**20


@pytest.mark.slow
@pytest.mark.skipif(bool(why_no_sandbox()), reason="needs user namespaces")
@pytest.mark.parametrize("small", ["tmp", "out"])
def test_a_full_disk_is_an_error_and_never_a_zero(tmp_path, small):
    for name in ("tmp", "out"):
        (tmp_path / name).mkdir()
    fill = f"cat /dev/zero > {tmp_path}/{small}/filler; echo part > parts/cable_clip.py; true"
    then = f"rm {small}/filler; cp -r out results"
    mount = f'mount -t tmpfs -o size=60m none {small} && "$@"; {then}'
    program = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh", *PYTEST]
    options = [*agent(fill), *CLIP, "--trials", "3", "--out", "out"]
    environment = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
    done = run(tmp_path, *options, program=program, env=environment)
    assert done.rows == []
    assert "with 2 not started: the disk" in done.output
    assert "Traceback" not in done.output


def test_a_full_disk_is_known_however_the_system_words_it():
    assert disk_is_full(f"could not grade it: {OSError(errno.EDQUOT, 'Disc quota exceeded')}")
    assert disk_is_full("cat: write error: No space left on device")
    assert not disk_is_full(OSError(errno.EACCES, "Permission denied"))


@pytest.mark.slow
def test_a_terminal_shows_what_is_running_under_xdist(tmp_path):
    wait = f"until [ -e {tmp_path}/seen ]; do sleep 0.1; done"
    claude = StandIn(tmp_path, f"[ $n = 1 ] || {wait}; {finishes(0.25)}")
    terminal, inside = pty.openpty()
    fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("4H", 24, 100, 0, 0))
    environment, shown = claude.environment | {"TERM": "xterm"}, b""
    command = [*claude.command, "--trials", "2", "-n", "2"]
    with start(command, tmp_path, env=environment, stdout=inside):
        os.close(inside)
        while b"1 of 2 scored, mean 0.000 | $0.25" not in shown:
            shown += os.read(terminal, 65536)
        (tmp_path / "seen").touch()
        with pytest.raises(OSError, match="Input/output"):  # noqa: PT012 - how a terminal ends
            while True:
                shown += os.read(terminal, 65536)
    assert b" running " in shown
    assert len(Run(tmp_path, 0, "").rows) == 2


@pytest.mark.thorough
def test_faults_at_random_moments_lose_nothing(tmp_path):
    options = [
        "--trials",
        "8",
        "--workers",
        "2",
        "--faults",
        "5",
        "--gap",
        "0.7",
        "--folder",
        tmp_path,
    ]
    script = ROOT / "benchmarks/faults.py"
    done = run(tmp_path, *options, program=[sys.executable, script])
    assert done.status == 0, done.output
    assert ", 0 faults" not in done.output
    assert len(done.rows) == 8
