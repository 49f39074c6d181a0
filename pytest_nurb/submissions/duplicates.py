"""The other submissions in a folder, so that no session is counted twice."""

from pathlib import Path

from pytest_nurb.runs.layout import SUBMISSION
from pytest_nurb.runs.reader import read_run


def submissions_in(folder: Path) -> list[Path]:
    found = (manifest.parent for manifest in folder.glob(f"[!.]*/{SUBMISSION}"))
    return sorted(path for path in found if not path.is_symlink())


def sessions_beside(submission: Path) -> dict[str, Path]:
    """For each session of another submission in its folder, that submission."""
    others = (path for path in submissions_in(submission.parent) if path != submission)
    return {row.session_id: path for path in others for row in read_run(path, brief=True).rows}
