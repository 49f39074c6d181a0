"""Choosing the cases of a run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest
from pytest_nurb.proof.case import Case
from pytest_nurb.proof.catalogue import every_case
from pytest_nurb.proof.progress import progress
from pytest_nurb.proof.survey import Surveyor
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.dice import PUBLIC_SEED


class Job(NamedTuple):
    instance: Instance
    case: Case


@dataclass(frozen=True)
class Selection:
    tasks: Sequence[Task[Any]]
    seeds: Sequence[int]
    only: Sequence[str] = ()
    """Names or kinds of cases."""
    sample: int | None = None
    pinned: bool = False

    def jobs(self) -> tuple[list[Job], list[Job] | None]:
        """Those to grade, and the unlabelled ones in reserve. A partial run has no reserve."""
        every = self._every()
        if self.only:
            known = {each for _, case in every for each in (case.name, case.kind)}
            if unknown := [name for name in self.only if name not in known]:
                choices = ", ".join(sorted(known))
                raise BadInput(f"no case is called {unknown[0]!r}. Choose from {choices}")
            chosen = [job for job in every if {job.case.name, job.case.kind} & {*self.only}]
        else:
            chosen = [job for job in every if job.case.labelled]
        if self.sample and self.sample < len(chosen):
            return _sample(chosen, self.sample), None
        return chosen, None if self.only else [job for job in every if not job.case.labelled]

    def _every(self) -> list[Job]:
        if self.pinned and PUBLIC_SEED not in self.seeds:
            raise BadInput(f"pinned cases hold on seed {PUBLIC_SEED} alone. Add it to --seeds")
        instances = [task.instance(seed) for task in self.tasks for seed in self.seeds]
        jobs = []
        with Surveyor() as surveyor, progress("Prepared", len(instances), "instances") as advance:
            for instance in instances:
                pinned = self.pinned and instance.seed == PUBLIC_SEED
                jobs += [Job(instance, case) for case in every_case(instance, surveyor, pinned)]
                advance("")
        return jobs


def _sample(jobs: Sequence[Job], size: int) -> list[Job]:
    """Each pick is of a kind, and then of a task, that has had the fewest. A hash settles ties."""

    def lot(job: Job) -> str:
        return digest(job.instance.task.name, str(job.instance.seed), job.case.name)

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
