"""The tasks and levels to rank by, when not every model has run the same ones."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from pytest_nurb.harness.core.registry import role_of
from pytest_nurb.report.standing import Standing

T = TypeVar("T", bound=int | str)

# There can be exponentially many sets. This many is all of them for up to 9 tasks.
_MOST_SETS = 512


def common_tasks(rows: Sequence[Standing]) -> list[str]:
    scored = _most_have(rows, lambda row: row.tasks)
    return scored or sorted({task for row in rows for task in row.revisions})


def common_levels(rows: Sequence[Standing]) -> list[int]:
    """For the rows of one task. Trials with no level count only where most rows have no others."""
    levelled = [row for row in rows if any(each.level for each in row.task_levels)]
    if 2 * len(levelled) < sum(bool(row.trials) for row in rows):
        return [0]
    scored = _most_have(
        levelled, lambda row: (each.level for each in row.task_levels if each.level)
    )
    return scored or sorted({error.level or 0 for row in rows for error in row.errors})


def _most_have(rows: Sequence[Standing], has: Callable[[Standing], Iterable[T]]) -> list[T]:
    """The largest set that more than half of the models have, or else the one that most have.

    Commands decide only where there is no model, and the reference where there is neither.
    """
    by_role: dict[str, dict[str, set[frozenset[T]]]] = defaultdict(lambda: defaultdict(set))
    for row in rows:
        if row.trials:
            by_role[role_of(row.agent.harness)][row.agent.name].add(frozenset(has(row)))
    if not (models := by_role["model"] or by_role["command"] or by_role["reference"]):
        return []
    # A model has a set of tasks if one of its rows does.
    alike = Counter(map(frozenset, models.values()))

    def holders(tasks: Collection[T]) -> int:
        return sum(n for sets, n in alike.items() if any(s.issuperset(tasks) for s in sets))

    every = sorted({task for sets in alike for tasks in sets for task in tasks})
    needed = min(len(models) // 2 + 1, max(holders([task]) for task in every))
    if holders(every) >= needed:
        return every
    held: dict[tuple[T, ...], int] = {(): len(models)}
    for task in every:
        larger = {(*tasks, task): holders((*tasks, task)) for tasks in held}
        held |= {tasks: count for tasks, count in larger.items() if count >= needed}
        best = sorted(held, key=lambda tasks: (-len(tasks), -held[tasks], tasks))[:_MOST_SETS]
        held = {tasks: held[tasks] for tasks in best}
    return list(next(iter(held)))
