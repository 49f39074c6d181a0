"""Codex, in its workspace-write sandbox, with a home that holds only the login."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.agent_cli import AgentCli, Models, option, read_settings
from pytest_nurb.harness.core.failures import Failure, diagnose
from pytest_nurb.harness.core.trace import Event, Recording, Trace, events
from pytest_nurb.harness.core.workplace import Workplace

_FLAGS = (
    *("--json", "--skip-git-repo-check", "--ignore-user-config", "--ignore-rules"),
    *("--sandbox", "workspace-write"),
)
_SETTINGS = {
    "approval_policy": "never",
    "allow_login_shell": False,  # a login shell would drop nurb from PATH
    "skills.include_instructions": False,
    "project_root_markers": [],  # no AGENTS.md from a folder above the project
    # A ChatGPT account brings its own connectors, which are MCP servers.
    "features.apps": False,
    "features.plugins": False,
}
_LIST_MODELS = ("debug", "models", "--bundled")
_INPUTS = ("command", "query", "action", "arguments", "changes")
_SHOWN = (*_INPUTS, "tool", "prompt", "items")
_KEYS = ("CODEX_API_KEY", "CODEX_ACCESS_TOKEN")


class Codex(AgentCli):
    name = program_name = "codex"
    adapter_version = 2
    install_help = "`npm install -g @openai/codex`"
    login_help = (
        "Run `codex login`, or set CODEX_API_KEY. A login must be in auth.json, not in the keyring"
    )
    max_skill_bytes = 32 * 1024

    @classmethod
    def models(cls) -> Models:
        return _models(cls.output_of(*_LIST_MODELS), hidden_too=False)

    def inherited(self) -> Sequence[str]:
        return (*_KEYS, "OPENAI_ORGANIZATION", "OPENAI_PROJECT")

    def endpoints(self) -> Sequence[str]:
        url = self.host.environ.get("OPENAI_BASE_URL")
        if self.host.environ.get("CODEX_API_KEY") or not self._has_subscription():
            return [url or "api.openai.com"]
        return [*filter(None, [url]), "chatgpt.com", "auth.openai.com"]

    def _has_subscription(self) -> bool:
        stored = (read_settings(login).get("tokens") for login in self.logins())
        return bool(self.host.environ.get("CODEX_ACCESS_TOKEN")) or any(stored)

    def login_files(self) -> dict[Path, str]:
        return {self.host.folder("CODEX_HOME", ".codex") / "auth.json": ".codex/auth.json"}

    def configure(self, workplace: Workplace) -> dict[str, str]:
        (home := workplace.place.home / ".codex").mkdir(exist_ok=True)
        # codex ignores OPENAI_API_KEY. It must not displace a subscription, though.
        key = None if self.logins() or self._has_key() else self.host.environ.get("OPENAI_API_KEY")
        return {"CODEX_HOME": str(home)} | ({"CODEX_API_KEY": key} if key else {})

    def arguments(self, workplace: Workplace) -> list[str]:
        settings = _SETTINGS | {
            "model_reasoning_effort": self.effort,
            "openai_base_url": self.host.environ.get("OPENAI_BASE_URL") or None,
            # The host's /tmp holds other trials, and a stopped codex litters it.
            "sandbox_workspace_write.exclude_slash_tmp": not workplace.confine,
        }
        pairs = [
            f"{key}={json.dumps(value)}" for key, value in settings.items() if value is not None
        ]
        overrides = [word for pair in pairs for word in ("-c", pair)]
        return ["exec", *_FLAGS, *overrides, *option("--model", self.model), "-"]

    def check_setup(self, workplace: Workplace) -> None:
        if not (self._has_key() or self._is_logged_in(workplace)):
            raise self.not_logged_in()
        if self.effort:
            self.require_effort(self._efforts(workplace))
        # Otherwise every tool call would fail, and the model would get the blame.
        inner = self.ask(workplace, "sandbox", "-c", 'sandbox_mode="workspace-write"', "--", "true")
        if inner.code:
            raise BadInput(
                f"codex's own sandbox cannot run a command here: {inner.ended}\n"
                "Allow unprivileged user namespaces, or try --isolation none"
            )

    def read_event(self, event: Event, trace: Trace) -> None:
        match event:
            case {"type": "error", "message": str(message)} if message.startswith("Reconnecting"):
                trace.add("notice", message)
                trace.retry_delay_s = self._retry_delay_s(message)
            case {"item": {"type": "error", "message": str(message)}}:
                trace.add("notice", message)
                if rerouted := re.match(r"model rerouted: \S+ -> (\S+)", message):
                    trace.fallback_model = rerouted[1]
            case {"type": "item.started" | "item.completed" as kind, "item": {"id": key} as item}:
                _read_item(str(key), item, kind == "item.completed", trace)
            case {"type": "turn.completed"}:
                trace.ending = "finished"
                _spend(event.get("usage"), trace)
            case {"type": "turn.failed", "error": {"message": str(message)}}:
                trace.add("notice", message)
                trace.ending = diagnose(message)
            case {"type": "error"}:
                trace.add("notice", event.get("message"))

    def _retry_delay_s(self, notice: str) -> float:
        """At most. It doubles a short wait at each attempt, unless the server named one."""
        if named := re.search(r"try again in (\d{1,9}(?:\.\d+)?) ?s", notice):
            return float(named[1])
        attempt = re.match(r"Reconnecting\W+(\d)/", notice)
        return 0.25 * 2.0 ** int(attempt[1]) if attempt else self.longest_retry_delay_s

    def conclude(self, trace: Trace, recording: Recording) -> None:
        """The stream names no model and counts no turns, but the session's files do."""
        recorded = Trace(keeps_steps=False)
        for rollout in recording.files(".codex/sessions", "rollout-*.jsonl"):
            for _, event in events(rollout):
                match event:
                    case {"type": "turn_context", "payload": {"model": str(model)}}:
                        trace.model = trace.model or model
                    case {"type": "token_usage_record", "payload": {"usage": usage}}:
                        recorded.spend(num_turns=1)
                        _spend(usage, recorded)
                    case {"type": "response_item", "payload": {"call_id": key} as item}:
                        if "output" in item and "aborted by user" not in str(item["output"]):
                            recorded.returned(key, item["output"])
                        elif "output" not in item:
                            recorded.call(key, None, [item.get("arguments"), item.get("input")])
        if recorded.calls and not recorded.running:
            trace.running.clear()  # a command that outlasts its call runs on in the background
        trace.calls[:0] = recorded.calls  # those of subagents are only here
        trace.exchanges += recorded.exchanges
        trace.usage = recorded.usage or trace.usage
        trace.answered |= bool(recorded.usage)
        # It exits with 1, and no final event, when it is terminated.
        begun = any(
            event.get("type") == "turn.started" for _, event in events(recording.transcript)
        )
        if begun and trace.ending is None and not recording.exit.stopped:
            trace.ending = Failure("killed", "it was ended in the middle of its turn")

    def _has_key(self) -> bool:
        return any(map(self.host.environ.get, _KEYS))

    def _is_logged_in(self, workplace: Workplace) -> bool:
        if self.logins():
            return self.ask(workplace, "login", "status").code == 0
        return bool(self.host.environ.get("OPENAI_API_KEY"))

    def _efforts(self, workplace: Workplace) -> list[str]:
        listed = self.ask(workplace, *_LIST_MODELS)
        try:
            levels = _models(listed.text, hidden_too=True)
        except (ValueError, KeyError, TypeError):
            raise BadInput(f"codex did not list its efforts: {listed.ended}") from None
        any_model = list(dict.fromkeys(level for each in levels.values() for level in each))
        return levels.get(self.model or next(iter(levels)), any_model)


def _models(listing: str, *, hidden_too: bool) -> dict[str, list[str]]:
    """The efforts of each, with the default model first."""
    return {
        each["slug"]: [level["effort"] for level in each["supported_reasoning_levels"]]
        for each in sorted(json.loads(listing)["models"], key=lambda each: each["priority"])
        if hidden_too or each["visibility"] == "list"
    }


def _read_item(key: str, item: Event, completed: bool, trace: Trace) -> None:
    if (kind := item.get("type")) not in ("agent_message", "reasoning"):
        tool = "shell" if kind == "command_execution" else kind
        trace.add_call(key, tool, {name: item[name] for name in _SHOWN if name in item})
    elif completed:
        trace.add("thinking" if kind == "reasoning" else "message", item.get("text"))
    if key not in trace.running:
        trace.running.clear()  # whatever is still open was left to run in the background
        if any(inputs := [item.get(name) for name in _INPUTS]):
            trace.call(key, kind, inputs)
    trace.answer()
    if completed:
        output = item.get("aggregated_output") or item.get("result") or item.get("error")
        trace.returned(key, output, item.get("status") == "failed")


def _spend(usage: Any, trace: Trace) -> None:
    match usage:
        case {"input_tokens": int(read), "cached_input_tokens": int(cached)}:
            written = usage.get("cache_write_input_tokens")
            trace.spend(
                input_tokens=read - cached - (written if isinstance(written, int) else 0),
                cache_read_input_tokens=cached,
                cache_creation_input_tokens=written,
                output_tokens=usage.get("output_tokens"),
            )


HARNESS = Codex
