"""One attempt at a trial: running the agent, and settling what it left.

Settling reads only the disk, so the next run can finish it after a crash at any point.
"""

import contextlib
import platform
import signal
import uuid
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import has_room, printable, write_whole
from pytest_nurb.harness.core.failures import Failure, disk_is_full
from pytest_nurb.harness.core.redaction.session import redact, redactor_for
from pytest_nurb.harness.core.supervisor import EXIT, OVER, Exit, recover_exit
from pytest_nurb.harness.core.trace import Recording, Trace
from pytest_nurb.runs import layout
from pytest_nurb.runs.reader import read_errors
from pytest_nurb.runs.rows import Attempt, Away, Begun, ErrorRow, Session
from pytest_nurb.runs.store import load, save
from pytest_nurb.task.prompt import prompt
from pytest_nurb.trial.lingering import watch_for_lingering
from pytest_nurb.trial.live_project import bring_home, live_place, new_place, set_aside
from pytest_nurb.trial.network.orders import refusals
from pytest_nurb.trial.outcome import INTERRUPTED, judge, seconds_at_work
from pytest_nurb.trial.run_setup import RunSetup, Trial
from pytest_nurb.trial.sandbox.view import EXPOSE_HINT
from pytest_nurb.trial.workshop.session import with_workshop
from pytest_nurb.trial.workspace import create_project

_FOR_WANT_OF_A_HOST = ("command", "login", "network", "unknown")


class StillAway(MeasurementFailed):
    """The session finished on a worker that is out of reach. Running it again would pay twice."""


def make_attempt(setup: RunSetup, trial: Trial) -> Session | ErrorRow:
    return carry_out(setup, trial, begin(setup, trial))


def begin(setup: RunSetup, trial: Trial) -> Begun:
    harness = setup.harness
    return Begun(
        **trial.key._asdict(),
        harness=harness.name,
        # Asked each time, because a CLI can update itself overnight.
        harness_version=harness.version(),
        model=harness.model_label,
        effort=harness.effort_label,
        session_id=uuid.uuid4().hex,
        started_at=datetime.now(UTC).isoformat(timespec="milliseconds"),
        session_revision=setup.session_revision(trial),
        nurb_version=setup.variant.nurb_version,
        skill=setup.variant.skill,
        nurb_requirement=setup.variant.nurb_requirement,
        timeout_s=setup.timeout_s,
        **setup.reach(),
        platform=f"{platform.system()}-{platform.machine()}".lower(),
    )


def claim(path: Path, begun: Begun, away: Away | None = None) -> None:
    """Make the trial's folder this attempt's."""
    if path.exists() and any(not file.name.startswith(".") for file in path.iterdir()):
        set_aside(path, layout.name_aside(path, "outdated"))
    path.mkdir(parents=True, exist_ok=True)
    save(begun, path / layout.ATTEMPT)
    if away:
        save(away, path / layout.AWAY)


def carry_out(setup: RunSetup, trial: Trial, begun: Begun) -> Session | ErrorRow:
    path, harness, runtime = setup.path(trial), setup.harness, setup.variant.runtime()
    claim(path, begun)
    try:
        place = new_place(begun.session_id)
        write_whole(path / layout.LIVE_PROJECT, str(place.project))
        place.furnish(prompt(trial.instance))
        if (skill := setup.variant.skill_text) is not None:
            runtime = replace(runtime, given_skill=place.given_skill)
            place.given_skill.write_text(skill, encoding="utf-8")
        create_project(place.project, trial.instance, runtime.skill)
        write_whole(path / layout.INSTRUCTION, prompt(trial.instance))
        workplace = setup.workplace(place, path, begun.session_id, runtime)
        with watch_for_lingering(harness, path, setup.timeout_s):
            ended = harness.run(trial.instance, with_workshop(workplace, trial.instance))
    except (MeasurementFailed, OSError) as error:
        failure = Failure("disk" if disk_is_full(error) else "unknown", str(error))
        return _fail(setup, path, begun, failure)
    except KeyboardInterrupt:
        with contextlib.suppress(OSError):
            settle_leftover(setup, trial)
        raise
    return _settle(setup, trial, begun, ended)


def settle_leftover(setup: RunSetup, trial: Trial) -> Session | ErrorRow | None:
    """Deal with an attempt that a run left unfinished. If its agent had finished, it counts."""
    path = setup.path(trial)
    if not (path / layout.ATTEMPT).exists():
        return None
    if (path / layout.SESSION).exists():
        _clear(path)
        return None
    if (path / layout.ERROR).exists():
        return _file_away(setup, path, load(ErrorRow, path / layout.ERROR))
    begun = load(Begun, path / layout.ATTEMPT)
    if (path / layout.AWAY).exists():
        return _give_up(setup, path, begun)
    place = live_place(path)
    ended = recover_exit(path, place.root if place else None, begun.session_id, begun.started_at)
    if not (place and place.project.exists()):  # a reboot emptied /tmp
        return _fail(setup, path, begun, INTERRUPTED)
    return _settle(setup, trial, begun, ended)


def accept(setup: RunSetup, path: Path, record: Session | ErrorRow) -> Session | ErrorRow:
    """Settle an attempt as a remote worker did, now that its files are here."""
    if isinstance(record, Session):
        save(record, path / layout.SESSION)
        _clear(path)
        return record
    _note_error(setup, path, record)
    (path / layout.AWAY).unlink()
    return _file_away(setup, path, record)


def _give_up(setup: RunSetup, path: Path, begun: Begun) -> ErrorRow:
    """All that there is to go by is the output that its worker sent before it was lost."""
    away = load(Away, path / layout.AWAY)
    recording = Recording(path, path / "home", Exit(-signal.SIGKILL, 0, stopped="abandoned"))
    trace = setup.harness.trace(recording)
    finished = away.finished or not isinstance(judge(setup.harness, trace, recording), Failure)
    if finished and not setup.harness.free:
        raise StillAway(
            f"its session finished on worker {away.worker}, which still has the project. Run again "
            f"with that worker to fetch it, or move {path} away to pay for another"
        )
    return _fail(setup, path, begun, Failure("interrupted", "its worker was lost"), trace)


def _settle(setup: RunSetup, trial: Trial, begun: Begun, ended: Exit) -> Session | ErrorRow:
    path = setup.path(trial)
    place = live_place(path)
    recording = Recording(path, place.home if place else path / "home", ended)
    trace = setup.harness.trace(recording)
    setup.harness.account(trace)
    ending = judge(setup.harness, trace, recording)
    seconds = seconds_at_work(trace, ended, ending)
    # An agent's own files, from which a trace is also read, have not been redacted.
    hide = redactor_for(place.project if place else path / layout.PROJECT, _texts(trace)).text
    if isinstance(ending, Failure):
        failure = replace(ending, message=hide(ending.message))
        return _fail(setup, path, begun, failure, trace, seconds)
    flags = setup.flags(trial, begun.session_id, trace)
    session = Session(
        **begun.model_dump(),
        resolved_model=trace.model and printable(hide(trace.model)),
        fallback_model=trace.fallback_model and printable(hide(trace.fallback_model)),
        harness_s=round(seconds, 3),
        censored=ending == "capped",
        ending=ending,
        usage=trace.usage,
        cost_basis=trace.cost_basis,
        flags=[flag.model_copy(update={"evidence": hide(flag.evidence)}) for flag in flags],
        warnings=[printable(hide(warning)) for warning in trace.warnings] or None,
    )
    if not place:
        (path / layout.PROJECT).mkdir(exist_ok=True)
    save(session, path / layout.SESSION)
    _clear(path)
    return session


def _texts(trace: Trace) -> list[str]:
    outputs = [each.output or "" for each in trace.exchanges]
    return [str(trace.ending), trace.model or "", *trace.warnings, *trace.calls, *outputs]


def _fail(
    setup: RunSetup,
    path: Path,
    attempt: Attempt,
    failure: Failure,
    trace: Trace | None = None,
    seconds: float | None = None,
) -> ErrorRow:
    name = "the agent command" if setup.harness.command else setup.harness.name
    place = live_place(path)
    if failure.cause in _FOR_WANT_OF_A_HOST and place and (hint := refusals(place.root)):
        failure = Failure(failure.cause, f"{failure.message}. {hint}")
    elif failure.cause == "command" and setup.sandbox and not setup.sandbox.light:
        failure = Failure(failure.cause, f"{failure.message}. {EXPOSE_HINT}")
    plain = failure.cause in ("interrupted", "disk") or trace is None
    message = failure.message if plain else f"{name} failed: {failure.message}"
    error = ErrorRow.of(
        attempt,
        during="session",
        cause=failure.cause,
        error=printable(redact(message))[:2000],
        folder="",
        harness_s=seconds and round(seconds, 3),
        usage=trace.usage if trace else {},
        cost_basis=trace.cost_basis if trace else None,
    )
    if not has_room(path):
        bring_home(path)
    _note_error(setup, path, error)
    return _file_away(setup, path, error)


def _note_error(setup: RunSetup, path: Path, error: ErrorRow) -> None:
    """With where the attempt will be kept, so that a crash from here on changes nothing."""
    error.folder = layout.name_aside(path, error.aside).relative_to(setup.folder.path).as_posix()
    save(error, path / layout.ERROR)


def _file_away(setup: RunSetup, path: Path, error: ErrorRow) -> ErrorRow:
    if all(filed.session_id != error.session_id for filed in read_errors(setup.folder.path)):
        setup.folder.append(error)
    write_whole(path / layout.ERROR_TEXT, f"{error.error}\n")
    (path / EXIT).unlink(missing_ok=True)
    set_aside(path, setup.folder.path / error.folder)
    return error


def _clear(path: Path) -> None:
    for name in (EXIT, OVER, layout.AWAY, layout.ATTEMPT):
        (path / name).unlink(missing_ok=True)
