"""Prompts and a reward function for TRL's trainers. docs/training.md shows them at work."""

import itertools
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import cache
from statistics import fmean
from typing import TYPE_CHECKING, Any, Self

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.export.dataset.prompts import PromptRow, instruction_digest
from pytest_nurb.export.extras import needing
from pytest_nurb.grading.completion import Completion
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.grader import Grader, default_workers
from pytest_nurb.task import Instance
from pytest_nurb.task.instances import Numbers, TaskName, instance_of, instance_of_row, instances
from pytest_nurb.task.seeds import MAX_SEEDS, Split

if TYPE_CHECKING:
    from datasets import Dataset

__all__ = ["Reward", "prompts"]

_log = logging.getLogger(__name__)


def prompts(
    task: TaskName | Iterable[TaskName] | None = None,
    *,
    suite: str | None = None,
    seeds: Numbers,
    levels: Numbers | None = None,
    split: Split | None = None,
) -> "Dataset":
    """What `instances` yields, as the rows of `export dataset --prompts-only`."""
    with needing("trl"):
        from datasets import Dataset

    if isinstance(seeds, Iterable) and not isinstance(seeds, str):
        seeds = list(itertools.islice(seeds, MAX_SEEDS + 1))
        if len(seeds) > MAX_SEEDS:
            raise BadInput(f"a dataset is held in memory, so it takes at most {MAX_SEEDS} seeds")
    chosen = instances(task, suite=suite, seeds=seeds, levels=levels, split=split)
    # A task that is not installed is found again by its path.
    rows = [PromptRow.of(each).model_dump() | {"task": each.task.locator} for each in chosen]
    return Dataset.from_list(rows)


class Reward:
    """Gives each completion its grade's `reward`, grading `workers` of them at once.

    `tasks` has the folders of tasks that a dataset names and that are not installed.
    """

    def __init__(self, workers: int | None = None, tasks: Iterable[TaskName] = ()) -> None:
        self.__name__ = "nurb"  # TRL logs the reward under this name
        if workers is None:
            # A launcher starts one trainer for each GPU, and they share the machine.
            workers = max(1, default_workers() // int(os.environ.get("LOCAL_WORLD_SIZE", "1")))
        self._grader = Grader(workers)
        found = instances(tasks) if tasks else ()
        self._folders = {each.task.name: each.task.locator for each in found}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: Any) -> None:
        self._grader.__exit__(*failure)

    def close(self) -> None:
        self._grader.close()

    def __call__(
        self,
        prompts: object = None,
        completions: Sequence[Completion] = (),
        log_metric: Callable[[str, float], None] | None = None,
        **columns: Any,
    ) -> list[float | None]:
        """None, which TRL leaves out of its group, is for a part that twice could not be measured.

        Raises `MeasurementFailed` if a sound part cannot be measured either.
        """
        jobs = list(zip(self._instances(columns, len(completions)), completions, strict=True))
        futures = [self._grader.submit(each, completion=reply) for each, reply in jobs]
        if failed := [number for number, each in enumerate(futures) if _failed(each)]:
            self._check_machine()
            for number in failed:
                futures[number] = self._grader.submit(jobs[number][0], completion=jobs[number][1])
        grades = [_grade(each, future) for (each, _), future in zip(jobs, futures, strict=True)]
        if log_metric:
            known = [each for each in grades if each]
            log_metric("nurb/built", fmean([each.built for each in known] or [0]))
            log_metric("nurb/passed", fmean([each.status == "pass" for each in known] or [0]))
            log_metric("nurb/errors", len(grades) - len(known))
        return [each.reward if each else None for each in grades]

    def _instances(self, columns: dict[str, Any], count: int) -> Iterator[Instance]:
        for name in ("task", "seed"):
            if isinstance(columns.get(name), str) or len(columns.get(name, ())) != count:
                raise BadInput(f"the reward needs the dataset's `{name}` for each completion")
        made = cache(instance_of_row)  # a group's completions share their instance
        levels, digests = (columns.get(n, [None] * count) for n in ("level", "instruction_digest"))
        rows = zip(columns.get("task", ()), columns.get("seed", ()), levels, digests, strict=True)
        for task, seed, level, digest in rows:
            instance = made(self._folders.get(task, task), seed, level)
            if digest not in (None, instruction_digest(instance)):
                raise BadInput(
                    f"the prompt for {instance.id} was made from another version of its task. "
                    "Make the dataset again"
                )
            yield instance

    def _check_machine(self) -> None:
        sound = instance_of("cable_clip", None, None)
        self._grader.grade(sound, files=sound.solution())


def _failed(future: Future[Grade]) -> bool:
    return isinstance(future.exception(), MeasurementFailed)


def _grade(instance: Instance, future: Future[Grade]) -> Grade | None:
    if not _failed(future):
        return future.result()
    _log.warning("a completion for %s gets no reward: %s", instance.id, future.exception())
    return None
