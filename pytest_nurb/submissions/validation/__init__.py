"""Whether submissions can go on the leaderboard. docs/submissions.md lists the checks."""

from collections.abc import Sequence
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.runs.layout import LOCKS, RESULTS, SUBMISSION
from pytest_nurb.runs.stored_trial import known_tasks
from pytest_nurb.runtime import confinement
from pytest_nurb.submissions.duplicates import Neighbours
from pytest_nurb.submissions.findings import Finding, Validation
from pytest_nurb.submissions.validation.audit import Audit
from pytest_nurb.submissions.validation.branch import Change
from pytest_nurb.submissions.validation.regrading import regrade

_NOT_SUBMISSIONS = ("spot-checks",)


def validate(
    paths: Sequence[Path],
    *,
    base: str | None = None,
    tasks: Sequence[str] = (),
    any_harness: bool = False,
    unconfined: bool = False,
    workers: int | None = None,
) -> Validation:
    """Each path is a submission or a folder of them. With `base`, only what HEAD adds counts."""
    if not (unconfined or confinement.mechanism()):
        raise BadInput(
            "a regrade runs the parts' code, and this system has no Landlock or macOS sandbox to "
            "confine it. If you trust the submission, give --unconfined"
        )
    done, known = Validation(), known_tasks(tasks)
    for path in paths:
        _check_usable(path)
    if base is None:
        done.submissions = list(dict.fromkeys(each for path in paths for each in _within(path)))
    else:
        done.submissions, done.findings = _contributed(paths, base)
    parts, others = [], Neighbours()
    for folder in done.submissions:
        audit = Audit(folder, known, any_harness, others)
        done.findings += audit.findings
        done.notes += audit.notes
        parts += audit.parts
    regrade(parts, workers, done)
    done.rows = len(parts)
    for found in (done.findings, done.notes, done.errors):
        found[:] = sorted(dict.fromkeys(found), key=lambda each: (each.file, each.line or 0))
    return done


def _check_usable(path: Path) -> None:
    if not path.is_dir():
        raise BadInput(f"{path} is not a folder. Give a submission, or a folder of them")
    if (path / LOCKS).is_dir() and not (path / SUBMISSION).exists():
        raise BadInput(f"{path} is a run. Make a submission of it with `pytest-nurb submit`")


def _is_submission(path: Path) -> bool:
    return (path / SUBMISSION).exists() or (path / RESULTS).exists()


def _within(path: Path) -> list[Path]:
    if _is_submission(path):
        return [path]
    folders = (each for each in path.glob("[!.]*") if each.is_dir())
    return sorted(each for each in folders if each.name not in _NOT_SUBMISSIONS)


def _contributed(paths: Sequence[Path], base: str) -> tuple[list[Path], list[Finding]]:
    if len(paths) != 1:
        raise BadInput("--base checks one contribution. Give one folder")
    path = paths[0].resolve() if paths[0].name in ("", "..") else paths[0]
    change = Change(path.parent if path.is_symlink() else path, base)
    # By its name too, or a change could pass the whole folder off as its submission.
    added = [path] if _is_submission(path) and path.name != "submissions" else change.added_to(path)
    none = [] if added else [Finding(path, "the change adds no submission here")]
    return added, [*none, *change.beyond(added[0] if added else None)]
