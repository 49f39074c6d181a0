"""Any program as the agent: run by the shell in the project, with the instruction on stdin."""

import os
import tempfile
from pathlib import Path

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.files import digest
from pytest_nurb.harness._base import Assignment, Finished, Harness
from pytest_nurb.task import Instance


class ShellCommand(Harness):
    name = "command"

    def __post_init__(self) -> None:
        if not (self.command or "").strip():
            raise BadInput("--harness command needs --agent-command 'CMD'")

    @property
    def model_label(self) -> str:
        # Two unnamed commands must not share a results folder.
        return self.model or self.version()

    def inputs(self, instance: Instance) -> list[str]:
        return [self.command or ""]

    def version(self) -> str:
        return digest(self.command or "")[:8]

    def run(self, assignment: Assignment) -> Finished:
        with tempfile.TemporaryDirectory() as tools:
            # Only `nurb` goes first: the user's agent needs the user's own `python`.
            Path(tools, "nurb").symlink_to(assignment.runtime.bin / "nurb")
            path = [tools, os.environ.get("PATH", os.defpath), str(assignment.runtime.bin)]
            variables = {"PATH": os.pathsep.join(path)}
            ended = assignment.run(["/bin/sh", "-c", self.command or ""], variables)
        if ended.code and not ended.capped:
            hint = ". It runs in the project, so use absolute paths" if ended.code == 127 else ""
            raise MeasurementFailed(f"the agent command {assignment.describe(ended)}{hint}")
        return Finished(censored=ended.capped)


HARNESS = ShellCommand
