"""Gemini CLI, with a home that holds only the login and the settings that a trial needs."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dotenv import dotenv_values

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.agent_cli import AgentCli, Models, option, read_settings
from pytest_nurb.harness.core.clouds import GOOGLE_LOGIN, GOOGLE_VARIABLES, vertex_endpoint
from pytest_nurb.harness.core.failures import KILLED, Failure, diagnose
from pytest_nurb.harness.core.host import matching
from pytest_nurb.harness.core.payment import Payment, keys_in
from pytest_nurb.harness.core.prices import Tokens
from pytest_nurb.harness.core.trace import Event, Recording, Trace, events
from pytest_nurb.harness.core.workplace import Workplace

_FLAGS = ("--output-format", "stream-json", "--approval-mode", "yolo", "--skip-trust")
_VARIABLES = ("GOOGLE_*_BASE_URL", "GOOGLE_GENAI_API_VERSION", "CODE_ASSIST_ENDPOINT")
_CLOUD_VARIABLES = (*GOOGLE_VARIABLES, "GOOGLE_API_KEY")
_PROJECT = "GOOGLE_CLOUD_PROJECT"
_KEY, _SIGN_IN = "gemini-api-key", "oauth-personal"
_MOVED = (
    "A personal sign-in (free, Pro or Ultra) no longer works with `gemini`: use --harness agy, "
    f"or set GEMINI_API_KEY. For a Code Assist licence, set {_PROJECT}"
)
# It has no command that lists them.
_MODELS = ("gemini-3.1-pro-preview", "gemini-3.8-flash", "gemini-3.5-flash-lite")
_OAUTH, _ACCOUNTS = "oauth_creds.json", "google_accounts.json"
_STORED_KEY = "gemini-credentials.json"
_NO_LOGIN = 41
_FIRST_RETRY_S = 6.5


class Gemini(AgentCli):
    name = program_name = "gemini"
    adapter_version = 2
    install_help = "`npm install -g @google/gemini-cli`"
    login_help = (
        "Run `gemini` to sign in with a Code Assist licence, or set GEMINI_API_KEY. "
        "A personal sign-in works only with --harness agy"
    )
    ways_to_pay = ("key", "subscription")
    model_aliases = ("default", "auto", "pro", "flash", "flash-lite")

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

    def payments(self) -> Sequence[Payment]:
        variables, kind, folder = self._user_variables(), self._selected_kind(), self._own_folder()
        if kind not in (None, _KEY, _SIGN_IN) and self.pay_with != "subscription":
            # To select a cloud is already a choice.
            return [Payment("key", f"the account of its {kind} login", _CLOUD_VARIABLES)]
        found = keys_in(variables, "GEMINI_API_KEY")
        if kind == _KEY and (stored := folder / _STORED_KEY).is_file():
            found.append(Payment("key", "the API key that gemini stored", files=[stored]))
        if (folder / _OAUTH).is_file():
            if project := variables.get(_PROJECT) or variables.get(f"{_PROJECT}_ID"):
                described = f"the Gemini Code Assist licence of {project}"
                files = [folder / _OAUTH, folder / _ACCOUNTS]
                found.append(Payment("subscription", described, [f"{_PROJECT}*"], files))
            elif kind != _KEY or not found:  # or the user has already moved on to a key
                found.append(Payment("subscription", "your Google sign-in", problem=_MOVED))
        return found

    def endpoints(self) -> Sequence[str]:
        variable, kind = self._credentials().get, self._login_kind()
        if kind == "vertex-ai":
            usual = map(vertex_endpoint, [variable("GOOGLE_CLOUD_LOCATION", "global"), "global"])
            # Its library renews a service account's token at this older address.
            older = ["www.googleapis.com"] if variable("GOOGLE_APPLICATION_CREDENTIALS") else []
            url = variable("GOOGLE_VERTEX_BASE_URL")
            return [*([url] if url else usual), *GOOGLE_LOGIN, *older]
        if kind in (_SIGN_IN, "compute-default-credentials"):
            return [variable("CODE_ASSIST_ENDPOINT", "cloudcode-pa.googleapis.com"), *GOOGLE_LOGIN]
        return [variable("GOOGLE_GEMINI_BASE_URL", "generativelanguage.googleapis.com")]

    def credential_folders(self) -> Sequence[str]:
        return [".config/gcloud"] if self._login_kind() == "vertex-ai" else []

    def login_files(self) -> dict[Path, str]:
        names = (_OAUTH, _STORED_KEY, _ACCOUNTS)
        return {self._own_folder() / name: f".gemini/{name}" for name in names}

    def configure(self, workplace: Workplace) -> dict[str, str]:
        settings: dict[str, Any] = {
            "security": {"auth": {"selectedType": self._login_kind()}},
            "context": {"fileName": ["AGENTS.md"], "memoryBoundaryMarkers": []},
            "general": {"enableAutoUpdate": False},
            "tools": {"exclude": ["google_web_search", "web_fetch"]},
            "privacy": {"usageStatisticsEnabled": False},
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
        if not self.payment:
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
                trace.end(KILLED)
            case {"type": "error", "message": str(message)} if "finish reason" in message:
                trace.hint = "network"
            case {"type": "result", "status": "error"} if trace.hint:
                trace.end(Failure(trace.hint, "its answer was cut short"))
            case {"type": "result", "error": {"message": str(message), "type": kind}} if (
                kind != "INVALID_STREAM"
            ):
                trace.end_with_error(message)
            case {"type": "result", "status": status} if trace.ending != "finished":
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
                    request = Trace()
                    _spend(tokens.get("total"), tokens.get("input"), tokens.get("cached"), request)
                    recorded.spend(num_turns=1, **request.usage)
                    trace.requests.append(Tokens.of(request.usage))
                    self._read_model(model.removesuffix("-customtools"), trace)
        trace.usage = recorded.usage | trace.usage
        if Tokens.of(recorded.usage) != Tokens.of(trace.usage):
            trace.requests.clear()  # the chat leaves out retries, and its helpers' requests
        code = recording.exit.code
        if isinstance(failure := trace.ending, Failure) and failure.cause != "killed":
            # It exits with the HTTP status, modulo 256.
            if code + 256 in range(400, 512) or code + 512 == 529:
                trace.ending = diagnose(failure.message, code + (256 if code > 17 else 512))
        elif trace.ending is None and "IneligibleTierError" in recording.stderr():
            trace.ending = Failure("login", _MOVED)
        elif trace.ending is None and code == _NO_LOGIN:
            trace.ending = Failure("login", recording.describe())

    def _read_model(self, model: str, trace: Trace) -> None:
        if not (trace.model and trace.model.startswith("gemini-")):
            trace.model = model  # an alias, which the first answer resolves
        elif model != trace.model.removesuffix("-customtools"):
            trace.fallback_model = model

    def _login_kind(self) -> str | None:
        if self.is_subscribed:
            return _SIGN_IN
        selected = self._selected_kind()
        return _KEY if self.payment and selected in (None, _SIGN_IN) else selected

    def _selected_kind(self) -> str | None:
        match read_settings(self._own_folder() / "settings.json"):
            case {"security": {"auth": {"selectedType": str(kind)}}}:
                return kind
        variables = self._user_variables()
        signs = {"GOOGLE_GENAI_USE_GCA": _SIGN_IN, "GOOGLE_GENAI_USE_VERTEXAI": "vertex-ai"}
        return next((kind for name, kind in signs.items() if variables.get(name) == "true"), None)

    def _own_folder(self) -> Path:
        return self.host.folder("GEMINI_CLI_HOME", "") / ".gemini"

    def _credentials(self) -> dict[str, str]:
        paying = [*self.payment.variables] if self.payment else []
        paying += ["GEMINI_API_KEY"] if self._login_kind() == "gateway" else []
        return matching(self._user_variables(), [*_VARIABLES, *paying])

    def _user_variables(self) -> dict[str, str]:
        file = self._own_folder() / ".env"
        try:
            variables = {**dotenv_values(file, encoding="utf-8-sig"), **self.host.environ}
        except UnicodeDecodeError as error:
            raise BadInput(f"cannot read {file}: {error}") from error
        return {name: value for name, value in variables.items() if value}


def _spend(total: object, read: object, cached: object, trace: Trace) -> None:
    if isinstance(total, int) and isinstance(read, int) and isinstance(cached, int):
        # Thinking is billed as output, and shows only in the total.
        output, fresh = total - read, read - cached
        trace.spend(input_tokens=fresh, cache_read_input_tokens=cached, output_tokens=output)


HARNESS = Gemini
