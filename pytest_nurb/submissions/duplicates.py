"""The other submissions in a folder, so that no session is counted twice."""

import hashlib
import stat
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pytest_nurb.harness.core.registry import installed_harness
from pytest_nurb.runs.layout import ATTEMPT_FOLDERS, RESULTS, SUBMISSION, TRANSCRIPT
from pytest_nurb.runs.reader import StoredRun, read_file
from pytest_nurb.submissions.findings import Finding

# Two sessions that end at once can print the same few lines.
_DISTINCTIVE_BYTES = 2048


def submissions_in(folder: Path) -> list[Path]:
    found = (manifest.parent for manifest in folder.glob(f"[!.]*/{SUBMISSION}"))
    return sorted(path for path in found if not path.is_symlink())


class Neighbours:
    """It reads each submission once, however many beside it are checked."""

    def __init__(self) -> None:
        self._listed, self._sessions = cache(submissions_in), cache(_sessions)
        self._transcripts, self._sha256 = cache(_transcripts), cache(_sha256)

    def sessions_beside(self, submission: Path) -> dict[str, Path]:
        """For each session of another submission in its folder, that submission."""
        return {each: path for path in self._beside(submission) for each in self._sessions(path)}

    def copied_sessions(self, submission: StoredRun) -> Iterator[Finding]:
        """Those of its rows that repeat a session, with its id or with a new one."""
        own = submission.path.resolve()
        earlier, sizes = self.sessions_beside(own), self._transcripts(own).keys()
        seen = {
            self._sha256(file): file.parent.relative_to(own.parent).as_posix()
            for theirs in map(self._transcripts, self._beside(own))
            for size in sizes & theirs.keys()
            for file in theirs[size]
        }
        for trial in submission.trials:
            row, kind = trial.session, installed_harness(trial.session.harness)
            if other := earlier.get(row.session_id):
                yield Finding.at(trial.line, f"its session is in {other.name} already")
            elif kind and kind.has_events and trial.own_folder:
                file = trial.own_folder / TRANSCRIPT
                if file.is_file() and file.stat().st_size >= _DISTINCTIVE_BYTES:
                    first = seen.setdefault(self._sha256(file), row.key.folder)
                    if first != row.key.folder:
                        yield Finding.at(trial.line, f"its transcript is a copy of {first}'s")

    def _beside(self, submission: Path) -> list[Path]:
        return [path for path in self._listed(submission.parent) if path != submission]


def _sessions(submission: Path) -> list[str]:
    rows = read_file(submission / RESULTS, brief=True).rows
    # An imported row's id is a digest, and two people's timeouts can be equal to the byte.
    return [row.session_id for row in rows if not (row.imported_from and row.censored)]


def _transcripts(submission: Path) -> dict[int, list[Path]]:
    """By size, those that are long enough to tell a session by."""
    found = defaultdict(list)
    for file in (f for each in ATTEMPT_FOLDERS for f in submission.glob(f"{each}/{TRANSCRIPT}")):
        about = file.lstat()
        if stat.S_ISREG(about.st_mode) and about.st_size >= _DISTINCTIVE_BYTES:
            found[about.st_size].append(file)
    return found


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
