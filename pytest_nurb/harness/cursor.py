"""Cursor's CLI. Its flags and events are known from published use: it has never been run here."""

from collections.abc import Sequence

from pytest_nurb.files import read_text
from pytest_nurb.harness._account import Account, Event
from pytest_nurb.harness._cli import AgentCli, option
from pytest_nurb.harness._failures import diagnose
from pytest_nurb.harness._workplace import Workplace


class Cursor(AgentCli):
    name = "cursor"
    program_name = "cursor-agent"
    install_help = "the installer at cursor.com"
    efforts = ()

    @property
    def login_help(self) -> str:
        return "Set CURSOR_API_KEY. A browser login does not reach a throwaway home"

    def inherited(self) -> Sequence[str]:
        return ("CURSOR_API_KEY",)

    def configure(self, workplace: Workplace) -> dict[str, str]:
        return {}

    def arguments(self, workplace: Workplace) -> list[str]:
        flags = ("--print", "--yolo", "--output-format", "stream-json")
        # It is not known to read a prompt from stdin.
        return [*flags, *option("--model", self.model), "--", read_text(workplace.place.prompt)]

    def check_setup(self, workplace: Workplace) -> None:
        if not self.host.environ.get("CURSOR_API_KEY"):
            raise self.not_logged_in()

    def note(self, event: Event, account: Account) -> None:
        match event:
            case {"type": "system", "subtype": "init", "model": str(model)}:
                account.model = model
            case {"type": "assistant" | "thinking"}:
                account.answer()
            case {"type": "tool_call", "subtype": "started", "call_id": key, "tool_call": call}:
                account.call(key, call)
            case {"type": "tool_call", "subtype": "completed", "call_id": key}:
                account.returned(key)
            case {"type": "result"}:
                failed = event.get("is_error")
                account.ending = diagnose(str(event.get("result"))) if failed else "finished"
                account.spend(duration_ms=event.get("duration_ms"))
                if isinstance(usage := event.get("usage"), dict):
                    account.spend_named(usage)
                    account.spend(total_cost_usd=usage.get("totalCost"))


HARNESS = Cursor
