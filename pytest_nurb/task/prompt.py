"""What an agent is given besides an instance's own files."""

from pytest_nurb.task.definition import Instance

IMPORTS = (
    "A part may import the standard library, the project's own files, and nurb with the packages "
    "that come with it, such as build123d, numpy, scipy and trimesh. Nothing else is installed "
    "where it is graded."
)
PREAMBLE = (
    "This work is unattended. Nobody will read a question or open a viewer, so ask nothing and "
    "do not start `nurb dev`. Work in the current directory, and finish the job before you stop. "
    f"{IMPORTS}"
)


def prompt(instance: Instance) -> str:
    return f"{PREAMBLE}\n\n{instance.instruction}"


def skill_files(skill: str) -> dict[str, str]:
    return {"AGENTS.md": skill, "CLAUDE.md": "@AGENTS.md\n"}


def starting_files(instance: Instance, skill: str) -> dict[str, str]:
    return instance.fixture | skill_files(skill)
