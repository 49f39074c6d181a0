"""Codex, with a home that holds only the login."""

import contextlib
import json
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text
from pytest_nurb.harness.core.agent_cli import AgentCli, Models, option, read_settings
from pytest_nurb.harness.core.failures import Failure
from pytest_nurb.harness.core.payment import Payment, keys_in
from pytest_nurb.harness.core.prices import Tokens
from pytest_nurb.harness.core.trace import Event, Recording, Trace, events, strings
from pytest_nurb.harness.core.workplace import Workplace

_FLAGS = (
    *("--json", "--skip-git-repo-check", "--ignore-user-config", "--ignore-rules"),
    # Its own sandbox cannot start within ours on macOS or on Ubuntu, and keeps `nurb render` out.
    *("--sandbox", "danger-full-access"),
)
_SETTINGS = {
    "approval_policy": "never",
    "allow_login_shell": False,  # a login shell would drop nurb from PATH
    "skills.include_instructions": False,
    "project_root_markers": [],  # no AGENTS.md from a folder above the project
    # A ChatGPT account brings its own connectors, which are MCP servers.
    "features.apps": False,
    "features.plugins": False,
    "web_search": "disabled",
    "features.browser_use": False,
    "features.computer_use": False,
    "features.image_generation": False,
    # With a key, these would call hosts other than the model's.
    "features.api_key_model_discovery": False,
    "analytics.enabled": False,
}
_LIST_MODELS = ("debug", "models", "--bundled")
_INPUTS = ("command", "query", "action", "arguments", "changes")
_SHOWN = (*_INPUTS, "tool", "prompt", "items")
_TOKEN, _KEY = "CODEX_ACCESS_TOKEN", "OPENAI_API_KEY"
_REFUSALS = ("cyber_policy", "bio_policy", "misalignment_policy_violation", "invalid_prompt")
_SHELLS = ("exec", "exec_command", "shell", "apply_patch")
_HOST_LOST = re.compile(
    r"code-mode (host (exited|closed)|session closed)|spawn code-mode host"
    r"|exec runtime was replaced"
)
_COMMAND = re.compile(r'\bcmd"?\s*:\s*("(?:[^"\\]|\\.)*+")')
_KILLS_HOST = re.compile(r"\b(p?kill|killall)\b.{0,200}code[-x]")


class Codex(AgentCli):
    name = program_name = "codex"
    adapter_version = 2
    install_help = "`npm install -g @openai/codex`"
    login_help = (
        "Run `codex login`, or set CODEX_API_KEY. A login must be in auth.json, not in the keyring"
    )
    ways_to_pay = ("key", "subscription")
    model_aliases = ("default",)
    max_skill_bytes = 32 * 1024

    @classmethod
    def models(cls) -> Models:
        return _models(cls.output_of(*_LIST_MODELS), hidden_too=False)

    def inherited(self) -> Sequence[str]:
        return () if self.is_subscribed else ("OPENAI_ORGANIZATION", "OPENAI_PROJECT")

    def payments(self) -> Sequence[Payment]:
        variables, file = self.host.environ, self._own_folder / "auth.json"
        found, stored = keys_in(variables, "CODEX_API_KEY"), read_settings(file)
        if variables.get(_TOKEN, "").strip():
            found.append(Payment("subscription", f"the ChatGPT plan in {_TOKEN}", [_TOKEN]))
        if stored.get(_KEY) and (stored.get("auth_mode") == "apikey" or not stored.get("tokens")):
            found.append(Payment("key", "the API key that `codex login` stored", files=[file]))
        elif any(value for name, value in stored.items() if name != "auth_mode"):
            described = "the ChatGPT plan that you are logged in to"
            found.append(Payment("subscription", described, files=[file]))
        elif self._uses_keyring():
            problem = (
                'Set cli_auth_credentials_store = "file" in its config.toml, and run `codex login`'
            )
            found.append(Payment("subscription", "a login in your keyring", problem=problem))
        return [*found, *keys_in(variables, _KEY)]

    def endpoints(self) -> Sequence[str]:
        url = self.host.environ.get("OPENAI_BASE_URL")
        if self.is_subscribed:
            return [*filter(None, [url]), "chatgpt.com", "auth.openai.com"]
        return [url or "api.openai.com"]

    def login_files(self) -> dict[Path, str]:
        return {self._own_folder / "auth.json": ".codex/auth.json"}

    def login_keys(self) -> Sequence[str]:
        if not self.is_subscribed:
            return ["auth_mode", _KEY]
        return sorted({*read_settings(self._own_folder / "auth.json"), "tokens"} - {_KEY})

    def configure(self, workplace: Workplace) -> dict[str, str]:
        (home := workplace.place.home / ".codex").mkdir(exist_ok=True)
        variables = {"CODEX_HOME": str(home)}
        if self.payment and _KEY in self.payment.variables:  # codex itself ignores that one
            variables["CODEX_API_KEY"] = self.host.environ[_KEY]
        return variables

    def arguments(self, workplace: Workplace) -> list[str]:
        settings = _SETTINGS | {
            "model_reasoning_effort": self.effort,
            "openai_base_url": self.host.environ.get("OPENAI_BASE_URL") or None,
        }
        pairs = [
            f"{key}={json.dumps(value)}" for key, value in settings.items() if value is not None
        ]
        overrides = [word for pair in pairs for word in ("-c", pair)]
        return ["exec", *_FLAGS, *overrides, *option("--model", self.model), "-"]

    def check_setup(self, workplace: Workplace) -> None:
        if not self.payment or (self.payment.files and self.ask(workplace, "login", "status").code):
            raise self.not_logged_in()
        if self.effort:
            self.require_effort(self._efforts(workplace))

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
                trace.end_with_error(message)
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
                        _spend(usage, request := Trace())
                        trace.requests.append(Tokens.of(request.usage))
                    case {"payload": {"type": "task_complete", "error": dict(error)}}:
                        _read_error(error, trace)
                    case {"type": "response_item", "payload": {"call_id": key} as item}:
                        if "output" in item and "aborted by user" not in str(item["output"]):
                            recorded.returned(key, item["output"])
                        elif "output" not in item:
                            recorded.call(key, item.get("name"), _inputs(item))
        if recorded.calls and not recorded.running:
            trace.running.clear()  # a command that outlasts its call runs on in the background
        trace.calls[:0] = recorded.calls  # those of subagents are only here
        trace.exchanges += recorded.exchanges
        trace.usage = recorded.usage or trace.usage
        trace.answered |= bool(recorded.usage)
        if trace.ending == "finished" and _lost_its_tools(recorded, trace, recording):
            trace.ending = Failure("killed", "the process that runs its tools was ended")
        # It exits with 1, and no final event, when it is terminated.
        begun = any(
            event.get("type") == "turn.started" for _, event in events(recording.transcript)
        )
        if begun and trace.ending is None and not recording.exit.stopped:
            trace.ending = Failure("killed", "it was ended in the middle of its turn")

    @property
    def _own_folder(self) -> Path:
        return self.host.folder("CODEX_HOME", ".codex")

    def _uses_keyring(self) -> bool:
        with contextlib.suppress(OSError, ValueError):
            settings = tomllib.loads(read_text(self._own_folder / "config.toml"))
            return settings.get("cli_auth_credentials_store") in ("keyring", "auto")
        return False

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


def _inputs(call: Event) -> list[object]:
    """A command is within JSON or JavaScript, and in no event if it killed codex at once."""
    given = [call.get("arguments"), call.get("input")]
    commands: list[object] = []
    for quoted in _COMMAND.findall("\n".join(strings(given))):
        with contextlib.suppress(ValueError):
            commands.append(json.loads(quoted))
    return [*commands, *given]


def _read_error(error: Event, trace: Trace) -> None:
    """The stream has only the server's words for it, and the session's file has its kind."""
    kind, failure = error.get("codex_error_info"), trace.ending
    if isinstance(failure, Failure) and failure.message == error.get("message"):
        if kind in _REFUSALS:
            trace.ending, trace.answered = "ran_out", True
        elif isinstance(kind, str) and kind.endswith(
            ("usage_limit_exceeded", "spend_limit_exceeded")
        ):
            trace.ending = Failure("usage_limit", failure.message)


def _lost_its_tools(recorded: Trace, trace: Trace, recording: Recording) -> bool:
    """The turn completes all the same. It is the model's own if a tool then worked again."""
    if any(map(_KILLS_HOST.search, trace.calls)):
        return False
    calls = [call for call in recorded.exchanges if call.tool in _SHELLS and call.output]
    failed = [bool(_HOST_LOST.search((call.output or "").partition("\n")[0])) for call in calls]
    return failed[-1] if any(failed) else bool(_HOST_LOST.search(recording.stderr()))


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
