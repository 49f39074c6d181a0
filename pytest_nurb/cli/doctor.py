"""Check that this machine can build and grade parts. Exits with 1 if it cannot."""

from collections.abc import Callable

import typer

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.project import Project
from pytest_nurb.harness import AgentCli, find_harness
from pytest_nurb.harness.core.registry import declared_names
from pytest_nurb.runtime import confinement, landlock, seatbelt
from pytest_nurb.runtime.environment import ensure_runtime, nurb_version
from pytest_nurb.task.discovery import find_task
from pytest_nurb.trial.answer_key import PACKAGE
from pytest_nurb.trial.canary import check_sandbox
from pytest_nurb.trial.network.gateway import Gateway
from pytest_nurb.trial.nurb_checks import why_no_render
from pytest_nurb.trial.rendering import Rendering
from pytest_nurb.trial.sandbox import Sandbox, why_no_sandbox
from pytest_nurb.trial.sandbox.view import View
from pytest_nurb.trial.surroundings import Surroundings

_SANDBOX = Sandbox(View(key=[PACKAGE], exposed=[]))


def main() -> None:
    healthy = _report("runtime", _runtime, "FAIL") and _report("grader", _grader, "FAIL")
    _report("confinement", _confinement, "warn")
    if _report("sandbox", lambda: _sandbox(healthy), "warn") and healthy:
        _report("render", _render, "warn")
    _agents()
    raise typer.Exit(0 if healthy else 1)


def _report(name: str, examine: Callable[[], str], otherwise: str) -> bool:
    try:
        status, detail = "ok", examine()
    except (BadInput, MeasurementFailed, OSError) as error:
        status, detail = otherwise, str(error)
    _say(status, name, detail)
    return status == "ok"


def _say(status: str, name: str, detail: str) -> None:
    typer.echo(f"{status:<5} {name:<12} {detail}")


def _runtime() -> str:
    return f"nurb {nurb_version()} in {ensure_runtime().root}"


def _grader() -> str:
    instance = find_task("cable_clip").instance(13)
    with Grader() as grader:
        grade = grader.grade(instance, Project.of_texts(instance, instance.solution()))
    if failed := [check for check in grade.checks if not check.passed]:
        raise MeasurementFailed(f"a correct part scored {grade.score}. {failed[0]}")
    return f"built a reference part with nurb, and cadquery scored it {grade.score}"


def _confinement() -> str:
    mechanism = confinement.mechanism()
    if seatbelt.available() and not mechanism:
        raise MeasurementFailed(
            "builds are not confined: the macOS sandbox does not start, perhaps because this "
            "runs inside another. Grade only parts that you would run yourself"
        )
    if not seatbelt.available() and landlock.version() < 6:
        raise MeasurementFailed(
            "builds are not fully confined: that needs Landlock on Linux 6.12 or later. "
            "Grade only parts that you would run yourself"
        )
    return f"builds are confined by {mechanism}"


def _sandbox(has_runtime: bool) -> str:
    if reason := why_no_sandbox():
        raise MeasurementFailed(f"a model's run would be refused, for want of a sandbox: {reason}")
    if has_runtime:
        check_sandbox(Surroundings(_SANDBOX, Gateway([])), ensure_runtime())
    return f"agents are confined by {'sandbox-exec' if seatbelt.available() else 'bubblewrap'}"


def _render() -> str:
    rendering = Rendering(_SANDBOX.name, nurb_requirement=None)
    if reason := why_no_render(Surroundings(_SANDBOX, Gateway([])), rendering, ensure_runtime()):
        raise MeasurementFailed(f"agents cannot use `nurb render`: {reason}")
    return f"agents can use `nurb render`, with {rendering.browser}"


def _agents() -> None:
    for name in declared_names():
        try:
            if issubclass(kind := find_harness(name), AgentCli):
                _report(name, kind.version, "-")
        except BadInput as error:  # another package's harness that does not load
            _say("warn", name, str(error))
