"""Choosing the cases of a run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.loop import work_through
from pytest_nurb.grading.worker import Worker
from pytest_nurb.proof.case import Case
from pytest_nurb.proof.catalogue import every_case
from pytest_nurb.proof.survey import survey
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.seeds import in_words
from pytest_nurb.task.selection import task_levels


class Job(NamedTuple):
    instance: Instance
    case: Case

    def __str__(self) -> str:
        which = in_words(self.instance.seed, self.instance.level)
        return f"{self.instance.task.name}, {which}: {self.case.name}"


@dataclass(frozen=True)
class Selection:
    tasks: Sequence[Task[Any]]
    seeds: Sequence[int]
    only: Sequence[str] = ()
    """Names or kinds of cases."""
    sample: int | None = None
    pinned: bool = False
    levels: Sequence[int] | None = None

    def every(self, grader: Grader) -> list[Job]:
        """Each case of these tasks, levels and seeds, labelled or not."""
        if self.pinned and PUBLIC_SEED not in self.seeds:
            raise BadInput(f"pinned cases hold on seed {PUBLIC_SEED} alone. Add it to --seeds")
        if self.pinned and self.levels and 1 not in self.levels:
            raise BadInput("pinned cases hold at level 1 alone. Add it to --levels")
        chosen = task_levels(self.tasks, self.levels)
        instances = [task.instance(seed, level) for task, level in chosen for seed in self.seeds]
        prepare = partial(work_through, remark=lambda _: "", done="Prepared", things="instances")
        listed = prepare(grader, instances, self._list)
        return [job for jobs in listed for job in jobs]

    def choose(self, every: Sequence[Job]) -> list[Job]:
        """Those that are named, or else the labelled ones, or a sample of either."""
        known = {each for job in every for each in (job.case.name, job.case.kind)}
        if unknown := [name for name in self.only if name not in known]:
            choices = ", ".join(sorted(known))
            raise BadInput(f"no case is called {unknown[0]!r}. Choose from {choices}")
        named = [job for job in every if {job.case.name, job.case.kind} & {*self.only}]
        chosen = named or [job for job in every if job.case.labelled]
        return _sample(chosen, self.sample) if self.sample and self.sample < len(chosen) else chosen

    def _list(self, instance: Instance, worker: Worker) -> list[Job]:
        pinned = self.pinned and instance.seed == PUBLIC_SEED and instance.level in (None, 1)
        found = every_case(instance, partial(survey, worker), pinned)
        return [Job(instance, case) for case in found]


def _sample(jobs: Sequence[Job], size: int) -> list[Job]:
    """Each pick is of a kind, and then of a task, that has had the fewest. A hash settles ties."""

    def lot(job: Job) -> str:
        instance = job.instance
        level = [str(instance.level)] if instance.level else []
        return digest(instance.task.name, str(instance.seed), *level, job.case.name)

    piles: dict[tuple[str, str], list[int]] = {}
    for index in sorted(range(len(jobs)), key=lambda index: lot(jobs[index])):
        piles.setdefault((jobs[index].case.kind, jobs[index].instance.task.name), []).append(index)
    kinds, tasks, picked = Counter[str](), Counter[str](), []
    for _ in range(size):
        left = (key for key, pile in piles.items() if pile)
        kind, task = min(left, key=lambda key: (kinds[key[0]], tasks[key[1]]))
        picked.append(piles[kind, task].pop())
        kinds[kind] += 1
        tasks[task] += 1
    return [jobs[index] for index in sorted(picked)]
