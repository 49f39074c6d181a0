"""The other submissions in a folder, so that no session is counted twice."""

from pathlib import Path

from pytest_nurb.runs.finding import RESULTS
from pytest_nurb.runs.rows import Attempt
from pytest_nurb.runs.store import read_lines
from pytest_nurb.submissions.layout import MANIFEST


def submissions_in(folder: Path) -> list[Path]:
    found = (manifest.parent for manifest in folder.glob(f"[!.]*/{MANIFEST}"))
    return sorted(path for path in found if not path.is_symlink())


def sessions_submitted(folder: Path, without: Path) -> dict[str, Path]:
    """The submission that holds each session."""
    others = (path for path in submissions_in(folder) if path.name != without.name)
    return {row.session_id: path for path in others for row in read_lines(Attempt, path / RESULTS)}
