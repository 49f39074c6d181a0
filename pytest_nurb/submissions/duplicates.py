"""The other submissions in a folder, so that no session is counted twice."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from pytest_nurb.harness.core.registry import installed_harness
from pytest_nurb.runs.layout import ATTEMPT_FOLDERS, SUBMISSION, TRANSCRIPT
from pytest_nurb.runs.reader import StoredRun, read_run
from pytest_nurb.submissions.findings import Finding

# Two sessions that end at once can print the same few lines.
_DISTINCTIVE_BYTES = 2048


def submissions_in(folder: Path) -> list[Path]:
    found = (manifest.parent for manifest in folder.glob(f"[!.]*/{SUBMISSION}"))
    return sorted(path for path in found if not path.is_symlink())


def sessions_beside(submission: Path) -> dict[str, Path]:
    """For each session of another submission in its folder, that submission."""
    rows = ((row, path) for path in _beside(submission) for row in read_run(path, brief=True).rows)
    # An imported row's id is a digest, and two people's timeouts can be equal to the byte.
    return {row.session_id: path for row, path in rows if not (row.imported_from and row.censored)}


def copied_sessions(submission: StoredRun) -> Iterator[Finding]:
    """Those of its rows that repeat a session, with its id or with a new one."""
    own = submission.path.resolve()
    earlier, sizes = sessions_beside(own), {file.stat().st_size for file in _transcripts(own)}
    seen = {
        _sha256(file): file.parent.relative_to(own.parent).as_posix()
        for other in _beside(own)
        for file in _transcripts(other)
        if file.lstat().st_size in sizes and file.is_file() and not file.is_symlink()
    }
    for trial in submission.trials:
        row, kind = trial.session, installed_harness(trial.session.harness)
        if row.session_id in earlier:
            yield Finding.at(
                trial.line, f"its session is in {earlier[row.session_id].name} already"
            )
        elif kind and kind.has_events and trial.own_folder:
            file = trial.own_folder / TRANSCRIPT
            if file.is_file() and file.stat().st_size >= _DISTINCTIVE_BYTES:
                first = seen.setdefault(_sha256(file), row.key.folder)
                if first != row.key.folder:
                    yield Finding.at(trial.line, f"its transcript is a copy of {first}'s")


def _transcripts(submission: Path) -> list[Path]:
    return [file for each in ATTEMPT_FOLDERS for file in submission.glob(f"{each}/{TRANSCRIPT}")]


def _beside(submission: Path) -> list[Path]:
    return [path for path in submissions_in(submission.parent) if path != submission]


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
