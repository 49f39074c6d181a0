"""How fast grading is, as ratios from one run, with no result kept between grades.

Run it on an idle Linux machine with two cores or more. It exits with 1 if a target is missed.
"""

import csv
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import Annotated

import psutil
import typer
from tabulate import tabulate

from pytest_nurb.files import write_files
from pytest_nurb.grading.building import Recipe, nurb_launch
from pytest_nurb.grading.candidate import Candidate
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.idle_cores import Pace
from pytest_nurb.grading.measuring import cadquery_launch
from pytest_nurb.grading.scoring import Scoring, every_size
from pytest_nurb.processes import UNREADABLE
from pytest_nurb.proof import cases
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.runtime.protocol import Limits
from pytest_nurb.runtime.server import Server
from pytest_nurb.task import Instance
from pytest_nurb.task.discovery import find_task, select_tasks

_STORED = Path(__file__).parents[1] / "tests/parts"
_FAULTY_EACH = 3


@dataclass(frozen=True)
class Sample:
    group: str
    name: str
    instance: Instance
    project: Path


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        return not (self.at_least or 0) <= self.value <= (self.at_most or float("inf"))

    def cells(self) -> list[str]:
        target = (
            f"≤ {self.at_most}" if self.at_most else f"≥ {self.at_least}" if self.at_least else ""
        )
        return [self.name, f"{self.value:.2f}", target, "MISSED" * self.missed]


def main(
    times: Annotated[bool, typer.Option(help="Measure the ratios of times.")] = True,
    grades: Annotated[int, typer.Option(help="Watch memory over this many grades.")] = 1000,
) -> None:
    with tempfile.TemporaryDirectory() as name:
        samples = list(_samples(Path(name)))
        figures = [*_times(samples, Path(name))] if times else []
        figures += _memory(samples, grades) if grades else []
    typer.echo(tabulate([figure.cells() for figure in figures], disable_numparse=True))
    raise typer.Exit(any(figure.missed for figure in figures))


def _samples(folder: Path) -> Iterator[Sample]:
    for task in select_tasks([], "core"):
        instance = task.instance(13)
        faulty = [case for case in cases(instance) if not case.harmless]
        chosen = faulty[:: -(-len(faulty) // _FAULTY_EACH)]
        made = [("reference", "reference", instance.solution())]
        for group, name, files in (*made, *(("faulty", c.name, c.files) for c in chosen)):
            project = Path(tempfile.mkdtemp(dir=folder))
            write_files(project, {**instance.fixture, **files})
            yield Sample(group, f"{task.name} {name}", instance, project)
    with (_STORED / "index.tsv").open(encoding="utf-8") as index:
        for row in csv.DictReader(index, delimiter="\t"):
            instance = find_task(row["task"]).instance(int(row["seed"]))
            project = _STORED / row["task"] / row["name"]
            yield Sample("stored", f"{row['task']} {row['name']}", instance, project)


def _times(samples: Sequence[Sample], folder: Path) -> Iterator[Figure]:
    floors, ours = _floors_and_grades(samples, folder)
    yield Figure(f"grade / floor, over {len(samples)} parts", sum(ours) / sum(floors), at_most=2)
    for group in ("reference", "faulty", "stored"):
        among = [i for i, sample in enumerate(samples) if sample.group == group]
        ratio = sum(ours[i] for i in among) / sum(floors[i] for i in among)
        yield Figure(f"  the {len(among)} {group} parts", ratio)
    # Half a second is always allowed, which is four times a floor of an eighth.
    ratios = [grade / max(floor, 0.125) for grade, floor in zip(ours, floors, strict=True)]
    worst = ratios.index(max(ratios))
    yield Figure(f"grade / floor, worst: {samples[worst].name}", ratios[worst], at_most=4)

    middle = sorted(range(len(ours)), key=ours.__getitem__)[len(ours) // 2]
    typical = samples[middle]
    yield Figure(f"seconds for the median part, {typical.name}", ours[middle])
    yield Figure("throughput / a cold build and a cold scorer", _speed_up(typical), at_least=10)
    command = [Path(sys.executable).with_name("pytest-nurb"), "grade", typical.instance.task.name]
    command += [typical.project, "--seed", str(typical.instance.seed)]
    bare = _seconds(partial(_run, sys.executable, "-c", "import cadquery"), 3) + floors[middle]
    once = _seconds(partial(_run, *command), 3)
    yield Figure("cold `grade` / (import cadquery + floor)", once / bare, at_most=1.5)
    yield Figure("two workers / one", _two_over_one(samples), at_least=1.8)
    yield Figure("unrelated pytest run, with / without", _slowdown(folder), at_most=1.03)


def _floors_and_grades(samples: Sequence[Sample], folder: Path) -> tuple[list[float], list[float]]:
    """Part by part, so that both meet the same machine."""
    script = [ensure_runtime().python, "-B", Path(__file__).with_name("floor.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    floors, ours = [], []
    with (
        subprocess.Popen(script, env=nurb_launch().environment, text=True, **pipes) as floor,  # type: ignore[call-overload]
        Grader() as grader,
    ):

        def both(sample: Sample) -> tuple[float, float]:
            print(json.dumps(list(_builds(sample, folder))), file=floor.stdin, flush=True)
            least = float(floor.stdout.readline())
            return least, _seconds(partial(grader.grade, sample.instance, sample.project))

        both(samples[0])  # only to warm them up
        for sample in samples:
            turns = [both(sample)]
            # A pause of the machine's can double a short time, and so make a part the worst.
            turns += [both(sample) for _ in range(2 if turns[0][1] < 5 else 0)]
            floors.append(median(least for least, _ in turns))
            ours.append(median(grade for _, grade in turns))
            typer.echo(f"{floors[-1]:6.2f} {ours[-1]:6.2f}  {sample.name}", err=True)
    return floors, ours


def _builds(sample: Sample, folder: Path) -> Iterator[tuple[str, str, dict[str, object]]]:
    candidate = Candidate(sample.instance, sample.project)
    for values in every_size(sample.instance):
        recipe = Recipe.at(sample.instance, candidate, values)
        project = recipe.project(candidate, Path(tempfile.mkdtemp(dir=folder)))
        yield str(project), candidate.part, dict(recipe.overrides)


def _speed_up(sample: Sample) -> float:
    """By turns, so that both meet the same machine."""
    with Grader() as grader:
        warm = partial(grader.grade, sample.instance, sample.project)
        warm()
        cold = partial(_grade_in_cold_processes, sample)
        return median(_seconds(cold) / _seconds(warm, 5) for _ in range(5))


def _grade_in_cold_processes(sample: Sample) -> None:
    """Each kernel loads when it is first needed, one after the other."""
    with (
        closing(Server("nurb", nurb_launch)) as nurb,
        closing(Server("cadquery", cadquery_launch)) as cadquery,
    ):
        candidate = Candidate(sample.instance, sample.project)
        Scoring(nurb, nurb, cadquery, Limits(), sample.instance, candidate, Pace()).grade()


def _two_over_one(samples: Sequence[Sample]) -> float:
    """By turns, and from one queue, as a batch's workers are fed."""
    parts = [sample for sample in samples if sample.group != "stored"]

    def work(queue: Iterator[Sample], grader: Grader) -> None:
        for sample in queue:
            grader.grade(sample.instance, sample.project)

    with Grader() as one, Grader() as other, ThreadPoolExecutor(2) as pool:

        def seconds(*graders: Grader) -> float:
            return _seconds(lambda: list(pool.map(partial(work, iter(parts)), graders)))

        seconds(one, other)
        return median(seconds(one) / seconds(one, other) for _ in range(5))


def _slowdown(folder: Path) -> float:
    tests = "import pytest\n@pytest.mark.parametrize('n', range(100))\ndef test_it(n): pass\n"
    (file := folder / "unrelated/test_it.py").parent.mkdir()
    file.write_text(tests)
    run = partial(_run, sys.executable, "-m", "pytest", file)
    return median(_seconds(run) / _seconds(partial(run, "-p", "no:nurb")) for _ in range(15))


def _memory(samples: Sequence[Sample], grades: int) -> list[Figure]:
    """Every part once, for the peak, and then the quickest task's over and over."""
    quick = [sample for sample in samples if sample.instance.task.name == "leg_cup"]
    quick = [sample for sample in quick if sample.group != "stored"]
    queue = [*samples, *quick * grades][:grades]
    between: list[float] = []
    peak = 0.0
    with Grader() as grader, ThreadPoolExecutor(1) as pool:
        for sample in queue:
            grading = pool.submit(grader.grade, sample.instance, sample.project)
            while len(between) < len(samples) and not grading.done():
                peak = max(peak, _gigabytes())
                time.sleep(0.2)
            grading.result()
            between.append(_gigabytes(shared_once=False))
    tenth = max(1, grades // 10)
    growth = median(between[-tenth:]) / median(between[:tenth])
    return [
        Figure("peak GB of a worker", peak, at_most=1.5),
        Figure(f"memory, last tenth of {grades} grades / first", growth, at_most=1.05),
    ]


def _gigabytes(shared_once: bool = True) -> float:
    total = 0
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        try:
            total += process.memory_full_info().pss if shared_once else process.memory_info().rss
        except UNREADABLE:
            continue
    return total / 1e9


def _run(*command: object) -> None:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode > 1:
        raise SystemExit(f"{command} failed: {done.stderr}")


def _seconds(work: Callable[[], object], repeats: int = 1) -> float:
    def once() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return median(once() for _ in range(repeats))


if __name__ == "__main__":
    typer.run(main)
