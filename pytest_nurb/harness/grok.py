"""Grok Build, with a home that holds only the login."""

import re
from collections.abc import Sequence
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.agent_cli import AgentCli, Models, option
from pytest_nurb.harness.core.failures import KILLED, Failure, diagnose
from pytest_nurb.harness.core.host import HOST, Host
from pytest_nurb.harness.core.trace import Event, TextKind, Trace, member
from pytest_nurb.harness.core.workplace import Workplace

_FLAGS = (
    *("--output-format", "streaming-json", "--always-approve"),
    *("--no-plan", "--no-ask-user", "--no-memory"),
)


class Grok(AgentCli):
    name = program_name = "grok"
    adapter_version = 2
    install_help = "`npm install -g @xai-official/grok`"
    login_help = "Run `grok login`, or set XAI_API_KEY"
    efforts = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
    reports_cost = True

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
        return ("XAI_API_KEY", "GROK_*_BASE_URL", "GROK_MAX_RETRIES", "GROK_TELEMETRY_ENABLED")

    def endpoints(self) -> Sequence[str]:
        variable = self.host.environ.get
        chat = variable("GROK_CLI_CHAT_PROXY_BASE_URL") or "cli-chat-proxy.grok.com"
        usual = [variable("GROK_XAI_API_BASE_URL") or "api.x.ai"]
        usual = [chat, "auth.x.ai"] if self.logins() else usual
        return [*filter(None, [variable("GROK_MODELS_BASE_URL")]), *usual]

    def login_files(self) -> dict[Path, str]:
        return {self.host.folder("GROK_HOME", ".grok") / "auth.json": ".grok/auth.json"}

    def configure(self, workplace: Workplace) -> dict[str, str]:
        # It reads AGENTS.md only in a folder that it trusts.
        return {"GROK_FOLDER_TRUST": "0", "GROK_DISABLE_AUTOUPDATER": "1"}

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
            case {"type": "error", "message": str(message)} if trace.ending != "ran_out":
                trace.add("notice", message)
                trace.ending = diagnose(message)
                if "unknown effort" in message:
                    trace.ending = Failure("model", message)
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
