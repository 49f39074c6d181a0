"""What every harness is given, and what it reports."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from pytest_nurb.errors import BadInput
from pytest_nurb.harness._supervisor import Command, Exit, supervise
from pytest_nurb.processes import signal_name
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.task import Instance

DEFAULT = "default"

# These would point the agent, or the runtime's Python, back at the run that started it.
_OURS = ("PYTEST_", "PYTHON", "VIRTUAL_ENV", "OLDPWD")


@dataclass(frozen=True)
class Assignment:
    instance: Instance
    project: Path
    prompt: Path
    transcript: Path
    stderr: Path
    runtime: Runtime
    timeout_s: float

    def run(self, argv: list[str], variables: Mapping[str, str] | None = None) -> Exit:
        """Run a program in the project, with the prompt on stdin and the runtime on its path."""
        inherited = {name: v for name, v in os.environ.items() if not name.startswith(_OURS)}
        path = os.pathsep.join([str(self.runtime.bin), os.environ.get("PATH", os.defpath)])
        environment = {**inherited, "PATH": path, "PWD": str(self.project), **(variables or {})}
        cwd, stdin, stdout, stderr = map(
            str, (self.project, self.prompt, self.transcript, self.stderr)
        )
        return supervise(Command(argv, environment, cwd, stdin, stdout, stderr, self.timeout_s))

    def describe(self, ended: Exit) -> str:
        """How a program ended, with the last thing that it complained of."""
        with self.stderr.open("rb") as file:
            file.seek(max(0, self.stderr.stat().st_size - 500))
            last = file.read().decode(errors="replace").strip().splitlines()[-1:]
        killed = f"was killed by {signal_name(-ended.code)}"
        return ": ".join([killed if ended.code < 0 else f"exited with status {ended.code}", *last])


@dataclass(frozen=True)
class Finished:
    """A session that can be graded. Any other raises `MeasurementFailed`."""

    censored: bool = False
    resolved_model: str | None = None
    usage: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Harness(ABC):
    name: ClassVar[str]
    free: ClassVar[bool] = False
    """Whether a session costs nothing, so that an outdated one can simply be replaced."""

    model: str | None = None
    effort: str | None = None
    command: str | None = None

    def __post_init__(self) -> None:
        if self.command is not None:
            raise BadInput(f"--agent-command is for --harness command, not {self.name}")

    @property
    def model_label(self) -> str:
        return self.model or DEFAULT

    @property
    def effort_label(self) -> str:
        return self.effort or DEFAULT

    def inputs(self, instance: Instance) -> list[str]:
        """Whatever else decides what a session does, besides the adapter's own source."""
        return []

    @abstractmethod
    def version(self) -> str:
        """Raises `BadInput`, saying how to install it, if the agent is missing."""

    @abstractmethod
    def run(self, assignment: Assignment) -> Finished: ...
