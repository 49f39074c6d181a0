"""Finding whatever would stop a run, or spoil its sessions, before any is paid for."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from filelock import Timeout

from pytest_nurb.errors import BadInput
from pytest_nurb.files import (
    has_room,
)
from pytest_nurb.grading.grader import Grader
from pytest_nurb.runs.layout import ATTEMPT
from pytest_nurb.runs.rows import Session
from pytest_nurb.runtime import ulimits
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.task.selection import recent_instance
from pytest_nurb.trial.attempt import StillAway, settle_leftover
from pytest_nurb.trial.canary import check_sandbox
from pytest_nurb.trial.isolation import require_sandbox
from pytest_nurb.trial.nurb_checks import check_building, why_no_render
from pytest_nurb.trial.rehearsal import rehearse
from pytest_nurb.trial.run_setup import RunSetup, Trial
from pytest_nurb.trial.sandbox import why_no_sandbox

_ROOM_MB = 50


def finished_sessions(setup: RunSetup, trials: Sequence[Trial]) -> list[Session]:
    """Settle what an earlier run left, and refuse a folder that holds another run's sessions."""
    for trial in (trial for trial in trials if (setup.path(trial) / ATTEMPT).exists()):
        lock = setup.folder.lock(str(trial))
        with contextlib.suppress(Timeout, StillAway), lock.acquire(blocking=False):
            settle_leftover(setup, trial)
    sessions = [setup.stored_session(trial) for trial in trials]
    # An instance that cannot be made or run is refused now, and not halfway through the run.
    unrun = (trial for trial, session in zip(trials, sessions, strict=True) if not session)
    for selected in dict.fromkeys(trial.selected for trial in unrun):
        setup.harness.inputs(recent_instance(selected))
    return [session for session in sessions if session]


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
    if not ulimits.allows_file(_ROOM_MB * MB):
        raise BadInput(
            f"`ulimit -f` allows no file of {_ROOM_MB} MB, so a session's transcript could be "
            "cut short. Raise it"
        )
    if setup.sandbox:
        require_sandbox()
    unreachable = check_sandbox(setup.surroundings, runtime)
    with setup.surroundings.throwaway(runtime) as workplace:
        setup.harness.check(workplace)
    if unreachable:  # only now, since a missing login is the likelier fault to mend first
        raise BadInput(f"the agent could not reach its model. {unreachable}")
    rehearse(setup.harness, setup.surroundings, runtime)
    notices = [f"Sessions are charged to {payer}."] if payer else []
    return [*notices, *_exposure(setup)]


def _exposure(setup: RunSetup) -> Iterator[str]:
    harness = setup.harness
    unconfined = "Agents are not sandboxed. They run as you, and can read the answer key"
    if not setup.sandbox and harness.role == "model":
        yield f"{unconfined}. Reports mark these rows."
    elif not setup.sandbox and (reason := why_no_sandbox()):
        yield f"{unconfined}: {reason}"
    elif not setup.sandbox and setup.variant.allowed_hosts:
        yield f"{unconfined}. Under --isolation none, --allow-host closes no host."
    elif setup.gateway and not setup.gateway.allowed:
        yield f"{harness.name} names no host, so it has no network. Give --allow-host."


def check_runtime(setup: RunSetup, runtime: Runtime, grader: Grader | None) -> list[str]:
    """Gives what the user must be told before anything is spent."""
    check_building(setup, runtime, grader)
    why = why_no_render(setup.surroundings, setup.rendering, runtime)
    return [f"Agents cannot use `nurb render`, and their rows will say so: {why}"] if why else []
