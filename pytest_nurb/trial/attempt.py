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

from pydantic import ValidationError

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import has_room, printable, write_whole
from pytest_nurb.harness._account import Account, Remains
from pytest_nurb.harness._failures import Failure, disk_is_full
from pytest_nurb.harness._supervisor import EXIT, Exit, recover_exit
from pytest_nurb.harness._workplace import Workplace
from pytest_nurb.results.rows import Attempt, Away, Begun, ErrorRow, Session
from pytest_nurb.results.store import load, save
from pytest_nurb.trial.bench import Bench, Trial
from pytest_nurb.trial.custody import bring_home, live_place, name_aside, place_project, set_aside
from pytest_nurb.trial.outcome import INTERRUPTED, judge
from pytest_nurb.trial.workspace import create_project, prompt

ATTEMPT, AWAY, _ERROR = "attempt.json", "away.json", "error.json"


class StillAway(MeasurementFailed):
    """The session finished on a worker that is out of reach. Running it again would pay twice."""


def make_attempt(bench: Bench, trial: Trial) -> Session | ErrorRow:
    return carry_out(bench, trial, begin(bench, trial))


def begin(bench: Bench, trial: Trial) -> Begun:
    harness = bench.harness
    return Begun(
        task=trial.instance.task.name,
        seed=trial.instance.seed,
        trial=trial.number,
        harness=harness.name,
        # Asked each time, because a CLI can update itself overnight.
        harness_version=harness.version(),
        model=harness.model_label,
        effort=harness.effort_label,
        session_id=uuid.uuid4().hex,
        started_at=datetime.now(UTC).isoformat(timespec="milliseconds"),
        session_revision=bench.session_revisions(trial.instance)[0],
        nurb_version=bench.variant.runtime().nurb_version,
        skill=bench.variant.skill,
        nurb_requirement=bench.variant.nurb_requirement,
        timeout_s=bench.timeout_s,
        isolation="bwrap" if bench.sandbox else "none",
        platform=f"{platform.system()}-{platform.machine()}".lower(),
    )


def claim(path: Path, begun: Begun, away: Away | None = None) -> None:
    """Make the trial's folder this attempt's."""
    if path.exists() and any(not file.name.startswith(".") for file in path.iterdir()):
        set_aside(path, name_aside(path, "outdated"))
    path.mkdir(parents=True, exist_ok=True)
    save(begun, path / ATTEMPT)
    if away:
        save(away, path / AWAY)


def carry_out(bench: Bench, trial: Trial, begun: Begun) -> Session | ErrorRow:
    path, harness, runtime = bench.path(trial), bench.harness, bench.variant.runtime()
    claim(path, begun)
    try:
        place = place_project(path, begun.session_id)
        place.furnish(prompt(trial.instance))
        if (skill := bench.variant.skill_text) is not None:
            runtime = replace(runtime, given_skill=place.given_skill)
            place.given_skill.write_text(skill, encoding="utf-8")
        create_project(place.project, trial.instance, runtime.skill)
        write_whole(path / "instruction.txt", prompt(trial.instance))
        confine = bench.sandbox.confine if bench.sandbox else None
        workplace = Workplace(place, path, begun.session_id, runtime, bench.timeout_s, confine)
        ended = harness.run(trial.instance, workplace)
    except (MeasurementFailed, OSError) as error:
        failure = Failure("disk" if disk_is_full(error) else "unknown", str(error))
        return _fail(bench, path, begun, failure)
    except KeyboardInterrupt:
        with contextlib.suppress(OSError):
            settle_leftover(bench, trial)
        raise
    return _settle(bench, trial, begun, ended)


def settle_leftover(bench: Bench, trial: Trial) -> Session | ErrorRow | None:
    """Deal with an attempt that a run left unfinished. If its agent had finished, it counts."""
    path = bench.path(trial)
    if not (path / ATTEMPT).exists():
        return None
    if (path / "session.json").exists():
        _clear(path)
        return None
    if (path / _ERROR).exists():
        return _file_away(bench, path, load(ErrorRow, path / _ERROR))
    try:
        begun = load(Begun, path / ATTEMPT)
    except ValidationError:  # the first release saved too little to make a session of
        return _fail(bench, path, load(Attempt, path / ATTEMPT), INTERRUPTED)
    if (path / AWAY).exists():
        return _give_up(bench, path, begun)
    ended = recover_exit(path, begun.session_id, begun.started_at)
    if not ((place := live_place(path)) and place.project.exists()):  # a reboot emptied /tmp
        return _fail(bench, path, begun, INTERRUPTED)
    return _settle(bench, trial, begun, ended)


def accept(bench: Bench, path: Path, record: Session | ErrorRow) -> Session | ErrorRow:
    """Settle an attempt as a remote worker did, now that its files are here."""
    if isinstance(record, Session):
        save(record, path / "session.json")
        _clear(path)
        return record
    error = record.model_copy(update={"folder": _folder_aside(bench, path, record.cause)})
    save(error, path / _ERROR)
    (path / AWAY).unlink()
    return _file_away(bench, path, error)


def _give_up(bench: Bench, path: Path, begun: Begun) -> ErrorRow:
    """All that there is to go by is the output that its worker sent before it was lost."""
    away = load(Away, path / AWAY)
    remains = Remains(path, path / "home", Exit(-signal.SIGKILL, 0, stopped="abandoned"))
    account = bench.harness.account(remains)
    finished = away.finished or not isinstance(judge(bench.harness, account, remains), Failure)
    if finished and not bench.harness.free:
        raise StillAway(
            f"its session finished on worker {away.worker}, which still has the project. Run again "
            f"with that worker to fetch it, or move {path} away to pay for another"
        )
    return _fail(bench, path, begun, Failure("interrupted", "its worker was lost"), account)


def _settle(bench: Bench, trial: Trial, begun: Begun, ended: Exit) -> Session | ErrorRow:
    path = bench.path(trial)
    place = live_place(path)
    remains = Remains(path, place.home if place else path / "home", ended)
    account = bench.harness.account(remains)
    ending = judge(bench.harness, account, remains)
    if isinstance(ending, Failure):
        return _fail(bench, path, begun, ending, account, ended.seconds)
    session = Session(
        **begun.model_dump(),
        resolved_model=account.model and printable(account.model),
        fallback_model=account.fallback_model and printable(account.fallback_model),
        harness_s=round(ended.seconds, 3),
        censored=ending == "capped",
        ending=ending,
        usage=account.usage,
        flags=bench.flags(trial, begun.session_id, account.calls),
    )
    if not place:
        (path / "project").mkdir(exist_ok=True)
    save(session, path / "session.json")
    _clear(path)
    return session


def _fail(
    bench: Bench,
    path: Path,
    attempt: Attempt,
    failure: Failure,
    account: Account | None = None,
    seconds: float | None = None,
) -> ErrorRow:
    name = "the agent command" if bench.harness.command else bench.harness.name
    if failure.cause == "command" and bench.sandbox:
        hint = "If it needs a file that the sandbox hides, give --expose PATH"
        failure = Failure(failure.cause, f"{failure.message}. {hint}")
    plain = failure.cause in ("interrupted", "disk") or account is None
    error = ErrorRow(
        **attempt.model_dump(include=set(Attempt.model_fields)),
        during="session",
        cause=failure.cause,
        error=printable(failure.message if plain else f"{name} failed: {failure.message}")[:2000],
        folder=_folder_aside(bench, path, failure.cause),
        harness_s=seconds and round(seconds, 3),
        usage=account.usage if account else {},
    )
    if not has_room(path):
        bring_home(path)
    save(error, path / _ERROR)
    return _file_away(bench, path, error)


def _folder_aside(bench: Bench, path: Path, cause: str | None) -> str:
    why = cause if cause in ("killed", "interrupted") else "error"
    return name_aside(path, why).relative_to(bench.folder.path).as_posix()


def _file_away(bench: Bench, path: Path, error: ErrorRow) -> ErrorRow:
    if not bench.folder.has_error(error.session_id):
        bench.folder.append(error)
    write_whole(path / "error.txt", f"{error.error}\n")
    (path / EXIT).unlink(missing_ok=True)
    set_aside(path, bench.folder.path / error.folder)
    return error


def _clear(path: Path) -> None:
    for name in (EXIT, AWAY, ATTEMPT):
        (path / name).unlink(missing_ok=True)
