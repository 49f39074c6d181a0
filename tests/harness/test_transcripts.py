"""Reading a session's record: self-kills, failures, and arbitrary events."""

import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from pytest_nurb.harness import find_harness
from pytest_nurb.harness.core import stream
from pytest_nurb.harness.core.failures import Failure, diagnose
from pytest_nurb.harness.core.supervisor import Exit
from pytest_nurb.harness.core.trace import Recording, Trace
from pytest_nurb.runs.rows import Usage
from pytest_nurb.trial.outcome import judge
from pytest_nurb.trial.self_kill import kills_cli
from tests.support import TESTS


@pytest.mark.parametrize(
    ("command", "kills"),
    [
        ("kill -9 $PPID", True),
        ("kill -TERM -- -2", True),
        ("sleep 1 && /bin/kill -s KILL 2 2>/dev/null", True),
        ("kill -9 -1", True),
        ("kill 0", True),
        ("pkill node; nurb build", True),
        ("sudo pkill -9 -f 'gemini|vite'", True),
        ("pkill -f json", True),
        ("killall -q node", True),
        ("kill $(pgrep node)", True),
        ('kill "$(pidof node)"', True),
        ("for p in `pgrep -f gemini`; do kill -9 $p; done", True),
        ("ps aux | grep node | awk '{print $2}' | xargs kill -9", True),
        ("/bin/bash -c 'cd x\npkill node'", True),
        ("python -c 'import os; os.kill(os.getppid(), 9)'", True),
        ("pkill -f 'nurb dev'; sleep 600", False),
        ("pkill python; pkill json; killall nod", False),
        ("nurb build & kill $!; kill %1; kill 4242", False),
        ("kill -0 $PPID; kill -1 77", False),
        ("pgrep node; kill 77", False),
        ("ps aux | grep 'nurb dev' | grep -v node | xargs kill", False),
        ("echo 'pkill node' # it's only said", False),
        ("pkill -f '('", False),
    ],
)
def test_only_a_plain_kill_of_the_cli_is_blamed_on_the_agent(command, kills):
    assert kills_cli(command, {"2": "node node /opt/bin/gemini -o stream-json"}) == kills


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("unexpected status 401 Unauthorized", "login"),
        ("Your access token could not be refreshed. Please log out and sign in again.", "login"),
        ("You\u2019ve hit your usage limit. Try again at 3:00 PM", "usage_limit"),
        ("We\u2019re currently experiencing high demand", "outage"),
        ("unexpected status 529", "outage"),
        ("status 429: the context window is too many tokens a minute", "rate_limit"),
        ("The 'x' model is not supported when using Codex with a ChatGPT account.", "model"),
        ("[API Error: exception TypeError: fetch failed sending request]", "network"),
        ("ENOSPC: no space left on device, write", "disk"),
        ("You have exhausted your capacity. Your quota will reset after 20h3m.", "usage_limit"),
        (
            "status 429: You have exhausted your capacity. Your quota will reset after 2s.",
            "rate_limit",
        ),
        ("status 429: Your quota will reset after 500ms.", "rate_limit"),
        ("status 429: Quota exceeded for metric: requests, limit: 0, model: x", "usage_limit"),
        ("status 429: Quota exceeded for metric: requests, limit: 15, model: x", "rate_limit"),
        ("APIError: Quota exceeded. Check your plan and billing details.", "usage_limit"),
        ("You've hit your weekly limit. It resets on Monday", "usage_limit"),
        ("You\u2019ve hit your rate limit", "rate_limit"),
        (
            "Server is temporarily limiting requests (not your usage limit). Rate limited",
            "rate_limit",
        ),
        ("status 403: Key limit exceeded (total limit)", "usage_limit"),
        ("status 403: this site is blocked by your company's content filter", "login"),
        ("Unsupported parameter: max_output_tokens", "unknown"),
    ],
)
def test_a_vendors_words_name_the_cause(message, cause):
    assert diagnose(message) == Failure(cause, message)


def judged(folder, name, timed_events, **ended):
    lines = [json.dumps(event) + "\n" for _, event in timed_events]
    (folder / "transcript.txt").write_text("".join(lines))
    arrivals = [(at, len("".join(lines[: i + 1])), 0) for i, (at, _) in enumerate(timed_events)]
    recording = Recording(folder, folder / "home", Exit(arrivals=arrivals, **ended))
    harness = find_harness(name)("a/b" if name == "opencode" else None)
    trace = harness.trace(recording)
    verdict = judge(harness, trace, recording)
    return getattr(verdict, "cause", verdict), trace


ANSWER = {"type": "assistant", "message": {"content": []}}
CALL = {"type": "assistant", "message": {"content": [{"type": "tool_use", "id": 1, "input": {}}]}}
RETRY = {"type": "system", "subtype": "api_retry", "retry_delay_ms": 5000}
DELEGATE = {"type": "tool_use", "id": 1, "name": "Agent", "input": {}}


@pytest.mark.parametrize(
    ("timed_events", "verdict"),
    [
        ([], "network"),
        ([(10, CALL)], "capped"),
        ([(10, ANSWER)], "network"),
        ([(10, ANSWER), (3000, ANSWER)], "capped"),
        ([(3570, ANSWER), (3580, RETRY)], "capped"),
        ([(3000, ANSWER), (3010, RETRY | {"retry_delay_ms": 3_600_000})], "network"),
        ([(10, ANSWER), (11, RETRY), (900, ANSWER), (3590, CALL)], "capped"),
        ([(10, {"type": "assistant", "message": {"content": [DELEGATE]}})], "network"),
        ([(10, ANSWER), (20, RETRY), (2000, RETRY), (2100, ANSWER), (3590, CALL)], "network"),
        ([(10, ANSWER), (20, RETRY), (30, ANSWER), (3590, CALL)], "capped"),
    ],
)
def test_a_cap_is_the_models_own_unless_the_network_ate_it(tmp_path, timed_events, verdict):
    assert (
        judged(tmp_path, "claude", timed_events, code=0, seconds=3600, stopped="cap")[0] == verdict
    )


def test_a_wait_that_is_only_logged_counts_though_an_answer_followed(tmp_path):
    (tmp_path / "stderr.txt").write_text(log := 'level=ERROR message="stream error"\n')
    (tmp_path / "transcript.txt").write_text(line := '{"type": "step_start"}\n')
    ended = Exit(-15, 3600, "cap", arrivals=[(3000, len(line), len(log))])
    assert (
        find_harness("opencode")("a/b").trace(Recording(tmp_path, tmp_path, ended)).retrying_s
        == 3000
    )


@pytest.mark.parametrize("said", ["Request too large", "an image here could not be processed"])
def test_a_request_that_the_model_bloated_is_graded_but_not_the_first_one(tmp_path, said):
    refused = (2, {"type": "result", "is_error": True, "result": said})
    assert judged(tmp_path, "claude", [(1, ANSWER), refused], code=1, seconds=2)[0] == "ran_out"
    assert judged(tmp_path, "claude", [refused], code=1, seconds=2)[0] == "model"


def test_cursors_published_events_are_read(tmp_path):
    usage = {"inputTokens": 1, "outputTokens": 2, "cacheReadTokens": 3, "cacheWriteTokens": 4}
    call = {"type": "tool_call", "call_id": "a", "tool_call": {"shellToolCall": {"args": "ls"}}}
    events = [
        {"type": "system", "subtype": "init", "model": "Composer"},
        call | {"subtype": "started"},
        call | {"subtype": "completed"},
        {"type": "result", "is_error": False, "usage": usage},
    ]
    verdict, trace = judged(tmp_path, "cursor", list(enumerate(events)), code=0, seconds=9)
    assert (verdict, trace.model, trace.calls) == ("finished", "Composer", ["ls"])
    assert sorted(trace.usage.values()) == [1, 2, 3, 4]


@pytest.mark.parametrize("cli", ["claude", "codex", "gemini", "grok", "opencode"])
def test_past_the_limit_on_steps_all_else_is_still_read(cli, tmp_path, monkeypatch):
    shutil.copy(TESTS / f"transcripts/{cli}.jsonl", tmp_path / "transcript.txt")
    whole = find_harness(cli).stored_trace(tmp_path)
    assert [step.kind for step in whole.steps] == ["tool", "tool", "message"]
    assert (whole.ending, len(whole.calls), whole.usage["output_tokens"]) == ("finished", 2, 60)
    monkeypatch.setattr(stream, "MAX_STEP_BYTES", 10)
    assert find_harness(cli).stored_trace(tmp_path) == replace(whole, steps=[], keeps_steps=False)


def test_what_a_cli_says_on_being_stopped_adds_only_its_usage(tmp_path):
    result = {"type": "result", "is_error": False, "usage": {"output_tokens": 7}}
    (tmp_path / "transcript.txt").write_text(f"{json.dumps(CALL)}\n{json.dumps(result)}\n")
    ended = Exit(0, 60, "cap", arrivals=[(1, len(json.dumps(CALL)) + 1, 0)])
    trace = find_harness("claude")().trace(Recording(tmp_path, tmp_path, ended))
    assert (trace.ending, list(trace.running), trace.usage) == (None, ["1"], {"output_tokens": 7})


def one_of(words):
    return st.sampled_from(words.split())


KEYS = one_of(
    "message content error usage modelUsage item part state input stats data tokens cache name id "
    "status reason subtype model result is_error terminal_reason api_error_status command"
)
KINDS = one_of(
    "result assistant user system error end usage item.completed turn.completed turn.failed "
    "step_finish tool_use tool_call"
)
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | KINDS
VALUES = st.recursive(
    LEAVES, lambda v: st.lists(v, max_size=2) | st.dictionaries(KEYS, v), max_leaves=6
)
EVENTS = st.builds(lambda kind, rest: rest | {"type": kind}, KINDS, st.dictionaries(KEYS, VALUES))


@pytest.mark.slow
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(EVENTS, max_size=4), st.sampled_from([None, "cap"]), st.integers(-15, 255))
def test_any_events_give_a_verdict_and_a_usage_that_can_be_stored(
    tmp_path_factory, events, stopped, code
):
    folder = tmp_path_factory.mktemp("events")
    for name in ("agy", "claude", "codex", "cursor", "gemini", "grok", "opencode"):
        ended = {"code": code, "seconds": 9, "stopped": stopped}
        verdict, trace = judged(folder, name, list(enumerate(events)), **ended)
        assert isinstance(verdict, str)
        assert json.loads(json.dumps(trace.usage, allow_nan=False)) == trace.usage


def test_usage_never_adds_up_to_more_than_a_row_can_hold():
    trace = Trace()
    for tokens in (9e14, 9e14, float("nan"), -1, 5):
        trace.spend(output_tokens=tokens)
    assert TypeAdapter(Usage).validate_python(trace.usage) == {"output_tokens": 9e14 + 5}
