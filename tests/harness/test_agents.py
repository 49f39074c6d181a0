"""Each real CLI, from the command line through to a graded part."""

import base64
import json
import shutil
import subprocess
from dataclasses import replace

import pytest

from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.task.prompt import prompt
from tests.support.clis import (
    CLIS,
    DONE,
    PROVIDER,
    SKILL,
    User,
    model_requests,
    needs_clis,
    tools_offered,
)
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

# A tool that a new version of a CLI brings belongs here only if it stays on the machine.
LOCAL_TOOLS = {
    "claude": "Agent Bash CronCreate CronDelete CronList DeferredToolPlaceholder Edit "
    "EnterWorktree ExitWorktree Monitor NotebookEdit Read ReportFindings "
    "ScheduleWakeup Skill TaskStop ToolSearch Workflow Write",
    "codex": "apply_patch clock__curr_time close_agent create_goal exec exec_command "
    "followup_task get_goal interrupt_agent list_agent_models list_agents "
    "list_mcp_resource_templates list_mcp_resources read_mcp_resource "
    "request_user_input request_user_input_async resume_agent send_input send_message "
    "sleep spawn_agent update_goal view_image wait wait_agent write_stdin",
    "gemini": "activate_skill enter_plan_mode glob grep_search invoke_agent "
    "list_background_processes list_directory read_background_output read_file "
    "replace run_shell_command update_topic write_file",
    "grok": "ask_user_question enter_plan_mode exit_plan_mode get_command_or_subagent_output "
    "grep kill_command_or_subagent list_dir monitor read_file run_terminal_command "
    "scheduler_create scheduler_delete scheduler_list search_replace search_tool "
    "spawn_subagent todo_write use_tool workflow write",
    "opencode": "apply_patch bash edit glob grep read skill task todowrite write",
}
CLAUDE_PLAN = {"accessToken": "dummy", "refreshToken": "dummy", "expiresAt": 4e12}
CLAUDE_PLAN |= {"scopes": ["user:inference", "user:profile"], "subscriptionType": "max"}


def assert_only_local_tools(user):
    offered = tools_offered(user)
    assert len(offered) > 5
    assert offered - set(LOCAL_TOOLS[user.name].split()) == set()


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
    assert "Sessions are charged to the API key" in done.output
    assert_only_local_tools(user)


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


def test_codex_needs_no_sandbox_of_its_own(tmp_path):
    user = User("codex", tmp_path)
    listens = (
        """python -c 'import socket; socket.create_server(("127.0.0.1", 0)); print(6 * 707)'"""
    )
    work = f"{listens}; echo x > /etc/x || echo REFUSED; command -v apply_patch"
    user.attempt([{"bash": work}, DONE])
    assert all(said in model_requests(user)[-1] for said in ("4242\\n", "REFUSED\\n"))
    assert "/apply_patch" in model_requests(user)[-1].partition("REFUSED\\n")[2]


@pytest.mark.parametrize(
    ("name", "model", "host"),
    [
        ("codex", "gpt-5.2", "api.openai.com"),  # whose web search is the server's
        pytest.param("grok", None, "api.x.ai", marks=pytest.mark.thorough),
        pytest.param(
            "gemini", None, "generativelanguage.googleapis.com", marks=pytest.mark.thorough
        ),
        pytest.param(
            "opencode", "anthropic/claude-opus-5", "api.anthropic.com", marks=pytest.mark.thorough
        ),
    ],
)
def test_it_reaches_its_vendor_from_the_sandbox(name, model, host, tmp_path):
    user = User(name, tmp_path)
    user.use_vendor()
    user.cli = replace(user.cli, model=model or user.cli.model)
    user.environment["ANTHROPIC_API_KEY"] = "dummy"
    assert user.attempt([DONE]).get("ending") == "finished"
    assert host in {each["headers"]["host"] for each in user.requests}
    assert_only_local_tools(user)


def test_groks_server_is_not_asked_to_search(tmp_path):
    user = User("grok", tmp_path)
    model = {"id": "grok-m", "api_backend": "responses", "supports_backend_search": True}
    user.attempt({"replies": [{"status": 400}], "paths": {"/v1/models": {"data": [model]}}})
    assert user.requests[-1]["path"] == "/v1/responses"
    assert_only_local_tools(user)


def test_claude_spends_only_what_the_user_chose_and_has_no_remote_tool(tmp_path):
    user = User("claude", tmp_path)
    user.use_vendor()
    del user.environment["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"]  # which hides RemoteTrigger
    user.write({".claude/.credentials.json": json.dumps({"claudeAiOauth": CLAUDE_PLAN})})
    refused = user.pytest([DONE], "-q")
    assert (refused.status, user.requests) == (4, [])
    assert "--pay-with key: the API key in ANTHROPIC_API_KEY" in refused.output

    remote = ["Agent", {"description": "Look", "prompt": "Look.", "isolation": "remote"}]
    done = user.pytest([{"bash": "", "instead": remote}, DONE], "-q", "--pay-with", "subscription")
    assert "Sessions are charged to the Claude subscription" in done.output
    assert {each["headers"].get("x-api-key") for each in user.requests} == {None}
    assert_only_local_tools(user)
    assert "has been denied" in model_requests(user)[-1]


@pytest.mark.thorough
def test_a_personal_sign_in_is_refused_before_gemini_runs(tmp_path):
    user = User("gemini", tmp_path)
    user.log_out()
    user.write({".gemini/oauth_creds.json": '{"refresh_token": "dummy"}'})
    done = user.pytest([DONE])
    assert (done.status, user.requests) == (4, [])
    assert "no longer works with `gemini`: use --harness agy" in done.output


@pytest.mark.thorough
def test_opencode_runs_a_new_model_from_the_end_of_a_long_catalogue(tmp_path):
    user = User("opencode", tmp_path)
    user.use_vendor()
    del user.environment["OPENCODE_DISABLE_MODELS_FETCH"]
    about = {
        "name": "New",
        "release_date": "2026-01-01",
        "limit": {"context": 99_999, "output": 999},
    }
    about |= {"attachment": False, "reasoning": False, "temperature": True, "tool_call": True}
    provider = {"id": "new", "name": "New", "env": ["ODD_NAME"], "npm": "@ai-sdk/openai-compatible"}
    provider["api"] = "https://models.example/v1"
    provider["models"] = {f"m{n}": about | {"id": f"m{n}"} for n in range(1000)}
    user.environment["ODD_NAME"] = "dummy"
    user.cli = replace(user.cli, model="new/m999")
    done = user.pytest({"replies": [DONE], "paths": {"/api.json": {"new": provider}}})
    assert [row["ending"] for row in done.rows] == ["finished"], done.output
    assert user.requests[-1]["headers"]["authorization"] == "Bearer dummy"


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
    user.write({".claude/.credentials.json": json.dumps({"claudeAiOauth": CLAUDE_PLAN})})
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
    assert_only_local_tools(user)
    assert "auth.json" in listing
    assert "AGENTS.md" not in listing
