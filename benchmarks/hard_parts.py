"""What the hard tasks' references and stored parts cost to build and to check, in CPU time.

Run it from the top of the repository, as `python -m benchmarks.hard_parts [TASK]...`. It exits with
1 if the checks on any part take too long. `benchmarks.speed` times whole grades.
"""

import contextlib
import csv
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import psutil
import typer
from tabulate import tabulate

from pytest_nurb.grading.candidate import Rejected
from pytest_nurb.grading.measuring import Solid, measure
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.task import Instance, Probe, Task
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import select_tasks

_STORED = Path(__file__).parents[1] / "tests" / "parts"
_MOST_S = 20

Builder = Callable[[Instance, Path | Project | None, Probe | None], bytes]


@contextlib.contextmanager
def builder() -> Iterator[Builder]:
    """Gives the BREP of a project, or else of the reference."""
    worker = Worker()

    def built(instance: Instance, project: Path | Project | None, probe: Probe | None) -> bytes:
        given = project or Project.of_texts(instance, instance.solution())
        (solid,) = worker.build(instance, given, [probe.values if probe else {}])
        if isinstance(solid, Rejected):
            raise solid
        return solid.brep

    with contextlib.closing(worker):
        yield built


def stored(task: Task[Any]) -> Iterator[tuple[str, Instance, Path | None]]:
    yield "reference", task.instance(PUBLIC_SEED), None
    with (_STORED / f"{task.name}.tsv").open(encoding="utf-8") as index:
        for row in csv.DictReader(index, delimiter="\t"):
            yield row["name"], task.instance(int(row["seed"])), _STORED / task.name / row["name"]


def _cpu_s() -> float:
    """Of the servers and their children, living and dead."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def _checks(worker: Worker, instance: Instance, solid: Solid) -> float:
    """As the grader runs them: in a child that has one thread."""
    given = worker.cadquery, worker.limits, instance, instance.measurements
    started = _cpu_s()
    if rejected := measure(*given, solid).rejected:
        raise RuntimeError(rejected)
    return _cpu_s() - started


def _costs(
    built: Builder, worker: Worker, instance: Instance, project: Path | None
) -> tuple[float, float, float]:
    """The checks of a whole grade, with faceting and probes. Then its longest and largest build."""
    checks, builds, sizes = 0.0, [], []
    for number, probe in [(None, None), *enumerate(instance.probes)]:
        started = _cpu_s()
        brep = built(instance, project, probe)
        builds.append(_cpu_s() - started)
        sizes.append(len(brep) / 1e6)
        checks += _checks(worker, instance, Solid(brep, number))
    return checks, max(builds), max(sizes)


def main(names: Annotated[list[str] | None, typer.Argument(metavar="[TASK]...")] = None) -> None:
    """Measure these hard tasks, or else all of them."""
    hard = {task.name: task for task in select_tasks([], "hard")}
    if unknown := [name for name in names or [] if name not in hard]:
        raise typer.BadParameter(f"{unknown[0]} is not one of {', '.join(hard)}")
    tasks = [hard[name] for name in names or hard]
    with builder() as built, contextlib.closing(Worker()) as worker:
        for first in (task.instance(PUBLIC_SEED) for task in tasks):
            _checks(worker, first, Solid(built(first, None, None)))  # only to load the libraries
        rows = [
            (task.name, name, *_costs(built, worker, instance, project))
            for task in tasks
            for name, instance, project in stored(task)
        ]
    typer.echo(tabulate(rows, ["", "", "checks, s", "build, s", "BREP, MB"], floatfmt=".1f"))
    raise typer.Exit(any(row[2] >= _MOST_S for row in rows))


if __name__ == "__main__":
    typer.run(main)
