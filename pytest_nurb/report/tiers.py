"""How far a run has been checked. docs/tiers.md describes the tiers."""

import contextlib
import hashlib
import json
import os
from pathlib import Path
from typing import Literal, get_args

from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text
from pytest_nurb.runs.exclusive import lock_name
from pytest_nurb.runs.layout import LOCKS, NOT_REGRADED, REGRADED, SUBMISSION

Tier = Literal["disputed", "local", "unchecked", "imported", "self-reported", "validated"]
TIERS: tuple[Tier, ...] = get_args(Tier)
"""Least trusted first. A row that pools several runs has the lowest of their tiers."""
MEANINGS: dict[Tier, str] = {
    "disputed": "A rerun on fresh seeds contradicted its score.",
    "local": "It was never submitted.",
    "unchecked": "It was neither submitted nor imported here, so nothing has checked its scores.",
    "imported": "It was published elsewhere, and its parts were graded again here.",
    "self-reported": "It was submitted, and nobody has run its model again.",
    "validated": "A rerun on fresh seeds bore out its score.",
}

SPOT_CHECK = "spot-check.json"
_BY_VERDICT: dict[str, Tier] = {
    "validated": "validated",
    "disputed": "disputed",
    "inconclusive": "self-reported",
}
# What looking at a submission, or regrading it, leaves in its folder.
_IGNORED = (".DS_Store", "__pycache__", LOCKS, lock_name("regrade"), REGRADED, NOT_REGRADED)


def tier_of(run: Path) -> Tier:
    if not (run / SUBMISSION).is_file():
        return "unchecked" if run.parent.name == "submissions" else "local"
    if is_imported(run):
        return "imported"
    if not (record := evidence_folder(run) / SPOT_CHECK).is_file():
        return "self-reported"
    try:
        checked = json.loads(read_text(record))
        tier, content = _BY_VERDICT[checked["verdict"]], checked["content"]
    except (ValueError, LookupError, TypeError):
        raise BadInput(f"{record} is damaged. Restore it from git") from None
    # A dispute outlasts an edit, or any edit would clear it.
    return "self-reported" if tier == "validated" and content != content_digest(run) else tier


def is_imported(run: Path) -> bool:
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        return bool(json.loads(read_text(run / SUBMISSION))["imported_from"])
    return False


def evidence_folder(submission: Path) -> Path:
    return submission.parent / "spot-checks" / submission.name


def content_digest(submission: Path) -> str:
    """Of every file's name and bytes. It is the same in a checkout with CRLF."""
    whole = hashlib.sha256()
    for parent, folders, files in os.walk(submission):
        folders[:] = sorted(name for name in folders if name not in _IGNORED)
        for path in (Path(parent, name) for name in sorted(files) if name not in _IGNORED):
            data = path.read_bytes() if path.is_file() else b""
            data = data.replace(b"\r\n", b"\n") if b"\r" in data else data  # the test is quicker
            whole.update(b"%s\0%d\0" % (bytes(path.relative_to(submission)), len(data)))
            whole.update(data)
    return whole.hexdigest()
