"""Grok Build, with a home that holds only the login."""

from collections.abc import Sequence
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.harness._account import Account, Event
from pytest_nurb.harness._cli import AgentCli, existing, option
from pytest_nurb.harness._failures import Failure, diagnose
from pytest_nurb.harness._host import HOST, Host
from pytest_nurb.harness._workplace import Workplace

_FLAGS = (
    *("--output-format", "streaming-json", "--always-approve"),
    *("--no-plan", "--no-ask-user", "--no-memory"),
)


class Grok(AgentCli):
    name = program_name = "grok"
    install_help = "`npm install -g @xai-official/grok`"
    efforts = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
    reports_cost = True

    @property
    def login_help(self) -> str:
        return "Run `grok login`, or set XAI_API_KEY"

    @classmethod
    def program(cls, host: Host = HOST) -> Path:
        # npm's launcher runs this one, and would unpack it anew into every throwaway home.
        launcher, unpacked = super().program(host), host.folder("GROK_HOME", ".grok") / "bin/grok"
        scripted = launcher.resolve().match("node_modules/@xai-official/grok/bin/grok")
        return unpacked if scripted and unpacked.exists() else launcher

    def inherited(self) -> Sequence[str]:
        return ("XAI_API_KEY", "GROK_*_BASE_URL", "GROK_MAX_RETRIES", "GROK_TELEMETRY_ENABLED")

    def logins(self) -> dict[Path, str]:
        return existing({self.host.folder("GROK_HOME", ".grok") / "auth.json": ".grok/auth.json"})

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
            raise BadInput(f"`grok models` failed: {listed.complaint}")
        if "not authenticated" in listed.text:
            raise self.not_logged_in()

    def note(self, event: Event, account: Account) -> None:
        match event:
            case {"type": "text" | "thought"}:
                account.answer()
            case {"type": "usage", "usage": dict(usage)}:
                account.answer()
                account.spend(num_turns=1)
                account.spend_named(usage)
            case {"type": "tool_call", "toolCallId": key, "rawInput": arguments}:
                account.call(key, arguments)
            case {"type": "tool_call_update", "toolCallId": key, "status": "completed" | "failed"}:
                account.returned(key)
            case {"type": "max_turns_reached"}:
                account.ending = "ran_out"
            case {"type": "error", "message": str(message)} if account.ending != "ran_out":
                account.ending = diagnose(message)
                if "unknown effort" in message:
                    account.ending = Failure("model", message)
                # Only a rate limit is passed on in the server's bare words.
                elif account.ending == Failure("unknown", message) and message[:8] != "Internal":
                    account.ending = Failure("rate_limit", message)
            case {"type": "end"}:
                self._note_end(event, account)

    def _note_end(self, end: Event, account: Account) -> None:
        if account.ending is None:
            reason = end.get("stopReason")
            account.ending = "finished" if reason == "end_turn" else "ran_out"
            if reason == "cancelled":
                account.ending = Failure("killed", "it was interrupted from outside")
        match end:
            case {"usage": dict(usage), "modelUsage": dict(models)} if models:
                account.usage = {}
                account.spend_named(usage)
                account.spend(
                    num_turns=end.get("num_turns"), total_cost_usd=end.get("total_cost_usd")
                )
                account.model = self.model if self.model in models else next(iter(models))


HARNESS = Grok
