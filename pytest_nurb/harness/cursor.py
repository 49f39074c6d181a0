"""Cursor's CLI. Its flags and events are known from published use: it has never been run here."""

import json
from collections.abc import Sequence

from pytest_nurb.files import read_text
from pytest_nurb.harness.core.agent_cli import AgentCli, option
from pytest_nurb.harness.core.payment import Payment, keys_in
from pytest_nurb.harness.core.trace import Event, Trace, member
from pytest_nurb.harness.core.workplace import Workplace


class Cursor(AgentCli):
    name = "cursor"
    adapter_version = 2
    program_name = "cursor-agent"
    install_help = "the installer at cursor.com"
    login_help = "Set CURSOR_API_KEY. A browser login does not reach a throwaway home"
    efforts = ()
    ways_to_pay = ("key",)

    def payments(self) -> Sequence[Payment]:
        return keys_in(self.host.environ, "CURSOR_API_KEY")

    def endpoints(self) -> Sequence[str]:
        return ("api2.cursor.sh", "*.cursor.sh")

    def configure(self, workplace: Workplace) -> dict[str, str]:
        permissions = {"allow": [], "deny": ["WebFetch(*)", "WebSearch(*)"]}
        settings = {"version": 1, "editor": {"vimMode": False}, "permissions": permissions}
        (folder := workplace.place.home / ".cursor").mkdir(exist_ok=True)
        (folder / "cli-config.json").write_text(json.dumps(settings))
        return {"CURSOR_CONFIG_DIR": str(folder), "NODE_USE_ENV_PROXY": "1"}

    def arguments(self, workplace: Workplace) -> list[str]:
        flags = ("--print", "--yolo", "--output-format", "stream-json")
        # It is not known to read a prompt from stdin.
        return [*flags, *option("--model", self.model), "--", read_text(workplace.place.prompt)]

    def check_setup(self, workplace: Workplace) -> None:
        if not self.payment:
            raise self.not_logged_in()

    def read_event(self, event: Event, trace: Trace) -> None:
        # A call is an object with one member, named for its tool.
        call = event.get("tool_call")
        tool = next(iter(call), "") if isinstance(call, dict) else ""
        details = member(call, tool)
        match event:
            case {"type": "system", "subtype": "init", "model": str(model)}:
                trace.model = model
            case {"type": "assistant" | "thinking"}:
                trace.answer()
                blocks = member(event.get("message"), "content")
                for block in blocks if isinstance(blocks, list) else ():
                    trace.add("message", member(block, "text"))
            case {"type": "tool_call", "subtype": "started", "call_id": key, "tool_call": call}:
                trace.add_call(key, tool, member(details, "args") or details)
                trace.call(key, tool, call)
            case {"type": "tool_call", "subtype": "completed", "call_id": key}:
                trace.returned(key, member(details, "result"))
            case {"type": "result"}:
                if event.get("is_error"):
                    trace.end_with_error(str(event.get("result")))
                else:
                    trace.end("finished")
                trace.spend(duration_ms=event.get("duration_ms"))
                if isinstance(usage := event.get("usage"), dict):
                    trace.spend_named(usage)
                    trace.spend(total_cost_usd=usage.get("totalCost"))


HARNESS = Cursor
