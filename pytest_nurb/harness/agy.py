"""Antigravity CLI. Its flags and events are known from published use: it was never run here."""

import json
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from pytest_nurb.files import read_text, write_files
from pytest_nurb.harness.core.agent_cli import AgentCli, Models, option, read_settings
from pytest_nurb.harness.core.failures import KILLED, Cause, Failure, diagnose
from pytest_nurb.harness.core.payment import Payment, keys_in
from pytest_nurb.harness.core.trace import Event, Recording, Trace, member, parse_event
from pytest_nurb.harness.core.workplace import Workplace

_FLAGS = (
    *("--output-format", "stream-json", "--dangerously-skip-permissions"),
    *("--print-timeout", "720h"),  # it would stop after five minutes
)
_FOLDER = ".gemini/antigravity-cli"
_TOKEN = f"{_FOLDER}/antigravity-oauth-token"
# It keeps its login in a file, and not in the keyring, only when it seems to be run over SSH.
_AS_OVER_SSH = "127.0.0.1 1 127.0.0.1 22"
_SIGN_IN = f"Run `SSH_CONNECTION='{_AS_OVER_SSH}' agy` and sign in"
_SUBSCRIPTION_HOSTS = (
    *("daily-cloudcode-pa.googleapis.com", "cloudcode-pa.googleapis.com", "oauth2.googleapis.com"),
    *("www.googleapis.com", "lh3.googleusercontent.com"),  # it will not start without the profile
)
_WEB_TOOLS = "search_web|read_url.*|execute_url|.*browser.*|generate_image"
_CAUSES: dict[str, Cause] = {
    "UNAUTHENTICATED": "login",
    "PERMISSION_DENIED": "login",
    "NOT_FOUND": "model",
    "RESOURCE_EXHAUSTED": "rate_limit",
    "UNAVAILABLE": "outage",
    "INTERNAL": "outage",
    "DEADLINE_EXCEEDED": "network",
}


class Agy(AgentCli):
    name = program_name = "agy"
    adapter_version = 2
    install_help = "the installer at antigravity.google"
    login_help = f"{_SIGN_IN}, or set GEMINI_API_KEY"
    efforts = ("minimal", "low", "medium", "high", "xhigh", "max")
    ways_to_pay = ("key", "subscription")

    @classmethod
    def models(cls) -> Models:
        return dict.fromkeys(re.findall(r"(?m)^([\w.-]+)\t", cls.output_of("models")))

    def payments(self) -> Sequence[Payment]:
        found = keys_in(self.host.environ, "GEMINI_API_KEY")
        folder, described = self.host.home / _FOLDER, "the Google plan that you are signed in to"
        if (token := self.host.home / _TOKEN).is_file():
            found.append(Payment("subscription", described, files=[token]))
        elif folder.is_dir() and not read_settings(folder / "settings.json").get("modelProvider"):
            problem = f"A session needs it in a file. {_SIGN_IN}"
            found.append(Payment("subscription", "a sign-in in your keyring", problem=problem))
        return found

    def inherited(self) -> Sequence[str]:
        return () if self.is_subscribed else ("GOOGLE_GEMINI_BASE_URL",)

    def endpoints(self) -> Sequence[str]:
        if self.is_subscribed:
            return _SUBSCRIPTION_HOSTS
        url = self.host.environ.get("GOOGLE_GEMINI_BASE_URL")
        return [url or "generativelanguage.googleapis.com"]

    def login_files(self) -> dict[Path, str]:
        return {self.host.home / _TOKEN: _TOKEN}

    def configure(self, workplace: Workplace) -> dict[str, str]:
        settings = {
            "allowNonWorkspaceAccess": True,
            "trustedWorkspaces": [str(workplace.place.project)],
            "permissions": {"deny": ["read_url(*)", "execute_url(*)"]},
        } | ({} if self.is_subscribed else {"modelProvider": "gemini"})
        # No permission covers its web search.
        denial = json.dumps({"decision": "deny", "reason": "Web tools are off."})
        hook = {"type": "command", "command": f"echo {shlex.quote(denial)}"}
        hooks = {"no-web": {"PreToolUse": [{"matcher": _WEB_TOOLS, "hooks": [hook]}]}}
        files = {f"{_FOLDER}/settings.json": settings, ".gemini/config/hooks.json": hooks}
        write_files(workplace.place.home, {name: json.dumps(each) for name, each in files.items()})
        return {"AGY_CLI_DISABLE_AUTO_UPDATE": "true", "SSH_CONNECTION": _AS_OVER_SSH}

    def arguments(self, workplace: Workplace) -> list[str]:
        chosen = [*option("--model", self.model), *option("--effort", self.effort)]
        # Without this, a relative path would lead to a folder of its own.
        project = ["--add-dir", str(workplace.place.project)]
        return [*_FLAGS, *project, *chosen, f"--prompt={read_text(workplace.place.prompt)}"]

    def check_setup(self, workplace: Workplace) -> None:
        if not self.payment:
            raise self.not_logged_in()

    def read_event(self, event: Event, trace: Trace) -> None:
        match event:
            case {"event": "init", "init": {"model": str(model)}}:
                trace.model = model
            case {"event": "step_update", "step_update": dict(step)}:
                _read_step(step, trace)
            case {"event": "result", "result": dict(result)}:
                _read_result(result, trace)

    def conclude(self, trace: Trace, recording: Recording) -> None:
        """Only a line on stderr gives an error's kind, and says whether it may pass."""
        marks = re.findall(r"(?m)^AGY_ERROR: *(\{.*)", recording.stderr())
        error = parse_event(marks[-1]) if marks else None
        if not error or isinstance(trace.ending, str) or recording.exit.stopped:
            return
        message, cause = str(error.get("short_error")), _CAUSES.get(str(error.get("status")))
        if cause == "rate_limit" and error.get("retryable") is False:
            cause = "usage_limit"
        if cause and diagnose(message) != Failure("usage_limit", message):
            trace.ending = Failure(cause, message)
        else:
            trace.end_with_error(message)


def _read_step(step: Event, trace: Trace) -> None:
    key, is_over = step.get("step_index"), step.get("state") in ("DONE", "ERROR")
    if step.get("step_type") == "agent_response":
        trace.answer()
        trace.add("message", step.get("text_delta") or "", continues=True)
        if is_over and isinstance(usage := step.get("usage"), dict):
            trace.spend(num_turns=1, **_tokens(usage))
    elif step.get("step_type") == "tool":
        details = step.get("tool_info")
        if str(key) not in trace.running:
            trace.call(key, step.get("tool_name"), member(details, "parameters"))
        if is_over:
            output = member(details, "output") or member(details, "error")
            trace.returned(key, output, step["state"] == "ERROR")


def _read_result(result: Event, trace: Trace) -> None:
    if isinstance(usage := result.get("usage"), dict) and usage.get("output_tokens"):
        trace.usage = {name: spent for name, spent in trace.usage.items() if name == "num_turns"}
        trace.spend(**_tokens(usage))
    if result.get("status") == "SUCCESS":
        trace.end("finished")
    elif result.get("status") in ("CANCELED", "INTERRUPTED"):
        trace.end(KILLED)
    else:
        trace.add("notice", result.get("error"))
        trace.end_with_error(str(result.get("error") or result.get("status")))


def _tokens(usage: Event) -> dict[str, object]:
    """Its input leaves out what was cached, and its output includes the thinking."""
    return {
        "input_tokens": usage.get("input_tokens"),
        "output_tokens": usage.get("output_tokens"),
        "cache_read_input_tokens": usage.get("cache_read_tokens"),
    }


HARNESS = Agy
