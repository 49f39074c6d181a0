"""What a second worker gains, and what the plugin costs a run that does not use it."""

import sys
import time
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.speed.setting import Setting, run
from benchmarks.targets import Figure
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.project import Project
from pytest_nurb.task.discovery import select_tasks


def workers(setting: Setting) -> Iterator[Figure]:
    """One worker uses idle cores too, so two are less than twice as fast."""
    instances = [task.instance(seed) for seed in range(1, 5) for task in select_tasks([], "core")]
    parts = [(each, Project.of_texts(each, each.solution())) for each in instances]

    def per_second(grader: Grader) -> float:
        started = time.perf_counter()
        for future in [grader.submit(*part) for part in parts]:
            future.result()
        return len(parts) / (time.perf_counter() - started)

    for count in (1, 2):
        with Grader(count, cache=False) as grader:
            rates = [per_second(grader) for _ in range(1 + setting.repeats)]
        yield Figure(f"Core references a second, Grader({count})", median(rates[1:]))


def plugin(setting: Setting) -> Iterator[Figure]:
    tests = "import pytest\n@pytest.mark.parametrize('n', range(100))\ndef test_it(n): pass\n"
    ((folder := setting.folder()) / "test_it.py").write_text(tests, encoding="utf-8")
    pytest = partial(run, sys.executable, "-m", "pytest", folder=folder)
    turns = range(5 * setting.repeats)
    ratio = median(pytest().seconds / pytest("-p", "no:nurb").seconds for _ in turns)
    yield Figure("An unrelated pytest run, with the plugin to without", ratio, at_most=1.03)
