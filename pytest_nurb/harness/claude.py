"""Claude Code, run headless with nurb's skill and none of the user's own configuration."""

import json
import os
import shutil
import signal
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pytest_nurb.harness.core.agent_cli import CREDENTIAL_FILES, AgentCli, Models, option
from pytest_nurb.harness.core.claude_logins import (
    IN_KEYCHAIN,
    STORED_KEY,
    SUBSCRIPTION_ENTRY,
    Cloud,
    Logins,
)
from pytest_nurb.harness.core.failures import KILLED, Cause, Ending, Failure, diagnose, is_refusal
from pytest_nurb.harness.core.keychain import hide_keychain
from pytest_nurb.harness.core.payment import Payment
from pytest_nurb.harness.core.trace import Event, Trace, member
from pytest_nurb.harness.core.workplace import Launch, Workplace

_FLAGS = (
    *("--output-format", "stream-json", "--verbose", "--dangerously-skip-permissions"),
    *("--safe-mode", "--setting-sources", "", "--strict-mcp-config", "--no-session-persistence"),
)
# Those that reach the web, the user's account or devices, or the user's other sessions.
_REMOTE_TOOLS = (
    *("WebSearch", "WebFetch", "RemoteTrigger", "PushNotification", "SendMessage", "ListAgents"),
    *("SendUserMessage", "SendUserFile", "DesignSync", "Artifact", "Agent(isolation:remote)"),
)
_VARIABLES = (
    *("ANTHROPIC_BASE_URL", "ANTHROPIC_CUSTOM_HEADERS"),
    *("API_TIMEOUT_MS", "CLAUDE_CODE_MAX_RETRIES"),
    *("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_ERROR_REPORTING"),
    *("CLAUDE_CODE_CLIENT_*", "CLAUDE_CODE_SKIP_*_AUTH", "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS"),
)
_LOGIN = ".claude/.credentials.json"
_RAN_OUT = ("max_turns", "prompt_too_long", "blocking_limit", "max_output_tokens", "refusal")
_CAUSES: dict[str, Cause] = {
    "authentication_failed": "login",
    "billing_error": "usage_limit",
    "model_not_found": "model",
    "rate_limit": "rate_limit",
    "overloaded": "outage",
    "server_error": "outage",
}


class Claude(AgentCli):
    name = program_name = "claude"
    adapter_version = 2
    install_help = "`npm install -g @anthropic-ai/claude-code`"
    login_help = "Run `claude auth login`, or set ANTHROPIC_API_KEY or CLAUDE_CODE_OAUTH_TOKEN"
    efforts = ("low", "medium", "high", "xhigh", "max")
    reports_cost = True
    ways_to_pay = ("key", "subscription")
    file_variables = (*CREDENTIAL_FILES, "CLAUDE_CODE_CLIENT_CERT", "CLAUDE_CODE_CLIENT_KEY")
    stop_signal = signal.SIGINT

    @classmethod
    def models(cls) -> Models:
        return dict.fromkeys(("opus", "sonnet", "fable", "haiku"))  # it has no command for this

    def inherited(self) -> Sequence[str]:
        return _VARIABLES

    def payments(self) -> Sequence[Payment]:
        if cloud := self._cloud:  # to switch one on is already a choice
            return [cloud.payment(self.host)]
        keys = self._logins.keys()
        return keys if self.pay_with == "key" else [*keys, *self._logins.subscriptions()]

    def endpoints(self) -> Sequence[str]:
        if cloud := self._cloud:
            return cloud.endpoints(self.host)
        renewal = ["platform.claude.com"] if self.is_subscribed else []
        return [self.host.environ.get("ANTHROPIC_BASE_URL") or "api.anthropic.com", *renewal]

    def credential_folders(self) -> Sequence[str]:
        return [cloud.folder] if (cloud := self._cloud) else []

    def login_files(self) -> dict[Path, str]:
        return {self._logins.file: _LOGIN}

    def login_keys(self) -> Sequence[str]:
        return [SUBSCRIPTION_ENTRY]

    def renews_login(self) -> bool:
        return (self.host.is_mac and self.payment == IN_KEYCHAIN) or super().renews_login()

    def secrets(self) -> Sequence[str]:
        return [key] if (key := self._stored_key) else []

    def configure(self, workplace: Workplace) -> dict[str, str]:
        place = workplace.place
        variables = {"DISABLE_AUTOUPDATER": "1", "CLAUDE_CODE_TMPDIR": str(place.scratch)}
        # As root, claude skips permissions only when told that it runs in a container.
        variables |= {"IS_SANDBOX": "1"} if self.host.is_root else {}
        if key := self._stored_key:
            (place.home / ".claude.json").write_text(json.dumps({"primaryApiKey": key}))
        elif self.is_subscribed and (account := member(self._logins.state, "oauthAccount")):
            (place.home / ".claude.json").write_text(json.dumps({"oauthAccount": account}))
        if self.host.is_mac:
            hide_keychain(first := place.root / "no-keychain")
            folders = [str(first), str(workplace.runtime.bin), self.host.path]
            variables["PATH"] = os.pathsep.join(folders)
        return variables

    def _launch(self, workplace: Workplace, arguments: Sequence[str]) -> Launch:
        launch = super()._launch(workplace, arguments)
        if self.payment != IN_KEYCHAIN:
            return launch
        return replace(launch, keychain={self._logins.service(): workplace.place.home / _LOGIN})

    @property
    def _logins(self) -> Logins:
        return Logins(self.host)

    @property
    def _cloud(self) -> Cloud | None:
        return None if self.pay_with == "subscription" else self._logins.cloud

    @property
    def _stored_key(self) -> str | None:
        return self._logins.stored_key() if self.payment == STORED_KEY else None

    def arguments(self, workplace: Workplace) -> list[str]:
        # Safe mode loads no project file, so this is the skill's only way in.
        shutil.copyfile(workplace.runtime.skill, workplace.place.root / "skill.md")
        skill = ["--append-system-prompt-file", "../skill.md"]
        chosen = [*option("--model", self.model), *option("--effort", self.effort)]
        return ["-p", "--disallowedTools", ",".join(_REMOTE_TOOLS), *_FLAGS, *skill, *chosen]

    def check_setup(self, workplace: Workplace) -> None:
        if self.ask(workplace, "auth", "status").code:
            raise self.not_logged_in()

    def read_event(self, event: Event, trace: Trace) -> None:
        match event:
            case {"type": "system", "subtype": "init", "model": str(model)}:
                trace.model = trace.model or model
            case {"type": "system", "subtype": "api_retry"}:
                delay = event.get("retry_delay_ms")
                trace.retry_delay_s = delay / 1000 if isinstance(delay, int | float) else 0
            case {"type": "system", "subtype": "thinking_tokens"}:
                trace.answer()
            case {"type": "system", "subtype": "background_tasks_changed"}:
                # It waits for these after its result, and the last to end starts another turn.
                trace.may_resume = bool(event.get("tasks") or trace.ending)
            case {"type": "system", "fallback_model": str(model)}:
                trace.fallback_model = model
                trace.add("notice", f"The CLI switched to {model}.")
            case {"type": "rate_limit_event", "rate_limit_info": {"status": "rejected"}}:
                trace.hint = "usage_limit"
            case {"type": "assistant", "error": str(error)}:
                if not (error == "rate_limit" and trace.hint == "usage_limit"):
                    trace.hint = _CAUSES.get(error)
                trace.add("notice", member(event.get("message"), "content"))
            case {"type": "assistant", "message": {"content": list(blocks)}}:
                trace.answer()
                for block in blocks:
                    _read_block(block, trace)
            case {"type": "user", "message": {"content": list(blocks)}}:
                for block in blocks:
                    match block:
                        case {"tool_use_id": key}:
                            trace.returned(key, block.get("content"), block.get("is_error"))
            case {"type": "result", "num_turns": 0} if trace.ending:
                pass  # an empty one can follow the real one, when a background task ends
            case {"type": "result"}:
                trace.answered |= bool(event.get("is_error")) and is_refusal(_message(event))
                trace.end(_ending(event, trace.hint))
                _record_usage(event, trace)
                if not trace.steps:  # otherwise it repeats the last message
                    trace.add("message", event.get("result"))


def _read_block(block: Any, trace: Trace) -> None:
    match block:
        case {"type": "text", "text": text}:
            trace.add("message", text)
        case {"type": "thinking", "thinking": text}:
            trace.add("thinking", text)
        case {"type": "tool_use", "id": key, "input": arguments}:
            trace.call(key, block.get("name"), arguments)
            if block.get("name") in ("Agent", "Task"):
                del trace.running[str(key)]  # a subagent waits on the model too


def _ending(result: Event, hint: Cause | None) -> Ending:
    """The exit code is 0 after an interrupt, and `subtype` says "success" after an API error."""
    reason = str(result.get("terminal_reason"))
    if any(result.get(key) in _RAN_OUT for key in ("terminal_reason", "api_error", "stop_reason")):
        return "ran_out"
    if reason.startswith("aborted"):
        return KILLED
    if not result.get("is_error"):
        return "finished"
    message = _message(result)
    told = diagnose(message, result.get("api_error_status"))
    # Its own classes put a used-up quota among the rate limits, and a refusal anywhere.
    is_closer = is_refusal(message) or told == Failure("usage_limit", message)
    return Failure(hint, message) if hint and not is_closer else told


def _message(result: Event) -> str:
    return str(result.get("result") or result.get("errors") or result.get("terminal_reason"))


def _record_usage(result: Event, trace: Trace) -> None:
    """`modelUsage` covers the whole session and its subagents, and `usage` only the last run."""
    turns, before = trace.usage.get("num_turns", 0), trace.usage
    trace.usage = {"num_turns": turns} if turns else {}
    trace.spend(num_turns=result.get("num_turns"), duration_ms=result.get("duration_ms"))
    by_model = result.get("modelUsage")
    listed = by_model.values() if isinstance(by_model, dict) else ()
    models = [each for each in listed if isinstance(each, dict)]
    for each in models:
        trace.spend_named(each)
    if not models and isinstance(usage := result.get("usage"), dict):
        trace.spend_named(usage)
    # claude prices a model that it does not know at a guess.
    if all(each.get("costBasis") != "unknown" for each in models):
        trace.spend(total_cost_usd=result.get("total_cost_usd"))
    if before.get("output_tokens") and not trace.usage.get("output_tokens"):
        trace.usage = before


HARNESS = Claude
