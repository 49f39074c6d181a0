"""From flags and answers to the run that is meant: a new one, or one to resume."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_nurb.contribute import questions
from pytest_nurb.contribute.agents import Menu, find_agents, ways_to_pay
from pytest_nurb.contribute.contribution import RECORD, Contribution, unpublished
from pytest_nurb.contribute.repository import usual_repository
from pytest_nurb.errors import BadInput
from pytest_nurb.harness import find_harness
from pytest_nurb.harness.core.agent_cli import AgentCli
from pytest_nurb.harness.core.base import DEFAULT, Harness
from pytest_nurb.report.forecast import Forecaster
from pytest_nurb.report.task_level import TaskLevel, named
from pytest_nurb.runs.layout import run_label
from pytest_nurb.runs.reader import read_run
from pytest_nurb.runs.rows import Row
from pytest_nurb.submissions.paid_runs.estimate import Estimate
from pytest_nurb.submissions.paid_runs.own_command import own_command
from pytest_nurb.submissions.paid_runs.rounds import (
    Options,
    check_confinable,
    check_ready,
    harness_for,
    host_flags,
)
from pytest_nurb.submissions.paid_runs.terminal import busy, has_terminal, say
from pytest_nurb.task.discovery import select_tasks
from pytest_nurb.task.selection import task_levels
from pytest_nurb.trial.answer_key import CHECKOUT
from pytest_nurb.trial.run_setup import DEFAULT_TIMEOUT_S


@dataclass(frozen=True)
class Flags:
    harness: str | None
    model: str | None
    effort: str | None
    trials: int | None
    pr: bool | None
    repo: str | None
    agent_command: str | None
    allowed_hosts: Sequence[str]
    any_harness: bool
    resume: Path | None
    out: Path
    options: Options
    plan: bool
    suite: str | None = None
    levels: Sequence[int] | None = None

    @property
    def tasks(self) -> list[TaskLevel]:
        chosen = task_levels(select_tasks([], self.suite), self.levels)
        return [TaskLevel(task.name, level or 0) for task, level in chosen]

    def differing_from(self, run: Contribution) -> list[str]:
        chosen = run.choices
        pairs = {
            "--harness": (self.harness, chosen.harness),
            "--model": (self.model, chosen.model),
            "--effort": (self.effort, chosen.effort),
            "--trials": (self.trials, len(chosen.seeds)),
            "--agent-command": (self.agent_command, chosen.agent_command),
        }
        differing = [
            f"{flag} {was}" for flag, (now, was) in pairs.items() if now not in (None, was)
        ]
        # A run that is found, and not named, must be of the tasks that a new one would have.
        if (self.suite or self.levels or not self.resume) and set(self.tasks) != set(
            chosen.task_levels
        ):
            differing.append(", ".join(named(chosen.task_levels)))
        # A run that is found, and not named, must not open the network unasked.
        if list(self.allowed_hosts) != chosen.allowed_hosts and (
            self.allowed_hosts or not self.resume
        ):
            differing.append(" ".join(host_flags(chosen.allowed_hosts)) or "no --allow-host")
        return differing

    def unanswered(self) -> list[str]:
        """The flags of the questions that a new run would ask before it starts."""
        chooses = not self.harness or issubclass(find_harness(self.harness), AgentCli)
        wanted = {
            "--harness NAME": self.harness,
            "--model MODEL": self.model or not chooses,
            f"--effort EFFORT (or {DEFAULT})": self.effort or not chooses,
            "--trials N": self.trials,
        }
        return [flag for flag, given in wanted.items() if not given]


def choose(flags: Flags) -> Contribution:
    if flags.resume:
        kept_as, given = flags.out / flags.resume, flags.resume.expanduser()
        run = Contribution.open((kept_as if (kept_as / RECORD).is_file() else given).resolve())
        if differing := flags.differing_from(run):
            raise BadInput(f"that run was begun with {', '.join(differing)}, which cannot change")
        _require_flags(flags, run)
        return run
    _require_flags(flags, None)
    kept = (run for run in unpublished(flags.out) if flags.pr or not run.is_held_back)
    alike = [run for run in kept if not flags.differing_from(run)]
    if alike and not flags.unanswered():
        # Neither paying again nor publishing what was held back is safe to assume.
        if alike[0].is_held_back:
            repo = ["--repo", flags.repo] if flags.repo else []
            publish = own_command("contribute", "--resume", alike[0].folder, "--pr", "yes", *repo)
            raise BadInput(
                "a run with these flags is finished, and was not published. To pay for a new one, "
                f"give another --out. To publish that one, at no cost:\n  {publish}"
            )
        say("Resuming the unfinished run with these flags. To start afresh, give another --out.")
        return alike[0]
    return (questions.which_run(alike) if alike else None) or _new_run(flags)


def estimate_for(
    harness: Harness, tasks: Sequence[TaskLevel], flags: Flags, submitted: Sequence[Row] = ()
) -> Estimate:
    label = run_label(harness.name, harness.model_label, harness.effort_label)
    runs = [*flags.out.glob(f"*/results/{label}")]
    for folder in filter(None, (Path.cwd(), CHECKOUT)):
        runs += [folder / "results" / label, *folder.glob(f"submissions/{label}-*")]
    agent = harness.model_label, harness.effort_label
    rows = [*submitted, *(row for run in runs for row in read_run(run, brief=True).rows)]
    ours = (row for row in rows if row.session_id and (row.model, row.effort) == agent)
    earlier = {row.session_id: row for row in ours}
    forecaster = Forecaster(harness, list(earlier.values()), DEFAULT_TIMEOUT_S)
    return Estimate(forecaster, tasks, flags.options.workers)


def _require_flags(flags: Flags, run: Contribution | None) -> None:
    if has_terminal():
        return
    missing = [] if run else flags.unanswered()
    pr = run.choices.pr if run and flags.pr is None else flags.pr
    if pr is None and not flags.plan:
        missing.append("--pr yes|no")
    if pr and not (flags.repo or (run and run.choices.repo) or usual_repository()):
        missing.append("--repo OWNER/NAME")
    if missing:
        raise BadInput(f"there is no terminal to ask on. Give {', '.join(missing)}")


def _new_run(flags: Flags) -> Contribution:
    name, model, effort, tasks = flags.harness, flags.model, flags.effort, flags.tasks
    if not name:
        with busy("Looking for agents that are installed and logged in"):
            found = find_agents()
        name = questions.which_agent(found)
    kind, access = find_harness(name), flags.options.access
    if not flags.plan:
        check_confinable(kind, flags.options.isolation)
    if kind.takes_base_url and not (model or access.base_url):
        access = access.model_copy(update={"base_url": questions.which_server()})
    if issubclass(kind, AgentCli) and not (model and effort):
        with busy(f"Asking {name} what it offers"):
            kind.program()
            menu = Menu(kind)
        model = model or questions.which_model(menu.models)
        if not effort and (efforts := menu.efforts(model)):
            effort = questions.which_effort(model, efforts)
    harness = harness_for(name, model, effort, flags.agent_command, access)
    if has_terminal() and (payers := ways_to_pay(harness)):
        harness = replace(harness, pay_with=questions.which_pays(payers))
    with busy(f"Checking that {name} can run this"):
        check_ready(harness)
    rounds = flags.trials or questions.how_many_rounds(estimate_for(harness, tasks, flags))
    return Contribution.begin(flags.out, harness, tasks, rounds, flags.allowed_hosts)
