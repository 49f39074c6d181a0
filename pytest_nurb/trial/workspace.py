"""The project that an agent is given."""

from pathlib import Path

from pytest_nurb.files import read_text, write_files
from pytest_nurb.task import Instance
from pytest_nurb.task.prompt import starting_files


def create_project(project: Path, instance: Instance, skill: Path) -> None:
    (project / "parts").mkdir(parents=True, exist_ok=True)
    write_files(project, starting_files(instance, read_text(skill)))
