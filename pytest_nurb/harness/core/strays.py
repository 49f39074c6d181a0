"""Ending the processes of a session that are no longer below its supervisor."""

import contextlib
from pathlib import Path

import psutil

from pytest_nurb.processes import UNREADABLE, end_all

SESSION_VARIABLE = "PYTEST_NURB_SESSION"
MARK = "session.mark"
"""Where nothing adopts orphans, a file beside the project that the agent inherits open."""

_CLOCK_ERROR_S = 2


def end_strays(session_id: str, root: Path | None) -> None:
    """macOS hides the variables of Apple's own programs, so those are known by other signs."""
    mark = root.resolve() / MARK if root and (root / MARK).exists() else None
    started = mark.stat().st_mtime - _CLOCK_ERROR_S if mark else 0

    def is_stray(process: psutil.Process) -> bool:
        variables = {}
        with contextlib.suppress(*UNREADABLE):
            variables = process.environ()
        if variables.get(SESSION_VARIABLE) == session_id:
            return True
        if not mark or process.create_time() < started:
            return False
        # Not the shell or the editor with which the user is looking at the live project.
        unattended = not variables and process.terminal() is None and process.ppid() == 1
        if unattended and Path(process.cwd()).is_relative_to(mark.parent):
            return True
        return any(file.path == str(mark) for file in process.open_files())

    end_all(is_stray)
