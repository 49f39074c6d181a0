"""What every harness is asked, and what it reports."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from pytest_nurb.errors import BadInput
from pytest_nurb.harness._account import Account, Remains
from pytest_nurb.harness._supervisor import Exit
from pytest_nurb.harness._workplace import Workplace
from pytest_nurb.task import Instance

DEFAULT = "default"


@dataclass(frozen=True)
class Harness(ABC):
    name: ClassVar[str]
    adapter_version: ClassVar[int] = 1
    """Raise it when the launch changes, or the way that a session's ending is read."""
    free: ClassVar[bool] = False
    """Whether a session costs nothing, so that an outdated one can simply be replaced."""
    reports_cost: ClassVar[bool] = False
    has_events: ClassVar[bool] = False
    """Whether its transcript tells the model's answers and tool calls from everything else."""
    default_isolation: ClassVar[str] = "none"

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

    @property
    def login_help(self) -> str:
        return "Log in again"

    def inputs(self, instance: Instance) -> list[str]:
        """Whatever else decides what a session does, besides the adapter's own source."""
        return []

    def logins(self) -> dict[Path, str]:
        """The user's login files, and where each belongs in a home."""
        return {}

    def check(self, workplace: Workplace) -> None:  # noqa: B027 - most have nothing to check
        """Raises `BadInput`, saying how to fix it, if a session could not start. Spends nothing."""

    @abstractmethod
    def version(self) -> str:
        """Raises `BadInput`, saying how to install it, if the agent is missing."""

    @abstractmethod
    def run(self, instance: Instance, workplace: Workplace) -> Exit: ...

    @abstractmethod
    def account(self, remains: Remains) -> Account: ...
