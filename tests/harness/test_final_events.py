"""Endings that a real CLI cannot be made to give here, written as its users have published them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.test_transcripts import ANSWER, VALUES, judged, one_of

SPENT = {"modelUsage": {"m": {"inputTokens": 5, "outputTokens": 7}}, "total_cost_usd": 2}
SUCCESS = {"type": "result", "is_error": False, "num_turns": 3, **SPENT}
EMPTY = {"type": "result", "is_error": True, "subtype": "error_during_execution"}
ZEROS = {"modelUsage": {}, "usage": {"input_tokens": 0, "output_tokens": 0}, "total_cost_usd": 0}
OVERLOADED = {"type": "result", "is_error": True, "api_error_status": 529, "num_turns": 1}
BACKGROUND = {"type": "system", "subtype": "background_tasks_changed", "tasks": [{}]}
CODEX = [{"type": "item.completed", "item": {"id": 1, "type": "agent_message", "text": "Done."}}]
CODEX_DONE = {"type": "turn.completed"}


def ended(folder, name, events, stderr="", code=1):
    (folder / "stderr.txt").write_text(stderr)
    return judged(folder, name, list(enumerate(events)), code=code, seconds=9)


@pytest.mark.parametrize("before", [[], [BACKGROUND]])
@pytest.mark.parametrize("last", [EMPTY, EMPTY | ZEROS, EMPTY | ZEROS | {"num_turns": 0}])
def test_an_empty_result_undoes_neither_claudes_success_nor_its_cost(tmp_path, before, last):
    verdict, trace = ended(tmp_path, "claude", [ANSWER, *before, SUCCESS, last])
    assert (verdict, trace.usage["total_cost_usd"], trace.usage["output_tokens"]) == (
        "finished",
        2,
        7,
    )


@pytest.mark.parametrize(
    "events",
    [
        [ANSWER, SUCCESS, ANSWER, OVERLOADED],
        [ANSWER, BACKGROUND, SUCCESS, OVERLOADED],
        [ANSWER, OVERLOADED, {"type": "result", "is_error": False, "num_turns": 0}],
    ],
)
def test_an_outage_that_cost_the_model_a_turn_is_still_an_error(tmp_path, events):
    assert ended(tmp_path, "claude", events)[0] == "outage"


def agy_result(status, **more):
    return {"event": "result", "result": {"status": status, **more}}


@pytest.mark.parametrize(
    ("name", "success", "error"),
    [
        ("agy", agy_result("SUCCESS"), agy_result("ERROR")),
        ("codex", CODEX_DONE, {"type": "turn.failed", "error": {"message": ""}}),
        ("cursor", {"type": "result"}, {"type": "result", "is_error": True}),
        ("gemini", {"type": "result", "status": "success"}, {"type": "result", "status": "error"}),
        ("grok", {"type": "end", "stopReason": "end_turn"}, {"type": "error", "message": ""}),
        (
            "opencode",
            {"type": "step_finish", "part": {"reason": "stop"}},
            {"type": "error", "error": {"name": "UnknownError", "data": {}}},
        ),
    ],
)
def test_no_other_clis_success_is_undone_either(tmp_path, name, success, error):
    assert ended(tmp_path, name, [success, error])[0] == "finished"
    assert ended(tmp_path, name, [error])[0] != "finished"


def test_codexs_content_filter_is_graded_though_it_reads_as_a_lost_connection(tmp_path):
    said = "stream disconnected before completion: Incomplete response returned, reason: "
    for reason, verdict in {"content_filter": "ran_out", "other": "network"}.items():
        failed = {"type": "turn.failed", "error": {"message": said + reason}}
        assert ended(tmp_path, "codex", [failed])[0] == verdict


def test_a_tool_host_that_only_stderr_tells_of_is_a_kill_unless_the_agent_killed_it(tmp_path):
    said = "ERROR router: error=code-mode host exited with status signal: 9 (SIGKILL)"
    assert ended(tmp_path, "codex", [*CODEX, CODEX_DONE], said, 0)[0] == "killed"
    item = {"id": 2, "type": "command_execution", "command": "pkill -9 -f code-mode"}
    own = {"type": "item.completed", "item": item}
    assert ended(tmp_path, "codex", [own, *CODEX, CODEX_DONE], said, 0)[0] == "finished"


def test_a_sign_in_that_google_turns_away_is_a_login_error(tmp_path):
    stderr = "Error authenticating: IneligibleTierError: no longer supported\n" + "  at x\n" * 200
    verdict, trace = ended(tmp_path, "gemini", [], stderr)
    assert (verdict, "--harness agy" in trace.ending.message) == ("login", True)


def agy_step(index, state, kind, **more):
    step = {"step_index": index, "state": state, "step_type": kind, **more}
    return {"event": "step_update", "step_update": step}


AGY_USAGE = {"input_tokens": 10, "output_tokens": 5, "thinking_tokens": 3, "cache_read_tokens": 20}
AGY_CALL = {"parameters": {"CommandLine": "nurb check"}}
AGY = [
    {"event": "init", "init": {"model": "gemini-3.8-flash"}},
    agy_step(1, "DONE", "agent_response", usage=AGY_USAGE),
    agy_step(2, "ACTIVE", "tool", tool_name="run_command", tool_info=AGY_CALL),
    agy_step(2, "DONE", "tool", tool_name="run_command", tool_info=AGY_CALL | {"output": "clean"}),
    agy_step(3, "ACTIVE", "agent_response", text_delta="It is "),
    agy_step(3, "DONE", "agent_response", text_delta="done.", usage=AGY_USAGE),
]


def test_agys_published_events_are_read(tmp_path):
    total = {name: 2 * spent for name, spent in AGY_USAGE.items()}
    verdict, trace = ended(tmp_path, "agy", [*AGY, agy_result("SUCCESS", usage=total)], code=0)
    assert (verdict, trace.model, trace.calls) == ("finished", "gemini-3.8-flash", ["nurb check"])
    assert (trace.steps[0].output, trace.steps[1].text) == ("clean", "It is done.")
    spent = {"input_tokens": 20, "output_tokens": 10, "cache_read_input_tokens": 40, "num_turns": 2}
    assert trace.usage == ended(tmp_path, "agy", AGY)[1].usage == spent


@pytest.mark.parametrize(
    ("status", "retryable", "cause"),
    [
        ("RESOURCE_EXHAUSTED", False, "usage_limit"),
        ("RESOURCE_EXHAUSTED", True, "rate_limit"),
        ("UNAUTHENTICATED", False, "login"),
    ],
)
def test_agys_mark_on_stderr_names_the_cause(tmp_path, status, retryable, cause):
    mark = json.dumps({"short_error": "No.", "status": status, "retryable": retryable})
    assert ended(tmp_path, "agy", [*AGY, agy_result("ERROR")], f"AGY_ERROR: {mark}\n")[0] == cause


AGY_MEMBERS = st.dictionaries(
    one_of("state step_type step_index tool_info tool_name text_delta usage status error"),
    VALUES | one_of("DONE ERROR tool agent_response SUCCESS"),
)
AGY_EVENTS = st.builds(
    lambda kind, members: {"event": kind, kind: members}, one_of("step_update result"), AGY_MEMBERS
)


@pytest.mark.slow
@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(AGY_EVENTS, max_size=3))
def test_any_events_of_agys_give_a_verdict(tmp_path_factory, events):
    verdict, trace = ended(tmp_path_factory.mktemp("agy"), "agy", events)
    assert isinstance(verdict, str)
    assert all(spent >= 0 for spent in trace.usage.values())
