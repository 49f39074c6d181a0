"""Codex, in its workspace-write sandbox, with a home that holds only the login."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.harness._account import Account, Event, Remains, events
from pytest_nurb.harness._cli import AgentCli, existing, option
from pytest_nurb.harness._failures import Failure, diagnose
from pytest_nurb.harness._workplace import Workplace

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
_KEYS = ("CODEX_API_KEY", "CODEX_ACCESS_TOKEN")


class Codex(AgentCli):
    name = program_name = "codex"
    install_help = "`npm install -g @openai/codex`"

    @property
    def login_help(self) -> str:
        return (
            "Run `codex login`, or set CODEX_API_KEY. A login must be in auth.json, "
            "not in the keyring"
        )

    def inherited(self) -> Sequence[str]:
        return (*_KEYS, "OPENAI_ORGANIZATION", "OPENAI_PROJECT")

    def logins(self) -> dict[Path, str]:
        return existing(
            {self.host.folder("CODEX_HOME", ".codex") / "auth.json": ".codex/auth.json"}
        )

    def configure(self, workplace: Workplace) -> dict[str, str]:
        (home := workplace.place.home / ".codex").mkdir(exist_ok=True)
        # codex ignores OPENAI_API_KEY. It must not displace a subscription, though.
        key = None if self._has_own_login() else self.host.environ.get("OPENAI_API_KEY")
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
        keyed = any(self.host.environ.get(name) for name in _KEYS)
        if self.logins() and not keyed:
            if self.ask(workplace, "login", "status").code:
                raise self.not_logged_in()
        elif not keyed and not self.host.environ.get("OPENAI_API_KEY"):
            raise self.not_logged_in()
        if self.effort:
            self.require_effort(self._efforts(workplace))
        # Otherwise every tool call would fail, and the model would get the blame.
        inner = self.ask(workplace, "sandbox", "-c", 'sandbox_mode="workspace-write"', "--", "true")
        if inner.code:
            raise BadInput(
                f"codex's own sandbox cannot run a command here: {inner.complaint}\n"
                "Allow unprivileged user namespaces, or try --isolation none"
            )

    def note(self, event: Event, account: Account) -> None:
        match event:
            case {"type": "error", "message": str(message)} if message.startswith("Reconnecting"):
                account.retry_delay_s = self.longest_retry_delay_s
            case {"item": {"type": "error", "message": str(message)}}:
                if rerouted := re.match(r"model rerouted: \S+ -> (\S+)", message):
                    account.fallback_model = rerouted[1]
            case {"type": "item.started" | "item.completed" as kind, "item": {"id": key} as item}:
                _note_item(str(key), item, kind == "item.completed", account)
            case {"type": "turn.completed"}:
                account.ending = "finished"
                _spend(event.get("usage"), account)
            case {"type": "turn.failed", "error": {"message": str(message)}}:
                account.ending = diagnose(message)

    def conclude(self, account: Account, remains: Remains) -> None:
        """The stream names no model and counts no turns, but the session's files do."""
        recorded = Account()
        for rollout in remains.files(".codex/sessions", "rollout-*.jsonl"):
            for _, event in events(rollout):
                match event:
                    case {"type": "turn_context", "payload": {"model": str(model)}}:
                        account.model = account.model or model
                    case {"type": "token_usage_record", "payload": {"usage": usage}}:
                        recorded.spend(num_turns=1)
                        _spend(usage, recorded)
                    case {"type": "response_item", "payload": {"call_id": key} as item}:
                        if "output" in item and "aborted by user" not in str(item["output"]):
                            recorded.returned(key)
                        elif "output" not in item:
                            recorded.call(key, [item.get("arguments"), item.get("input")])
        if recorded.calls and not recorded.running:
            account.running.clear()  # a command that outlasts its call runs on in the background
        account.calls[:0] = recorded.calls  # those of subagents are only here
        account.usage = recorded.usage or account.usage
        account.answered |= bool(recorded.usage)
        # It exits with 1, and no final event, when it is terminated.
        begun = any(event.get("type") == "turn.started" for _, event in events(remains.transcript))
        if begun and account.ending is None and not remains.exit.stopped:
            account.ending = Failure("killed", "it was ended in the middle of its turn")

    def _has_own_login(self) -> bool:
        return bool(self.logins()) or any(self.host.environ.get(name) for name in _KEYS)

    def _efforts(self, workplace: Workplace) -> list[str]:
        listed = self.ask(workplace, "debug", "models", "--bundled")
        try:
            models = sorted(json.loads(listed.text)["models"], key=lambda each: each["priority"])
            levels = {
                each["slug"]: [level["effort"] for level in each["supported_reasoning_levels"]]
                for each in models
            }
        except (ValueError, KeyError, TypeError):
            raise BadInput(f"codex did not list its efforts: {listed.complaint}") from None
        any_model = list(dict.fromkeys(level for each in levels.values() for level in each))
        return levels.get(self.model or next(iter(levels)), any_model)


def _note_item(key: str, item: Event, completed: bool, account: Account) -> None:
    if key not in account.running:
        account.running.clear()  # whatever is still open was left to run in the background
        inputs = [item.get(name) for name in ("command", "query", "action", "arguments", "changes")]
        if any(inputs):
            account.call(key, inputs)
    account.answer()
    if completed:
        account.returned(key)


def _spend(usage: Any, account: Account) -> None:
    match usage:
        case {"input_tokens": int(read), "cached_input_tokens": int(cached)}:
            written = usage.get("cache_write_input_tokens")
            account.spend(
                input_tokens=read - cached - (written if isinstance(written, int) else 0),
                cache_read_input_tokens=cached,
                cache_creation_input_tokens=written,
                output_tokens=usage.get("output_tokens"),
            )


HARNESS = Codex
