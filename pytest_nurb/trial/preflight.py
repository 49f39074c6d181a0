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
from pytest_nurb.files import digest, has_room, read_text, remove, write_files, write_whole
from pytest_nurb.grading.grader import Grader
from pytest_nurb.harness.core.trace import Recording
from pytest_nurb.harness.core.workplace import Launch, Workplace
from pytest_nurb.runs.layout import ATTEMPT
from pytest_nurb.runs.revisions import grader_version
from pytest_nurb.runs.rows import Session
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task
from pytest_nurb.trial.attempt import StillAway, settle_leftover
from pytest_nurb.trial.live_project import new_place
from pytest_nurb.trial.run_setup import RunSetup, Trial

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
    with _workplace(setup, runtime) as workplace:
        setup.harness.check(workplace)
    return [f"Sessions are charged to {payer}."] if payer else []


def check_runtime(setup: RunSetup, runtime: Runtime, grader: Grader | None) -> None:
    """That an agent's nurb can build a part, and that the grader passes it. Once a day will do."""
    libraries = os.environ.get("LD_LIBRARY_PATH", "")
    today = digest(str(runtime.root), grader_version(), libraries, date.today().isoformat())
    checked = digest(sys.prefix, str(setup.sandbox is None), str(grader is None))
    note = runtime.root.parent / f"checked-{checked}"
    if note.exists() and read_text(note) == today:
        return
    instance = find_task("cable_clip").instance(PUBLIC_SEED)
    with _workplace(setup, runtime) as workplace:
        place = workplace.place
        write_files(place.project, instance.solution())
        variables = place.variables | ({"LD_LIBRARY_PATH": libraries} if libraries else {})
        ended = workplace.run(Launch([str(runtime.bin / "nurb"), "build"], variables))
        if ended.code:
            said = Recording(workplace.record, place.home, ended).describe()
            where = " in the sandbox. Give --expose PATH for what it lacks" * bool(setup.sandbox)
            raise MeasurementFailed(f"`nurb build` {said}\nAn agent could not use nurb{where}")
        nurb = setup.variant.nurb_requirement
        # A remote worker has no grader.
        grade = grader.grade_trial(instance, place.project, nurb) if grader else None
    if grade and (failed := [check for check in grade.checks if not check.passed]):
        raise MeasurementFailed(
            f"the grader gave a correct part {grade.score}: {failed[0]}\nRun `pytest-nurb doctor`"
        )
    write_whole(note, today)


@contextlib.contextmanager
def _workplace(setup: RunSetup, runtime: Runtime) -> Iterator[Workplace]:
    session_id = uuid.uuid4().hex
    place = new_place(session_id)
    try:
        place.furnish("")
        (record := place.root / "record").mkdir()
        yield replace(setup.workplace(place, record, session_id, runtime), timeout_s=600)
    finally:
        remove(place.root)
