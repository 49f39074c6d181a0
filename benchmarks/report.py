"""The time and memory of `pytest-nurb report`, on made-up rows as large as real ones."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count, islice, product
from pathlib import Path
from typing import Any

from tabulate import tabulate

from pytest_nurb.task.discovery import select_tasks

_STORED = Path(__file__).parents[1] / "tests/stored/schema_1"
_AGENTS, _RUN = 1000, 18


def _rows(published: bool) -> Iterator[dict[str, Any]]:
    first = json.loads(next(_STORED.glob("*/results.jsonl")).read_text().splitlines()[0])
    check = first["checks"][0] | {"stage": "dimension", "message": ""}
    tasks, chance = [task.name for task in select_tasks([], "core")], random.Random(0)
    for run in count():
        for task, trial in product(tasks, (1, 2, 3)):
            score = 1.0 if chance.random() < 0.7 else round(chance.random(), 4)
            checks = [check | {"name": f"check_{n}", "passed": n < 15 * score} for n in range(15)]
            row = first | {"task": task, "seed": run // _AGENTS, "trial": trial, "score": score}
            row |= {"model": f"made-up-{run % _AGENTS}", "harness_s": chance.uniform(30, 900)}
            row |= {"session_id": f"{run}-{task}-{trial}", "checks": checks}
            yield row | {"session_id": None, "checks": None} if published else row


def _measure(rows: int, published: bool, per_run: int) -> list[str]:
    with tempfile.TemporaryDirectory() as name:
        for number, row in enumerate(islice(_rows(published), rows)):
            (run := Path(name, f"run{number // per_run}")).mkdir(exist_ok=True)
            with (run / "results.jsonl").open("a") as file:
                print(json.dumps(row), file=file)
        command = [str(Path(sys.executable).with_name("pytest-nurb")), "report", "."]
        started = time.perf_counter()
        child = subprocess.Popen(command, cwd=name, stdout=subprocess.DEVNULL)
        _, status, used = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
    if status:
        raise SystemExit("report failed")
    cpu = used.ru_utime + used.ru_stime
    return [f"{seconds:.1f}", f"{cpu:.1f}", f"{used.ru_maxrss / 1e3:.0f}"]


def main() -> None:
    cases = [(rows, False, _RUN) for rows in (25_000, 50_000, 100_000, 200_000)]
    cases += [(100_000, False, 100_000), (100_000, True, _RUN)]
    lines = [
        [
            rows,
            "published" if published else "ours",
            -(-rows // per_run),
            *_measure(rows, published, per_run),
        ]
        for rows, published, per_run in cases
    ]
    print(tabulate(lines, ("rows", "layout", "runs", "seconds", "CPU seconds", "MB")))


if __name__ == "__main__":
    main()
