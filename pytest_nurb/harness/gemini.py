"""Gemini CLI, with a home that holds only the login and the settings that a trial needs."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dotenv import dotenv_values

from pytest_nurb.errors import BadInput
from pytest_nurb.harness._account import Account, Event, Remains, events
from pytest_nurb.harness._cli import AgentCli, existing, option, read_settings
from pytest_nurb.harness._failures import Failure, diagnose
from pytest_nurb.harness._host import matching
from pytest_nurb.harness._workplace import Workplace

_FLAGS = ("--output-format", "stream-json", "--approval-mode", "yolo", "--skip-trust")
_VARIABLES = ("GEMINI_API_KEY", "GOOGLE_*", "CODE_ASSIST_ENDPOINT")
_OAUTH, _STORED_KEY = "oauth_creds.json", "gemini-credentials.json"
_NO_LOGIN = 41


class Gemini(AgentCli):
    name = program_name = "gemini"
    install_help = "`npm install -g @google/gemini-cli`"
    retry_notice = r"Attempt \d+ failed"

    def check_options(self) -> None:
        super().check_options()
        if self.effort and not re.match(r"gemini-[3-9]", self.model or ""):
            raise BadInput("gemini takes --effort only with a --model from gemini-3 on")
        flash = "flash" in self.model_label
        self.require_effort(("minimal",) * flash + ("low", "medium", "high"))

    @property
    def login_help(self) -> str:
        return "Run `gemini` and sign in with Google, or set GEMINI_API_KEY"

    def inherited(self) -> Sequence[str]:
        return _VARIABLES

    def borrowed(self) -> Sequence[str]:
        return [".config/gcloud"] if self._login_kind() == "vertex-ai" else []

    def logins(self) -> dict[Path, str]:
        names = (_OAUTH, _STORED_KEY, "google_accounts.json")
        return existing({self._own_folder() / name: f".gemini/{name}" for name in names})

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

    def note(self, event: Event, account: Account) -> None:
        match event:
            case {"type": "init", "model": str(model)}:
                account.model = model
            case {"type": "message", "role": "assistant"}:
                account.answer()
            case {"type": "tool_use", "tool_id": key, "parameters": arguments}:
                account.call(key, arguments)
            case {"type": "tool_result", "tool_id": key}:
                account.returned(key)
            case {"type": "result", "error": {"type": "FatalCancellationError"}}:
                account.ending = Failure("killed", "it was interrupted from outside")
            case {"type": "error", "message": str(message)} if "finish reason" in message:
                account.hint = "network"
            case {"type": "result", "status": "error"} if account.hint:
                account.ending = Failure(account.hint, "its answer was cut short")
            case {"type": "result", "error": {"message": str(message), "type": kind}} if (
                kind != "INVALID_STREAM"
            ):
                account.ending = diagnose(message)
            case {"type": "result", "status": status}:
                # What is left is an answer that was empty, blocked or malformed every time.
                account.ending = "finished" if status == "success" else "ran_out"
        match event:
            case {
                "stats": {"total_tokens": total, "input_tokens": read, "cached": cached} as stats
            }:
                _spend(total, read, cached, account)
                account.spend(duration_ms=stats.get("duration_ms") or None)

    def conclude(self, account: Account, remains: Remains) -> None:
        """Only the chat's file says which model gave each answer, and what a capped one spent."""
        chats = remains.files(".gemini/tmp", "chats/*.jsonl")
        said = [event for chat in chats for _, event in events(chat)]
        answers = {str(each.get("id")): each for each in said if each.get("type") == "gemini"}
        recorded = Account()
        for answer in answers.values():
            match answer:
                case {"model": str(model), "tokens": dict(tokens)}:
                    recorded.spend(num_turns=1)
                    _spend(tokens.get("total"), tokens.get("input"), tokens.get("cached"), recorded)
                    self._note_model(model.removesuffix("-customtools"), account)
        account.usage = recorded.usage | account.usage
        code = remains.exit.code
        if isinstance(failure := account.ending, Failure) and failure.cause != "killed":
            # It exits with the HTTP status, modulo 256.
            if code + 256 in range(400, 512) or code + 512 == 529:
                account.ending = diagnose(failure.message, code + (256 if code > 17 else 512))
        elif account.ending is None and code == _NO_LOGIN:
            account.ending = Failure("login", remains.describe())

    def _note_model(self, model: str, account: Account) -> None:
        if not (account.model and account.model.startswith("gemini-")):
            account.model = model  # an alias, which the first answer resolves
        elif model != account.model.removesuffix("-customtools"):
            account.fallback_model = model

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


def _spend(total: object, read: object, cached: object, account: Account) -> None:
    if isinstance(total, int) and isinstance(read, int) and isinstance(cached, int):
        # Thinking is billed as output, and shows only in the total.
        output, fresh = total - read, read - cached
        account.spend(input_tokens=fresh, cache_read_input_tokens=cached, output_tokens=output)


HARNESS = Gemini
