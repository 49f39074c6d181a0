"""Which instances a choice of tasks, seeds, levels and a split stands for."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pytest_nurb.errors import BadInput
from pytest_nurb.task.definition import Instance, Task
from pytest_nurb.task.seeds import Split, instance_name, split_of


class Selected(NamedTuple):
    """An instance that is not made yet, since making one can take a second."""

    task: Task[Any]
    seed: int
    level: int | None = None

    def __str__(self) -> str:
        return instance_name(self.task.name, self.seed, self.level)

    def instance(self) -> Instance:
        return self.task.instance(self.seed, self.level)


@lru_cache(maxsize=32)
def recent_instance(selected: Selected) -> Instance:
    """For long lists of work. To hold every instance, each with its files, would take gigabytes."""
    return selected.instance()


def select_instances(
    tasks: Sequence[Task[Any]],
    seeds: Iterable[int],
    levels: Collection[int] | None = None,
    split: Split | None = None,
) -> Iterator[Selected]:
    """Seed after seed, so that any first few cover every task and level.

    A choice that cannot be met is refused at once. The seeds may be endless.
    """
    of_one_seed = task_levels(tasks, levels)
    kept = seeds_in(split, seeds)
    return (Selected(task, seed, level) for seed in kept for task, level in of_one_seed)


def task_levels(
    tasks: Sequence[Task[Any]], levels: Collection[int] | None
) -> list[tuple[Task[Any], int | None]]:
    """Each task at each of these levels that it has, or at all. One with no levels comes once."""
    if levels is None:
        return [(task, level) for task in tasks for level in task.every_level]
    if not levels:
        raise BadInput("no level was chosen. Leave the levels out to get them all")
    if not (levelled := [task for task in tasks if task.levels]):
        names = ", ".join(task.name for task in tasks)
        raise BadInput(f"levels were asked for, but no chosen task has any: {names}")
    for level in levels:
        max(levelled, key=lambda task: task.levels).at_level(level)
    for task in levelled:
        task.at_level(min(levels))
    return [
        (task, level)
        for task in tasks
        for level in (dict.fromkeys(levels) if task.levels else [None])
        if level in task.every_level
    ]


def stated(task: Task[Any], seed: int, level: int | None) -> Selected:
    """From data, where a missing level is more likely lost than meant to be the first."""
    if task.levels and level is None:
        raise BadInput(f"task {task.name} has levels 1 to {task.levels}, and no level is given")
    return Selected(task, seed, level)


def stated_instance(task: Task[Any], seed: int, level: int | None) -> Instance:
    return recent_instance(stated(task, seed, level))


def seeds_in(split: Split | None, seeds: Iterable[int]) -> Iterable[int]:
    if split is None:
        return seeds
    if isinstance(seeds, Collection) and split not in map(split_of, seeds):
        raise BadInput(
            f"none of the seeds is in the {split} split. Multiples of 5 are test seeds, "
            "and the others are train seeds"
        )
    return (seed for seed in seeds if split_of(seed) == split)
