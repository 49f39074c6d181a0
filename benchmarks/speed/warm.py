"""Single grades on a warm worker that has the whole machine."""

import contextlib
import csv
import json
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks.speed.setting import ENVIRONMENT, Checkout, Sample, Setting
from benchmarks.targets import Figure
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import select_tasks

_STORED = Path(__file__).parents[2] / "tests/parts"
_COMPOSITE_SEEDS = range(1, 11)
_COMPOSITE_MOST_S = {1: 0.5, 5: 5}


@dataclass(frozen=True)
class _Timed:
    seconds: float
    builds_s: float
    built: bool
    score: float

    @property
    def builds_aside(self) -> float:
        return self.seconds - self.builds_s


_Grade = Callable[[Sample], _Timed]


def hard(setting: Setting) -> Iterator[Figure]:
    """Each side grades its own reference, with its own checks."""
    totals, failed = [0.0, 0.0], []
    with _graders(setting) as graders:
        for task in select_tasks([], "hard"):
            sample = Sample(task.name, PUBLIC_SEED)
            # The first turn loads the task and its libraries.
            turns = [[grade(sample) for grade in graders] for _ in range(1 + setting.repeats)]
            failed += [task.name] * any(each.score < 1 for turn in turns for each in turn)
            times = [median(each.seconds for each in side) for side in zip(*turns[1:], strict=True)]
            yield Figure(f"{task.name}'s reference, s", times[0])
            if setting.release:
                yield Figure(f"- times as fast as 95637ef's {times[1]:.1f} s", times[1] / times[0])
                totals = [total + each for total, each in zip(totals, times, strict=True)]
    if setting.release:
        yield Figure("All four, times as fast as 95637ef", totals[1] / totals[0], at_least=3)
    yield Figure.none_of("Hard references that do not score 1", failed)


def core(setting: Setting) -> Iterator[Figure]:
    """The stored parts and the peer's. The slowest few are timed again, and their median counts."""
    with (_STORED / "index.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    stored = {Sample(r["task"], int(r["seed"]), _STORED / r["task"] / r["name"]): r for r in rows}
    samples = [*stored, *setting.published()]
    with _graders(setting) as graders:
        for name, grade in zip(("ours", "95637ef"), graders, strict=False):
            for task in select_tasks([], "core"):
                grade(Sample(task.name, PUBLIC_SEED))
            timed = {sample: grade(sample) for sample in samples}
            seconds = {sample: each.builds_aside for sample, each in timed.items()}
            slowest = sorted(samples, key=seconds.__getitem__)[-3:]
            for sample in slowest:
                again = [grade(sample).builds_aside for _ in range(setting.repeats - 1)]
                seconds[sample] = median([seconds[sample], *again])
            worst = max(samples, key=seconds.__getitem__)
            said = f"{len(samples)} core parts, builds aside, {name}: median, s"
            yield Figure(said, median(seconds.values()))
            yield Figure(f"- worst, {worst}", seconds[worst], at_most=3 if name == "ours" else None)
            if name == "ours":
                moved = [
                    str(s) for s, row in stored.items() if timed[s].score != float(row["score"])
                ]
                yield Figure.none_of("Stored parts whose score is not the one on file", moved)


def composite(setting: Setting) -> Iterator[Figure]:
    """Each instance is new to the worker, as in training. 95637ef has no such task."""
    failed = []
    with _grader(setting.ours) as grade:
        for level, most in _COMPOSITE_MOST_S.items():
            for seed in (101, 102):
                grade(Sample("composite", seed, level=level))
            timed = {s: grade(Sample("composite", s, level=level)) for s in _COMPOSITE_SEEDS}
            failed += [f"level {level} seed {s}" for s, each in timed.items() if each.score < 1]
            seconds = [each.builds_aside for each in timed.values()]
            said = f"{len(seconds)} composite references at level {level}, builds aside: median, s"
            yield Figure(said, median(seconds))
            yield Figure("- worst", max(seconds), at_most=most)
            yield Figure("- builds, median", median(each.builds_s for each in timed.values()))
    yield Figure.none_of("Composite references that do not score 1", failed)


@contextlib.contextmanager
def _graders(setting: Setting) -> Iterator[list[_Grade]]:
    with contextlib.ExitStack() as stack:
        sides = filter(None, (setting.ours, setting.release))
        yield [stack.enter_context(_grader(side)) for side in sides]


@contextlib.contextmanager
def _grader(side: Checkout) -> Iterator[_Grade]:
    command = side.python, "-P", Path(__file__).with_name("grading.py")
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=ENVIRONMENT, text=True, stdin=pipe, stdout=pipe) as process:

        def grade(sample: Sample) -> _Timed:
            assert process.stdout
            asked = {"task": sample.task, "seed": sample.seed, "level": sample.level}
            project = {"project": sample.project and str(sample.project)}
            print(json.dumps(asked | project), file=process.stdin, flush=True)
            if not (answer := process.stdout.readline()):
                raise SystemExit(f"{side.folder} could not grade {sample}")
            return _Timed(**json.loads(answer))

        yield grade
