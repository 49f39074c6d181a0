"""Whether every retry had a cause, and no finished session was passed over for a better one."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from pytest_nurb.harness.core.registry import installed_harness
from pytest_nurb.runs.attempt_folder import AttemptFolder
from pytest_nurb.runs.layout import ERRORS, ROW, SESSION, TRANSCRIPT
from pytest_nurb.runs.migration import PROJECT_GONE
from pytest_nurb.runs.reader import StoredRun
from pytest_nurb.runs.rows import Attempt, ErrorRow, Row
from pytest_nurb.submissions.findings import Finding


class Retries:
    """A finished session may go unscored only for a cause that owes nothing to its score."""

    def __init__(self, run: StoredRun) -> None:
        self._run, self._scored = run, {row.key: row for row in run.rows}
        self._harness = next((row.harness for row in run.rows), "")
        self._aside = {folder.name: folder for folder in run.folders if folder.aside}
        errors = [line.record for line in run.errors]
        self._causes = {error.folder: error for error in errors if error.during == "session"}
        gone = (e for e in errors if e.during == "grading" and e.cause == PROJECT_GONE)
        self._gone = {error.session_id: error.key for error in gone if self._rival(error)}
        self._lost, self._duplicates = dict(self._gone), set[str]()
        self.notes: list[Finding] = []
        self.findings = [each for folder in self._aside.values() for each in self._attempt(folder)]
        self.findings += [*self._too_few_attempts(), *self._unmatched_errors()]
        self.notes += self._lost_sessions()

    def _rival(self, attempt: Attempt) -> Row | None:
        """The row of its trial, if that is another session's."""
        row = self._scored.get(attempt.key)
        return row if row and row.session_id != attempt.session_id else None

    def _attempt(self, folder: AttemptFolder) -> Iterator[Finding]:
        if folder.aside == "duplicate":
            yield from self._duplicate(folder)
            return
        error, begun = self._causes.get(folder.name), folder.attempt
        graded = folder.has(ROW)
        session_id = begun.session_id if begun and begun.key == folder.key else None
        if folder.session and session_id in self._gone and not graded:
            return
        if folder.aside != "outdated" and not error:
            yield Finding(folder.path, f"{ERRORS} does not say why this attempt failed")
        if not (self._scored and _had_finished(folder, self._harness, error)):
            return
        interrupted = error and error.cause == folder.aside == "interrupted" and not graded
        if error and interrupted and error.session_id == session_id and self._rival(error):
            self._lost[error.session_id] = error.key
        else:
            yield Finding(folder.path, "a finished session was set aside, and not scored")

    def _duplicate(self, folder: AttemptFolder) -> Iterator[Finding]:
        """A merge keeps the first session to start, whatever the scores."""
        session = folder.session
        if not (session and (row := self._rival(session))):
            yield Finding(folder.path, f"has no {SESSION} of a second session at this trial")
        elif (session.started_at, session.session_id) < (row.started_at, row.session_id):
            yield Finding(folder.path, "this session was set aside for one that started later")
        else:
            self._duplicates.add(session.session_id)
            other = f"claims {folder.row.score:.3f}" if folder.row else "has no grade"
            said = f"the first session to start counts, with {row.score:.3f}, and this one {other}"
            self.notes.append(Finding(folder.path, f"its trial ran twice: {said}"))

    def _too_few_attempts(self) -> Iterator[Finding]:
        counts = Counter(each.key for each in self._aside.values() if each.aside != "outdated")
        for line in self._run.lines:
            # A merge can bring more attempts than the row knew of, but never fewer.
            if (prior := line.record.prior_attempts or 0) > (kept := counts[line.record.key]):
                said = f"prior_attempts is {prior}, but the attempts kept number {kept}"
                yield Finding.at(line, said)

    def _unmatched_errors(self) -> Iterator[Finding]:
        for line in self._run.errors:
            error = line.record
            if error.during == "grading":
                if self._rival(error) and error.session_id not in {*self._lost, *self._duplicates}:
                    yield Finding.at(line, "this session finished, but another has its trial's row")
            elif not (folder := self._aside.get(error.folder)) or folder.key != error.key:
                yield Finding.at(line, f"its attempt is not kept at {error.folder}")

    def _lost_sessions(self) -> Iterator[Finding]:
        """Nobody can check such a loss, so the reviewer is told the most that it could hide."""
        if not (lost := set(self._lost.values())):
            return
        trials = ", ".join(key.folder for key in sorted(lost))
        mean = fmean(row.counted_score for row in self._run.rows)
        least = fmean(0 if row.key in lost else row.counted_score for row in self._run.rows)
        yield Finding(
            self._run.path / ERRORS,
            f"a finished session was lost before grading, and run again, at {trials}. "
            f"With 0 for each of those trials, the mean would be {least:.3f} and not {mean:.3f}",
        )


def _had_finished(folder: AttemptFolder, harness: str, error: ErrorRow | None) -> bool:
    kind = installed_harness(harness)
    if kind and kind.free:
        return False
    if folder.has(SESSION) or folder.has(ROW):
        return True
    # A full disk is the one error that overrules an agent's own last word.
    overruled = error and error.cause == "disk"
    if overruled or not (kind and kind.has_events and (folder.path / TRANSCRIPT).is_file()):
        return False
    trace = kind.stored_trace(folder.path)
    return trace.ending == "finished" or (trace.ending == "ran_out" and trace.answered)
