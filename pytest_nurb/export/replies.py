"""What the adapters that run on an event loop share: choosing instances, and grading replies."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.grader import Grader, default_workers
from pytest_nurb.task import Instance
from pytest_nurb.task.instances import instance_of_row, instances
from pytest_nurb.task.seeds import parse_split

Spelled = int | str | Sequence[int | str]
"""Seeds or levels as a command line delivers them: `13`, `"1-5,8"`, or that cut at its commas."""


def chosen_instances(
    task: str | Sequence[str] | None,
    suite: str | None,
    seeds: Spelled,
    levels: Spelled | None,
    split: str | None,
) -> Iterator[Instance]:
    return instances(
        task,
        suite=suite,
        seeds=_joined(seeds),
        levels=None if levels is None else _joined(levels),
        split=parse_split(split),
    )


@cache
def shared_grader(workers: int | None) -> Grader:
    """One for the process. Its workers start when they are first needed, and end at exit."""
    return Grader(default_workers() if workers is None else workers)


async def grade_reply(grader: Grader, task: str, seed: int, level: int | None, reply: str) -> Grade:
    """A fault in grading is raised, so that it never becomes a reward."""
    # Making an instance can take a second, so that is kept off the loop too.
    grading = await asyncio.to_thread(
        lambda: grader.submit(instance_of_row(task, seed, level), completion=reply)
    )
    return await asyncio.wrap_future(grading)


def _joined(numbers: Spelled) -> str:
    if isinstance(numbers, str) or not isinstance(numbers, Iterable):
        return str(numbers)
    return ",".join(map(str, numbers))
