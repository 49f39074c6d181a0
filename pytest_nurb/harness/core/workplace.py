"""Where an agent runs: its project, a throwaway home and scratch space."""

import signal
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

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
    login_keys: Sequence[str] = ()
    """Where a login file holds several providers', the only ones that the session gets."""
    secrets: Sequence[str] = ()
    """Those that it gets other than as a whole variable or in a login file."""
    stop_signal: int = signal.SIGTERM


@dataclass(frozen=True)
class Workplace:
    place: Place
    record: Path
    session_id: str
    runtime: Runtime
    timeout_s: float
    confine: Callable[[Launch, Place, Runtime], list[str]] | None
    """Gives the command line that runs a launch in the sandbox, where there is one."""

    def run(self, launch: Launch) -> Exit:
        return supervise(self.command(launch))

    def command(self, launch: Launch, host: Host = HOST) -> Command:
        """A program runs in the project, with the prompt on stdin."""
        inherited = matching(host.environ, launch.inherited, launch.withheld)
        argv = self.confine(launch, self.place, self.runtime) if self.confine else launch.argv
        ours = {"PWD": str(self.place.project), SESSION_VARIABLE: self.session_id}
        return Command(
            argv=list(argv),
            arguments=list(launch.argv[1:]),
            environment={**inherited, **launch.environment, **ours},
            cwd=str(self.place.project),
            stdin=str(self.place.prompt),
            record=str(self.record),
            timeout_s=self.timeout_s,
            stop_signal=launch.stop_signal,
            logins={str(own): str(copy) for own, copy in launch.logins.items()},
            login_keys=list(launch.login_keys),
            secrets=list(launch.secrets),
        )
