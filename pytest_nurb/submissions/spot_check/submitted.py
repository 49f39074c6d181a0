"""The submission under check: what it claims, and how to run it again."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.harness.core.registry import role_of
from pytest_nurb.report.task_level import TaskLevel
from pytest_nurb.report.tiers import content_digest, is_imported
from pytest_nurb.runs.layout import SUBMISSION
from pytest_nurb.runs.reader import read_run
from pytest_nurb.runs.revisions import session_revision
from pytest_nurb.runs.stored_trial import known_tasks
from pytest_nurb.submissions.findings import damage, listed
from pytest_nurb.submissions.gaps import gaps
from pytest_nurb.submissions.paid_runs.rounds import Access, harness_for, host_flags
from pytest_nurb.submissions.spot_check.match import Claim
from pytest_nurb.task.selection import stated_instance


class Submitted:
    def __init__(self, folder: Path) -> None:
        if not (folder / SUBMISSION).is_file():
            raise BadInput(f"{folder} is no submission: it has no {SUBMISSION}")
        if is_imported(folder):
            raise BadInput(
                f"{folder} was imported. Its agents saw other words than a rerun would, so no "
                "rerun can bear it out. Run its model with pytest, and submit that"
            )
        run = read_run(folder)
        if faults := [*damage(run), *gaps(run)]:
            raise BadInput(f"only a valid submission can be spot-checked:{listed(faults)}")
        self.folder, self.rows = folder, run.rows
        # Taken with the rows, since it may be edited during a long check.
        self.content = content_digest(folder)
        self.tasks = sorted(set(map(TaskLevel.of, self.rows)))
        """Each level counts as a task, since a round has one session at each."""
        self.timeout_s = max(row.timeout_s or 0 for row in self.rows)

    @cached_property
    def claim(self) -> Claim:
        scores: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        for row in self.rows:
            scores[str(TaskLevel.of(row))][row.seed].append(row.counted_score)
        return Claim.of(scores)

    def harness(self, command: str | None, access: Access, hosts: Sequence[str]) -> Harness:
        """Raises `BadInput` unless today's run would measure the same thing."""
        first = self.rows[0]
        if role_of(first.harness) == "command" and not command:
            raise BadInput("a submission does not hold its agent's command. Give --agent-command")
        # A stranger's row must not open this machine's network by itself.
        if list(hosts) != (theirs := first.allowed_hosts or []):
            remedy = (
                f"give {shlex.join(host_flags(theirs))}" if theirs else "leave --allow-host out"
            )
            reach = ", ".join(theirs) or "no other host"
            raise BadInput(
                f"besides its model, its agent could reach {reach}. To rerun it, {remedy}"
            )
        harness = harness_for(first.harness, first.model, first.effort, command, access)
        if harness.model_label != first.model:
            raise BadInput(
                f"its model is {first.model}, and with that --base-url a rerun's would be "
                f"{harness.model_label}. Give the submission's own server, or none for a provider's"
            )
        tasks = known_tasks([])
        for row in self.rows:
            # By name only: a stranger's row must not choose a task.py for us to run.
            if row.task not in tasks:
                raise BadInput(f"the submission's task {row.task!r} is not installed")
            instance = stated_instance(tasks[row.task], row.seed, row.level)
            if row.session_revision != session_revision(instance, harness, allowed_hosts=hosts):
                raise BadInput(
                    f"on {row.task}, its agent had another instruction, skill, nurb, adapter or "
                    "command than a rerun would. Use the release that made it"
                )
        return harness
