"""Running one command in a sandbox, with no run around it."""

import os

import pytest

from pytest_nurb.harness.core.workplace import Launch
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.task.discovery import BUILTIN
from pytest_nurb.trial.answer_key import PACKAGE
from pytest_nurb.trial.sandbox import Sandbox, why_no_sandbox
from pytest_nurb.trial.sandbox.view import View

needs_sandbox = pytest.mark.skipif(
    bool(why_no_sandbox()) and not os.environ.get("CI"), reason="needs a sandbox"
)
VIEW = View([PACKAGE, BUILTIN.resolve()], [])
WHOLE, LIGHT = Sandbox(VIEW), Sandbox(VIEW, light=True)


def attempts(commands):
    """A shell command that prints the name of each of these that succeeds."""
    return "; ".join(f"({c}) >/dev/null 2>&1 && echo {n}" for n, c in commands.items()) + "; true"


def printed(surroundings, command):
    runtime = ensure_runtime()
    with surroundings.throwaway(runtime) as workplace:
        variables = workplace.place.variables | {"PATH": f"{runtime.bin}:/usr/bin:/bin"}
        workplace.run(Launch(["/bin/sh", "-c", command], variables, ["*_PROXY", "*_proxy"]))
        return (workplace.record / "transcript.txt").read_text()


def program(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    return folder / name
