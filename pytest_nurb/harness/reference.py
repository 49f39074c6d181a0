"""The embedded agent: it writes the task's own solution. Its rows are no model's results."""

import time
from importlib.metadata import version

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.harness.core.supervisor import TRANSCRIPT, Exit
from pytest_nurb.harness.core.trace import Recording, Trace
from pytest_nurb.harness.core.workplace import Launch, Workplace
from pytest_nurb.task import Instance


class Reference(Harness):
    name = "reference"
    role = "reference"
    free = True

    def inputs(self, instance: Instance) -> list[str]:
        if not instance.task.has_reference:
            raise BadInput(f"{instance.task.name} has no reference.py in {instance.task.folder}")
        return list(instance.solution().values())

    def version(self) -> str:
        return version("pytest-nurb")

    def launch(self, workplace: Workplace) -> Launch:
        return Launch(argv=[], environment={})  # it runs no program

    def run(self, instance: Instance, workplace: Workplace) -> Exit:
        started, files = time.monotonic(), instance.solution()
        for name, text in files.items():
            (workplace.place.project / name).write_text(text, encoding="utf-8")
        (workplace.record / TRANSCRIPT).write_text("".join(f"wrote {name}\n" for name in files))
        return Exit(code=0, seconds=time.monotonic() - started)

    def trace(self, recording: Recording) -> Trace:
        return Trace(ending=None if recording.exit.stopped else "finished")


HARNESS = Reference
