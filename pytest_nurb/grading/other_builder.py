"""Grading a part that was written for another nurb.

That nurb builds it, since it may use a new API. The pinned one judges its printability, so that
changing a rule cannot move a score.
"""

import threading
from dataclasses import replace
from pathlib import Path

from pytest_nurb.grading.building import nurb_launch
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.pool import GraderPool
from pytest_nurb.runtime.environment import Runtime, ensure_runtime
from pytest_nurb.runtime.other_nurb import OtherNurb
from pytest_nurb.runtime.protocol import Outcome, Request
from pytest_nurb.runtime.server import Launch, Server
from pytest_nurb.task import Instance


class OtherBuilderPool(GraderPool):
    """One grader, because it holds three kernels."""

    def __init__(self, nurb: OtherNurb) -> None:
        self._nurb, self._grader = nurb, _Grader(nurb)
        self._lock = threading.Lock()
        self._loaded: tuple[Runtime, Runtime] | None = None

    def grade(self, instance: Instance, project: Path) -> Grade:
        with self._lock:
            if (runtimes := (ensure_runtime(), self._nurb.runtime())) != self._loaded:
                self._grader.close()
                self._loaded = runtimes
            return self._grader.grade(instance, project)

    def close(self) -> None:
        if self._lock.acquire(blocking=False):  # a busy one ends with this process
            self._grader.close()
            self._lock.release()


class _Grader(Grader):
    def __init__(self, nurb: OtherNurb) -> None:
        super().__init__()
        self._nurb = _Builder(nurb, judge=self._nurb)


class _Builder(Server):
    def __init__(self, nurb: OtherNurb, judge: Server) -> None:
        def launch() -> Launch:
            pinned = nurb_launch()
            return replace(pinned, python=[str(nurb.runtime().python), *pinned.python[1:]])

        super().__init__(nurb.label, launch)
        self._judge = judge

    def run(self, request: Request) -> Outcome:
        return super().run(request) if request.job == "build" else self._judge.run(request)

    def close(self) -> None:
        super().close()
        self._judge.close()
