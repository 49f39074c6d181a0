"""Grok Build, with a home that holds only the login."""

import re
from collections.abc import Sequence
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.agent_cli import AgentCli, Models, option, read_settings
from pytest_nurb.harness.core.failures import KILLED, Failure
from pytest_nurb.harness.core.host import HOST, Host
from pytest_nurb.harness.core.payment import Payment, keys_in
from pytest_nurb.harness.core.trace import Event, TextKind, Trace, member
from pytest_nurb.harness.core.workplace import Workplace

_FLAGS = (
    *("--output-format", "streaming-json", "--always-approve"),
    *("--no-plan", "--no-ask-user", "--no-memory", "--disable-web-search"),
    *("--disallowed-tools", "send_feedback"),
)
_REMOTE_FEATURES = (
    *("BACKEND_SEARCH", "WEB_FETCH", "IMAGE_GEN", "IMAGE_EDIT", "VIDEO_GEN", "FEEDBACK_ENABLED"),
    *("MANAGED_MCPS_ENABLED", "MANAGED_MCP_GATEWAY_TOOLS_ENABLED"),  # the account's connectors
)
_CHAT_HOST = "cli-chat-proxy.grok.com"
_STORED_KEY = "xai::api_key"


class Grok(AgentCli):
    name = program_name = "grok"
    adapter_version = 2
    install_help = "`npm install -g @xai-official/grok`"
    login_help = "Run `grok login`, or set XAI_API_KEY"
    efforts = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
    reports_cost = True
    ways_to_pay = ("key", "subscription")

    @classmethod
    def models(cls) -> Models:
        return dict.fromkeys(re.findall(r"(?m)^ +[*-] ([\w./:-]+)", cls.output_of("models")))

    @classmethod
    def program(cls, host: Host = HOST) -> Path:
        # npm's launcher runs this one, and would unpack it anew into every throwaway home.
        launcher, unpacked = super().program(host), host.folder("GROK_HOME", ".grok") / "bin/grok"
        scripted = launcher.resolve().match("node_modules/@xai-official/grok/bin/grok")
        return unpacked if scripted and unpacked.exists() else launcher

    def inherited(self) -> Sequence[str]:
        return ("GROK_*_BASE_URL", "GROK_MAX_RETRIES", "GROK_TELEMETRY_ENABLED")

    def payments(self) -> Sequence[Payment]:
        found = keys_in(self.host.environ, "XAI_API_KEY")
        stored, files = read_settings(self._login_file), [self._login_file]
        if _STORED_KEY in stored:
            found.append(Payment("key", "the API key that grok stored", files=files))
        if stored.keys() - {_STORED_KEY}:
            described = "the Grok subscription that you are logged in to"
            found.append(Payment("subscription", described, files=files))
        return found

    def endpoints(self) -> Sequence[str]:
        variable = self.host.environ.get
        chat, api = variable("GROK_CLI_CHAT_PROXY_BASE_URL"), variable("GROK_XAI_API_BASE_URL")
        usual = [api, chat] if api else ["api.x.ai", chat or _CHAT_HOST]
        if self.is_subscribed:
            logins = read_settings(self._login_file).values()
            issuers = [member(login, "oidc_issuer") or "auth.x.ai" for login in logins]
            usual = [chat or _CHAT_HOST, *issuers]
        return [*filter(None, [variable("GROK_MODELS_BASE_URL"), *usual])]

    def login_files(self) -> dict[Path, str]:
        return {self._login_file: ".grok/auth.json"}

    def login_keys(self) -> Sequence[str]:
        others = sorted(read_settings(self._login_file).keys() - {_STORED_KEY})
        return others if self.is_subscribed and others else [_STORED_KEY]

    @property
    def _login_file(self) -> Path:
        return self.host.folder("GROK_HOME", ".grok") / "auth.json"

    def configure(self, workplace: Workplace) -> dict[str, str]:
        variables = {f"GROK_{feature}": "0" for feature in _REMOTE_FEATURES}
        # It reads AGENTS.md only in a folder that it trusts.
        return variables | {"GROK_FOLDER_TRUST": "0", "GROK_DISABLE_AUTOUPDATER": "1"}

    def arguments(self, workplace: Workplace) -> list[str]:
        chosen = [*option("--model", self.model), *option("--reasoning-effort", self.effort)]
        return ["--prompt-file", f"../{workplace.place.prompt.name}", *_FLAGS, *chosen]

    def check_setup(self, workplace: Workplace) -> None:
        above = [folder for folder in workplace.place.root.parents if (folder / ".git").exists()]
        if above and not workplace.confine:
            raise BadInput(
                f"grok would read the instructions and skills of the repository at {above[0]}. "
                "Set TMPDIR to a folder outside it"
            )
        listed = self.ask(workplace, "models")
        if listed.code:
            raise BadInput(f"`grok models` failed: {listed.ended}")
        if "not authenticated" in listed.text:
            raise self.not_logged_in()

    def read_event(self, event: Event, trace: Trace) -> None:
        match event:
            case {"type": "text" | "thought" as kind}:
                trace.answer()
                step: TextKind = "message" if kind == "text" else "thinking"
                trace.add(step, event.get("data"), continues=True)
            case {"type": "usage", "usage": dict(usage)}:
                trace.answer()
                trace.spend(num_turns=1)
                trace.spend_named(usage)
            case {"type": "tool_call", "toolCallId": key, "rawInput": arguments}:
                trace.call(key, event.get("toolName") or event.get("title"), arguments)
            case {"type": "tool_call_update", "toolCallId": key, "status": "completed" | "failed"}:
                failed = event["status"] == "failed" or member(event.get("rawOutput"), "exit_code")
                trace.returned(key, event.get("content"), failed)
            case {"type": "max_turns_reached"}:
                trace.ending = "ran_out"
            case {"type": "error", "message": str(message)}:
                trace.add("notice", message)
                trace.end_with_error(message)
                if "unknown effort" in message:
                    trace.end(Failure("model", message))
                # Only a rate limit is passed on in the server's bare words.
                elif trace.ending == Failure("unknown", message) and message[:8] != "Internal":
                    trace.ending = Failure("rate_limit", message)
            case {"type": "end"}:
                self._read_end(event, trace)

    def _read_end(self, end: Event, trace: Trace) -> None:
        if trace.ending is None:
            reason = end.get("stopReason")
            trace.ending = "finished" if reason == "end_turn" else "ran_out"
            if reason == "cancelled":
                trace.ending = KILLED
        match end:
            case {"usage": dict(usage), "modelUsage": dict(models)} if models:
                trace.usage = {}
                trace.spend_named(usage)
                trace.spend(
                    num_turns=end.get("num_turns"), total_cost_usd=end.get("total_cost_usd")
                )
                trace.model = self.model if self.model in models else next(iter(models))


HARNESS = Grok
