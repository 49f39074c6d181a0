"""A few graders for many trials. Agents mostly wait, and a warm grader holds about 1 GB."""

import os
from pathlib import Path

from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.workers import Workers
from pytest_nurb.runtime.environment import Runtime, ensure_runtime
from pytest_nurb.task import Instance


def graders_for(workers: int) -> int:
    """As many as fit in 4 GB beside the workers."""
    return 2 if 2 <= workers <= 8 and (os.cpu_count() or 1) > 1 else 1


class GraderPool:
    def __init__(self, size: int) -> None:
        self._workers = Workers(size)
        self._runtimes: dict[Grader, Runtime] = {}

    def grade(self, instance: Instance, project: Path) -> Grade:
        with self._workers.borrowed() as grader:
            # If an agent edited the runtime, a warm server could still import from it.
            if (runtime := ensure_runtime()) != self._runtimes.get(grader):
                grader.close()
                self._runtimes[grader] = runtime
            return grader.grade(instance, project)

    def close(self) -> None:
        self._workers.close()
