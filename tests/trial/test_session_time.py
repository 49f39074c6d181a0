"""What a session is charged for: not a freeze, a retry, nor a CLI that outstays its last word."""

import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from pytest_nurb.harness import find_harness
from pytest_nurb.harness.core import session_clock
from pytest_nurb.harness.core.supervisor import supervise
from pytest_nurb.harness.core.trace import Recording
from pytest_nurb.trial.lingering import watch_for_lingering
from pytest_nurb.trial.outcome import judge, seconds_at_work
from tests.harness.test_transcripts import ANSWER, CALL, RETRY, judged
from tests.support.processes import until
from tests.support.sessions import shell_session
from tests.support.stand_in import ANSWERS, StandIn, fails, finishes, says

THINKING = {"type": "system", "subtype": "thinking_tokens", "estimated_tokens": 5}
NOISE = {"type": "system", "subtype": "status"}
SUCCESS = {"type": "result", "is_error": False}
BACKGROUND = {"type": "system", "subtype": "background_tasks_changed", "tasks": [{}]}
CAPPED = {"code": 0, "seconds": 3600, "stopped": "cap"}


def until_the_cap(event):
    return [(at, event) for at in range(100, 3600, 100)]


@pytest.mark.parametrize(
    ("timed_events", "verdict"),
    [
        ([(10, ANSWER), (11, RETRY), *until_the_cap(THINKING)], "capped"),
        ([(10, ANSWER), (11, RETRY), *until_the_cap(NOISE)], "capped"),
        ([(1, RETRY), *until_the_cap(THINKING)], "capped"),
        ([(10, ANSWER), (11, RETRY | {"retry_delay_ms": 10**6}), *until_the_cap(NOISE)], "network"),
        ([(10, ANSWER), *until_the_cap(RETRY)], "network"),
        ([(10, ANSWER), (3599, SUCCESS)], "finished"),
        ([(10, ANSWER), (11, BACKGROUND), (3599, SUCCESS)], "capped"),
    ],
)
def test_a_retry_is_counted_once_and_thinking_is_the_models_own(tmp_path, timed_events, verdict):
    assert judged(tmp_path, "claude", timed_events, **CAPPED)[0] == verdict


@pytest.mark.parametrize(
    ("notice", "verdict"),
    [("1/5 (stream disconnected)", "capped"), ("1/5 (Please try again in 45s)", "network")],
)
def test_codex_is_excused_only_the_wait_of_its_retry(tmp_path, notice, verdict):
    said = {"type": "item.completed", "item": {"id": "a", "type": "reasoning"}}
    events = [(1, said), (2, {"type": "error", "message": f"Reconnecting... {notice}"}), (99, said)]
    assert judged(tmp_path, "codex", events, **CAPPED | {"seconds": 100})[0] == verdict


def logged(*entries):
    line = "timestamp=2027-01-02T03:44:{:02}.000Z level=INFO run=4c message={} session.id={} a=b\n"
    return "".join(line.format(*entry) for entry in entries)


@pytest.mark.parametrize(
    ("name", "log", "seconds"),
    [
        ("gemini", "Attempt 1 failed with status 503. Retrying with backoff...", 6.5),
        ("gemini", "Attempt 1 failed: slow down. Retrying after 900000ms...", 900),
        ("opencode", logged((1, "stream", "a"), (2, '"stream error"', "a"), (5, "stream", "a")), 4),
        ("opencode", logged((2, '"stream error"', "a"), (5, "stream", "b")), 1e6),
        ("opencode", logged((1, "stream", "a"), (50, "stream", "a")), 0),
    ],
)
def test_a_retry_that_is_only_logged_takes_as_long_as_the_log_says(name, log, seconds):
    assert find_harness(name).placeholder().logged_delay_s(log) == seconds


@pytest.mark.parametrize(
    ("last", "verdict"),
    [((2500, ANSWER), "network"), ((2500, CALL), "capped"), ((2700, ANSWER), "capped")],
)
def test_a_connection_that_died_in_a_freeze_is_not_the_models_fault(tmp_path, last, verdict):
    assert judged(tmp_path, "claude", [last], **CAPPED, resumed_at=2600)[0] == verdict


def test_a_sleeping_laptop_is_noticed_and_not_charged(monkeypatch):
    clock, night = session_clock.SessionClock(), time.time() + 30_000
    monkeypatch.setattr(time, "time", lambda: night)
    clock.tick()
    assert clock.resumed_at == clock.elapsed <= 0.5


@pytest.mark.slow
@pytest.mark.parametrize("frozen", ["everything", "the agent", "the shell's child"])
def test_a_session_that_is_frozen_past_its_cap_goes_on(tmp_path, frozen):
    script = "sh -c 'echo $$ > pid; read word < ../fifo'; echo done"
    command = shell_session(tmp_path, f"mkfifo ../fifo; {script}", timeout_s=5)
    pid = tmp_path / "project/pid"
    with ThreadPoolExecutor() as pool:
        ended = pool.submit(supervise, command)
        until(lambda: pid.exists() and pid.read_text())
        chain = [child := psutil.Process(int(pid.read_text())), *child.parents()[:2]]
        stopped = {"everything": chain, "the agent": chain[:2]}.get(frozen, [child])
        for process in stopped:
            process.suspend()
        time.sleep(5.2)
        for process in reversed(stopped):
            process.resume()
        assert child.is_running()
        (tmp_path / "fifo").write_text("go\n")
    assert (ended.result().code, ended.result().stopped) == (0, None)
    assert ended.result().seconds < 5


@pytest.mark.thorough
def test_an_agent_that_is_stopped_for_good_is_an_error(tmp_path):
    ended = supervise(shell_session(tmp_path, "kill -STOP $$", timeout_s=2))
    recording = Recording(tmp_path / "record", tmp_path, ended)
    harness = find_harness("command")(command=":")
    assert judge(harness, harness.trace(recording), recording).cause == "killed"


def watched(folder, script, timeout_s):
    harness = find_harness("claude")()
    command = shell_session(folder, script, timeout_s=600, stop_signal=signal.SIGINT)
    with watch_for_lingering(harness, folder / "record", timeout_s):
        recording = Recording(folder / "record", folder, supervise(command))
    trace = harness.trace(recording)
    return judge(harness, trace, recording), trace, recording.exit


@pytest.mark.slow
def test_a_cli_that_outstays_its_success_is_ended_and_charged_until_then(tmp_path):
    aborted = json.dumps({"type": "result", "is_error": True, "terminal_reason": "aborted_tools"})
    (tmp_path / "last").write_text(f"{aborted}\n")
    script = f"trap 'cat ../last; exit' INT; {finishes(1)}; while sleep 0.2; do {says(NOISE)}; done"
    ending, trace, ended = watched(tmp_path, script, timeout_s=4)
    assert (ending, ended.stopped, trace.usage) == ("finished", "lingered", {"total_cost_usd": 1})
    assert seconds_at_work(trace, ended, ending) == ended.arrivals[0][0] < ended.seconds


@pytest.mark.slow
def test_a_cli_that_outstays_its_failure_is_ended_too(tmp_path):
    ending, _, ended = watched(tmp_path, f"{fails(401)}; exec sleep 500", timeout_s=4)
    assert (ending.cause, ended.stopped) == ("login", "lingered")


@pytest.mark.thorough
def test_a_cli_may_wait_for_its_background_work_and_go_on(tmp_path):
    script = f"{says(BACKGROUND)}; {finishes(1)}; sleep 13; {ANSWERS}; {finishes(2)}"
    ending, trace, ended = watched(tmp_path, script, timeout_s=3600)
    assert (ending, ended.stopped, trace.usage) == ("finished", None, {"total_cost_usd": 2})


@pytest.mark.thorough
def test_a_run_stores_such_a_session_as_finished(tmp_path):
    (row,) = StandIn(tmp_path, f"{ANSWERS}; {finishes(1)}; exec sleep 5000").run().rows
    assert (row["ending"], row["censored"]) == ("finished", False)
    assert row["harness_s"] < 10
