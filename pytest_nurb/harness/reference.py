"""The embedded agent: it writes the task's own solution. Its rows are no model's results."""

from importlib.metadata import version

from pytest_nurb.errors import BadInput
from pytest_nurb.harness._base import Assignment, Finished, Harness
from pytest_nurb.task import Instance


class Reference(Harness):
    name = "reference"
    free = True

    def inputs(self, instance: Instance) -> list[str]:
        if not (instance.task.folder / "reference.py").is_file():
            raise BadInput(f"{instance.task.name} has no reference.py in {instance.task.folder}")
        return list(instance.solution().values())

    def version(self) -> str:
        return version("pytest-nurb")

    def run(self, assignment: Assignment) -> Finished:
        files = assignment.instance.solution()
        for name, text in files.items():
            (assignment.project / name).write_text(text, encoding="utf-8")
        assignment.transcript.write_text("".join(f"wrote {name}\n" for name in files))
        return Finished()


HARNESS = Reference
