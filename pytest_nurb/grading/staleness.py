"""The one rule for whether a stored grade still stands."""

from dataclasses import dataclass

from pytest_nurb.files import digest
from pytest_nurb.grading.project import Project
from pytest_nurb.task import Instance


@dataclass(frozen=True)
class Inputs:
    """A grade of one instance stands for as long as these are the same."""

    files: str
    """The project's digest."""
    revision: str
    """The instance's `benchmark_revision`."""

    @classmethod
    def of(cls, project: Project, revision: str) -> "Inputs":
        return cls(project.digest(), revision)

    def key(self, instance: Instance) -> str:
        """For a cache that holds the grades of many instances."""
        level = [str(instance.level)] if instance.level else []
        return digest(instance.task.name, str(instance.seed), *level, self.files, self.revision)
