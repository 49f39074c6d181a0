"""Whether every retry had a cause, and no finished session was passed over for a better one."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from pytest_nurb.harness import find_harness, harness_names
from pytest_nurb.harness._account import Account, Remains
from pytest_nurb.harness._supervisor import TRANSCRIPT, Exit
from pytest_nurb.runs.rows import Attempt, ErrorRow, Row, Session
from pytest_nurb.runs.store import Stored, load
from pytest_nurb.submissions.layout import Finding, Lines, folder_of, is_aside, trial_folders
from pytest_nurb.trial.runner import PROJECT_GONE


class Retries:
    """A finished session may go unscored only for a cause that owes nothing to its score."""

    def __init__(self, run: Path, rows: Lines[Row], errors: Lines[ErrorRow]) -> None:
        self._run, self._rows, self._errors = run, rows, errors
        self._scored = {folder_of(row): row for row in rows}
        self._aside = [folder for folder in trial_folders(run) if is_aside(folder)]
        self._causes = {error.folder: error for error in errors if error.during == "session"}
        self._gone = {
            error.session_id: error
            for error in errors
            if error.during == "grading"
            and error.error.startswith(PROJECT_GONE)
            and self._rival(error)
        }
        self._lost, self._duplicates = dict(self._gone), set[str]()
        self.notes: list[Finding] = []
        self.findings = [finding for folder in self._aside for finding in self._attempt(folder)]
        self.findings += [*self._too_few_attempts(), *self._unmatched_errors()]
        self.notes += self._losses()

    def _rival(self, attempt: Attempt) -> Row | None:
        """The row of its trial, if that is another session's."""
        row = self._scored.get(folder_of(attempt))
        return row if row and row.session_id != attempt.session_id else None

    def _attempt(self, folder: str) -> Iterator[Finding]:
        path, (trial, why, _) = self._run / folder, folder.rsplit("_", 2)
        session, error = _record(Session, path / "session.json"), self._causes.get(folder)
        if session and folder_of(session) != trial:
            session = None
        if why == "duplicate":
            yield from self._duplicate(path, session)
            return
        graded = (path / "row.json").exists()
        if session and session.session_id in self._gone and not graded:
            return
        if why != "outdated" and not error:
            yield Finding(path, f"{self._errors.file.name} does not say why this attempt failed")
        if not any(_had_finished(path, row, error) for row in list(self._rows)[:1]):
            return
        begun = session or _record(Attempt, path / "attempt.json")
        lost = why == "interrupted" and not graded and error and error.cause == "interrupted"
        if lost and error and begun and begun.session_id == error.session_id and self._rival(error):
            self._lost[error.session_id] = error
        else:
            yield Finding(path, "a finished session was set aside, and not scored")

    def _duplicate(self, path: Path, session: Session | None) -> Iterator[Finding]:
        """A merge keeps the first session to start, whatever the scores."""
        if not (session and (row := self._rival(session))):
            yield Finding(path, "has no session.json of a second session at this trial")
        elif (session.started_at, session.session_id) < (row.started_at, row.session_id):
            yield Finding(path, "a finished session was set aside for one that started later")
        else:
            self._duplicates.add(session.session_id)
            graded = _record(Row, path / "row.json")
            other = f"claims {graded.score:.3f}" if graded else "has no grade"
            said = f"the first session to start counts, with {row.score:.3f}, and this one {other}"
            self.notes.append(Finding(path, f"its trial ran twice: {said}"))

    def _too_few_attempts(self) -> Iterator[Finding]:
        named = (folder.rsplit("_", 2) for folder in self._aside)
        counts = Counter(trial for trial, why, _ in named if why != "outdated")
        for line, row in self._rows.records.items():
            # A merge can bring more attempts than the row knew of, but never fewer.
            if (row.prior_attempts or 0) > (kept := counts[folder_of(row)]):
                said = f"prior_attempts is {row.prior_attempts}, but the attempts kept number"
                yield Finding(self._rows.file, f"{said} {kept}", line)

    def _unmatched_errors(self) -> Iterator[Finding]:
        for line, error in self._errors.records.items():
            trial = folder_of(error)
            if error.during == "grading":
                if self._rival(error) and error.session_id not in {*self._lost, *self._duplicates}:
                    said = f"this session finished, but the row of {trial} is another's"
                    yield Finding(self._errors.file, said, line)
            elif error.folder not in self._aside or not error.folder.startswith(f"{trial}_"):
                yield Finding(self._errors.file, f"its attempt is not kept at {error.folder}", line)

    def _losses(self) -> Iterator[Finding]:
        """Nobody can check such a loss, so the reviewer is told the most that it could hide."""
        if not (trials := sorted(set(map(folder_of, self._lost.values())))):
            return
        mean = fmean(row.score for row in self._rows)
        least = fmean(0 if folder_of(row) in trials else row.score for row in self._rows)
        yield Finding(
            self._errors.file,
            f"a finished session was lost before grading, and run again, at {', '.join(trials)}. "
            f"With 0 for each of those trials, the mean would be {least:.3f} and not {mean:.3f}",
        )


def _record(kind: type[Stored], file: Path) -> Stored | None:
    try:
        return load(kind, file)
    except (OSError, ValueError):
        return None


def _had_finished(folder: Path, agent: Attempt, error: ErrorRow | None) -> bool:
    if agent.harness in harness_names() and find_harness(agent.harness).free:
        return False
    if (folder / "session.json").exists() or (folder / "row.json").exists():
        return True
    # A full disk is the one error that overrules an agent's own last word.
    if (error and error.cause == "disk") or not (account := account_of(folder, agent)):
        return False
    return account.ending == "finished" or (account.ending == "ran_out" and account.answered)


def account_of(folder: Path, agent: Attempt) -> Account | None:
    """What the transcript alone says, if it is that of a CLI whose events we know."""
    if agent.harness not in harness_names() or not (folder / TRANSCRIPT).is_file():
        return None
    if not (adapter := find_harness(agent.harness)).has_events:
        return None
    return adapter(model="any/any").account(Remains(folder, folder / "home", Exit(1, 0)))
