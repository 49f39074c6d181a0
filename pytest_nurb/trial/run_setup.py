"""What a run is asked to do, and what its folder already holds of that."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.harness.core.trace import Trace
from pytest_nurb.harness.core.workplace import Place, Workplace
from pytest_nurb.runs.attempt_folder import AttemptFolder
from pytest_nurb.runs.layout import SESSION, TRANSCRIPT, Key
from pytest_nurb.runs.reader import read_errors
from pytest_nurb.runs.revisions import session_revision, task_revision
from pytest_nurb.runs.rows import ErrorRow, Flag, Row, Session
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.runs.variant import Variant
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.task import Instance
from pytest_nurb.task.selection import Selected, recent_instance
from pytest_nurb.trial.answer_key import key_folders, scan
from pytest_nurb.trial.isolation import choose_gateway
from pytest_nurb.trial.network.gateway import Gateway
from pytest_nurb.trial.rendering import Rendering
from pytest_nurb.trial.sandbox import Sandbox
from pytest_nurb.trial.surroundings import Surroundings

DEFAULT_TIMEOUT_S = 3600.0


@dataclass(frozen=True)
class Trial:
    selected: Selected
    number: int

    def __str__(self) -> str:
        return str(self.key)

    @property
    def key(self) -> Key:
        task, seed, level = self.selected
        return Key(task.name, seed, self.number, level)

    @property
    def instance(self) -> Instance:
        return recent_instance(self.selected)


@dataclass(frozen=True)
class RunSetup:
    harness: Harness
    folder: RunFolder
    timeout_s: float
    sandbox: Sandbox | None
    variant: Variant = field(default_factory=Variant)

    @property
    def isolation(self) -> str:
        return self.sandbox.name if self.sandbox else "none"

    @cached_property
    def gateway(self) -> Gateway | None:
        hosts = self.variant.allowed_hosts
        return choose_gateway(self.sandbox, self.harness, hosts) if self.sandbox else None

    @cached_property
    def rendering(self) -> Rendering:
        return Rendering(self.isolation, self.variant.nurb_requirement)

    @property
    def surroundings(self) -> Surroundings:
        return Surroundings(self.sandbox, self.gateway, self.rendering.browser)

    def workplace(self, place: Place, record: Path, session_id: str, runtime: Runtime) -> Workplace:
        return self.surroundings.workplace(place, record, session_id, runtime, self.timeout_s)

    def reach(self) -> dict[str, Any]:
        """The fields of a row that say what its session could reach."""
        return {
            "isolation": self.isolation,
            "allowed_hosts": list(self.variant.allowed_hosts) or None,
            "can_render": None if self.harness.free else bool(self.rendering.browser),
        }

    def path(self, trial: Trial) -> Path:
        return self.folder.trial(*trial.key)

    def stored(self, trial: Trial) -> AttemptFolder:
        return AttemptFolder(self.path(trial), trial.key)

    @cached_property
    def _session_revisions(self) -> dict[Selected, str]:
        """Each takes its instance's files, and some of those take 0.2 s to write."""
        return {}

    def session_revision(self, trial: Trial) -> str:
        known, variant = self._session_revisions, self.variant
        if trial.selected not in known:
            changed = variant.skill, variant.nurb_requirement, variant.allowed_hosts
            known[trial.selected] = session_revision(trial.instance, self.harness, *changed)
        return known[trial.selected]

    def benchmark_revision(self, trial: Trial) -> str:
        variant, name = self.variant, self.harness.name
        return task_revision(trial.selected.task, name, variant.skill, variant.nurb_requirement)

    def revisions(self, trials: Iterable[Trial]) -> dict[str, tuple[str, str]]:
        """Both, for one instance of each task."""
        last = {trial.key.task: trial for trial in trials}
        return {
            name: (self.session_revision(each), self.benchmark_revision(each))
            for name, each in last.items()
        }

    def stored_session(self, trial: Trial) -> Session | None:
        """Raises `BadInput` if there is one that this run can neither use nor replace."""
        if not (session := (folder := self.stored(trial)).session):
            if folder.has(SESSION):
                raise BadInput(
                    f"{folder.path / SESSION} is damaged, or is another trial's. "
                    "Restore it, or move its folder away to run the trial again"
                )
            return None
        harness = self.harness
        asked = self.session_revision(trial), harness.model_label, harness.effort_label
        if (session.session_revision, session.model, session.effort) != asked:
            differs = "was given another instruction, fixture, skill, nurb or agent than this run's"
        elif session.censored and session.timeout_s != self.timeout_s:
            differs = f"was cut off at another --timeout, {session.timeout_s:g}"
        else:
            return session
        if self.harness.free:
            return None
        raise BadInput(
            f"{folder.path} holds a session that {differs}. "
            "Choose another --out, or move that folder away. `pytest-nurb regrade` can grade it"
        )

    def failed_sessions(self, trials: Iterable[Trial]) -> list[ErrorRow]:
        """Those that gave no score. A budget counts them too."""
        keys, errors = {trial.key for trial in trials}, read_errors(self.folder.path)
        return [error for error in errors if error.during == "session" and error.key in keys]

    def stored_row(self, trial: Trial) -> Row | None:
        """The trial's row, if today's grader made it."""
        row, today = self.stored(trial).row, self.benchmark_revision(trial)
        return row if row and row.benchmark_revision == today else None

    def flags(self, trial: Trial, session_id: str, trace: Trace) -> list[Flag]:
        folders = key_folders([trial.instance.task.folder], self.folder.path)
        transcript = self.path(trial) / TRANSCRIPT
        events = trace if self.harness.has_events else None
        return scan(transcript, events, session_id, folders, trial.instance)

    def needs_another_look(self, trial: Trial) -> bool:
        """Whether the trial was begun, and is not known to have passed."""
        path, row = self.path(trial), self.stored_row(trial)
        begun = path.exists() or any(path.parent.glob(f"{path.name}_*"))
        return begun and not (row and row.status == "pass")
