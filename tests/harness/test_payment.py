"""Who pays for a session, and that it is handed no other login."""

import json
import os
import re
import sys
from pathlib import Path

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.logins import KeychainLogin
from pytest_nurb.harness.core.payment import PayerNotChosen
from pytest_nurb.harness.core.supervisor import supervise
from tests.support.launches import command_of, handed, harness_of
from tests.support.sessions import shell_session

KEY, PLAN, OTHER = "=key=", "=plan=", "=other="
UNRELATED = dict.fromkeys(
    (
        *("AWS_SECRET_ACCESS_KEY", "GROQ_API_KEY", "GOOGLE_API_KEY", "GOOGLE_MAPS_KEY"),
        *("OPENAI_ADMIN_KEY", "OPEN_ROUTER_API_KEY", "ANTHROPIC_ADMIN_KEY", "GITHUB_TOKEN"),
    ),
    OTHER,
)
CLAUDE_LOGIN = {"claudeAiOauth": {"refreshToken": PLAN}, "mcpOAuth": {"a": {"accessToken": OTHER}}}
CLAUDE = {".claude/.credentials.json": CLAUDE_LOGIN}
CODEX = {".codex/auth.json": {"OPENAI_API_KEY": OTHER, "tokens": {"refresh_token": PLAN}}}
GEMINI = {".gemini/oauth_creds.json": {"refresh_token": PLAN}}
GROK = {"https://auth.x.ai::client": {"key": PLAN}}
AUTH, CONFIG = ".local/share/opencode/auth.json", ".config/opencode/opencode.json"
OPENCODE = {AUTH: {"openai": {"type": "oauth", "refresh": PLAN}, "groq": {"key": OTHER}}}
OWN_KEY = {CONFIG: {"provider": {"openai": {"options": {"apiKey": "{env:MINE}"}}}}}
BOTH = [
    ("claude", {"ANTHROPIC_API_KEY": KEY}, CLAUDE),
    ("claude", {"ANTHROPIC_AUTH_TOKEN": KEY, "CLAUDE_CODE_OAUTH_TOKEN": PLAN}, {}),
    ("claude", {}, CLAUDE | {".claude.json": {"primaryApiKey": KEY}}),
    ("codex", {"CODEX_API_KEY": KEY}, CODEX),
    ("codex", {"OPENAI_API_KEY": KEY}, CODEX),
    ("codex", {"CODEX_ACCESS_TOKEN": PLAN}, {".codex/auth.json": {"OPENAI_API_KEY": KEY}}),
    ("gemini", {"GEMINI_API_KEY": KEY, "GOOGLE_CLOUD_PROJECT": "work"}, GEMINI),
    (
        "gemini",
        {"GOOGLE_CLOUD_PROJECT": "work"},
        GEMINI | {".gemini/.env": f"GEMINI_API_KEY='{KEY}'"},
    ),
    ("agy", {"GEMINI_API_KEY": KEY}, {".gemini/antigravity-cli/antigravity-oauth-token": PLAN}),
    ("grok", {"XAI_API_KEY": KEY}, {".grok/auth.json": GROK}),
    ("grok", {}, {".grok/auth.json": GROK | {"xai::api_key": {"key": KEY}}}),
    ("opencode openai/m", {"OPENAI_API_KEY": KEY}, OPENCODE),
    ("opencode openai/m", {"MINE": KEY}, OPENCODE | OWN_KEY),
]


def logins_in(text):
    return set(re.findall(f"{KEY}|{PLAN}|{OTHER}", text))


@pytest.mark.parametrize(("agent", "variables", "files"), BOTH)
def test_with_both_neither_is_spent_until_the_user_chooses(agent, variables, files, tmp_path):
    harness = harness_of(tmp_path, agent, variables, files)
    with pytest.raises(PayerNotChosen, match=r"(?s)--pay-with key: .*--pay-with subscription: "):
        harness.payer()
    with pytest.raises(PayerNotChosen):
        command_of(harness, tmp_path)


@pytest.mark.parametrize(("way", "secret"), [("key", KEY), ("subscription", PLAN)])
@pytest.mark.parametrize(("agent", "variables", "files"), BOTH)
def test_a_session_gets_the_chosen_login_alone(agent, variables, files, way, secret, tmp_path):
    harness = harness_of(tmp_path, agent, UNRELATED | variables, files, way)
    assert logins_in(handed(harness, tmp_path)) == {secret}
    assert ("API key" in harness.payer()) == (way == "key")
    assert not logins_in(harness.payer())


@pytest.mark.parametrize(
    ("agent", "variables", "files", "payer"),
    [
        ("claude", {"ANTHROPIC_API_KEY": KEY}, {}, "the API key in ANTHROPIC_API_KEY"),
        ("claude", {"ANTHROPIC_API_KEY": " "}, CLAUDE, "subscription"),
        ("claude", {"CLAUDE_CODE_USE_BEDROCK": "0"}, CLAUDE, "subscription"),
        ("cursor", {"CURSOR_API_KEY": KEY}, {}, "CURSOR_API_KEY"),
        ("opencode togetherai/m", {"TOGETHER_API_KEY": KEY}, OPENCODE, "TOGETHER_API_KEY"),
        (
            "opencode vercel/m",
            {"AI_GATEWAY_API_KEY": KEY},
            {".cache/opencode/models.json": {"vercel": {"env": ["AI_GATEWAY_API_KEY"]}}},
            "AI_GATEWAY_API_KEY",
        ),
    ],
)
def test_a_single_login_needs_no_choice_and_is_named(agent, variables, files, payer, tmp_path):
    harness = harness_of(tmp_path, agent, UNRELATED | variables, files)
    assert payer in harness.payer()
    assert logins_in(handed(harness, tmp_path)) == {PLAN if payer == "subscription" else KEY}


@pytest.mark.parametrize(
    ("agent", "variables"),
    [
        ("claude", {"CLAUDE_CODE_USE_BEDROCK": "1", "AWS_SECRET_ACCESS_KEY": KEY}),
        ("claude", {"CLAUDE_CODE_USE_VERTEX": "1", "GOOGLE_CLOUD_PROJECT": KEY}),
        ("claude", {"CLAUDE_CODE_USE_FOUNDRY": "true", "ANTHROPIC_FOUNDRY_API_KEY": KEY}),
        ("gemini", {"GOOGLE_GENAI_USE_VERTEXAI": "true", "GOOGLE_API_KEY": KEY}),
        ("opencode google-vertex/m", {"GOOGLE_VERTEX_PROJECT": KEY}),
    ],
)
def test_a_cloud_gets_no_other_providers_login(agent, variables, tmp_path):
    keys = dict.fromkeys(("ANTHROPIC_API_KEY", "GEMINI_API_KEY", "AZURE_OPENAI_API_KEY"), OTHER)
    harness = harness_of(tmp_path, agent, UNRELATED | keys | variables, CLAUDE | GEMINI | OPENCODE)
    assert "account" in harness.payer()
    assert logins_in(handed(harness, tmp_path)) == {KEY}


def test_the_other_way_never_stands_in_for_the_one_asked_for(tmp_path):
    harness = harness_of(tmp_path, "claude", {"ANTHROPIC_API_KEY": KEY}, {}, "subscription")
    with pytest.raises(BadInput, match="claude has no subscription"):
        harness.payer()


@pytest.mark.parametrize(
    ("agent", "key", "files", "advice"),
    [
        ("gemini", "GEMINI_API_KEY", GEMINI, "no longer works with `gemini`: use --harness agy"),
        (
            "codex",
            "OPENAI_API_KEY",
            {".codex/config.toml": '\ufeffcli_auth_credentials_store = "keyring"\r\n'},
            "codex login",
        ),
        ("agy", "GEMINI_API_KEY", {".gemini/antigravity-cli/settings.json": {}}, "SSH_CONNECTION"),
    ],
)
def test_a_sign_in_that_cannot_be_used_is_explained(agent, key, files, advice, tmp_path):
    for variables in ({}, {key: KEY}):
        with pytest.raises(BadInput, match=advice):
            harness_of(tmp_path, agent, variables, files).payer()
    assert key in harness_of(tmp_path, agent, {key: KEY}, files, "key").payer()


def test_a_key_in_a_variable_of_any_name_is_known_to_be_a_secret(tmp_path):
    harness = harness_of(tmp_path, "opencode openai/m", {"MINE": KEY}, OWN_KEY)
    assert command_of(harness, tmp_path).secrets == [KEY]


# As its manual describes it: 44 for no such item, and hexadecimal for one with a line break.
SECURITY = """#!{python} -IS
import pathlib, shlex, sys
words = shlex.split(input()) if sys.argv[1] == "-i" else sys.argv[1:]
item = pathlib.Path(__file__).with_name(words[words.index("-s") + 1])
if item.with_name("locked").exists():
    sys.exit(36)
if words[0] == "add-generic-password":
    item.write_bytes(bytes.fromhex(words[words.index("-X") + 1]))
elif item.exists():
    print(item.read_bytes().hex() if "\\n" in item.read_text() else item.read_text())
else:
    sys.exit(44)
"""
SERVICE = "Claude Code-credentials"


@pytest.fixture
def keychain(tmp_path, monkeypatch):
    (folder := tmp_path / "keychain").mkdir()
    (folder / "security").write_text(SECURITY.format(python=sys.executable))
    (folder / "security").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    (folder / SERVICE).write_text(json.dumps(CLAUDE_LOGIN, indent=1))
    return folder


def on_a_mac(folder, *arguments):
    harness = harness_of(folder, "claude", *arguments)
    harness.host.is_mac = True
    return harness


def test_a_subscription_in_the_keychain_counts_even_when_that_is_locked(keychain, tmp_path):
    key, account = {"ANTHROPIC_API_KEY": KEY}, {".claude.json": {"oauthAccount": {"id": 1}}}
    with pytest.raises(PayerNotChosen, match="in your keychain"):
        on_a_mac(tmp_path, key).payer()
    (keychain / "locked").touch()
    with pytest.raises(PayerNotChosen, match="unlock-keychain"):
        on_a_mac(tmp_path, key, account).payer()
    assert command_of(on_a_mac(tmp_path, key, account, "key"), tmp_path).keychain == {}


def test_a_mac_session_gets_a_file_and_neither_the_keychain_nor_the_home(keychain, tmp_path):
    command = command_of(on_a_mac(tmp_path), tmp_path)
    assert command.environment["HOME"] == str(tmp_path / "trial/home")
    assert Path(command.environment["PATH"].split(":")[0], "security").is_relative_to(
        tmp_path / "trial"
    )
    assert on_a_mac(tmp_path).renews_login()
    ((service, copy),) = command.keychain.items()
    KeychainLogin(service, Path(copy), command.login_keys)
    assert logins_in((tmp_path / "trial/home/.claude/.credentials.json").read_text()) == {PLAN}


@pytest.mark.slow
@pytest.mark.parametrize("token", ["sk-ant-ort01-Renewed9", "Renewed9" * 400], ids=len)
def test_a_token_that_a_mac_session_renews_reaches_the_keychain(keychain, tmp_path, token):
    renewed = {"claudeAiOauth": {"refreshToken": token}}
    (tmp_path / "renewed").write_text(json.dumps(renewed))
    script = "cp ../renewed ~/login; cat ~/login"
    logins = {SERVICE: str(tmp_path / "home/login")}
    supervise(shell_session(tmp_path, script, keychain=logins, login_keys=["claudeAiOauth"]))
    assert (keychain / SERVICE).read_text() == json.dumps(CLAUDE_LOGIN | renewed)
    assert json.loads((keychain / f"{SERVICE}.before-trial").read_text()) == CLAUDE_LOGIN
    printed = (tmp_path / "record/transcript.txt").read_text()
    assert "refreshToken" in printed
    assert "Renewed9" not in printed
