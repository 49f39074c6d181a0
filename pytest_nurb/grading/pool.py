"""A few graders for many trials. Agents mostly wait, and a warm grader holds about 1 GB."""

import os
import queue
from pathlib import Path

from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.grader import Grader
from pytest_nurb.runtime.environment import Runtime, ensure_runtime
from pytest_nurb.task import Instance


def graders_for(workers: int) -> int:
    """As many as fit in 4 GB beside the workers."""
    return 2 if 2 <= workers <= 8 and (os.cpu_count() or 1) > 1 else 1


class GraderPool:
    def __init__(self, size: int) -> None:
        self._runtimes: dict[Grader, Runtime | None] = {Grader(): None for _ in range(size)}
        # Last in, first out, so that a second grader warms up only if two parts ever wait at once.
        self._idle: queue.LifoQueue[Grader] = queue.LifoQueue()
        for grader in self._runtimes:
            self._idle.put(grader)

    def grade(self, instance: Instance, project: Path) -> Grade:
        grader = self._idle.get()
        try:
            # If an agent edited the runtime, a warm server could still import from it.
            if (runtime := ensure_runtime()) != self._runtimes[grader]:
                grader.close()
                self._runtimes[grader] = runtime
            return grader.grade(instance, project)
        finally:
            self._idle.put(grader)

    def close(self) -> None:
        """A grader that is still busy ends with this process."""
        while not self._idle.empty():
            self._idle.get().close()
