"""Whether nurb works where agents run. Once a day will do."""

import os
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import digest, printable, read_text, write_files, write_whole
from pytest_nurb.grading.grader import Grader
from pytest_nurb.harness.core.trace import Recording
from pytest_nurb.harness.core.workplace import Launch, Workplace
from pytest_nurb.runs.revisions import grader_version
from pytest_nurb.runtime import ulimits
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.task import Instance
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task
from pytest_nurb.trial.rendering import Rendering
from pytest_nurb.trial.run_setup import RunSetup
from pytest_nurb.trial.surroundings import Surroundings
from pytest_nurb.trial.workspace import create_project


def check_building(setup: RunSetup, runtime: Runtime, grader: Grader | None) -> None:
    """That an agent's nurb can build a part, and that the grader passes it."""
    libraries = os.environ.get("LD_LIBRARY_PATH", "")
    machine = str(runtime.root), libraries, ulimits.in_force()
    today = digest(*machine, grader_version(), date.today().isoformat())
    checked = digest(sys.prefix, setup.isolation, str(grader is None))
    note = runtime.root.parent / f"checked-{checked}"
    if note.exists() and read_text(note) == today:
        return
    with setup.surroundings.throwaway(runtime) as workplace:
        if said := _failure(workplace, "build"):
            where = " in the sandbox. Give --expose PATH for what it lacks" * workplace.confine
            raise MeasurementFailed(
                f"`nurb build` {said}\nAn agent could not use nurb{where}{ulimits.hint()}"
            )
        project, nurb = workplace.place.project, setup.variant.nurb_requirement
        # A remote worker has no grader.
        grade = grader.grade_trial(_instance(), project, nurb) if grader else None
    if grade and (failed := [check for check in grade.checks if not check.passed]):
        raise MeasurementFailed(
            f"the grader gave a correct part {grade.score}: {failed[0]}\nRun `pytest-nurb doctor`"
            f"{ulimits.hint()}"
        )
    write_whole(note, today)


def why_no_render(surroundings: Surroundings, rendering: Rendering, runtime: Runtime) -> str | None:
    def failure(browser: Path) -> str | None:
        with replace(surroundings, browser=browser).throwaway(runtime) as workplace:
            said = _failure(workplace, "render", "--width", "200", "--height", "150")
            drawn = any(workplace.place.project.glob("build/renders/*.png"))
            return said or (None if drawn else "wrote no picture")

    return rendering.check(runtime, failure)


def _instance() -> Instance:
    return find_task("cable_clip").instance(PUBLIC_SEED)


def _failure(workplace: Workplace, *arguments: str) -> str | None:
    """Run nurb on a correct part."""
    place, runtime = workplace.place, workplace.runtime
    create_project(place.project, _instance(), runtime.skill)
    write_files(place.project, _instance().solution())
    argv = [str(runtime.bin / "nurb"), *arguments]
    ended = workplace.run(Launch(argv, place.variables, inherited=["LD_LIBRARY_PATH", "PATH"]))
    said = printable(Recording(workplace.record, place.home, ended).describe())
    return said if ended.code else None
