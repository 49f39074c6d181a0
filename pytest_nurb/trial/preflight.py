"""Finding whatever would stop a run, or spoil its sessions, before any is paid for."""

import contextlib
import os
import sys
import tempfile
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from filelock import Timeout

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.files import (
    digest,
    has_room,
    printable,
    read_text,
    remove,
    write_files,
    write_whole,
)
from pytest_nurb.grading.grader import Grader
from pytest_nurb.harness.core.trace import Recording
from pytest_nurb.harness.core.workplace import Launch, Place, Workplace
from pytest_nurb.runs.layout import ATTEMPT
from pytest_nurb.runs.revisions import grader_version
from pytest_nurb.runs.rows import Session
from pytest_nurb.runtime import seatbelt
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.task import Instance
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task
from pytest_nurb.trial.attempt import StillAway, settle_leftover
from pytest_nurb.trial.browsers import with_browser
from pytest_nurb.trial.isolation import require_sandbox
from pytest_nurb.trial.live_project import new_place
from pytest_nurb.trial.run_setup import RunSetup, Trial
from pytest_nurb.trial.sandbox import why_no_sandbox
from pytest_nurb.trial.sandbox.canary import check_sandbox
from pytest_nurb.trial.sandbox.rehearsal import rehearse
from pytest_nurb.trial.workspace import create_project

_ROOM_MB = 50


def finished_sessions(setup: RunSetup, trials: Sequence[Trial]) -> list[Session]:
    """Settle what an earlier run left, and refuse a folder that holds another run's sessions."""
    for trial in (trial for trial in trials if (setup.path(trial) / ATTEMPT).exists()):
        lock = setup.folder.lock(str(trial))
        with contextlib.suppress(Timeout, StillAway), lock.acquire(blocking=False):
            settle_leftover(setup, trial)
    for trial in trials:
        setup.harness.inputs(trial.instance)
    return [session for trial in trials if (session := setup.stored_session(trial))]


def check_output(setup: RunSetup) -> None:
    try:
        with setup.folder.lock("rows"):
            pass
    except OSError as error:
        raise BadInput(f"cannot write results to {setup.folder.path}: {error}") from error


def check_agent(setup: RunSetup, runtime: Runtime) -> list[str]:
    """Gives what the user must be told before anything is spent."""
    payer = setup.harness.payer()
    results = next(path for path in setup.folder.results.parents if path.exists())
    for folder in (results, Path(tempfile.gettempdir())):
        if not has_room(folder, _ROOM_MB * MB):
            raise BadInput(f"{folder} has under {_ROOM_MB} MB free. Make room on its disk")
    if setup.sandbox:
        require_sandbox()
    with _workplace(setup, runtime) as workplace:
        setup.harness.check(workplace)
    if setup.sandbox:
        prove_sandbox(setup, runtime)
        _rehearse(setup, runtime)
    notices = [f"Sessions are charged to {payer}."] if payer else []
    return [*notices, *_exposure(setup)]


def prove_sandbox(setup: RunSetup, runtime: Runtime) -> None:
    assert setup.sandbox
    with _workplace(setup, runtime) as workplace:
        check_sandbox(setup.sandbox, setup.gateway, workplace)


def check_rendering(setup: RunSetup, runtime: Runtime) -> str | None:
    """Says why an agent could not use `nurb render`."""

    def failure(browser: Path) -> str | None:
        with _workplace(setup, runtime) as workplace:
            place = workplace.place
            _solve(place, runtime)
            launch = _nurb(runtime, place, "render", "--width", "200", "--height", "150")
            ended = workplace.run(with_browser(launch, browser))
            if ended.code or not any(place.project.glob("build/renders/*.png")):
                return printable(Recording(workplace.record, place.home, ended).describe())
        return None

    return setup.rendering.check(runtime, failure)


def _rehearse(setup: RunSetup, runtime: Runtime) -> None:
    model = setup.gateway and setup.gateway.model
    # macOS lets a session reach a local model directly, so nothing could hold its request back.
    if model and setup.harness.role == "model" and not (model.is_loopback and seatbelt.available()):
        with _workplace(setup, runtime, rehearsal=True) as workplace:
            rehearse(setup.harness, workplace)


def _exposure(setup: RunSetup) -> Iterator[str]:
    harness = setup.harness
    unconfined = "Agents are not sandboxed. They run as you, and can read the answer key"
    if not setup.sandbox and harness.role == "model":
        yield f"{unconfined}. Reports mark these rows."
    elif not setup.sandbox and (reason := why_no_sandbox()):
        yield f"{unconfined}: {reason}"
    elif setup.gateway and not setup.gateway.allowed:
        yield f"{harness.name} names no host, so it has no network. Give --allow-host."


def check_runtime(setup: RunSetup, runtime: Runtime, grader: Grader | None) -> list[str]:
    """Gives what the user must be told before anything is spent."""
    _check_building(setup, runtime, grader)
    why = check_rendering(setup, runtime)
    return [f"Agents cannot use `nurb render`, and their rows will say so: {why}"] if why else []


def _check_building(setup: RunSetup, runtime: Runtime, grader: Grader | None) -> None:
    """That an agent's nurb can build a part, and that the grader passes it. Once a day will do."""
    libraries = os.environ.get("LD_LIBRARY_PATH", "")
    today = digest(str(runtime.root), grader_version(), libraries, date.today().isoformat())
    checked = digest(sys.prefix, setup.isolation, str(grader is None))
    note = runtime.root.parent / f"checked-{checked}"
    if note.exists() and read_text(note) == today:
        return
    instance = _instance()
    with _workplace(setup, runtime) as workplace:
        place = workplace.place
        _solve(place, runtime)
        ended = workplace.run(_nurb(runtime, place, "build"))
        if ended.code:
            said = Recording(workplace.record, place.home, ended).describe()
            where = " in the sandbox. Give --expose PATH for what it lacks" * workplace.confine
            raise MeasurementFailed(f"`nurb build` {said}\nAn agent could not use nurb{where}")
        nurb = setup.variant.nurb_requirement
        # A remote worker has no grader.
        grade = grader.grade_trial(instance, place.project, nurb) if grader else None
    if grade and (failed := [check for check in grade.checks if not check.passed]):
        raise MeasurementFailed(
            f"the grader gave a correct part {grade.score}: {failed[0]}\nRun `pytest-nurb doctor`"
        )
    write_whole(note, today)


def _instance() -> Instance:
    return find_task("cable_clip").instance(PUBLIC_SEED)


def _solve(place: Place, runtime: Runtime) -> None:
    create_project(place.project, _instance(), runtime.skill)
    write_files(place.project, _instance().solution())


def _nurb(runtime: Runtime, place: Place, *arguments: str) -> Launch:
    inherited = ["LD_LIBRARY_PATH", "PATH"]
    return Launch([str(runtime.bin / "nurb"), *arguments], place.variables, inherited)


@contextlib.contextmanager
def _workplace(
    setup: RunSetup, runtime: Runtime, *, rehearsal: bool = False
) -> Iterator[Workplace]:
    session_id = uuid.uuid4().hex
    place = new_place(session_id)
    try:
        place.furnish("")
        (record := place.root / "record").mkdir()
        workplace = setup.workplace(place, record, session_id, runtime, rehearsal=rehearsal)
        yield replace(workplace, timeout_s=600)
    finally:
        remove(place.root)
