"""`--harness api`, from its options through to a graded row."""

import json
import re

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.api import Api
from pytest_nurb.harness.api.servers import PROVIDERS
from pytest_nurb.runs.revisions import session_revision
from pytest_nurb.site.conversation import read_conversation
from pytest_nurb.task.prompt import prompt
from tests.support.api_user import OWN_SERVER, ApiUser
from tests.support.clis import DONE, SKILL
from tests.support.runs import cli, writes
from tests.support.variations import public

KEY = "sk-dummy-0123456789abcdefghij"
WRITE_THE_PART = writes(public("cable_clip").solution())


@pytest.fixture(autouse=True)
def no_variables(monkeypatch):
    for provider in PROVIDERS.values():
        for name in (*provider.key_variables, *provider.url_variables):
            monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("model", "url", "label", "endpoint", "key"),
    [
        ("a/b", "http://localhost:1/v1/", "a/b", "http://localhost:1/v1", "OPENAI"),
        ("groq/b", "https://gpu.example", "groq/b", "https://gpu.example", "OPENAI"),
        ("a/b", PROVIDERS["groq"].url, "groq/a/b", PROVIDERS["groq"].url, "OPENAI"),
        ("groq/a/b", None, "groq/a/b", PROVIDERS["groq"].url, "GROQ"),
        ("claude-x", None, "claude-x", "https://api.anthropic.com", "ANTHROPIC"),
        ("gpt-5", None, "gpt-5", "https://api.openai.com/v1", "OPENAI"),
    ],
)
def test_a_session_gets_one_endpoint_and_one_key(model, url, label, endpoint, key):
    harness = Api(model, base_url=url)
    assert (harness.model_label, harness.endpoints()) == (label, [endpoint])
    assert harness.inherited() == [f"{key}_API_KEY"]
    assert Api(label, base_url=url).server == harness.server


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "needs --model"),
        ({"model": " ", "base_url": "http://localhost"}, "needs --model"),
        ({"model": "Qwen/Qwen3"}, "--base-url URL or in OPENAI_BASE_URL"),
        ({"model": "openai/"}, "PROVIDER/MODEL"),
        ({"model": "gpt-oss-20b"}, "PROVIDER/MODEL"),
        ({"model": "gpt-5", "effort": "hard"}, "Choose from none, minimal"),
        ({"model": "gpt-5", "pay_with": "subscription"}, "takes no --pay-with subscription"),
    ],
)
def test_what_it_cannot_run_is_refused(options, message):
    with pytest.raises(BadInput, match=message):
        Api(**options)


def test_only_a_provider_needs_a_key_and_the_payer_is_named(monkeypatch):
    assert Api("m", base_url="http://localhost:1").payer() is None
    with pytest.raises(BadInput, match=r"Set GEMINI_API_KEY to a key for generativelanguage\."):
        Api("gemini-3").payer()
    monkeypatch.setenv("GOOGLE_API_KEY", KEY)
    assert Api("gemini-3").payer().startswith("the key in GOOGLE_API_KEY, at generativelanguage.")


def test_a_key_follows_the_address_that_its_providers_variable_gives(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "https://gateway.example/")
    assert Api("claude-x").endpoints() == ["https://gateway.example"]
    monkeypatch.setenv("ANTHROPIC_BASE_URL", f"https://me:{KEY}@gateway.example")
    with pytest.raises(BadInput, match="ANTHROPIC_BASE_URL cannot hold a user name"):
        Api("claude-x")


def test_the_usual_variable_names_the_server_of_a_model_that_has_no_provider(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://localhost:1/v1")
    given = Api("Qwen/Qwen3", base_url="http://localhost:1/v1")
    assert Api("Qwen/Qwen3").server == given.server
    assert Api("groq/m").endpoints() == [PROVIDERS["groq"].url]


def test_a_server_that_moves_is_the_same_agent():
    urls = ("http://localhost:8000/v1", "http://127.0.0.1:9000/v1", "https://gpu.example/v1")
    harnesses = [Api("m", base_url=url) for url in urls]
    seen = {(h.model_label, session_revision(public("cable_clip"), h)) for h in harnesses}
    assert len(seen) == 1


def test_the_revision_follows_what_the_model_is_told_and_not_the_loops_source():
    files = Api.launch_data()["sandboxed"]["files"]
    assert json.loads(files["<trial>/agent/settings.json"])["system"].endswith("<skill>")
    assert not [name for name in files if name.endswith(".py")]


@pytest.mark.slow
def test_a_session_works_in_the_sandbox_and_its_commands_lack_the_key(tmp_path):
    user = ApiUser(tmp_path, OPENAI_BASE_URL=OWN_SERVER[1], OPENAI_API_KEY=KEY)
    session = user.attempt([{"bash": "which nurb; env"}, DONE])
    assert (session["ending"], session["isolation"]) == ("finished", "bwrap"), session
    assert (session["usage"]["input_tokens"], session["usage"]["output_tokens"]) == (200, 40)
    first, last = user.requests[0], json.dumps(user.requests[-1]["body"])
    assert first["headers"]["authorization"] == f"Bearer {KEY}"
    assert ("bin/nurb" in last, last.count(SKILL), KEY in last) == (True, 1, False)


@pytest.mark.slow
@pytest.mark.thorough
def test_a_part_that_the_model_writes_is_a_models_row(tmp_path):
    user = ApiUser(tmp_path, OPENAI_API_KEY=KEY, ANTHROPIC_API_KEY="ANOTHER-PROVIDERS")
    # A model that ends its own jobs by such names must not end the loop with them.
    own_names = "ps -o comm=,args= -p $PPID"
    work = [{"bash": f"{WRITE_THE_PART} && which nurb && env"}, {"bash": own_names}, DONE]
    options = ["--effort", "low", "--price", "1000,2000,100", "--max-cost", "5"]
    done = user.pytest(work, *OWN_SERVER, *options)
    assert done.status == 0, done.output
    (row,) = done.rows
    assert (row["harness"], row["model"], row["effort"]) == ("api", "team/m1", "low")
    assert (row["score"], row["ending"], row["isolation"]) == (1.0, "finished", "bwrap")
    assert (row["resolved_model"], row["flags"]) == ("team/m1", [])
    assert (row["usage"]["total_cost_usd"], row["cost_basis"]) == (0.4221, "price")
    first, last = user.requests[0], json.dumps(user.requests[-1]["body"])
    assert first["headers"]["authorization"] == f"Bearer {KEY}"
    system, task = (each["content"] for each in first["body"]["messages"])
    assert (system.count(SKILL), task) == (1, prompt(public("cable_clip")))
    assert ("bin/nurb" in last, "_API_KEY" in last) == (True, False)
    steps = read_conversation(done.trial() / "transcript.txt", "api")
    assert [step.kind for step in steps] == ["tool", "tool", "message"]
    assert re.fullmatch(r"mini-agent (?!.*(nurb|python)).*", steps[1].output)
    assert "team/m1" in cli("report", "--no-write", tmp_path / "results").output


@pytest.mark.slow
@pytest.mark.thorough
def test_a_run_resumes_on_a_new_port_and_can_be_submitted(tmp_path):
    user, moved = ApiUser(tmp_path), ["--base-url", "http://localhost:8401/v1"]
    first = user.pytest([{"bash": WRITE_THE_PART}, DONE], *OWN_SERVER)
    rows, again = first.rows, user.pytest([DONE], *moved)
    assert (again.status, again.rows, len(user.requests)) == (0, rows, 2), again.output
    (run,) = (tmp_path / "results").iterdir()
    submitted = cli("submit", run, "--out", tmp_path / "submissions")
    assert submitted.exit_code == 0, submitted.output
    checked = cli("validate", *(tmp_path / "submissions").iterdir())
    assert checked.exit_code == 0, checked.output


@pytest.mark.slow
@pytest.mark.thorough
def test_a_providers_own_api_is_reached_from_the_sandbox(tmp_path):
    user = ApiUser(tmp_path, "anthropic/claude-sonnet-4-5", ANTHROPIC_API_KEY=KEY).behind_proxy()
    done = user.pytest([{"bash": WRITE_THE_PART}, DONE], "--effort", "high", "--max-cost", "1")
    assert done.status == 0, done.output
    assert (done.rows[0]["score"], done.rows[0]["cost_basis"]) == (1.0, "estimate")
    assert "charged to the key in ANTHROPIC_API_KEY, at api.anthropic.com" in done.output


@pytest.mark.slow
@pytest.mark.thorough
def test_an_effort_that_a_providers_model_lacks_is_refused_before_any_request(tmp_path):
    user = ApiUser(tmp_path, "gpt-4o", OPENAI_API_KEY=KEY).behind_proxy()
    done = user.pytest([DONE], "--effort", "high")
    assert (done.status, user.requests) == (4, [])
    assert "--effort high cannot be used with gpt-4o" in done.output


@pytest.mark.slow
@pytest.mark.thorough
def test_a_capped_session_keeps_its_usage_and_its_part(tmp_path):
    user = ApiUser(tmp_path)
    work = [{"bash": WRITE_THE_PART}, {"bash": "sleep 600"}]
    (row,) = user.pytest(work, *OWN_SERVER, "--timeout", "90").rows
    assert (row["score"], row["ending"], row["usage"]["output_tokens"]) == (1.0, "capped", 40)
