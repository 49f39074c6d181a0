"""The real agent CLIs, given only a scripted model server, a dummy key and a HOME of their own."""

import json
import os
import re
import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from pytest_nurb.runtime.environment import cache_folder, ensure_runtime
from tests.support import TESTS
from tests.support.runs import CLIP, PYTEST, run

AGENTS = TESTS / "agents/node_modules/.bin"
SKILL = "You are the CAD operator"
SERVER = "http://127.0.0.1:8400"

needs_clis = pytest.mark.skipif(
    not (AGENTS / "grok").exists() and not os.environ.get("CI"),
    reason="run tests/agents/install first",
)

PROVIDER = {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": f"{SERVER}/v1", "apiKey": "{env:MOCK_KEY}"},
    "models": {
        "m1": {
            "variants": {"high": {"reasoningEffort": "high"}},
            "cost": {"input": 1000, "output": 2000},
        }
    },
}


@dataclass(frozen=True)
class Cli:
    model: str
    version: str
    key: dict
    endpoint: dict
    files: dict = field(default_factory=dict)


CLIS = {
    "claude": Cli(
        "opus",
        "2.1.358 (Claude Code)",
        {"ANTHROPIC_API_KEY": "dummy"},
        {
            "ANTHROPIC_BASE_URL": SERVER,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
        },
    ),
    "codex": Cli(
        "gpt-6.1-sol",
        "codex-cli 0.177.3",
        {"CODEX_API_KEY": "dummy"},
        {"OPENAI_BASE_URL": f"{SERVER}/v1"},
    ),
    "gemini": Cli(
        "gemini-3.1-pro-preview",
        "0.72.0",
        {"GEMINI_API_KEY": "dummy"},
        {"GOOGLE_GEMINI_BASE_URL": SERVER},
    ),
    "grok": Cli(
        "grok-m",
        "grok 1.0.41 (4220f3b224a6)",
        {"XAI_API_KEY": "dummy"},
        {
            "GROK_XAI_API_BASE_URL": f"{SERVER}/v1",
            "GROK_CLI_CHAT_PROXY_BASE_URL": f"{SERVER}/v1",
            "GROK_MAX_RETRIES": "1",
        },
    ),
    "opencode": Cli(
        "mock/m1",
        "1.19.5",
        {"MOCK_KEY": "dummy"},
        {"OPENCODE_DISABLE_MODELS_FETCH": "1"},
        {".config/opencode/opencode.json": json.dumps({"provider": {"mock": PROVIDER}})},
    ),
}
GROK_MODELS = {"data": [{"id": "grok-m", "object": "model", "supports_reasoning_effort": True}]}
DONE = {"text": "The part is written."}


class User:
    """Someone who has one CLI installed, in a network namespace that holds only the mock."""

    def __init__(self, name, folder, cli=None):
        ensure_runtime()
        self.name, self.cli = name, cli or CLIS[name]
        self.folder, self.home = folder, folder / "home"
        self.home.mkdir()
        self.write(self.cli.files)
        node = Path(shutil.which("node")).parent
        self.environment = {
            "PATH": f"{AGENTS}:/usr/sbin:/usr/bin:/sbin:/bin:{node}",
            "HOME": str(self.home),
            "PYTEST_NURB_CACHE": str(cache_folder()),
            "PYTEST_NURB_BROWSER": os.environ["PYTEST_NURB_BROWSER"],
            "PYTEST_ADDOPTS": os.environ.get("PYTEST_ADDOPTS", ""),
            **self.cli.key,
            **self.cli.endpoint,
        }

    def write(self, files):
        for name, text in files.items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_text(text, encoding="utf-8")

    def log_out(self):
        for name in self.cli.key:
            del self.environment[name]

    def subscribe(self):
        """A subscription uses the vendor's own addresses, so the mock stands in as a proxy."""
        self.log_out()
        self.use_vendor()

    def use_vendor(self):
        for name in [name for name in self.environment if name.endswith("_BASE_URL")]:
            del self.environment[name]
        authority = str(self.folder / "mock-authority.pem")
        trusted = dict.fromkeys(("SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"), authority)
        self.environment |= trusted | {"HTTPS_PROXY": SERVER}

    def pytest(self, script, *arguments):
        model = [] if "--model" in arguments else ["--model", self.cli.model]
        options = ["--harness", self.name, *model, "--retries", "0", *CLIP]
        return self._run(script, [*PYTEST, *options, *arguments])

    def attempt(self, script, timeout=240, signal="none", isolation="bwrap"):
        """One session with no checks before it and no grade after. Gives what was stored."""
        driver = [sys.executable, "-P", TESTS / "support/one_attempt.py"]
        done = self._run(script, [*driver, self.name, self.cli.model, timeout, signal, isolation])
        assert done.status == 0, done.output
        return json.loads(done.output.splitlines()[-1])

    @property
    def requests(self):
        log = self.folder / "requests.jsonl"
        return list(map(json.loads, log.read_text().splitlines())) if log.exists() else []

    def _run(self, script, command):
        script = {"replies": script} if isinstance(script, list) else script
        paths = {"/v1/models": GROK_MODELS} if self.name == "grok" else {}
        (self.folder / "script.json").write_text(json.dumps({"paths": paths} | script))
        server = [
            sys.executable,
            TESTS / "support/model_server.py",
            "script.json",
            "requests.jsonl",
        ]
        program = ["unshare", "--map-root-user", "--net", *server]
        return run(self.folder, *command, program=program, env=self.environment)


def tools_offered(user):
    """In the first request, whether in full, by name alone, or within codex's `exec`."""

    def names(tools):
        for tool in tools:
            if inner := tool.get("tools") or tool.get("functionDeclarations"):
                yield from names(inner)
            else:
                yield tool.get("function", tool).get("name") or tool.get("type") or json.dumps(tool)

    request = json.loads(text := model_requests(user)[0])
    listed = request.get("tools") or [item for item in request["input"] if "tools" in item]
    deferred = "".join(re.findall(r"before calling them:((?:\\n\w+)+)", text)).split("\\n")[1:]
    return {*names(listed), *deferred, *re.findall(r"### `(\w+)`\\n", text)}


def model_requests(user):
    """Those that carry tools. grok also asks for a title."""
    bodies = [json.dumps(each["body"]) for each in user.requests if isinstance(each["body"], dict)]
    return [body for body in bodies if len(body) > 10_000]
