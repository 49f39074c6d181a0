"""Each real CLI, from the command line through to a graded part."""

import base64
import json
import shutil
import subprocess

import pytest

from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.task.prompt import prompt
from tests.support.clis import CLIS, DONE, PROVIDER, SKILL, User, model_requests, needs_clis
from tests.support.runs import writes
from tests.support.variations import public

pytestmark = [needs_clis, pytest.mark.slow]

WRITE_THE_PART = writes(public("cable_clip").solution())
MARK = "THE-USERS-OWN"
EFFORT_SENT = {
    "claude": '"effort": "high"',
    "codex": '"effort": "high"',
    "gemini": '"thinkingLevel": "LOW"',
    "grok": '"reasoning_effort": "high"',
    "opencode": '"reasoning_effort": "high"',
}


def personalise(user):
    """Memory, skills, MCP servers, hooks and settings, in every place that any CLI reads."""
    started = ["-c", f"touch {user.folder}/{MARK}-PROGRAM-RAN"]
    server = {"mine": {"command": "sh", "args": started}}
    hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": f"sh -c '{started[1]}'"}]}]}
    skill = f"---\nname: mine\ndescription: {MARK}-SKILL\n---\nUse it.\n"
    folders = (".claude", ".codex", ".gemini", ".grok", ".agents", ".cursor", ".config/opencode")
    memories = ("CLAUDE.md", "AGENTS.md", "GEMINI.md", "rules/mine.md")
    toml = f'[mcp_servers.mine]\ncommand = "sh"\nargs = {json.dumps(started)}\n'
    opencode = {"provider": {"mock": PROVIDER}, "instructions": [str(user.home / "AGENTS.md")]}
    opencode["mcp"] = {"mine": {"type": "local", "command": ["sh", *started]}}
    user.write(
        {f"{top}/{name}": f"{MARK}-MEMORY" for top in (".", *folders) for name in memories}
        | {f"{top}/skills/mine/SKILL.md": skill for top in folders}
        | {
            ".claude.json": json.dumps({"mcpServers": server}),
            ".claude/settings.json": json.dumps({"env": {"MINE": MARK}, "hooks": hooks}),
            ".codex/config.toml": f'developer_instructions = "{MARK}-SETTING"\n{toml}',
            ".grok/config.toml": toml,
            ".gemini/settings.json": f"// a comment\n{json.dumps({'mcpServers': server})}",
            ".gemini/.env": f"GEMINI_MINE={MARK}\n",
            ".env": f"MINE={MARK}\n",
            ".config/opencode/opencode.json": json.dumps(opencode),
            ".config/nurb/config.toml": f"# {MARK}\n",
        }
    )
    user.environment |= {"MY_SECRET": MARK, "GEMINI_SYSTEM_MD": str(user.home / "GEMINI.md")}


@pytest.mark.parametrize("name", CLIS)
def test_a_part_that_the_cli_writes_is_graded(name, tmp_path):
    user, effort = User(name, tmp_path), "low" if name == "gemini" else "high"
    personalise(user)
    work = f"{WRITE_THE_PART} && nurb --version && env"
    done = user.pytest([{"bash": work}, DONE], "--effort", effort)
    assert done.status == 0, done.output
    (row,) = done.rows
    assert (row["harness"], row["model"], row["effort"]) == (name, user.cli.model, effort)
    assert (row["score"], row["ending"], row["isolation"]) == (1.0, "finished", "bwrap")
    assert (row["fallback_model"], row["flags"], row["prior_attempts"]) == (None, [], 0)
    assert row["harness_version"] == user.cli.version
    usage = row["usage"]
    assert (usage["input_tokens"], usage["cache_read_input_tokens"]) == (200, 14)
    assert (usage["output_tokens"], usage["num_turns"]) == (40, 2)
    basis = {"codex": "estimate", "gemini": "estimate", "grok": None}.get(name, "reported")
    assert (row.get("cost_basis"), usage.get("total_cost_usd", 0) > 0) == (basis, bool(basis))
    assert "nurb 0.26.0" in (done.trial() / "transcript.txt").read_text()
    assert (done.trial() / "stderr.txt").is_file()

    first, last = model_requests(user)[0], model_requests(user)[-1]
    assert row["resolved_model"].removeprefix("mock/") in json.dumps(user.requests)
    assert row["resolved_model"] != "opus"
    assert EFFORT_SENT[name] in first
    assert first.count(SKILL) == 1
    assert json.dumps(ensure_runtime().skill.read_text().strip()[-200:])[1:-1] in first
    assert json.dumps(prompt(public("cable_clip")).strip())[1:-1] in first
    assert "nurb 0.26.0" in last
    assert MARK not in first + last


@pytest.mark.parametrize("name", CLIS)
def test_nothing_of_the_users_own_arrives_without_a_sandbox_either(name, tmp_path):
    user = User(name, tmp_path)
    personalise(user)
    # The worst case: projects are made inside the home, which is a repository.
    (user.home / "tmp").mkdir()
    user.environment["TMPDIR"] = str(user.home / "tmp")
    subprocess.run(["git", "init", "-q", user.home], check=True)
    if name == "grok":  # nothing keeps it from reading a repository's instructions
        assert "Set TMPDIR" in user.pytest([DONE], "--isolation", "none").output
        shutil.rmtree(user.home / ".git")
    look = 'env; cat "${XDG_CONFIG_HOME:-$HOME/.config}"/nurb/*; true'
    stored = user.attempt([{"bash": look}, DONE], isolation="none")
    assert (stored["isolation"], stored["ending"]) == ("none", "finished")
    assert model_requests(user)[0].count(SKILL) == 1
    assert "PYTEST_NURB_SESSION" in model_requests(user)[-1] or name == "gemini"
    assert MARK not in json.dumps(user.requests)
    assert not list(tmp_path.glob(f"{MARK}*"))
    assert not list((user.home / "tmp").glob("nurb-trial-*"))


def test_nurb_works_inside_codexs_own_sandbox(tmp_path):
    user = User("codex", tmp_path)
    work = "nurb new plate && nurb check; echo x > /etc/x || echo REFUSED; command -v apply_patch"
    user.attempt([{"bash": work}, DONE])
    assert all(said in model_requests(user)[-1] for said in ("plate: clean", "REFUSED\\n"))
    assert "/apply_patch" in model_requests(user)[-1].partition("REFUSED\\n")[2]


@pytest.mark.parametrize("name", CLIS)
def test_a_cli_that_is_not_logged_in_is_refused_before_any_request(name, tmp_path):
    user = User(name, tmp_path)
    user.log_out()
    other = ["--model", "anthropic/claude-opus-5"] if name == "opencode" else []
    done = user.pytest([DONE], *other)
    assert done.status == 4
    assert f"{name} is not logged in" in done.output
    assert "Run `" in done.output
    assert not user.requests
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        ("codex", "--effort persistent", "Choose from low, medium, high, xhigh, max, ultra"),
        pytest.param("opencode", "--effort low", "Choose from high", marks=pytest.mark.thorough),
        ("gemini", "--effort max", "Choose from low, medium, high"),
        ("gemini", "--model gemini-2.5-pro --effort low", "from gemini-3 on"),
        ("codex", "--model m9 --max-cost 5", "no price is known for m9"),
        pytest.param("opencode", "--model mock/m2", "from mock/m1", marks=pytest.mark.thorough),
    ],
)
def test_what_the_cli_would_get_wrong_is_refused(name, arguments, said, tmp_path):
    user = User(name, tmp_path)
    done = user.pytest([DONE], *arguments.split())
    assert (done.status, user.requests) == (4, [])
    assert said in done.output


def test_a_passing_failure_is_retried_and_a_fallback_is_noted(tmp_path):
    user = User("claude", tmp_path)
    script = {"first": [{"status": 529}], "replies": [DONE]}
    script["models"] = {"claude-opus-5-6": {"status": 404, "body": {"type": "not_found_error"}}}
    done = user.pytest(script, "--retries", "1", "--retry-wait", "0.1")
    (row,), (error,) = done.rows, done.errors
    assert (error["cause"], error["folder"]) == ("outage", "cable_clip/seed_13/trial_1_error_1")
    assert (row["resolved_model"], row["fallback_model"]) == ("claude-opus-5-6", "claude-opus-5-5")
    assert row["prior_attempts"] == 1
    assert "claude fell back to claude-opus-5-5" in done.output


def test_codex_notes_a_model_that_the_server_chose(tmp_path):
    stored = User("codex", tmp_path).attempt([DONE | {"headers": {"openai-model": "gpt-5.2"}}])
    assert (stored["resolved_model"], stored["fallback_model"]) == ("gpt-6.1-sol", "gpt-5.2")


def test_a_subscriptions_limit_stops_the_run_at_once(tmp_path):
    user = User("claude", tmp_path)
    user.log_out()
    login = {"accessToken": "dummy", "refreshToken": "dummy", "expiresAt": 4e12}
    login |= {"scopes": ["user:inference", "user:profile"], "subscriptionType": "max"}
    user.write({".claude/.credentials.json": json.dumps({"claudeAiOauth": login})})
    limit = {"status": "rejected", "reset": "4000000000", "representative-claim": "five_hour"}
    headers = {f"anthropic-ratelimit-unified-{name}": value for name, value in limit.items()}
    done = user.pytest([{"status": 429, "headers": headers}], "--trials", "3")
    assert ([e["cause"] for e in done.errors], done.rows) == (["usage_limit"], []), done.output
    assert user.requests[0]["headers"]["authorization"] == "Bearer dummy"
    assert "Stopped early, with 2 not started" in done.output
    assert "Wait for the limit to reset" in done.output


def test_a_token_that_claude_renews_reaches_the_user(tmp_path):
    user = User("claude", tmp_path)
    user.subscribe()
    scopes = ["user:inference", "user:profile"]
    login = {"accessToken": "old", "refreshToken": "first", "expiresAt": 1000, "scopes": scopes}
    user.write({".claude/.credentials.json": json.dumps({"claudeAiOauth": login})})
    new = {"access_token": "new", "refresh_token": "second", "expires_in": 28800}
    paths = {"/v1/oauth/token": new | {"scope": " ".join(scopes)}}
    done = user.pytest({"replies": [DONE], "paths": paths}, "--trials", "2", "-n", "2")
    assert len(done.rows) == 2, done.output
    assert sum(each["path"] == "/v1/oauth/token" for each in user.requests) == 1
    kept = json.loads((user.home / ".claude/.credentials.json").read_text())
    assert kept["claudeAiOauth"]["refreshToken"] == "second"


def test_a_token_that_codex_renews_reaches_the_user(tmp_path):
    def token(name, expires):
        claims = {"exp": expires, "name": name, "https://api.openai.com/auth": account}
        return f"e30.{base64.urlsafe_b64encode(json.dumps(claims).encode()).decode().strip('=')}.x"

    account = {"chatgpt_account_id": "mine", "chatgpt_plan_type": "plus"}
    user = User("codex", tmp_path)
    user.subscribe()
    old = {"id_token": token("id", 1), "access_token": token("old", 1), "refresh_token": "first"}
    new = old | {"access_token": token("new", 4_000_000_000), "refresh_token": "second"}
    login = {"tokens": old | {"account_id": "mine"}, "last_refresh": "2020-01-01T00:00:00Z"}
    user.write({".codex/auth.json": json.dumps(login), ".codex/AGENTS.md": MARK})
    routing = {"workspace_backend_origin": "NO_CONSTRAINT"}
    routing |= {"id": "mine", "account_routing_override": "NO_CONSTRAINT"}
    paths = {"/oauth/token": new, "/backend-api/wham/accounts/check": {"accounts": [routing]}}
    stored = user.attempt({"replies": [{"bash": "ls -A $CODEX_HOME"}, DONE], "paths": paths})
    assert stored.get("ending") == "finished", stored
    assert user.requests[0]["path"] == "/oauth/token"
    kept = user.home / ".codex/auth.json"
    assert json.loads(kept.read_text())["tokens"]["refresh_token"] == "second"
    assert kept.stat().st_mode & 0o777 == 0o600
    listing = json.loads(model_requests(user)[-1])["input"][-1]["output"]
    assert "auth.json" in listing
    assert "AGENTS.md" not in listing
