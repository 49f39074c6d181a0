"""Running the benchmark on someone's behalf, out of reach of their pytest set-up."""

import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.grade import Record
from pytest_nurb.harness import find_harness
from pytest_nurb.harness.core.base import DEFAULT, Harness
from pytest_nurb.report.task_level import TaskLevel
from pytest_nurb.runs.layout import Key, run_label
from pytest_nurb.runs.reader import read_run
from pytest_nurb.runs.rows import Row
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.runtime.environment import cache_folder, ensure_runtime
from pytest_nurb.submissions.paid_runs.signals import wait_for
from pytest_nurb.trial.agents import node_id
from pytest_nurb.trial.isolation import chosen_isolation, require_sandbox
from pytest_nurb.trial.preflight import check_agent
from pytest_nurb.trial.run_setup import DEFAULT_TIMEOUT_S, RunSetup

WORKERS = 3
_ALONE = (
    *("-c", "pytest.ini", "--rootdir", ".", "--noconftest", "-p", "no:cacheprovider"),
    *("--disable-plugin-autoload", "-p", "nurb", "-p", "xdist", "-p", "timeout"),
)
# A part that fails is a result, and needs no traceback.
_QUIET = ("-q", "--tb=no", "-rE")
_STDERR = 2


def work_folder(kind: str) -> Path:
    """Not in the cache, which is safe to delete: these hold paid sessions."""
    return platformdirs.user_data_path("pytest-nurb") / kind


class Access(Record):
    """Where an agent's model is served, and how it is paid for. Each is named as its option is."""

    base_url: str | None = None
    price: str | None = None
    pay_with: str | None = None

    @classmethod
    def of(cls, harness: Harness) -> "Access":
        return cls(base_url=harness.base_url, price=harness.price, pay_with=harness.pay_with)

    @property
    def flags(self) -> list[str]:
        given = self.model_dump(exclude_none=True)
        return [f"--{name.replace('_', '-')}={value}" for name, value in given.items()]

    def over(self, earlier: "Access") -> "Access":
        return earlier.model_copy(update=self.model_dump(exclude_none=True))


def harness_for(
    name: str, model: str | None, effort: str | None, command: str | None, access: Access
) -> Harness:
    """From the labels of a row, in which the CLI's own choice is called `default`."""
    model, effort = (None if each == DEFAULT else each for each in (model, effort))
    return find_harness(name)(
        model,
        effort,
        command,
        base_url=access.base_url,
        price=access.price,
        pay_with=access.pay_with,
    )


def check_confinable(kind: type[Harness], isolation: str | None) -> None:
    """Raises `BadInput` if pytest would refuse, so that nobody answers questions for nothing."""
    if chosen_isolation(isolation, kind) != "none" and kind.role == "model":
        require_sandbox()


def check_ready(harness: Harness) -> str:
    """Gives its version, or raises `BadInput` if a session could not start. Spends nothing."""
    version = harness.version()
    nowhere = RunFolder(Path(tempfile.gettempdir()))
    check_agent(RunSetup(harness, nowhere, DEFAULT_TIMEOUT_S, None), ensure_runtime())
    return version


def host_flags(hosts: Sequence[str]) -> list[str]:
    return [f"--allow-host={host}" for host in hosts]


def fresh_seeds(count: int) -> list[int]:
    """That nobody can have prepared for."""
    return secrets.SystemRandom().sample(range(10**5, 10**9), count)


def run_pytest(folder: Path, flags: Sequence[str], to_stderr: bool = False) -> int:
    """In a folder of ours. Gives its exit status."""
    (folder / "pytest.ini").write_text("[pytest]\n", encoding="utf-8")
    environment = {
        name: value
        for name, value in os.environ.items()
        if name.startswith("PYTEST_NURB_") or not name.startswith("PYTEST_")
    }
    environment["PYTEST_NURB_CACHE"] = str(cache_folder())
    sys.stdout.flush()
    command = [sys.executable, "-P", "-m", "pytest", *_ALONE, *_QUIET, *flags]
    output = _STDERR if to_stderr else None
    child = subprocess.Popen(
        command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=output
    )
    wait_for(child)
    return child.returncode


@dataclass(frozen=True)
class Options:
    """How sessions are run. These may change when a run is resumed."""

    workers: int = WORKERS
    isolation: str | None = None
    exposed: Sequence[Path] = ()
    max_cost: float | None = None
    access: Access = field(default_factory=Access)

    @property
    def shared_flags(self) -> list[str]:
        """Those that pytest and our commands spell alike."""
        flags = [f"--expose={path.expanduser().absolute()}" for path in self.exposed]
        flags += [f"--isolation={self.isolation}"] if self.isolation else []
        return flags + ([] if self.max_cost is None else [f"--max-cost={self.max_cost:g}"])

    @property
    def flags(self) -> list[str]:
        workers = [f"--workers={self.workers}"] * (self.workers != WORKERS)
        return [*workers, *self.shared_flags, *self.access.flags]


def round_keys(tasks: Sequence[TaskLevel], seed: int) -> list[Key]:
    return [Key(each.task, seed, 1, each.level or None) for each in tasks]


@dataclass(frozen=True)
class Rounds:
    """One trial of each task and level on each seed. Another run pays only for what is missing."""

    folder: Path
    harness: Harness
    tasks: Sequence[TaskLevel]
    seeds: Sequence[int]
    timeout_s: float = DEFAULT_TIMEOUT_S
    allowed_hosts: Sequence[str] = ()

    @property
    def results(self) -> Path:
        agent = self.harness.name, self.harness.model_label, self.harness.effort_label
        return self.folder / "results" / run_label(*agent, hosts=self.allowed_hosts)

    @property
    def size(self) -> int:
        return len(self.tasks) * len(self.seeds)

    @property
    def keys(self) -> list[Key]:
        return [key for seed in self.seeds for key in round_keys(self.tasks, seed)]

    def rows(self) -> list[Row]:
        stored = {row.key: row for row in read_run(self.results, brief=True).rows}
        return [stored[key] for key in self.keys if key in stored]

    def left(self) -> int:
        """How many trials have no row yet."""
        return self.size - len(self.rows())

    def run(self, options: Options) -> None:
        """Raises `MeasurementFailed` if a trial is left without a row."""
        self.folder.mkdir(parents=True, exist_ok=True)
        at_once = min(options.workers, self.size)
        chosen = {
            "harness": self.harness.name,
            "model": self.harness.model,
            "effort": self.harness.effort,
            "agent-command": self.harness.command,
            "seeds": ",".join(map(str, self.seeds)),
            "trials": 1,
            "timeout": self.timeout_s,
            "numprocesses": at_once if at_once > 1 else None,
        }
        flags = [f"--{name}={value}" for name, value in chosen.items() if value]
        flags += dict.fromkeys(f"--task={each.task}" for each in self.tasks)
        flags += options.shared_flags
        if any(each.level for each in self.tasks):  # --levels cannot give each task its own
            flags += [node_id(str(key)) for key in self.keys]
        flags += [*Access.of(self.harness).flags, *host_flags(self.allowed_hosts)]
        run_pytest(self.folder, flags)
        if self.left():
            capped = options.max_cost is not None
            advice = ". If that is --max-cost, raise it in the command below" * capped
            raise MeasurementFailed(f"the run stopped early, for the reason above{advice}")
