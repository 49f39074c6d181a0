"""opencode, with the user's providers and nothing else of their configuration."""

import contextlib
import json
import re
import shutil
import sqlite3
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable
from pytest_nurb.harness.core.agent_cli import (
    AgentCli,
    Models,
    option,
)
from pytest_nurb.harness.core.failures import Cause, Failure, diagnose
from pytest_nurb.harness.core.host import HOST, matching
from pytest_nurb.harness.core.opencode_provider import Provider
from pytest_nurb.harness.core.payment import Payment
from pytest_nurb.harness.core.trace import Event, Recording, Trace, member
from pytest_nurb.harness.core.workplace import Workplace

# Without a title it asks the model for one, and leaves that out of its usage.
_FLAGS = ("--format", "json", "--pure", "--auto", "--title", "trial")
# Only its log tells when a request fails, and when it is sent again.
_LOGS = ("--print-logs", "--log-level", "INFO")
_REQUEST = re.compile(
    r"(?m)^(?:timestamp=(\d{4}-\d\d-\d\dT[\d:.]+Z) )?level=\w+ (?:run=\w+ )?"
    r'message=(stream |"stream error")(?:.*?session\.id=(\S+))?'
)
_DISABLED = ("AUTOUPDATE", "CLAUDE_CODE", "EXTERNAL_SKILLS", "PROJECT_CONFIG", "MODELS_FETCH")
_NO_FETCH = "OPENCODE_DISABLE_MODELS_FETCH"
_WEB_TOOLS = ("webfetch", "websearch", "codesearch")
_STREAM_ERROR = re.compile(r'(?m)^\S* ?level=\w+ \S* ?message=(?:stream |"stream error"(.*))')
_RAN_OUT = ("ContextOverflowError", "MessageOutputLengthError", "ContentFilterError")
_CAUSES: dict[str, Cause] = {"ProviderAuthError": "login", "MessageAbortedError": "killed"}
_DATA = ".local/share/opencode"


class Opencode(AgentCli):
    name = program_name = "opencode"
    adapter_version = 2
    install_help = "`npm install -g opencode-ai`"
    reports_cost = True
    ways_to_pay = ("key", "subscription")
    longest_retry_delay_s = 1e6  # it waits as long as it is told
    needs_model = True

    @classmethod
    def models(cls) -> Models:
        return {name: _efforts(about) for name, about in cls._list(fetch=True).items()}

    @classmethod
    def _list(cls, *provider: str, fetch: bool) -> dict[str, Any]:
        """Models as the user's own opencode describes them, since a session cannot fetch any."""
        paths = matching(HOST.environ, ("OPENCODE_CONFIG", "OPENCODE_MODELS_PATH"))
        variables = {name: str(Path(path).absolute()) for name, path in paths.items() if path}
        refresh = ["--refresh"] if fetch and not HOST.environ.get(_NO_FETCH) else []
        # Left to itself it fetches in the background, and exits with its lock held for a minute.
        variables[_NO_FETCH] = "1"
        listing = cls.output_of("models", *provider, "--verbose", "--pure", *refresh, **variables)
        models = re.findall(r"(?ms)^(\S+)\n(\{\n.*?^\})", listing)
        return {printable(name): json.loads(about) for name, about in models}

    def check_options(self) -> None:
        super().check_options()
        if "/" not in (self.model or ""):
            raise BadInput("opencode needs --model PROVIDER/MODEL. `opencode models` lists them")

    @property
    def provider(self) -> str:
        return self.model_label.partition("/")[0]

    @property
    def login_help(self) -> str:
        return f"Run `opencode auth login`, or set the API key of {self.provider}"

    def inherited(self) -> Sequence[str]:
        return self._setup.variables(self.is_subscribed)

    def payments(self) -> Sequence[Payment]:
        if not (self._setup.definition or self._setup.catalogue) and self.host is HOST:
            _ = self._listed  # which fetches the catalogue, where the names of the keys are
        return self._setup.payments()

    def endpoints(self) -> Sequence[str]:
        listed = {} if self._setup.option("baseURL") else self._listed
        api = listed.get(self.model_label, {}).get("api", {})
        usual = self._setup.endpoints(api.get("npm", ""), api.get("url", ""))
        return self._setup.subscription_endpoints(usual) if self.is_subscribed else usual

    def credential_folders(self) -> Sequence[str]:
        return self._setup.credential_folders

    def login_files(self) -> dict[Path, str]:
        return {self._setup.login_file: f"{_DATA}/auth.json"}

    def login_keys(self) -> Sequence[str]:
        return [self.provider]

    def secrets(self) -> Sequence[str]:
        return self._setup.secrets()

    def configure(self, workplace: Workplace) -> dict[str, str]:
        definition = self._setup.handed_definition(self.is_subscribed)
        # Without ripgrep, these would try to download it, and fail at every call.
        denied = _WEB_TOOLS if self._bring_ripgrep(workplace) else (*_WEB_TOOLS, "grep", "glob")
        settings = {
            "provider": {self.provider: definition} if definition else {},
            # With project files off, none is read from a folder above, and the skill must be named.
            "instructions": [str(workplace.runtime.skill)],
            "share": "disabled",
            "permission": dict.fromkeys(denied, "deny"),
        }
        variables = {f"OPENCODE_DISABLE_{each}": "1" for each in _DISABLED}
        # With an empty cache, it would know only the models that it was released with.
        if catalogue := self._setup.catalogue:
            copy = shutil.copyfile(catalogue, workplace.place.home / "models.json")
            variables["OPENCODE_MODELS_PATH"] = str(copy)
        return variables | {"OPENCODE_CONFIG_CONTENT": json.dumps(settings)}

    def _bring_ripgrep(self, workplace: Workplace) -> bool:
        found = self.host.which("rg")
        if (source := found or self._setup.cache / "bin/rg").is_file():
            (folder := Path(workplace.place.variables["XDG_CACHE_HOME"], "opencode/bin")).mkdir(
                parents=True, exist_ok=True
            )
            shutil.copyfile(source, folder / "rg")
            (folder / "rg").chmod(0o755)
        return bool(found) or source.is_file()

    def arguments(self, workplace: Workplace) -> list[str]:
        chosen = [*option("--model", self.model), *option("--variant", self.effort)]
        return ["run", *_FLAGS, *_LOGS, *chosen]

    def check_setup(self, workplace: Workplace) -> None:
        """It lists only the models of providers that it has a login or a definition for."""
        if not (models := self._listed):
            raise BadInput(
                f"opencode is not logged in to {self.provider}, or does not know it. "
                f"{self.login_help}. `opencode models` shows what it has"
            )
        if self.model not in models:
            raise BadInput(f"unknown model {self.model!r}. Choose from {', '.join(models)}")
        self.require_effort(_efforts(models[self.model]))

    def read_event(self, event: Event, trace: Trace) -> None:
        if event.get("type") == "error":
            trace.add("notice", event.get("error"))
        match event:
            case {"type": "step_start" | "text" | "reasoning" as kind}:
                trace.answer()
                text = member(event.get("part"), "text")
                trace.add("thinking" if kind == "reasoning" else "message", text)
            case {"type": "tool_use", "part": {"callID": key, "state": {"input": _} as state}}:
                trace.call(key, event["part"].get("tool"), state["input"])
                failed = state.get("status") == "error" or member(state.get("metadata"), "exit")
                trace.returned(key, state.get("output") or state.get("error"), failed)
            case {"type": "step_finish", "part": {"reason": reason} as step}:
                _spend(step, trace)
                if reason in ("stop", "length", "content-filter"):
                    trace.ending = "finished" if reason == "stop" else "ran_out"
                    trace.may_resume = True  # a summary of a full context ends just the same
                elif reason in ("unknown", "other"):  # a stream that was cut
                    trace.retry_delay_s = 0
            case {"type": "error", "error": {"name": name}} if name in _RAN_OUT:
                trace.ending = "ran_out"
                trace.answered |= name == "ContentFilterError"
            case {"type": "error", "error": {"name": str(name), "data": dict(data)}}:
                message = f"{name}: {data.get('message')}"
                if name in _CAUSES:
                    trace.end(Failure(_CAUSES[name], message))
                else:  # a vendor's code for a quota or a refusal is only in the body
                    body = f" {str(data.get('responseBody') or '')[:1000]}".rstrip()
                    trace.end_with_error(message + body, data.get("statusCode"))

    def logged_delay_s(self, stderr: str) -> float:
        """From the start of each request that failed, until the next of its session."""
        lost, sent, failed = 0.0, dict[str, float](), set[str]()
        for stamp, message, session in _REQUEST.findall(stderr):
            now = 0.0
            with contextlib.suppress(ValueError):
                now = datetime.fromisoformat(stamp).timestamp()
            if "error" in message:
                failed.add(session)
                sent.setdefault(session, now)
            else:
                lost += max(0, now - sent[session]) if session in failed else 0
                failed.discard(session)
                sent[session] = now
        return self.longest_retry_delay_s if failed else lost

    def conclude(self, trace: Trace, recording: Recording) -> None:
        """The stream shows no subagent, and no tool call until it returns. The database does."""
        stored = Trace(keeps_steps=False)
        for database in recording.files(_DATA, "opencode*.db"):
            for key, part in _parts(database):
                match part:
                    case {"type": "step-finish"}:
                        _spend(part, stored)
                    case {"type": "tool", "state": {"status": status, "input": arguments}}:
                        stored.call(key, part.get("tool"), arguments)
                        if status != "running" or part.get("tool") == "task":
                            output = part["state"].get("output") or part["state"].get("error")
                            stored.returned(key, output, status == "error")
        trace.running, trace.calls = stored.running, stored.calls or trace.calls
        trace.exchanges += stored.exchanges
        trace.model, trace.usage = self.model, stored.usage or trace.usage
        # It says 0 for a subscription, and for a model whose price it does not know.
        if not trace.usage.get("total_cost_usd"):
            trace.usage.pop("total_cost_usd", None)
        ended = recording.exit
        # At a usage limit it says nothing, and waits for as many hours as the server names.
        if trace.ending is None and (logged := _STREAM_ERROR.findall(recording.stderr())):
            said = logged[-1].rpartition("error.error=")[2].strip('"')
            if (limit := Failure("usage_limit", said)) == diagnose(said):
                trace.ending = limit
        if trace.ending is None and trace.answered and not (ended.code or ended.stopped):
            trace.ending = Failure("network", "its last answer was cut short")
            if trace.retry_delay_s is None:
                trace.ending = "finished"

    @cached_property
    def _setup(self) -> Provider:
        return Provider(self.provider, self.host)

    @cached_property
    def _listed(self) -> dict[str, Any]:
        """The provider's models, fetched again if the chosen one is not among them."""
        models: dict[str, Any] = {}
        tries = [False, True] if self._setup.catalogue or self._setup.definition else [True]
        for fetch in [False] if self.host.environ.get(_NO_FETCH) else tries:
            with contextlib.suppress(BadInput):  # it fails for a provider with no login
                models = self._list(self.provider, fetch=fetch)
            if self.model in models:
                break
        return models


def _efforts(model: Any) -> list[str]:
    return list(model.get("variants") or {})


def _parts(database: Path) -> list[tuple[str, Any]]:
    with (
        contextlib.suppress(sqlite3.Error, ValueError, TypeError, RecursionError),
        contextlib.closing(sqlite3.connect(database)) as connection,
    ):
        rows = connection.execute("SELECT id, data FROM part ORDER BY id")
        return [(str(key), json.loads(data)) for key, data in rows]
    return []


def _spend(step: Event, trace: Trace) -> None:
    match step:
        case {"tokens": {"cache": dict(cache)} as tokens}:
            trace.spend(
                num_turns=1,
                total_cost_usd=step.get("cost"),
                input_tokens=tokens.get("input"),
                output_tokens=tokens.get("output"),
                cache_read_input_tokens=cache.get("read"),
                cache_creation_input_tokens=cache.get("write"),
            )
            trace.spend(output_tokens=tokens.get("reasoning"))


HARNESS = Opencode
