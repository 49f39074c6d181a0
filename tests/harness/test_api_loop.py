"""The loop of `--harness api`, on the real libraries, with each thing that a server can answer."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pytest_nurb.harness import Failure, Recording, Trace, Workplace
from pytest_nurb.harness.api import Api, installation
from pytest_nurb.harness.api.servers import PROVIDERS
from pytest_nurb.harness.core.supervisor import Exit
from pytest_nurb.harness.core.workplace import Place
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.trial.outcome import judge
from tests.support import TESTS
from tests.support.api_user import ApiUser
from tests.support.clis import DONE, SERVER

pytestmark = pytest.mark.slow

WORK, SKILL = {"bash": "echo worked"}, "A skill with {{ braces }} and {% tags %}."
TRANSFORMERS_FULL = "The prompt has 9 tokens, but the model takes at most 8, prompt and answer"
GROQ_LIMIT = "Request too large for model `m` on tokens per minute (TPM): Limit 6000"
BAD_CALL = {"id": "c", "type": "function", "function": {"name": "bash", "arguments": "{no"}}


def error(status, message="scripted", code=None, **more):
    return {"status": status, "body": {"message": message, "code": code}, **more}


ENDINGS = {
    "summary": ([WORK, DONE], "finished"),
    "late-start": ([DONE, DONE, WORK, DONE], "finished"),
    "call-as-text-once": ([WORK, {"text": '<tool_call>{"name": "bash"'}, WORK, DONE], "finished"),
    "outage-that-passes": ([WORK, *[error(503)] * 10, DONE], "finished"),
    "only-talk": ([DONE], "ran_out"),
    "bad-calls": ([WORK, {"message": {"tool_calls": [BAD_CALL]}}], "ran_out"),
    "empty": ([WORK, {"text": ""}], "ran_out"),
    "cut-off": ([WORK, {"text": "And then", "stop": "length"}], "ran_out"),
    "ollama-bad-call": ([error(500, "error parsing tool call: raw='{'")], "ran_out"),
    "vllm-full": ([WORK, error(400, "This model's maximum context length is 9 tokens")], "ran_out"),
    "llama-full": ([WORK, error(400, "request exceeds the available context size")], "ran_out"),
    "llama-full-500": ([WORK, error(500, "Context size has been exceeded.")], "ran_out"),
    "transformers-full": ([WORK, error(400, TRANSFORMERS_FULL)], "ran_out"),
    "moderated": ([error(403, "m requires moderation, and your input was flagged")], "ran_out"),
    "call-in-a-fence": ([WORK, {"text": "```bash\nls\n```"}], "ran_out"),
    "filtered": ([{"text": "", "stop": "content_filter"}], "ran_out"),
    "refusal": ([{"message": {"refusal": "I will not."}}], "ran_out"),
    "policy": ([error(400, "invalid_request_error: content_policy_violation")], "ran_out"),
    "full-at-once": ([error(400, "This model's maximum context length is 9 tokens")], "model"),
    "no-tools": ([error(400, '"auto" tool choice requires --enable-auto-tool-choice')], "model"),
    "unknown-model": ([error(404)], "model"),
    "bad-key": ([error(401)], "login"),
    "no-credit": ([WORK, error(402)], "usage_limit"),
    "quota": ([WORK, error(429, "You exceeded your quota.", "insufficient_quota")], "usage_limit"),
    "groq-bad-call": ([error(400, "Failed to call a function.", "tool_use_failed")], "ran_out"),
    "groq-small-plan": ([WORK, error(413, GROQ_LIMIT, "rate_limit_exceeded")], "rate_limit"),
    "busy": ([WORK, error(429, headers={"retry-after": "7"})], "rate_limit"),
    "outage": ([WORK, error(500)], "outage"),
    "web-page": ([WORK, {"raw": "<html>Bad gateway</html>"}], "outage"),
    "broken-off": ([WORK, {"text": "Next I", "stop": "error"}], "outage"),
    "no-choices": ([WORK, {"response": {"choices": []}}], "outage"),
}
COMMANDS = {
    "[[ -n $BASH_VERSION ]] && echo bash; cat; echo err >&2; exit 3": ("bash\nerr", True),
    "cd /; export A=1": ("", False),
    'basename "$PWD"; echo "$A$LITELLM_MODE."': ("project\n.", False),
    "printf '\\xff'": ("\ufffd", False),
    "sleep 60 >/dev/null 2>&1 & kill $!; echo started": ("started", False),
    "a\0b": ("The command could not start: embedded null byte", True),
}
MODELS = {name: f"{name}/{name}-m" for name in PROVIDERS} | {
    "anthropic": "anthropic/claude-sonnet-4-5",
    "fireworks_ai": "fireworks_ai/accounts/fireworks/models/m",
    "gemini": "gemini-3.1-pro-preview",
    "openai": "gpt-6.1-sol",
    "openrouter": "openrouter/anthropic/claude-opus-4.5",
}


@dataclass
class Session:
    harness: Api
    replies: list
    settings: dict = field(default_factory=dict)
    requests: list = None
    trace: Trace = None
    ending: str = None


def own(name, replies, effort=None, url=f"{SERVER}/v1", **settings):
    return Session(Api(name, effort, base_url=url), replies, settings)


def planned():
    yield from ((name, own(name, replies)) for name, (replies, _) in ENDINGS.items())
    yield "shell", own("shell", [*({"bash": each} for each in COMMANDS), DONE])
    yield "flood", own("flood", [{"bash": "echo A; head -c 50000000 /dev/zero; echo Z"}, DONE])
    yield "slow", own("slow", [{"bash": "sleep 600"}, DONE], command_timeout_s=0.1)
    yield "down", own("down", [DONE], url="http://127.0.0.1:8401/v1")
    yield "no-v1", own("no-v1", [error(404)], url=SERVER)
    yield "effort", own("openai/gpt-6.1-sol", [WORK, DONE], "high")
    yield "no-usage", own("gpt-4o", [each | {"response": {"usage": None}} for each in (WORK, DONE)])
    priced = {"response": {"usage": {"prompt_tokens": 1, "completion_tokens": 1, "cost": 2.5}}}
    yield "priced", own("priced", [WORK | priced, WORK | priced, DONE | priced])
    for name, model in MODELS.items():
        effort = "high" if name in ("anthropic", "gemini", "openai", "openrouter") else None
        yield name, Session(Api(model, effort), [WORK | {"cache_writes": 50}, DONE])


@pytest.fixture(scope="module")
def sessions(tmp_path_factory):
    user = ApiUser(tmp_path_factory.mktemp("loop")).behind_proxy()
    (skill := user.folder / "skill.md").write_text(SKILL)
    with pytest.MonkeyPatch.context() as patch:
        for variable in (name for each in PROVIDERS.values() for name in each.url_variables):
            patch.delenv(variable, raising=False)
        found = dict(planned())
        for name, session in found.items():
            (place := Place(user.folder / name)).project.mkdir(parents=True)
            session.harness.configure(Workplace(place, None, "", Runtime(Path(), skill), 0, None))
            file = place.root / "agent/settings.json"
            file.write_text(json.dumps(json.loads(file.read_text()) | session.settings))
    (user.folder / "list.json").write_text(json.dumps([str(user.folder / name) for name in found]))
    driver = [installation.installed().python, "-IB", TESTS / "support/api_sessions.py"]
    script = {"models": {each.harness.server.model: each.replies for each in found.values()}}
    done = user.run(script, [*driver, Path(installation.__file__).parent, "list.json"])
    assert done.status == 0, done.output
    assert not done.output  # a download that failed would say so
    requests = user.requests
    for name, session in found.items():
        harness, recording = session.harness, Recording(user.folder / name, user.home, Exit(0, 1))
        session.requests = [each for each in requests if asked_for(each) == harness.server.model]
        session.trace = harness.trace(recording)
        harness.account(session.trace)
        ending = judge(harness, session.trace, recording)
        session.ending = ending.cause if isinstance(ending, Failure) else ending
    return found


def asked_for(request):
    return request["body"].get("model") or request["path"].rpartition("/")[2].partition(":")[0]


def calls(session):
    return [(step.output, step.failed) for step in session.trace.steps if step.kind == "tool"]


@pytest.mark.parametrize("name", ENDINGS)
def test_only_the_models_own_endings_are_graded(sessions, name):
    assert sessions[name].ending == ENDINGS[name][1], sessions[name].trace.steps


def test_only_what_may_pass_is_tried_again_and_for_longer_once_tokens_are_spent(sessions):
    counts = {"bad-key": 1, "no-tools": 1, "llama-full-500": 2, "quota": 2, "outage": 12}
    assert {name: len(sessions[name].requests) for name in counts} == counts
    assert (sessions["busy"].trace.retry_delay_s, sessions["outage"].trace.retry_delay_s) == (7, 60)
    assert sessions["down"].ending == "network"
    assert "no answer from 127.0.0.1:8401" in sessions["down"].trace.ending.message


def test_an_error_gives_only_advice_that_applies(sessions):
    assert "mini-extra" not in sessions["bad-key"].trace.ending.message
    assert "/v1" in sessions["no-v1"].trace.ending.message
    assert "/v1" not in sessions["unknown-model"].trace.ending.message


def test_a_reply_with_no_call_is_paid_for_and_the_turns_still_alternate(sessions):
    session = sessions["only-talk"]
    roles = [each["role"] for each in session.requests[-1]["body"]["messages"]]
    assert roles == ["system", "user", "assistant", "user", "assistant", "user"]
    assert (session.trace.usage["num_turns"], session.trace.usage["output_tokens"]) == (3, 60)
    assert len(calls(sessions["call-as-text-once"])) == 2


def test_each_command_gets_a_new_bash_in_the_project(sessions):
    assert calls(sessions["shell"]) == list(COMMANDS.values())
    assert calls(sessions["slow"]) == [("[The command was stopped after 0.1 s.]", True)]
    ((flood, _),) = calls(sessions["flood"])
    assert (flood[0], flood[-1], len(flood) < 30_100) == ("A", "Z", True)
    assert "[49970004 bytes are left out.]" in flood


def test_a_server_of_ones_own_gets_a_plain_request_with_the_name_and_effort_as_given(sessions):
    first = sessions["effort"].requests[0]
    assert (first["path"], first["body"]["reasoning_effort"]) == ("/v1/chat/completions", "high")
    assert set(first["body"]) == {"model", "messages", "tools", "reasoning_effort"}
    called = sessions["effort"].requests[1]["body"]["messages"][2]
    assert set(called) <= {"role", "content", "tool_calls"}  # some servers refuse any other
    assert set(called["tool_calls"][0]) == {"id", "type", "function"}
    system, task = first["body"]["messages"]
    assert (system["content"].endswith(SKILL), task["content"]) == (True, "Make {{ it }}.")


def test_the_cost_is_the_servers_own_and_is_unknown_without_tokens(sessions):
    priced = sessions["priced"].trace
    assert (priced.usage["total_cost_usd"], priced.cost_basis) == (7.5, "reported")
    assert sessions["no-usage"].trace.usage == {"num_turns": 2}


@pytest.mark.parametrize("name", PROVIDERS)
def test_each_provider_is_asked_at_its_one_endpoint(sessions, name):
    session = sessions[name]
    assert (session.ending, calls(session)) == ("finished", [("worked", False)]), session.trace
    (endpoint,) = session.harness.endpoints()
    for request in session.requests:
        assert f"https://{request['headers']['host']}{request['path']}".startswith(endpoint)
        assert urlsplit(endpoint).hostname == request["headers"]["host"]
        assert "dummy" in json.dumps(request["headers"])
    usage = session.trace.usage
    assert (usage["input_tokens"], usage["cache_read_input_tokens"]) == (200, 14)
    assert (usage["output_tokens"], usage["num_turns"]) == (40, 2)


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("anthropic", ['"thinking": {', '"max_tokens": 64000', '"cache_control"']),
        ("gemini", ['"thinkingLevel": "high"']),
        ("openai", ['"effort": "high"']),
        ("openrouter", ['"reasoning_effort": "high"', '"cache_control"']),
    ],
)
def test_a_provider_gets_the_effort_and_the_cache_in_its_own_terms(sessions, name, sent):
    body, trace = json.dumps(sessions[name].requests[-1]["body"]), sessions[name].trace
    assert [each for each in sent if each not in body] == []
    assert trace.usage["cache_creation_input_tokens"] == (50 if name == "anthropic" else 0)
    assert (trace.cost_basis, trace.usage["total_cost_usd"] > 0) == ("estimate", True)
