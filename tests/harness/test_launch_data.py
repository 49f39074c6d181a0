"""A launch as data: it follows the real launch, and nothing of the machine."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import replace

import pytest

from pytest_nurb.harness import find_harness, harness_names
from pytest_nurb.harness.core.agent_cli import AgentCli

SECRET = "sk-secret-of-the-user"
VARIABLES = (
    *("ANTHROPIC_API_KEY", "CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "AWS_CONFIG_FILE"),
    *("OPENAI_API_KEY", "OPENAI_BASE_URL", "GEMINI_API_KEY", "GOOGLE_CLOUD_PROJECT", "XAI_API_KEY"),
    *("CURSOR_API_KEY", "HTTPS_PROXY", "SSL_CERT_FILE", "LANG", "ANYTHING_ELSE"),
)
FILES = {
    ".claude.json": {"primaryApiKey": SECRET},
    ".claude/.credentials.json": {"accessToken": SECRET},
    ".codex/auth.json": {"access_token": SECRET},
    ".gemini/settings.json": {"security": {"auth": {"selectedType": "vertex-ai"}}},
    ".gemini/oauth_creds.json": {"access_token": SECRET},
    ".grok/auth.json": {"key": SECRET},
    ".config/opencode/opencode.json": {"provider": {"<provider>": {"apiKey": SECRET}}},
    ".config/gcloud/key": SECRET,
    ".aws/credentials": SECRET,
}
CLIS = [name for name in harness_names() if issubclass(find_harness(name), AgentCli)]


@pytest.mark.parametrize("name", harness_names())
def test_it_is_the_same_on_another_machine_and_starts_nothing(name, tmp_path, monkeypatch):
    here = find_harness(name).launch_data()
    for file, content in FILES.items():
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(json.dumps(content))
    for variable in VARIABLES:
        monkeypatch.setenv(variable, SECRET)
    for variable in ("HOME", "PATH", "PYTEST_NURB_CACHE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (odd := tmp_path / 'a "quoted" tëmp\\').mkdir()
    (tmp_path / "link").symlink_to(odd)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "link"))
    monkeypatch.chdir(tmp_path)
    other_user = 0 if os.geteuid() else 1000
    monkeypatch.setattr(os, "geteuid", lambda: other_user)
    monkeypatch.setattr(subprocess, "Popen", None)
    for platform in ("linux", "darwin"):
        monkeypatch.setattr(sys, "platform", platform)
        assert json.loads(json.dumps(find_harness(name).launch_data())) == here
    assert list(odd.iterdir()) == []


@pytest.mark.parametrize("name", CLIS)
def test_a_flag_or_variable_in_the_shared_launch_changes_it(name, monkeypatch):
    kind, launch = find_harness(name), AgentCli.launch
    before = kind.launch_data()["sandboxed"]

    def limited(self, workplace):
        usual = launch(self, workplace)
        variables = {**usual.environment, "TURNS": "1"}
        return replace(usual, argv=[*usual.argv, "--max-turns", "1"], environment=variables)

    monkeypatch.setattr(AgentCli, "launch", limited)
    after = kind.launch_data()["sandboxed"]
    assert after["argv"] == [*before["argv"], "--max-turns", "1"]
    assert after["variables"] == before["variables"] | {"TURNS": "1"}


def test_it_shows_how_the_choices_the_skill_and_the_prompt_arrive():
    data = {name: find_harness(name).launch_data()["sandboxed"] for name in harness_names()}
    claude = data["claude"]
    assert claude["argv"][-4:] == ["--model", "<provider>/<model>", "--effort", "<effort>"]
    assert claude["files"][claude["stdin"]] == "<prompt>"
    assert claude["files"]["<trial>/skill.md"] == "<skill>"
    assert "ANTHROPIC_BASE_URL" in claude["inherited"]
    assert data["codex"]["files"]["<trial>/project/AGENTS.md"] == "<skill>"
    assert "<EFFORT>" in data["gemini"]["files"]["<trial>/home/.gemini/settings.json"]
    assert "<trial>/given-skill.md" in data["opencode"]["variables"]["OPENCODE_CONFIG_CONTENT"]
    assert data["cursor"]["argv"][-1] == "<prompt>"
    assert data["command"]["argv"] == ["/bin/sh", "-c", "<command>"]
    assert "PYTEST_*" in data["command"]["withheld"]


def test_it_covers_a_session_with_a_sandbox_and_one_without(monkeypatch):
    kind = find_harness("codex")
    monkeypatch.setattr(kind, "arguments", lambda _, workplace: [str(workplace.confine)])
    data = kind.launch_data()
    assert (data["sandboxed"]["argv"][1:], data["unconfined"]["argv"][1:]) == (["True"], ["False"])
