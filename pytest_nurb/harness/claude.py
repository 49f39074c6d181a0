"""Claude Code, run headless with nurb's skill and none of the user's own configuration."""

import contextlib
import json
import shutil
import signal
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pytest_nurb.files import read_text
from pytest_nurb.harness.core.agent_cli import CREDENTIAL_FILES, AgentCli, Models, option
from pytest_nurb.harness.core.clouds import (
    AZURE_LOGIN,
    GOOGLE_LOGIN,
    bedrock_endpoints,
    vertex_endpoint,
)
from pytest_nurb.harness.core.failures import KILLED, Cause, Ending, Failure, diagnose
from pytest_nurb.harness.core.host import matching
from pytest_nurb.harness.core.trace import Event, Trace, member
from pytest_nurb.harness.core.workplace import Workplace

_FLAGS = (
    *("--output-format", "stream-json", "--verbose", "--dangerously-skip-permissions"),
    *("--safe-mode", "--setting-sources", "", "--strict-mcp-config", "--no-session-persistence"),
)
_VARIABLES = (
    *("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_*BASE_URL", "API_TIMEOUT_MS"),
    *("ANTHROPIC_CUSTOM_HEADERS", "CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CODE_MAX_RETRIES"),
    *("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_ERROR_REPORTING"),
    *("CLAUDE_CODE_CLIENT_*", "CLAUDE_CODE_SKIP_*_AUTH", "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS"),
)
_CLOUD_VARIABLES = {
    "CLAUDE_CODE_USE_BEDROCK": ("AWS_*", "ANTHROPIC_*"),
    "CLAUDE_CODE_USE_VERTEX": ("GOOGLE_*", "CLOUD_ML_REGION", "VERTEX_REGION_*", "ANTHROPIC_*"),
    "CLAUDE_CODE_USE_FOUNDRY": ("AZURE_*", "ANTHROPIC_*"),
}
_CLOUD_FOLDERS = dict(zip(_CLOUD_VARIABLES, (".aws", ".config/gcloud", ".azure"), strict=True))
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
    file_variables = (*CREDENTIAL_FILES, "CLAUDE_CODE_CLIENT_CERT", "CLAUDE_CODE_CLIENT_KEY")
    stop_signal = signal.SIGINT

    @classmethod
    def models(cls) -> Models:
        return dict.fromkeys(("opus", "sonnet", "fable", "haiku"))  # it has no command for this

    def inherited(self) -> Sequence[str]:
        clouds = filter(self.host.environ.get, _CLOUD_VARIABLES)
        return [*_VARIABLES, *(n for cloud in clouds for n in (cloud, *_CLOUD_VARIABLES[cloud]))]

    def endpoints(self) -> Sequence[str]:
        variable = self.host.environ.get
        if variable("CLAUDE_CODE_USE_BEDROCK"):
            return bedrock_endpoints(self.host, variable("ANTHROPIC_BEDROCK_BASE_URL"))
        if variable("CLAUDE_CODE_USE_VERTEX"):
            by_model = matching(self.host.environ, ["VERTEX_REGION_*"]).values()
            regions = [variable("CLOUD_ML_REGION") or "us-east5", *filter(None, by_model)]
            url = variable("ANTHROPIC_VERTEX_BASE_URL")
            return [*([url] if url else map(vertex_endpoint, regions)), *GOOGLE_LOGIN]
        if variable("CLAUDE_CODE_USE_FOUNDRY"):
            resource = f"{variable('ANTHROPIC_FOUNDRY_RESOURCE')}.services.ai.azure.com"
            return [variable("ANTHROPIC_FOUNDRY_BASE_URL") or resource, *AZURE_LOGIN]
        renewal = ["platform.claude.com"] if self.logins() or self.host.is_mac else []
        return [variable("ANTHROPIC_BASE_URL") or "api.anthropic.com", *renewal]

    def credential_folders(self) -> Sequence[str]:
        return [folder for cloud, folder in _CLOUD_FOLDERS.items() if self.host.environ.get(cloud)]

    def login_files(self) -> dict[Path, str]:
        own = self.host.folder("CLAUDE_CONFIG_DIR", ".claude") / ".credentials.json"
        return {} if self.host.is_mac else {own: ".claude/.credentials.json"}

    def configure(self, workplace: Workplace) -> dict[str, str]:
        variables = {"DISABLE_AUTOUPDATER": "1", "CLAUDE_CODE_TMPDIR": str(workplace.place.scratch)}
        # As root, claude skips permissions only when told that it runs in a container.
        variables |= {"IS_SANDBOX": "1"} if self.host.is_root else {}
        if self.host.is_mac:
            # The login is in the keychain, which is found through the real home.
            variables |= matching(self.host.environ, ("HOME", "CLAUDE_CONFIG_DIR"))
            return variables | {"XDG_CONFIG_HOME": str(workplace.place.home / ".config")}
        with contextlib.suppress(OSError, ValueError):
            state = json.loads(
                read_text(self.host.folder("CLAUDE_CONFIG_DIR", "") / ".claude.json")
            )
            login = {key: state[key] for key in ("primaryApiKey", "oauthAccount") if key in state}
            (workplace.place.home / ".claude.json").write_text(json.dumps(login))
        return variables

    def arguments(self, workplace: Workplace) -> list[str]:
        # Safe mode loads no project file, so this is the skill's only way in.
        shutil.copyfile(workplace.runtime.skill, workplace.place.root / "skill.md")
        skill = ["--append-system-prompt-file", "../skill.md"]
        chosen = [*option("--model", self.model), *option("--effort", self.effort)]
        return ["-p", *_FLAGS, *skill, *chosen]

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
            case {"type": "result"}:
                trace.ending = _ending(event, trace.hint)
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
    message = str(result.get("result") or result.get("errors") or reason)
    return Failure(hint, message) if hint else diagnose(message, result.get("api_error_status"))


def _record_usage(result: Event, trace: Trace) -> None:
    """`modelUsage` covers the whole session and its subagents, and `usage` only the last run."""
    turns = trace.usage.get("num_turns", 0)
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


HARNESS = Claude
