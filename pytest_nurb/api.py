"""The public Python API. docs/batch.md describes it."""

import operator
import os
from concurrent.futures import Future
from pathlib import Path
from typing import Self

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.workers import Workers, grade_files
from pytest_nurb.task import Instance
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.measurements import FILENAME
from pytest_nurb.task.seeds import parse_seed

__all__ = ["BadInput", "Grade", "Grader", "MeasurementFailed"]


class Grader:
    """Grades parts, up to `workers` at once. Any number of threads may share one.

    A worker loads its kernels when it is first needed, and stays warm until `close()`.
    """

    def __init__(self, workers: int = 1) -> None:
        self._workers = Workers(workers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._workers.close(cancel=kind is not None)

    def close(self) -> None:
        """Finish what was submitted, and end the workers."""
        self._workers.close()

    def grade(
        self,
        task: str | os.PathLike[str],
        project: str | os.PathLike[str] | None = None,
        *,
        source: str | None = None,
        measurements: str | None = None,
        seed: int = PUBLIC_SEED,
    ) -> Grade:
        """Grade a project folder, or else a part's source and, if it has one, its measurements.

        Whatever is wrong with the part lowers its score. A mistake in the call raises `BadInput`,
        and a fault in grading raises `MeasurementFailed`.
        """
        return self.submit(
            task, project, source=source, measurements=measurements, seed=seed
        ).result()

    def submit(
        self,
        task: str | os.PathLike[str],
        project: str | os.PathLike[str] | None = None,
        *,
        source: str | None = None,
        measurements: str | None = None,
        seed: int = PUBLIC_SEED,
    ) -> Future[Grade]:
        """`grade`, without waiting. `BadInput` is raised here; the future holds any other error."""
        instance = _instance(task, seed)
        if project is not None and source is None and measurements is None:
            folder = _folder(project)
            return self._workers.submit(lambda grader: grader.grade(instance, folder))
        if project is not None or source is None:
            raise BadInput("give either a project folder, or source= and perhaps measurements=")
        files = {instance.part_path: source}
        if measurements is not None:
            files[FILENAME] = measurements
        for text in files.values():
            if not isinstance(text, str):
                raise BadInput(f"source= and measurements= take a str, not a {type(text).__name__}")
        return self._workers.submit(lambda grader: grade_files(grader, instance, files))


def _instance(task: str | os.PathLike[str], seed: int) -> Instance:
    try:
        number = parse_seed(str(operator.index(seed)))
    except TypeError:
        raise BadInput(f"the seed must be a whole number, not {seed!r}") from None
    return find_task(task if isinstance(task, str) else str(Path(task).resolve())).instance(number)


def _folder(project: str | os.PathLike[str]) -> Path:
    # Unlike Path.is_dir, this takes a source passed by mistake for no folder, however long it is.
    if not os.path.isdir(project):  # noqa: PTH112
        raise BadInput(
            f"{os.fspath(project)[:200]!r} is not a folder. "
            "Give the one that holds parts/, or a part's text as source="
        )
    return Path(project).resolve()
