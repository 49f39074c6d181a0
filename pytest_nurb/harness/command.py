"""Any program as the agent: run by the shell in the project, with the instruction on stdin."""

import os
import re
import shutil
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest
from pytest_nurb.harness.core import command_report
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.harness.core.failures import Failure
from pytest_nurb.harness.core.trace import Recording, Trace
from pytest_nurb.harness.core.workplace import Launch, Workplace
from pytest_nurb.task import Instance

# These would point the agent, or the runtime's Python, back at the run that started it.
_OURS = ("PYTEST_*", "PYTHON*", "VIRTUAL_ENV*", "OLDPWD*")


class ShellCommand(Harness):
    name = "command"
    role = "command"
    adapter_version = 2
    reports_cost = True  # it may. If a session does not, a run with a budget stops there

    def check_options(self) -> None:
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

    def launch(self, workplace: Workplace) -> Launch:
        place, runtime = workplace.place, workplace.runtime
        # Only `nurb` goes first: the user's agent needs the user's own `python`.
        (tools := place.scratch / "tools").mkdir()
        (tools / "nurb").symlink_to(runtime.bin / "nurb")
        path = [str(tools), self.host.path, str(runtime.bin)]
        environment = {
            "PATH": os.pathsep.join(path),
            "NURB_MODEL": self.model or "",
            "NURB_EFFORT": self.effort or "",
            command_report.VARIABLE: str(place.home / command_report.NAME),
        }
        environment |= place.variables if workplace.confine else {}
        words = self._words() if workplace.confine else []
        programs = filter(None, map(shutil.which, ["python3", "python", "node", *words]))
        return Launch(
            argv=["/bin/sh", "-c", self.command or ""],
            environment=environment,
            inherited=["*"],
            withheld=_OURS,
            programs=[Path(each) for each in programs if each.startswith("/")],
            readable=[Path(w) for w in words if w.startswith("/") and os.path.isfile(w)],  # noqa: PTH113 - never raises
        )

    def trace(self, recording: Recording) -> Trace:
        ended = recording.exit
        trace = command_report.read_report(recording.home / command_report.NAME)
        if not (trace.ending or ended.stopped or ended.by_signal):
            hints = ["It runs in the project, so use absolute paths"] if ended.code == 127 else []
            message = ". ".join([f"it {recording.describe()}", *hints, *trace.warnings])
            trace.ending = Failure("command", message) if ended.code else "finished"
        return trace

    def _words(self) -> list[str]:
        """Whatever in the command could name a program or a file, quoted or not."""
        command = self.command or ""
        quoted = re.findall(r"""(?=['"](/[^'"\n]*)['"])""", command)
        return sorted({*quoted, *re.findall(r"""[^\s'";&|<>()=`]+""", command)})


HARNESS = ShellCommand
