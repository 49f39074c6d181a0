"""Gemini CLI, with a home that holds only the login and the settings that a trial needs."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dotenv import dotenv_values

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.agent_cli import AgentCli, Models, option, read_settings
from pytest_nurb.harness.core.clouds import GOOGLE_LOGIN, vertex_endpoint
from pytest_nurb.harness.core.failures import KILLED, Failure, diagnose
from pytest_nurb.harness.core.host import matching
from pytest_nurb.harness.core.trace import Event, Recording, Trace, events
from pytest_nurb.harness.core.workplace import Workplace

_FLAGS = ("--output-format", "stream-json", "--approval-mode", "yolo", "--skip-trust")
_VARIABLES = ("GEMINI_API_KEY", "GOOGLE_*", "CODE_ASSIST_ENDPOINT")
# It has no command that lists them.
_MODELS = ("gemini-3.1-pro-preview", "gemini-3.8-flash", "gemini-3.5-flash-lite")
_OAUTH, _STORED_KEY = "oauth_creds.json", "gemini-credentials.json"
_NO_LOGIN = 41
_FIRST_RETRY_S = 6.5


class Gemini(AgentCli):
    name = program_name = "gemini"
    adapter_version = 2
    install_help = "`npm install -g @google/gemini-cli`"
    login_help = "Run `gemini` and sign in with Google, or set GEMINI_API_KEY"

    @classmethod
    def models(cls) -> Models:
        return dict.fromkeys(_MODELS)

    def check_options(self) -> None:
        super().check_options()
        if self.effort and not re.match(r"gemini-[3-9]", self.model or ""):
            raise BadInput("gemini takes --effort only with a --model from gemini-3 on")
        flash = "flash" in self.model_label
        self.require_effort(("minimal",) * flash + ("low", "medium", "high"))

    def inherited(self) -> Sequence[str]:
        return _VARIABLES

    def endpoints(self) -> Sequence[str]:
        variable, kind = self._credentials().get, self._login_kind()
        if kind == "vertex-ai":
            usual = vertex_endpoint(variable("GOOGLE_CLOUD_LOCATION", "global"))
            return [
                variable("GOOGLE_VERTEX_BASE_URL", usual),
                vertex_endpoint("global"),
                *GOOGLE_LOGIN,
            ]
        if kind in ("oauth-personal", "compute-default-credentials"):
            return [variable("CODE_ASSIST_ENDPOINT", "cloudcode-pa.googleapis.com"), *GOOGLE_LOGIN]
        return [variable("GOOGLE_GEMINI_BASE_URL", "generativelanguage.googleapis.com")]

    def credential_folders(self) -> Sequence[str]:
        return [".config/gcloud"] if self._login_kind() == "vertex-ai" else []

    def login_files(self) -> dict[Path, str]:
        names = (_OAUTH, _STORED_KEY, "google_accounts.json")
        return {self._own_folder() / name: f".gemini/{name}" for name in names}

    def configure(self, workplace: Workplace) -> dict[str, str]:
        settings: dict[str, Any] = {
            "security": {"auth": {"selectedType": self._login_kind()}},
            "context": {"fileName": ["AGENTS.md"], "memoryBoundaryMarkers": []},
            "general": {"enableAutoUpdate": False},
            "advanced": {"ignoreLocalEnv": True},
        }
        if self.effort:
            thinking = {"thinkingConfig": {"thinkingLevel": self.effort.upper()}}
            override = {"match": {"model": self.model}}
            settings["modelConfigs"] = {
                "customOverrides": [override | {"modelConfig": {"generateContentConfig": thinking}}]
            }
        (folder := workplace.place.home / ".gemini").mkdir(exist_ok=True)
        (folder / "settings.json").write_text(json.dumps(settings))
        # It takes the nearest such file, which would otherwise be one above the project.
        (workplace.place.root / ".gemini").mkdir(exist_ok=True)
        (workplace.place.root / ".gemini/.env").touch()
        return self._credentials() | {"NO_BROWSER": "true", "GEMINI_FORCE_FILE_STORAGE": "true"}

    def arguments(self, workplace: Workplace) -> list[str]:
        return [*_FLAGS, *option("--model", self.model)]

    def check_setup(self, workplace: Workplace) -> None:
        """It has no command that says whether it is logged in."""
        stored = (self._own_folder() / _STORED_KEY).is_file()
        ready = {
            None: False,
            "oauth-personal": (self._own_folder() / _OAUTH).is_file(),
            "gemini-api-key": "GEMINI_API_KEY" in self._credentials() or stored,
        }
        if not ready.get(self._login_kind(), True):
            raise self.not_logged_in()

    def read_event(self, event: Event, trace: Trace) -> None:
        if event.get("type") in ("error", "result"):
            trace.add("notice", event.get("message") or event.get("error"))
        match event:
            case {"type": "init", "model": str(model)}:
                trace.model = model
            case {"type": "message", "role": "assistant"}:
                trace.answer()
                trace.add("message", event.get("content"), continues=bool(event.get("delta")))
            case {"type": "tool_use", "tool_id": key, "parameters": arguments}:
                trace.call(key, event.get("tool_name"), arguments)
            case {"type": "tool_result", "tool_id": key}:
                output = event.get("output") or event.get("error")
                trace.returned(key, output, event.get("status") == "error")
            case {"type": "result", "error": {"type": "FatalCancellationError"}}:
                trace.ending = KILLED
            case {"type": "error", "message": str(message)} if "finish reason" in message:
                trace.hint = "network"
            case {"type": "result", "status": "error"} if trace.hint:
                trace.ending = Failure(trace.hint, "its answer was cut short")
            case {"type": "result", "error": {"message": str(message), "type": kind}} if (
                kind != "INVALID_STREAM"
            ):
                trace.ending = diagnose(message)
            case {"type": "result", "status": status}:
                # What is left is an answer that was empty, blocked or malformed every time.
                trace.ending = "finished" if status == "success" else "ran_out"
        match event:
            case {
                "stats": {"total_tokens": total, "input_tokens": read, "cached": cached} as stats
            }:
                _spend(total, read, cached, trace)
                trace.spend(duration_ms=stats.get("duration_ms") or None)

    def logged_delay_s(self, stderr: str) -> float:
        notices = re.findall(r"Attempt (\d+) failed(?:.*Retrying after (\d{1,12})ms)?", stderr)
        return sum(
            int(ms) / 1000
            if ms
            else _FIRST_RETRY_S
            if attempt == "1"
            else self.longest_retry_delay_s
            for attempt, ms in notices
        )

    def conclude(self, trace: Trace, recording: Recording) -> None:
        """Only the chat's file says which model gave each answer, and what a capped one spent."""
        chats = recording.files(".gemini/tmp", "chats/*.jsonl")
        said = [event for chat in chats for _, event in events(chat)]
        answers = {str(each.get("id")): each for each in said if each.get("type") == "gemini"}
        recorded = Trace()
        for answer in answers.values():
            match answer:
                case {"model": str(model), "tokens": dict(tokens)}:
                    recorded.spend(num_turns=1)
                    _spend(tokens.get("total"), tokens.get("input"), tokens.get("cached"), recorded)
                    self._read_model(model.removesuffix("-customtools"), trace)
        trace.usage = recorded.usage | trace.usage
        code = recording.exit.code
        if isinstance(failure := trace.ending, Failure) and failure.cause != "killed":
            # It exits with the HTTP status, modulo 256.
            if code + 256 in range(400, 512) or code + 512 == 529:
                trace.ending = diagnose(failure.message, code + (256 if code > 17 else 512))
        elif trace.ending is None and code == _NO_LOGIN:
            trace.ending = Failure("login", recording.describe())

    def _read_model(self, model: str, trace: Trace) -> None:
        if not (trace.model and trace.model.startswith("gemini-")):
            trace.model = model  # an alias, which the first answer resolves
        elif model != trace.model.removesuffix("-customtools"):
            trace.fallback_model = model

    def _login_kind(self) -> str | None:
        match read_settings(self._own_folder() / "settings.json"):
            case {"security": {"auth": {"selectedType": str(kind)}}}:
                return kind
        variables = self._credentials()
        signs = {
            "oauth-personal": variables.get("GOOGLE_GENAI_USE_GCA") == "true",
            "vertex-ai": variables.get("GOOGLE_GENAI_USE_VERTEXAI") == "true",
            "gemini-api-key": "GEMINI_API_KEY" in variables,
        }
        stored = "oauth-personal" if (self._own_folder() / _OAUTH).is_file() else None
        return next((kind for kind, chosen in signs.items() if chosen), stored)

    def _own_folder(self) -> Path:
        return self.host.folder("GEMINI_CLI_HOME", "") / ".gemini"

    def _credentials(self) -> dict[str, str]:
        file = self._own_folder() / ".env"
        try:
            variables = {**dotenv_values(file, encoding="utf-8-sig"), **self.host.environ}
        except UnicodeDecodeError as error:
            raise BadInput(f"cannot read {file}: {error}") from error
        return matching({name: value for name, value in variables.items() if value}, _VARIABLES)


def _spend(total: object, read: object, cached: object, trace: Trace) -> None:
    if isinstance(total, int) and isinstance(read, int) and isinstance(cached, int):
        # Thinking is billed as output, and shows only in the total.
        output, fresh = total - read, read - cached
        trace.spend(input_tokens=fresh, cache_read_input_tokens=cached, output_tokens=output)


HARNESS = Gemini
