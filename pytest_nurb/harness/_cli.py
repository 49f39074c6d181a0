"""What the vendors' CLIs share: a throwaway home, a short environment and a stream of events."""

import bisect
import copy
import os
import re
import signal
import subprocess
import tempfile
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

import json5

from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable, read_text
from pytest_nurb.harness._account import Account, Event, Remains, events
from pytest_nurb.harness._base import Harness
from pytest_nurb.harness._host import HOST, Host, matching
from pytest_nurb.harness._logins import can_be_renewed
from pytest_nurb.harness._workplace import Launch, Workplace

# The rest of the user's environment could change the row, or put a secret in the transcript.
_MACHINE = (
    *("LANG", "LC_*", "TZ", "USER", "LOGNAME", "LD_LIBRARY_PATH", "NIX_LD*", "VOLTA_HOME"),
    *("*_PROXY", "*_proxy", "NODE_USE_SYSTEM_CA"),
)
_FILES = (
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE"),
    *("CURL_CA_BUNDLE", "CODEX_CA_CERTIFICATE"),
)
_CREDENTIAL_FILES = (
    *("GOOGLE_APPLICATION_CREDENTIALS", "AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"),
    *("AWS_WEB_IDENTITY_TOKEN_FILE", "CLAUDE_CODE_CLIENT_CERT", "CLAUDE_CODE_CLIENT_KEY"),
)
_PATIENCE_S = 120


@dataclass(frozen=True)
class Answer:
    code: int
    text: str
    complaint: str


class AgentCli(Harness):
    has_events = True
    default_isolation = "auto"

    program_name: ClassVar[str]
    install_help: ClassVar[str]
    efforts: ClassVar[Sequence[str] | None] = None
    """None where they depend on the model, and `check` asks the CLI."""
    stop_signal: ClassVar[int] = signal.SIGTERM
    retry_notice: ClassVar[str | None] = None
    """What it writes to stderr, and only there, when a request fails."""
    longest_retry_delay_s: ClassVar[float] = 60

    def check_options(self) -> None:
        super().check_options()
        if self.efforts is not None:
            self.require_effort(self.efforts)

    @abstractmethod
    def inherited(self) -> Sequence[str]:
        """Patterns for the variables that hold its credentials and name its endpoint."""

    @abstractmethod
    def configure(self, workplace: Workplace) -> dict[str, str]:
        """Write its settings into the throwaway home, and give its own variables."""

    @abstractmethod
    def arguments(self, workplace: Workplace) -> list[str]:
        """With no prose and no path of ours, or an agent's `pkill -f nurb` would match it."""

    @abstractmethod
    def check_setup(self, workplace: Workplace) -> None:
        """Raises `BadInput` if it is not logged in, or does not know the model or effort."""

    @abstractmethod
    def note(self, event: Event, account: Account) -> None: ...

    def conclude(self, account: Account, remains: Remains) -> None:
        """Add what only its exit code, or the files in its home, can tell."""

    def borrowed(self) -> Sequence[str]:
        """Folders of the user's home that hold a cloud's credentials."""
        return ()

    @classmethod
    def program(cls, host: Host = HOST) -> Path:
        if found := host.which(cls.program_name):
            return found
        raise BadInput(
            f"{cls.program_name} is not on PATH. Install it with {cls.install_help}, and log in"
        )

    @classmethod
    def version(cls) -> str:
        try:
            asked = subprocess.run(
                [cls.program(), "--version"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_PATIENCE_S,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise BadInput(f"`{cls.program_name} --version` failed: {error}") from error
        if asked.returncode or not asked.stdout.strip():
            said = printable((asked.stderr or asked.stdout).strip()[-500:])
            raise BadInput(
                f"`{cls.program_name} --version` failed: {said}\n"
                f"Install it again with {cls.install_help}"
            )
        return printable(asked.stdout.strip().splitlines()[-1])

    def check(self, workplace: Workplace) -> None:
        for login in self.logins():
            if can_be_renewed(login) and not os.access(login, os.W_OK):
                raise BadInput(f"{login} must be writable, or a renewed token would log you out")
        if (answer := self.ask(workplace, "--version")).code:
            self.version()
            raise BadInput(
                f"{self.program_name} runs for you, but not with a throwaway home"
                f"{' in the sandbox' if workplace.confine else ''}: {answer.complaint}\n"
                "If a version manager starts it, put the real program on PATH. If it needs "
                "another folder, give --expose PATH"
            )
        self.check_setup(workplace)

    def launch(self, workplace: Workplace) -> Launch:
        return self._launch(workplace, self.arguments(workplace))

    def ask(self, workplace: Workplace, *arguments: str) -> Answer:
        """Run another of its commands just as a session would be run."""
        with tempfile.TemporaryDirectory(dir=workplace.record) as record:
            brief = replace(workplace, record=Path(record), timeout_s=_PATIENCE_S)
            ended = brief.run(self._launch(brief, arguments))
            remains = Remains(brief.record, brief.place.home, ended)
            text = remains.transcript.read_text(encoding="utf-8", errors="replace")
            return Answer(ended.code, text, printable(f"it {remains.describe()}"))

    def account(self, remains: Remains) -> Account:
        arrivals, account = remains.exit.arrivals, Account()
        sizes = [size for _, size, _ in arrivals]
        then, logged, at_stop = 0.0, 0, None
        for offset, event in events(remains.transcript):
            if (index := bisect.bisect_left(sizes, offset)) == len(sizes):
                if remains.exit.stopped in ("cap", "output"):
                    at_stop = at_stop or copy.deepcopy(account)
                self.note(event, account)
                continue
            now, _, logged_now = arrivals[index]
            delay = self._logged_delay(remains, logged, logged_now) or account.retry_delay_s or 0
            self.note(event, account)
            failed_again = account.retry_delay_s is not None
            account.retrying_s += now - then if failed_again else min(now - then, delay)
            then, logged = now, logged_now
        if at_stop:  # what it said on being stopped adds only what it spent
            account = replace(at_stop, usage=account.usage)
        account.retry_delay_s = self._logged_delay(remains, logged) or account.retry_delay_s
        self.conclude(account, remains)
        return account

    def _logged_delay(self, remains: Remains, since: int, until: int | None = None) -> float:
        if not self.retry_notice or since == until:
            return 0
        notices = re.findall(self.retry_notice, remains.complaints(since, until))
        return len(notices) * self.longest_retry_delay_s

    def require_effort(self, known: Sequence[str]) -> None:
        """The CLIs themselves would run on at another effort."""
        if self.effort not in (None, *known):
            choices = f"Choose from {', '.join(known)}" if known else "It takes no --effort"
            raise BadInput(
                f"unknown effort {self.effort!r} for {self.model or self.name}. {choices}"
            )

    def not_logged_in(self) -> BadInput:
        return BadInput(f"{self.name} is not logged in. {self.login_help}")

    def _launch(self, workplace: Workplace, arguments: Sequence[str]) -> Launch:
        host, home = self.host, workplace.place.home
        patterns = (*_MACHINE, *_FILES, *self.inherited())
        named = matching(matching(host.environ, patterns), (*_FILES, *_CREDENTIAL_FILES))
        files = [name for name, value in named.items() if value]
        borrowed = [name for name in self.borrowed() if (host.home / name).exists()]
        for name in (name for name in borrowed if not (home / name).is_symlink()):
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).symlink_to(host.home / name)
        environment = {name: str(Path(named[name]).absolute()) for name in files}
        environment["PATH"] = os.pathsep.join([str(workplace.runtime.bin), host.path])
        environment["SHELL"] = str(host.which("bash") or "/bin/sh")
        environment |= workplace.place.variables | self.configure(workplace)
        program, node = self.program(host), host.which("node")
        return Launch(
            argv=[str(program), *arguments],
            environment=environment,
            inherited=patterns,
            programs=[program, node] if node else [program],
            readable=[*(Path(environment[n]) for n in files), *(host.home / n for n in borrowed)],
            logins={own: home / name for own, name in self.logins().items()},
            stop_signal=self.stop_signal,
        )


def option(flag: str, value: str | None) -> list[str]:
    return [flag, value] if value else []


def existing(logins: dict[Path, str]) -> dict[Path, str]:
    return {own: name for own, name in logins.items() if own.is_file()}


def read_settings(source: Path) -> dict[str, Any]:
    """One of the user's settings files, comments and all, or nothing if there is none."""
    try:
        return parse_settings(read_text(source) if source.is_file() else "", str(source))
    except (OSError, UnicodeDecodeError) as error:
        raise BadInput(f"cannot read {source}: {error}") from error


def parse_settings(text: str, name: str) -> dict[str, Any]:
    try:
        settings = json5.loads(text.strip() or "{}")
    except ValueError as error:
        raise BadInput(f"cannot read {name}: {error}") from error
    if not isinstance(settings, dict):
        raise BadInput(f"cannot read {name}: it is not a JSON object")
    return settings
