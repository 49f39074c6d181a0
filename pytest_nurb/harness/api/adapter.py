"""Starting the loop in a session, and reading its events."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable, read_text
from pytest_nurb.harness.api import installation
from pytest_nurb.harness.api.servers import Server, find_server
from pytest_nurb.harness.core.agent_cli import AgentCli
from pytest_nurb.harness.core.failures import Failure
from pytest_nurb.harness.core.host import BLANK_HOST, HOST, Host
from pytest_nurb.harness.core.prices import ListPrice, Tokens, list_price
from pytest_nurb.harness.core.trace import Event, Trace
from pytest_nurb.harness.core.workplace import Launch, Workplace

_FOLDER = "agent"
_START = ("-I", "-B", "-m", installation.MODULE, f"../{_FOLDER}/settings.json")
_SYSTEM = (
    "You are a coding agent with one tool, `bash`. Use it to read, write and run whatever the job "
    "needs. Each call starts a new shell in the project's directory. When the job is done, reply "
    "with a short summary and no tool call.\n\nThe project's AGENTS.md follows.\n\n"
)
_REMINDER = (
    "Nothing was run. To act, call the `bash` tool with arguments such as "
    '{"command": "ls"}. A command that is only written in a reply does not run. '
    "If the job is done, say so in plain words."
)
# The library's own would end a session at $3, and a command after 30 s.
_LIMITS = {"command_timeout_s": 600, "output_characters": 30_000, "format_errors": 3}


class Api(AgentCli):
    name = "api"
    program_name = installation.PROGRAM
    install_help = "`pytest --harness api --model MODEL`, which needs no CLI"
    efforts = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
    adapter_version = 2
    needs_model = takes_base_url = True
    ways_to_pay = ("key",)

    @classmethod
    def placeholder(cls, host: Host = HOST) -> Self:
        return cls("<model>", "<effort>", base_url="http://server", host=host, checked=False)

    @classmethod
    def program(cls, host: Host = HOST) -> Path:
        return Path("/<python>") if host is BLANK_HOST else installation.installed().python

    @classmethod
    def version(cls) -> str:
        return installation.locked_version()

    def check_options(self) -> None:
        super().check_options()
        if not (self.model or "").strip():
            raise BadInput("--harness api needs --model, and --base-url for a server of your own")
        _ = self.server

    @property
    def server(self) -> Server:
        return find_server(self.model or "", self.base_url, self.host.environ)

    @property
    def model_label(self) -> str:
        return self.server.label

    @property
    def login_help(self) -> str:
        return f"Set {self.server.key_variable} to a key for {self.server.host}"

    def endpoints(self) -> Sequence[str]:
        return [self.server.url]

    def payer(self) -> str | None:
        server = self.server
        if self.host.environ.get(server.key_variable, "").strip():
            return f"the key in {server.key_variable}, at {server.host}"
        if server.needs_key or self.pay_with:
            raise BadInput(f"there is no key. {self.login_help}")
        return None

    def list_price(self, resolved_model: str | None = None) -> ListPrice | None:
        return list_price([resolved_model, self.server.model, self.model], self.server.url)

    def inherited(self) -> Sequence[str]:
        return [self.server.key_variable]

    def configure(self, workplace: Workplace) -> dict[str, str]:
        server, folder = self.server, workplace.place.root / _FOLDER
        folder.mkdir(exist_ok=True)
        if self.host is not BLANK_HOST:  # so that an edit to the loop's source moves no revision
            installation.make_view(folder)
        settings = {
            "client": server.client,
            "model": server.model,
            "url": server.url,
            "key_variable": server.key_variable,
            "effort": self.effort,
            "system": _SYSTEM + read_text(workplace.runtime.skill),
            "reminder": _REMINDER,
        }
        (folder / "settings.json").write_text(json.dumps(settings | _LIMITS), encoding="utf-8")
        return {"PAGER": "cat"}

    def arguments(self, workplace: Workplace) -> list[str]:
        return list(_START)

    def _launch(self, workplace: Workplace, arguments: Sequence[str]) -> Launch:
        # The real path holds "nurb", and so `pkill -f nurb` would match it.
        program = f"../{_FOLDER}/bin/{installation.PROGRAM}"
        return replace(super()._launch(workplace, arguments), argv=[program, *arguments])

    def check_setup(self, workplace: Workplace) -> None:
        if not self.effort or self.server.takes_any_effort:
            return  # asking litellm takes seconds
        if (answer := self.ask(workplace, *_START, "check")).code:
            raise BadInput(
                f"--effort {self.effort} cannot be used with {self.model_label}: "
                f"{printable(answer.text.strip()) or answer.ended}"
            )

    def read_event(self, event: Event, trace: Trace) -> None:
        match event:
            case {"type": "reply"}:
                _read_reply(event, trace)
            case {"type": "command_started", "id": key, "command": command}:
                trace.call(key, "bash", {"command": command})
            case {"type": "command_ended", "id": key, "output": output, "status": status}:
                trace.returned(key, output, status)
            case {"type": "reminder", "message": message}:
                trace.add("notice", message)
            case {"type": "request_failed", "message": message, "wait_s": int(wait) | float(wait)}:
                trace.add("notice", message)
                trace.retry_delay_s = wait
            case {"type": "loop_ended", "reason": reason, "message": str(message)}:
                trace.add("notice", message)
                is_bare = self.base_url and urlsplit(self.base_url).path in ("", "/")
                if is_bare and event.get("status") == 404:
                    message += ". Most servers need /v1 at the end of --base-url"
                _end(trace, reason, message, event.get("status"))


def _read_reply(reply: Event, trace: Trace) -> None:
    trace.answer()
    trace.add("thinking", reply.get("thinking"))
    trace.add("message", reply.get("text"))
    if isinstance(model := reply.get("model"), str):
        trace.model = trace.model or model
    trace.spend(num_turns=1, total_cost_usd=reply.get("cost"))
    if isinstance(usage := reply.get("usage"), dict):
        (request := Trace()).spend_named(usage)
        trace.spend(**request.usage)
        trace.requests.append(Tokens.of(request.usage))


def _end(trace: Trace, reason: object, message: str, status: object) -> None:
    match reason:
        case "finished":
            trace.ending = "finished"
        case "context" if not trace.answered:
            trace.ending = Failure("model", f"the task does not fit in its context: {message}")
        case "context" | "refusal" | "format":
            trace.ending = "ran_out"
        case "unreachable":
            trace.ending = Failure("network", message)
        case _:
            trace.end_with_error(message, status)
    if trace.ending == Failure("unknown", message) and status and not trace.answered:
        # Such as a server that was started without tool calls. Every session would fail alike.
        trace.ending = Failure("model", message)
