"""Claude Code, run headless with nurb's skill and none of the user's own configuration."""

import contextlib
import json
import shutil
import signal
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pytest_nurb.files import read_text
from pytest_nurb.harness._account import Account, Event
from pytest_nurb.harness._cli import AgentCli, existing, option
from pytest_nurb.harness._failures import Cause, Failure, diagnose
from pytest_nurb.harness._workplace import Workplace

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
_CLOUDS = {
    "CLAUDE_CODE_USE_BEDROCK": ("AWS_*", "ANTHROPIC_*"),
    "CLAUDE_CODE_USE_VERTEX": ("GOOGLE_*", "CLOUD_ML_REGION", "VERTEX_REGION_*", "ANTHROPIC_*"),
    "CLAUDE_CODE_USE_FOUNDRY": ("AZURE_*", "ANTHROPIC_*"),
}
_CLOUD_FOLDERS = dict(zip(_CLOUDS, (".aws", ".config/gcloud", ".azure"), strict=True))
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
    install_help = "`npm install -g @anthropic-ai/claude-code`"
    efforts = ("low", "medium", "high", "xhigh", "max")
    reports_cost = True
    stop_signal = signal.SIGINT

    @property
    def login_help(self) -> str:
        return "Run `claude auth login`, or set ANTHROPIC_API_KEY or CLAUDE_CODE_OAUTH_TOKEN"

    def inherited(self) -> Sequence[str]:
        clouds = [
            (cloud, *names) for cloud, names in _CLOUDS.items() if self.host.environ.get(cloud)
        ]
        return [*_VARIABLES, *(name for names in clouds for name in names)]

    def borrowed(self) -> Sequence[str]:
        return [folder for cloud, folder in _CLOUD_FOLDERS.items() if self.host.environ.get(cloud)]

    def logins(self) -> dict[Path, str]:
        own = self.host.folder("CLAUDE_CONFIG_DIR", ".claude") / ".credentials.json"
        return {} if self.host.is_mac else existing({own: ".claude/.credentials.json"})

    def configure(self, workplace: Workplace) -> dict[str, str]:
        variables = {"DISABLE_AUTOUPDATER": "1", "CLAUDE_CODE_TMPDIR": str(workplace.place.scratch)}
        # As root, claude skips permissions only when told that it runs in a container.
        variables |= {"IS_SANDBOX": "1"} if self.host.is_root else {}
        if self.host.is_mac:
            # The login is in the keychain, which is found through the real home.
            variables |= {
                n: self.host.environ[n]
                for n in ("HOME", "CLAUDE_CONFIG_DIR")
                if n in self.host.environ
            }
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

    def note(self, event: Event, account: Account) -> None:
        match event:
            case {"type": "system", "subtype": "init", "model": str(model)}:
                account.model = account.model or model
            case {"type": "system", "subtype": "api_retry"}:
                delay = event.get("retry_delay_ms")
                account.retry_delay_s = delay / 1000 if isinstance(delay, int | float) else 0
            case {"type": "system", "fallback_model": str(model)}:
                account.fallback_model = model
            case {"type": "rate_limit_event", "rate_limit_info": {"status": "rejected"}}:
                account.hint = "usage_limit"
            case {"type": "assistant", "error": str(error)}:
                if not (error == "rate_limit" and account.hint == "usage_limit"):
                    account.hint = _CAUSES.get(error)
            case {"type": "assistant", "message": {"content": list(blocks)}}:
                account.answer()
                for block in blocks:
                    match block:
                        case {"type": "tool_use", "id": key, "input": arguments}:
                            account.call(key, arguments)
                            if block.get("name") in ("Agent", "Task"):
                                account.returned(key)  # a subagent waits on the model too
            case {"type": "user", "message": {"content": list(blocks)}}:
                for block in blocks:
                    match block:
                        case {"tool_use_id": key}:
                            account.returned(key)
            case {"type": "result"}:
                account.ending = _ending(event, account.hint)
                _record_usage(event, account)


def _ending(result: Event, hint: Cause | None) -> Literal["finished", "ran_out"] | Failure:
    """The exit code is 0 after an interrupt, and `subtype` says "success" after an API error."""
    reason = str(result.get("terminal_reason"))
    if any(result.get(key) in _RAN_OUT for key in ("terminal_reason", "api_error", "stop_reason")):
        return "ran_out"
    if reason.startswith("aborted"):
        return Failure("killed", "it was interrupted from outside")
    if not result.get("is_error"):
        return "finished"
    message = str(result.get("result") or result.get("errors") or reason)
    return Failure(hint, message) if hint else diagnose(message, result.get("api_error_status"))


def _record_usage(result: Event, account: Account) -> None:
    """`modelUsage` covers the whole session and its subagents, and `usage` only the last run."""
    turns = account.usage.get("num_turns", 0)
    account.usage = {"num_turns": turns} if turns else {}
    account.spend(num_turns=result.get("num_turns"), duration_ms=result.get("duration_ms"))
    by_model = result.get("modelUsage")
    models = (
        [m for m in by_model.values() if isinstance(m, dict)] if isinstance(by_model, dict) else []
    )
    for each in models:
        account.spend_named(each)
    if not models and isinstance(usage := result.get("usage"), dict):
        account.spend_named(usage)
    # claude prices a model that it does not know at a guess.
    if all(each.get("costBasis") != "unknown" for each in models):
        account.spend(total_cost_usd=result.get("total_cost_usd"))


HARNESS = Claude
