"""What the vendors' CLIs share: a throwaway home, a short environment and a stream of events."""

import os
import re
import signal
import subprocess
import tempfile
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import json5

from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable, read_text
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.harness.core.host import HOST, Host, matching
from pytest_nurb.harness.core.logins import can_be_renewed
from pytest_nurb.harness.core.payment import Payment, choose
from pytest_nurb.harness.core.redaction.session import redact
from pytest_nurb.harness.core.stream import read_stream
from pytest_nurb.harness.core.trace import Event, Recording, Trace
from pytest_nurb.harness.core.workplace import Launch, Workplace

# The rest of the user's environment could change the row, or put a secret in the transcript.
_SYSTEM_VARIABLES = (
    *("LANG", "LC_*", "TZ", "USER", "LOGNAME", "LD_LIBRARY_PATH", "NIX_LD*", "VOLTA_HOME"),
    *("*_PROXY", "*_proxy", "NODE_USE_SYSTEM_CA"),
)
_CERTIFICATES = (
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE"),
    *("CURL_CA_BUNDLE", "CODEX_CA_CERTIFICATE"),
)
CREDENTIAL_FILES = (
    *("GOOGLE_APPLICATION_CREDENTIALS", "AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"),
    *("AWS_WEB_IDENTITY_TOKEN_FILE", "AZURE_FEDERATED_TOKEN_FILE"),
)
_TIMEOUT_S = 120

Models = Mapping[str, Sequence[str] | None]
"""The efforts of each model, or None where they are not listed."""


@dataclass(frozen=True)
class Answer:
    code: int
    text: str
    ended: str
    """How it ended, in words."""


class AgentCli(Harness):
    required = ("name", "program_name", "install_help")
    has_events = True

    program_name: ClassVar[str]
    install_help: ClassVar[str]
    efforts: ClassVar[Sequence[str] | None] = None
    """None where they depend on the model, and `check` asks the CLI."""
    needs_model: ClassVar[bool] = False
    """Whether it has no default model, without which its login cannot be checked either."""
    file_variables: ClassVar[Sequence[str]] = CREDENTIAL_FILES
    """Those of its inherited variables that name a file, which the sandbox must show."""
    stop_signal: ClassVar[int] = signal.SIGTERM
    retry_notice: ClassVar[str | None] = None
    """What it writes to stderr, and only there, when a request fails."""
    longest_retry_delay_s: ClassVar[float] = 60

    def check_options(self) -> None:
        super().check_options()
        if self.efforts is not None:
            self.require_effort(self.efforts)

    def inherited(self) -> Sequence[str]:
        """Patterns for the variables that hold its credentials and name its endpoint."""
        return ()

    def payments(self) -> Sequence[Payment]:
        """The user's keys and subscriptions. A session gets only the one that is chosen."""
        return ()

    @cached_property
    def payment(self) -> Payment | None:
        """Settled once, so that a login made during a run does not change who pays."""
        return choose(self.name, self.payments(), self.pay_with, self.login_help)

    @property
    def is_subscribed(self) -> bool:
        return self.payment is not None and self.payment.way == "subscription"

    def payer(self) -> str | None:
        return self.payment.description if self.payment else None

    def configure(self, workplace: Workplace) -> dict[str, str]:
        """Write its settings into the throwaway home, and give its own variables."""
        return {}

    @abstractmethod
    def arguments(self, workplace: Workplace) -> list[str]:
        """With no prose and no path of ours, or an agent's `pkill -f nurb` would match it."""

    def check_setup(self, workplace: Workplace) -> None:
        """Raises `BadInput` if it is not logged in, or does not know the model or effort."""

    @abstractmethod
    def read_event(self, event: Event, trace: Trace) -> None:
        """Add one line of its output to the trace. The line may hold any JSON object."""

    def logged_delay_s(self, stderr: str) -> float:
        """The longest that it may have waited for the retries which this stretch tells of."""
        notices = re.findall(self.retry_notice, stderr) if self.retry_notice else []
        return len(notices) * self.longest_retry_delay_s

    def conclude(self, trace: Trace, recording: Recording) -> None:
        """Add what only its exit code, or the files in its home, can tell."""

    def credential_folders(self) -> Sequence[str]:
        """Folders of the user's home that hold a cloud's credentials."""
        return ()

    def login_keys(self) -> Sequence[str]:
        """Where its login file holds several providers', those that a session needs."""
        return ()

    def secrets(self) -> Sequence[str]:
        """Those that `configure` puts in a file, or within a variable's text."""
        return ()

    @classmethod
    def program(cls, host: Host = HOST) -> Path:
        if found := host.which(cls.program_name):
            return found
        raise BadInput(
            f"{cls.program_name} is not on PATH. Install it with {cls.install_help}, and log in"
        )

    @classmethod
    def models(cls) -> Models:
        """Those that the wizard offers."""
        return {}

    @classmethod
    def version(cls) -> str:
        return printable(cls.output_of("--version").strip().splitlines()[-1])

    @classmethod
    def output_of(cls, *arguments: str, **variables: str) -> str:
        """Run one of its commands as the user would. Raises `BadInput` if it fails or is silent."""
        failed = f"`{' '.join([cls.program_name, *arguments])}` failed"
        # Into a file, since opencode exits before a pipe has taken all of a long list.
        with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile() as output:
            try:
                done = subprocess.run(
                    [cls.program(), *arguments],
                    cwd=empty,
                    env=os.environ | variables,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=subprocess.PIPE,
                    timeout=_TIMEOUT_S,
                    start_new_session=True,
                )
            except (OSError, subprocess.TimeoutExpired) as error:
                raise BadInput(f"{failed}: {error}") from error
            output.seek(0)
            text = output.read().decode(errors="replace")
        if done.returncode or not text.strip():
            said = done.stderr.decode(errors="replace") or text
            last = printable(redact(said).strip()[-500:])
            raise BadInput(f"{failed}: {last}\nInstall it again with {cls.install_help}")
        return text

    def check(self, workplace: Workplace) -> None:
        for login in self._handed_logins():
            if can_be_renewed(login) and not os.access(login, os.W_OK):
                raise BadInput(f"{login} must be writable, or a renewed token would log you out")
        if (answer := self.ask(workplace, "--version")).code:
            self.version()
            raise BadInput(
                f"{self.program_name} runs for you, but not with a throwaway home"
                f"{' in the sandbox' if workplace.confine else ''}: {answer.ended}\n"
                "If a version manager starts it, put the real program on PATH. If it needs "
                "another folder, give --expose PATH"
            )
        self.check_setup(workplace)

    def launch(self, workplace: Workplace) -> Launch:
        return self._launch(workplace, self.arguments(workplace))

    def ask(self, workplace: Workplace, *arguments: str) -> Answer:
        """Run another of its commands just as a session would be run."""
        with tempfile.TemporaryDirectory(dir=workplace.record) as record:
            brief = replace(workplace, record=Path(record), timeout_s=_TIMEOUT_S)
            ended = brief.run(self._launch(brief, arguments))
            recording = Recording(brief.record, brief.place.home, ended)
            text = recording.transcript.read_text(encoding="utf-8", errors="replace")
            return Answer(ended.code, text, printable(f"it {recording.describe()}"))

    def trace(self, recording: Recording) -> Trace:
        trace = read_stream(self, recording)
        self.conclude(trace, recording)
        return trace

    def require_effort(self, known: Sequence[str]) -> None:
        """The CLIs themselves would run on at another effort."""
        if self.effort not in (None, *known):
            choices = f"Choose from {', '.join(known)}" if known else "It takes no --effort"
            raise BadInput(
                f"unknown effort {self.effort!r} for {self.model or self.name}. {choices}"
            )

    def not_logged_in(self) -> BadInput:
        return BadInput(f"{self.name} is not logged in. {self.login_help}")

    def _handed_logins(self) -> dict[Path, str]:
        payment = self.payment
        return {own: to for own, to in self.logins().items() if not payment or own in payment.files}

    def _launch(self, workplace: Workplace, arguments: Sequence[str]) -> Launch:
        host, home = self.host, workplace.place.home
        paying = self.payment.variables if self.payment else ()
        patterns = (*_SYSTEM_VARIABLES, *_CERTIFICATES, *self.inherited(), *paying)
        named = matching(matching(host.environ, patterns), (*_CERTIFICATES, *self.file_variables))
        files = [name for name, value in named.items() if value]
        folders = [name for name in self.credential_folders() if (host.home / name).exists()]
        for name in (name for name in folders if not (home / name).is_symlink()):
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
            readable=[*(Path(environment[n]) for n in files), *(host.home / n for n in folders)],
            logins={own: home / name for own, name in self._handed_logins().items()},
            login_keys=self.login_keys(),
            secrets=self.secrets(),
            stop_signal=self.stop_signal,
        )


def option(flag: str, value: str | None) -> list[str]:
    return [flag, value] if value else []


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
