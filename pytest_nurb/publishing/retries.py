"""Whether every retry had a cause, and no finished session was passed over for a better one."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pytest_nurb.harness import find_harness, harness_names
from pytest_nurb.harness._account import Account, Remains
from pytest_nurb.harness._supervisor import TRANSCRIPT, Exit
from pytest_nurb.publishing.layout import Finding, Lines, folder_of, is_aside, trial_folders
from pytest_nurb.results.rows import Attempt, ErrorRow, Row


def unexplained_retries(run: Path, rows: Lines[Row], errors: Lines[ErrorRow]) -> Iterator[Finding]:
    aside = [folder for folder in trial_folders(run) if is_aside(folder)]
    failed = [folder for folder in aside if "_outdated_" not in folder.rpartition("/")[2]]
    counts = Counter(folder.rsplit("_", 2)[0] for folder in failed)
    for line, row in rows.records.items():
        # A merge can bring more attempts than the row knew of, but never fewer.
        if (row.prior_attempts or 0) > (kept := counts[folder_of(row)]):
            said = f"prior_attempts is {row.prior_attempts}, but the attempts kept number {kept}"
            yield Finding(rows.file, said, line)
    scored = {row.key: row.session_id for row in rows}
    for line, error in errors.records.items():
        if error.during == "grading":
            if scored.get(error.key, error.session_id) != error.session_id:
                said = f"this session finished, but the row of {folder_of(error)} is another's"
                yield Finding(errors.file, said, line)
        elif error.folder not in failed or not error.folder.startswith(f"{folder_of(error)}_"):
            yield Finding(errors.file, f"its attempt is not kept at {error.folder}", line)
    causes = {error.folder: error.cause for error in errors}
    for folder in sorted(set(failed) - set(causes)):
        yield Finding(run / folder, f"{errors.file.name} does not say why this attempt failed")
    for folder in aside:
        if any(_had_finished(run / folder, row, causes.get(folder)) for row in list(rows)[:1]):
            yield Finding(run / folder, "a finished session was set aside, and not scored")


def _had_finished(folder: Path, agent: Attempt, cause: str | None) -> bool:
    if agent.harness in harness_names() and find_harness(agent.harness).free:
        return False
    # A full disk is the one error that overrules an agent's own last word.
    account = None if cause == "disk" else account_of(folder, agent)
    return (folder / "session.json").exists() or bool(account and account.ending == "finished")


def account_of(folder: Path, agent: Attempt) -> Account | None:
    """What the transcript alone says, if it is that of a CLI whose events we know."""
    if agent.harness not in harness_names() or not (folder / TRANSCRIPT).is_file():
        return None
    if not (adapter := find_harness(agent.harness)).has_events:
        return None
    return adapter(model="any/any").account(Remains(folder, folder / "home", Exit(1, 0)))
