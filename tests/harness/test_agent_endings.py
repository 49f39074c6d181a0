"""How each real CLI's session is judged, for each way that it can end."""

import base64
import json

import pytest

from tests.support.clis import CLIS, DONE, User, needs_clis

pytestmark = [needs_clis, pytest.mark.slow]

STEP = {"bash": "true"}
BUSY = {"bash": "sleep 60 & kill $!; pkill -f 'nurb de[v]'; touch busy; tail -f /dev/null"}
FAST = {"retry-after-ms": "1"}
TOO_LONG = {
    "claude": {"status": 400, "body": {"message": "prompt is too long: 9 tokens > 8 maximum"}},
    "codex": {"failure": {"error": {"code": "context_length_exceeded", "message": "no"}}},
    "gemini": {"status": 400, "body": {"message": "The input token count (9) exceeds the maximum"}},
    "grok": {"status": 400, "body": {"message": "This model's maximum prompt length is 8"}},
    "opencode": {"text": "and so on", "stop": "length"},
}
USED_UP = {
    "claude": {"status": 400, "body": {"message": "Your credit balance is too low"}},
    "codex": {"status": 429, "body": {"type": "insufficient_quota", "code": "insufficient_quota"}},
    "gemini": {
        "status": 429,
        "body": {
            "details": [
                {
                    "@type": "type.googleapis.com/google.rpc.QuotaFailure",
                    "violations": [{"quotaId": "GenerateRequestsPerDay"}],
                }
            ]
        },
    },
    "grok": {"status": 402},
    "opencode": {"status": 402},
}
NO_MODEL = {"code": "model_not_found", "type": "not_found_error", "message": "Model x not found"}


def each(*quick, without=()):
    """gemini and opencode take seconds to start, and most CLIs minutes to give up."""
    return pytest.mark.parametrize(
        "name",
        [
            pytest.param(name, marks=() if name in quick else pytest.mark.thorough)
            for name in CLIS
            if name not in without
        ],
    )


@pytest.fixture
def user(name, tmp_path):
    return User(name, tmp_path)


@each("claude", "gemini", "grok")
def test_a_rejected_key_is_a_login_error(user):
    assert user.attempt([{"status": 401}]).get("cause") == "login"


@each("claude", "codex", "grok")
def test_an_unknown_model_is_an_error(user):
    assert user.attempt([{"status": 404, "body": NO_MODEL}]).get("cause") == "model"


@each("claude", "codex", "grok")
def test_a_rate_limit_halfway_is_an_error(user):
    stored = user.attempt([STEP, {"status": 429, "headers": FAST}], timeout=600)
    assert stored.get("cause") == "rate_limit"
    assert stored["usage"]["input_tokens"] == 100


@each("claude", "codex", "grok")
def test_a_quota_that_is_used_up_is_told_from_a_rate_limit(user, name):
    assert user.attempt([USED_UP[name]]).get("cause") == "usage_limit"


@each("claude")
def test_an_outage_is_an_error(user):
    stored = user.attempt([STEP, {"status": 500, "headers": FAST}], timeout=400)
    assert stored.get("cause") in ("outage", "network")


@each("claude", "codex", "grok")
def test_running_out_of_context_is_graded(user, name):
    assert user.attempt([STEP, TOO_LONG[name]]).get("ending") == "ran_out"


@pytest.mark.parametrize(
    ("name", "stop"),
    [
        ("claude", "refusal"),
        ("claude", "max_tokens"),
        ("grok", "length"),
        pytest.param("gemini", "MALFORMED_FUNCTION_CALL", marks=pytest.mark.thorough),
    ],
)
def test_an_answer_that_the_model_itself_spoils_is_graded(user, name, stop):
    text = "" if name == "gemini" else "No."
    assert user.attempt([{"text": text, "stop": stop}]).get("ending") == "ran_out"


@pytest.mark.parametrize(
    ("name", "refusal"),
    [
        (
            "claude",
            {"status": 400, "body": {"message": "Output blocked by content filtering policy"}},
        ),
        ("codex", {"failure": {"error": {"code": "cyber_policy", "message": "No."}}}),
        ("grok", {"status": 403, "body": {"message": "Content violates usage guidelines."}}),
        pytest.param(
            "opencode",
            {"status": 400, "body": {"code": "content_filter"}},
            marks=pytest.mark.thorough,
        ),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_vendors_refusal_is_graded(user, refusal):
    assert user.attempt([refusal]).get("ending") == "ran_out"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "said"),
    [
        (
            "gemini",
            "You have exhausted your capacity on this model. Your quota will reset after 20h3m.",
        ),
        ("opencode", "The usage limit has been reached"),
    ],
)
def test_a_usage_limit_is_not_waited_out(user, said):
    limit = {"status": 429, "headers": {"retry-after": "7200"}, "body": {"message": said}}
    assert user.attempt([STEP, limit], timeout=3600).get("cause") == "usage_limit"


@pytest.mark.parametrize(
    ("then", "verdict"), [(1, "killed"), pytest.param(2, "finished", marks=pytest.mark.thorough)]
)
def test_codex_is_graded_only_if_it_recovers_from_the_loss_of_its_tool_host(
    then, verdict, tmp_path
):
    # Encoded, so that nothing in the call reads as the agent's own doing.
    script = base64.b64encode(b"kill -9 $(pgrep -P $1 codex-code); sleep 1").decode()
    lose = {"through_host": f"echo {script} | base64 -d | sh -s $PPID"}
    stored = User("codex", tmp_path).attempt([lose, *[{"through_host": "true"}] * then, DONE])
    assert stored.get("cause", stored.get("ending")) == verdict


@each("claude", "codex")
@pytest.mark.parametrize("sent", ["SIGKILL", "SIGTERM", "SIGINT"])
def test_a_signal_from_outside_is_a_kill(user, name, sent):
    if name == "gemini" and sent == "SIGINT":
        pytest.skip("its launcher ignores an interrupt")
    stored = user.attempt([BUSY, DONE], signal=sent)
    assert stored.get("cause") == "killed"
    assert stored["folder"].endswith("trial_1_killed_1")


@each("claude", "grok", "opencode")
def test_an_agent_that_kills_its_own_cli_is_graded(user):
    assert user.attempt([{"bash": "kill -9 $PPID"}, DONE]).get("ending") == "killed_itself"


# claude refuses to run such a command.
@each("grok", without=["claude"])
def test_an_agent_that_kills_its_own_cli_by_name_is_graded(user, name):
    command = f"pkill -9 {'node' if name == 'gemini' else name}; sleep 5"
    assert user.attempt([{"bash": command}, DONE]).get("ending") == "killed_itself"


@each("claude", "grok", without=["codex"])
def test_an_agent_can_end_its_own_nurb_processes(user):
    look = {
        "bash": "pgrep -af 'nur[b]' | grep -e '--output-forma[t]' -e '--forma[t]' | grep -v bwrap"
    }
    assert user.attempt([look, DONE])["ending"] == "finished"
    assert "--output-format" not in json.dumps(user.requests[-1])


def cap(name):
    return 40 if name in ("gemini", "opencode") else 8


@each("claude")
def test_a_session_that_is_busy_at_the_cap_is_graded(user, name):
    stored = user.attempt([STEP, {"bash": "tail -f /dev/null"}], timeout=cap(name))
    assert (stored.get("ending"), stored["censored"]) == ("capped", True)
    assert stored["usage"]["input_tokens"] >= 100
    assert ("total_cost_usd" in stored["usage"]) == (name != "grok")  # its mock model has no price


@each("claude")
@pytest.mark.parametrize("before", [[], [STEP]], ids=["from the start", "halfway"])
def test_a_session_that_waited_out_its_cap_is_an_error(user, name, before):
    assert user.attempt([*before, {"silent": True}], timeout=cap(name)).get("cause") == "network"


@pytest.mark.thorough
def test_a_command_that_codex_left_running_hides_no_silence(tmp_path):
    stored = User("codex", tmp_path).attempt([{"bash": "sleep 500"}, {"silent": True}], timeout=70)
    assert stored.get("cause") == "network"


@each("codex")
def test_a_session_that_retried_until_its_cap_is_an_error(user, name):
    user.environment.pop("CLAUDE_CODE_MAX_RETRIES", None)
    # These two only log a retry. Being busy first keeps the silence under half of the cap.
    busy = {"bash": "sleep 24"} if name in ("gemini", "opencode") else STEP
    busy_then_down = [busy, {"status": 503}]
    assert user.attempt(busy_then_down, timeout=cap(name)).get("cause") == "network"
