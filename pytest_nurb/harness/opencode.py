"""opencode, with the user's providers and nothing else of their configuration."""

import contextlib
import json
import re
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
from pytest_nurb.harness.core.failures import Failure, diagnose
from pytest_nurb.harness.core.opencode_provider import Provider
from pytest_nurb.harness.core.trace import Event, Recording, Trace, member, strings
from pytest_nurb.harness.core.workplace import Workplace

# Without a title it asks the model for one, and leaves that out of its usage.
_FLAGS = ("--format", "json", "--pure", "--auto", "--title", "trial")
# Only its log tells when a request fails, and when it is sent again.
_LOGS = ("--print-logs", "--log-level", "INFO")
_REQUEST = re.compile(
    r"(?m)^(?:timestamp=(\d{4}-\d\d-\d\dT[\d:.]+Z) )?level=\w+ (?:run=\w+ )?"
    r'message=(stream |"stream error")(?:.*?session\.id=(\S+))?'
)
_DISABLED = ("AUTOUPDATE", "CLAUDE_CODE", "EXTERNAL_SKILLS", "PROJECT_CONFIG")
_OTHER_VARIABLES = {
    "amazon-bedrock": ["AWS_*"],
    "github-copilot": ["GITHUB_TOKEN"],
    "google": ["GEMINI_API_KEY"],
    "google-vertex": ["GOOGLE_*"],
    "huggingface": ["HF_TOKEN"],
}
_CLOUD_FOLDERS = {"amazon-bedrock": [".aws"], "google-vertex": [".config/gcloud"]}
_RAN_OUT = ("ContextOverflowError", "MessageOutputLengthError", "ContentFilterError")
_DATA = ".local/share/opencode"


class Opencode(AgentCli):
    name = program_name = "opencode"
    adapter_version = 2
    install_help = "`npm install -g opencode-ai`"
    reports_cost = True
    longest_retry_delay_s = 1e6  # it waits as long as it is told
    needs_model = True

    @classmethod
    def models(cls) -> Models:
        return _models(cls.output_of("models", "--verbose", "--pure"))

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
        own = re.sub(r"\W", "_", self.provider.upper())
        named = re.findall(r"\{env:(\w+)\}", json.dumps(self._providers()))
        catalogue = ("OPENCODE_DISABLE_MODELS_FETCH", "OPENCODE_MODELS_URL")
        endpoint = (f"{own}_BASE_URL", f"{own}_*_ID", f"{own}_*TOKEN", f"{own}_RESOURCE_NAME")
        # `togetherai` reads TOGETHER_API_KEY, and `fireworks-ai` FIREWORKS_API_KEY.
        keys = [f"{stem}_*KEY" for stem in (own, own.partition("_")[0].removesuffix("AI"))]
        listed = strings(self._providers().get(self.provider, {}).get("env"))
        other = _OTHER_VARIABLES.get(self.provider, ())
        return (*keys, *other, *endpoint, *named, *listed, *catalogue)

    def endpoints(self) -> Sequence[str]:
        api = (
            {}
            if self._setup.option("baseURL")
            else self._listed.get(self.model_label, {}).get("api", {})
        )
        usual = self._setup.endpoints(api.get("npm", ""), api.get("url", ""))
        subscribed = self._setup.login.get("type") == "oauth"
        return self._setup.subscription_endpoints(usual) if subscribed else usual

    def credential_folders(self) -> Sequence[str]:
        return _CLOUD_FOLDERS.get(self.provider, ())

    def login_files(self) -> dict[Path, str]:
        return {self._setup.login_file: f"{_DATA}/auth.json"}

    def login_keys(self) -> Sequence[str]:
        return [self.provider]

    def configure(self, workplace: Workplace) -> dict[str, str]:
        # With project files off, none is read from a folder above, and the skill must be named.
        skill = str(workplace.runtime.skill)
        settings = {"provider": self._providers(), "instructions": [skill], "share": "disabled"}
        variables = {f"OPENCODE_DISABLE_{each}": "1" for each in _DISABLED}
        return variables | {"OPENCODE_CONFIG_CONTENT": json.dumps(settings)}

    def arguments(self, workplace: Workplace) -> list[str]:
        chosen = [*option("--model", self.model), *option("--variant", self.effort)]
        return ["run", *_FLAGS, *_LOGS, *chosen]

    def check_setup(self, workplace: Workplace) -> None:
        """It lists only the models of providers that it has a login or a definition for."""
        listed = self.ask(workplace, "models", self.provider, "--verbose", "--pure")
        if listed.code:
            raise BadInput(
                f"opencode is not logged in to {self.provider}, or does not know it "
                f"({listed.ended}). {self.login_help}"
            )
        models = _models(listed.text)
        if self.model not in models:
            raise BadInput(f"unknown model {self.model!r}. Choose from {', '.join(models)}")
        self.require_effort(models[self.model])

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
            case {"type": "error", "error": {"name": name, "data": dict(data)}}:
                message = f"{name}: {data.get('message')}"
                trace.ending = diagnose(message, data.get("statusCode"))
                if name == "ProviderAuthError":
                    trace.ending = Failure("login", message)
                elif name == "MessageAbortedError":
                    trace.ending = Failure("killed", message)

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
        if trace.ending is None and trace.answered and not (ended.code or ended.stopped):
            trace.ending = Failure("network", "its last answer was cut short")
            if trace.retry_delay_s is None:
                trace.ending = "finished"

    def _providers(self) -> dict[str, Any]:
        return {self.provider: self._setup.definition} if self._setup.definition else {}

    @cached_property
    def _setup(self) -> Provider:
        return Provider(self.provider, self.host)

    @cached_property
    def _listed(self) -> dict[str, Any]:
        """The provider's models, as the user's own opencode describes them."""
        try:
            return _described(self.output_of("models", self.provider, "--verbose", "--pure"))
        except BadInput:
            return {}  # `check` says why


def _described(listing: str) -> dict[str, Any]:
    models = re.findall(r"(?ms)^(\S+)\n(\{\n.*?^\})", listing)
    return {printable(name): json.loads(about) for name, about in models}


def _models(listing: str) -> dict[str, list[str]]:
    return {name: list(about.get("variants", {})) for name, about in _described(listing).items()}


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
