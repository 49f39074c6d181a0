"""A race's agents and tasks: running a round of them with pytest, and reading it back."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest, write_files
from pytest_nurb.race.record import StoredRound, stored_name
from pytest_nurb.report.task_level import TaskLevel
from pytest_nurb.runs.extra_seeds import note_extra_seeds
from pytest_nurb.runs.reader import read_errors
from pytest_nurb.runs.rows import ErrorRow, Row
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.submissions.paid_runs.rounds import Options, run_pytest
from pytest_nurb.task import Task
from pytest_nurb.task.selection import Selected, task_levels
from pytest_nurb.trial.agents import Agent, node_id, trial_name
from pytest_nurb.trial.run_setup import RunSetup, Trial
from pytest_nurb.trial.spend import Spend, stored_spend

MOST_AGENTS = 40


class Field:
    def __init__(
        self,
        agents: Sequence[Agent],
        tasks: Sequence[Task[Any]],
        out: Path,
        timeout_s: float,
        levels: Sequence[int] | None = None,
    ) -> None:
        if len(agents) < 2:
            raise BadInput("a race needs two agents or more. Repeat --model or --effort")
        if len(agents) > MOST_AGENTS:
            raise BadInput(f"{len(agents)} agents are more than a race's limit of {MOST_AGENTS}")
        self.agents = {agent.label: agent for agent in sorted(agents, key=lambda a: a.label)}
        self.tasks = {task.name: task for task in sorted(tasks, key=lambda task: task.name)}
        chosen = task_levels(tasks, levels)
        self.task_levels = sorted(TaskLevel(task.name, level or 0) for task, level in chosen)
        self.stored_names = [*map(stored_name, self.task_levels)]
        self.out, self.timeout_s = out, timeout_s

    @property
    def name(self) -> str:
        """The same for the same agents, tasks and levels, in whatever order they were listed."""
        commands = (agent.options.agent_command or "" for agent in self.agents.values())
        return f"race-{digest(*self.agents, *commands, *self.stored_names)[:8]}"

    def folder(self, label: str) -> RunFolder:
        return RunFolder(self.out / label)

    def rows(self, label: str, planned: StoredRound) -> list[Row] | None:
        """`None` until today's grader has scored them all."""
        setup, trials = self._setup(label), self._trials(label, planned)
        rows = [setup.stored_row(each) if setup.stored_session(each) else None for each in trials]
        return [row for row in rows if row] if all(rows) else None

    def errors(self, label: str, planned: StoredRound) -> list[ErrorRow]:
        keys = set(planned.keys(label))
        return [error for error in read_errors(self.folder(label).path) if error.key in keys]

    def spend(self, label: str, planned: StoredRound) -> Spend:
        if self.agents[label].harness.free:
            return Spend()
        return stored_spend(self._setup(label), self._trials(label, planned))

    def run(self, planned: StoredRound, options: Options) -> None:
        """All that pytest prints goes to stderr."""
        for label in planned.agents:
            if seeds := planned.extra_seeds(label):
                note_extra_seeds(self.folder(label), seeds)
        self._pytest(planned, options, "--no-summary")

    def show_plan(self, planned: StoredRound, options: Options) -> int:
        return self._pytest(planned, options, "--plan", "--round-of-a-race")

    def _pytest(self, planned: StoredRound, options: Options, *more: str) -> int:
        keys = sorted(planned.keys(), key=lambda key: planned.seeds.index(key.seed))
        own = {label: {*planned.keys(label)} for label in planned.agents}
        ids = [node_id(trial_name(k, label)) for k in keys for label in own if k in own[label]]
        at_once = min(options.workers, len(ids))
        flags = ["--harness=agents.toml", f"--out={self.out}", f"--timeout={self.timeout_s}"]
        flags += [f"--seeds={','.join(map(str, planned.seeds))}", "--trials=1"]
        flags += [f"--task={task.locator}" for task in self.tasks.values()]
        if levels := sorted({each.level for each in self.task_levels} - {0}):
            flags.append(f"--levels={','.join(map(str, levels))}")
        flags += [f"--numprocesses={at_once}"] * (at_once > 1) + options.shared_flags
        with tempfile.TemporaryDirectory(prefix="nurb-race-") as scratch:
            write_files(Path(scratch), dict(self._files()) | {"trials": "\n".join(ids)})
            return run_pytest(Path(scratch), [*flags, *more, "@trials"], "--plan" not in more)

    def _files(self) -> Iterator[tuple[str, str]]:
        """With each skill as it was read, so that an edit during the race changes nothing."""
        lines = []
        for number, agent in enumerate(self.agents.values()):
            options = agent.options.model_dump(exclude_defaults=True)
            if (skill := agent.variant.skill_text) is not None:
                options["skill"] = f"skill-{number}.md"
                yield options["skill"], skill
            if (nurb := agent.options.nurb) and Path(nurb).exists():
                options["nurb"] = str(Path(nurb).absolute())
            pairs = ((key, json.dumps(value, ensure_ascii=False)) for key, value in options.items())
            lines += ["[[agent]]", *(f"{key} = {value}" for key, value in pairs)]
        yield "agents.toml", "\n".join(lines)

    def _setup(self, label: str) -> RunSetup:
        agent = self.agents[label]
        return RunSetup(agent.harness, self.folder(label), self.timeout_s, None, agent.variant)

    def _trials(self, label: str, planned: StoredRound) -> list[Trial]:
        keys = planned.keys(label)
        return [Trial(Selected(self.tasks[k.task], k.seed, k.level), k.trial) for k in keys]
