"""A few graders for many trials. Agents mostly wait, and a warm grader holds about 1 GB."""

import os
from pathlib import Path

from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.grader import Grader
from pytest_nurb.task import Instance


def graders_for(workers: int) -> int:
    """As many as fit in 4 GB beside the workers."""
    return 2 if 2 <= workers <= 8 and (os.cpu_count() or 1) > 1 else 1


class GraderPool:
    def __init__(self, size: int, nurb: str | None = None) -> None:
        self._grader, self._nurb = Grader(size), nurb

    def grade(self, instance: Instance, project: Path) -> Grade:
        return self._grader.grade_trial(instance, project, self._nurb)

    def close(self) -> None:
        self._grader.close()
