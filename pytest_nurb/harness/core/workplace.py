"""Where an agent runs: its project, a throwaway home and scratch space."""

import signal
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from pytest_nurb.harness.core.host import HOST, Host, matching
from pytest_nurb.harness.core.supervisor import SESSION_VARIABLE, Command, Exit, supervise
from pytest_nurb.runtime.environment import Runtime


class Place:
    """The folders and files of one session, all within `root`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.project, self.home, self.scratch = root / "project", root / "home", root / "tmp"
        self.prompt, self.given_skill = root / "prompt.txt", root / "given-skill.md"
        self.variables = {
            "HOME": str(self.home),
            "TMPDIR": str(self.scratch),
            # codex lets its tools write to TMPDIR but not to HOME, and nurb caches its fonts.
            "XDG_CACHE_HOME": str(self.scratch / "cache"),
        }

    def furnish(self, prompt: str) -> None:
        for folder in (self.project, self.home, self.scratch):
            folder.mkdir(exist_ok=True)
        self.prompt.write_text(prompt, encoding="utf-8")


@dataclass(frozen=True)
class Launch:
    argv: Sequence[str]
    environment: Mapping[str, str]
    inherited: Sequence[str] = ()
    """Patterns for the user's variables that it gets as well."""
    withheld: Sequence[str] = ()
    """Exceptions to those."""
    programs: Sequence[Path] = ()
    """Those whose installations a sandbox must show."""
    readable: Sequence[Path] = ()
    logins: Mapping[Path, Path] = field(default_factory=dict)
    keychain: Mapping[str, Path] = field(default_factory=dict)
    """Logins that are items of macOS's keychain, and the file that the session gets for each."""
    login_keys: Sequence[str] = ()
    """Where a login file holds several providers', the only ones that the session gets."""
    secrets: Sequence[str] = ()
    """Those that it gets other than as a whole variable or in a login file."""
    stop_signal: int = signal.SIGTERM
    wrapper: Sequence[str] = ()
    """The sandbox's command line, which comes before `argv`."""

    def with_variables(self, variables: Mapping[str, str]) -> Self:
        return replace(self, environment={**self.environment, **variables})


@dataclass(frozen=True)
class Workplace:
    place: Place
    record: Path
    session_id: str
    runtime: Runtime
    timeout_s: float
    confine: bool
    """Whether a sandbox hides the user's files."""
    enter: Callable[[Launch], AbstractContextManager[Launch]] = nullcontext
    """Sets up what surrounds a launch, such as its sandbox, for as long as it runs."""

    def run(self, launch: Launch) -> Exit:
        with self.enter(launch) as surrounded:
            return supervise(self.command(surrounded))

    def command(self, launch: Launch, host: Host = HOST) -> Command:
        """A program runs in the project, with the prompt on stdin."""
        inherited = matching(host.environ, launch.inherited, launch.withheld)
        ours = {"PWD": str(self.place.project), SESSION_VARIABLE: self.session_id}
        return Command(
            argv=[*launch.wrapper, *launch.argv],
            arguments=list(launch.argv[1:]),
            environment={**inherited, **launch.environment, **ours},
            cwd=str(self.place.project),
            stdin=str(self.place.prompt),
            record=str(self.record),
            timeout_s=self.timeout_s,
            stop_signal=launch.stop_signal,
            logins={str(own): str(copy) for own, copy in launch.logins.items()},
            keychain={service: str(copy) for service, copy in launch.keychain.items()},
            login_keys=list(launch.login_keys),
            secrets=list(launch.secrets),
        )
