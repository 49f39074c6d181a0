"""A warm grader that times its grades. The Python of either checkout runs it, as a script.

Each line of input is one part, and each answer its times and its verdict.
"""

import inspect
import json
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

from pytest_nurb.grading.grader import Grader
from pytest_nurb.runtime.server import Server
from pytest_nurb.task.discovery import find_task

_builds: list[float] = []
_run = Server.run


def _timed(server: Server, request: Any) -> Any:
    """A build beside the measuring holds nothing up, so its time is not set aside."""
    started = time.perf_counter()
    outcome = _run(server, request)
    if request.job == "build" and threading.current_thread().name != "nurb-meanwhile":
        _builds.append(time.perf_counter() - started)
    return outcome


def _grade(grader: Grader, task: str, seed: int, level: int | None, project: str | None) -> Any:
    instance = find_task(task).instance(seed, *([level] if level else []))
    with tempfile.TemporaryDirectory() as reference:
        for name, text in {} if project else (instance.fixture | instance.solution()).items():
            Path(reference, name).parent.mkdir(parents=True, exist_ok=True)
            Path(reference, name).write_text(text, encoding="utf-8")
        _builds.clear()
        started = time.perf_counter()
        grade = grader.grade(instance, Path(project or reference))
        seconds = time.perf_counter() - started
    return {
        "seconds": seconds,
        "builds_s": sum(_builds),
        "built": grade.built,
        "score": grade.score,
    }


def main() -> None:
    Server.run = _timed  # type: ignore[method-assign,assignment]
    has_cache = "cache" in inspect.signature(Grader).parameters
    with Grader(cache=False) if has_cache else Grader() as grader:
        for line in sys.stdin:
            print(json.dumps(_grade(grader, **json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
