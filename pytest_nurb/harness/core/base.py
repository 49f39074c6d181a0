"""What every harness is asked, and what it reports."""

import json
import signal
import tempfile
from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, InitVar, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text, walk
from pytest_nurb.harness.core.host import HOST, BlankHost, Host
from pytest_nurb.harness.core.supervisor import Exit
from pytest_nurb.harness.core.trace import Recording, Trace
from pytest_nurb.harness.core.workplace import Launch, Place, Workplace
from pytest_nurb.runtime.environment import Runtime

if TYPE_CHECKING:
    from pytest_nurb.task import Instance

DEFAULT = "default"
Role = Literal["model", "command", "reference"]


@dataclass(frozen=True)
class Harness(ABC):
    required: ClassVar[tuple[str, ...]] = ("name",)
    """The attributes that have no default."""
    name: ClassVar[str]
    role: ClassVar[Role] = "model"
    """Whose work its rows are: a model's, that of a command which a user typed, or the task's."""
    adapter_version: ClassVar[int] = 1
    """Raise it when the launch changes, or the way that a session's ending is read."""
    free: ClassVar[bool] = False
    """Whether a session costs nothing, so that an outdated one can simply be replaced."""
    reports_cost: ClassVar[bool] = False
    has_events: ClassVar[bool] = False
    """Whether its transcript tells the model's answers and tool calls from everything else."""
    default_isolation: ClassVar[str] = "none"
    max_skill_bytes: ClassVar[int | None] = None

    model: str | None = None
    effort: str | None = None
    command: str | None = None
    _: KW_ONLY
    host: Host = field(default=HOST, compare=False, repr=False)
    checked: InitVar[bool] = True

    def __post_init__(self, checked: bool) -> None:
        if checked:
            self.check_options()

    @classmethod
    def placeholder(cls, host: Host = HOST) -> Self:
        """One with no real model, for whatever does not depend on the model."""
        return cls("<provider>/<model>", "<effort>", "<command>", host=host, checked=False)

    @classmethod
    def launch_data(cls) -> dict[str, Any]:
        """How it starts an agent, as JSON data that is the same on every machine."""
        harness = cls.placeholder(BlankHost())
        return {
            "sandboxed": _launch_data(harness, True),
            "unconfined": _launch_data(harness, False),
        }

    @classmethod
    def stored_trace(cls, record: Path) -> Trace:
        """What an attempt's transcript says by itself, with no exit status to go by."""
        return cls.placeholder().trace(Recording(record, record / "home", Exit(1, 0)))

    def check_options(self) -> None:
        """Raises `BadInput` if it does not take this model, effort or command."""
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

    def inputs(self, instance: "Instance") -> list[str]:
        """Whatever else decides what a session does, besides `launch_data`."""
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
    def launch(self, workplace: Workplace) -> Launch:
        """Write the files that the agent needs, and say how to start it. Starts nothing."""

    def run(self, instance: "Instance", workplace: Workplace) -> Exit:
        return workplace.run(self.launch(workplace))

    @abstractmethod
    def trace(self, recording: Recording) -> Trace: ...

    def account(self, recording: Recording) -> Trace:
        return self.trace(recording)


def _launch_data(harness: Harness, sandboxed: bool) -> dict[str, Any]:
    """Prepare a session as a real one is prepared, and describe it instead of starting it."""
    from pytest_nurb.task.prompt import skill_files  # its package loads numpy

    with tempfile.TemporaryDirectory() as folder:
        place = Place(Path(folder).resolve())
        place.furnish("<prompt>")
        place.given_skill.write_text("<skill>")
        for name, text in skill_files("<skill>").items():
            (place.project / name).write_text(text)
        runtime = Runtime(Path("/<runtime>"), place.given_skill)
        confine = (lambda launch, *_: list(launch.argv)) if sandboxed else None
        workplace = Workplace(place, place.root / "record", "<session>", runtime, 0, confine)
        launch = harness.launch(workplace)
        command = workplace.command(launch, harness.host)

        def plain(text: str) -> str:
            in_json = json.dumps(str(place.root))[1:-1]
            return text.replace(in_json, "<trial>").replace(str(place.root), "<trial>")

        files = {
            str(path): f"-> {path.readlink()}" if path.is_symlink() else read_text(path)
            for path in walk(place.root)
            if path.is_symlink() or path.is_file()
        }
    return {
        "argv": [plain(word) for word in command.argv],
        "cwd": plain(command.cwd),
        "stdin": plain(command.stdin),
        "variables": {name: plain(value) for name, value in sorted(command.environment.items())},
        "inherited": sorted(set(launch.inherited)),
        "withheld": sorted(set(launch.withheld)),
        "files": {plain(name): plain(text) for name, text in sorted(files.items())},
        "stop_signal": signal.Signals(command.stop_signal).name,
    }
