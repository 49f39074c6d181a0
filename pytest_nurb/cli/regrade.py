"""Grade stored runs again, with no agent, into regraded.jsonl beside each results.jsonl."""

from collections.abc import Iterator

import typer

from pytest_nurb.batch.regrading import Regrading, regrade_runs
from pytest_nurb.cli.options import RunsArgument, TaskFoldersOption, WorkersOption
from pytest_nurb.counts import counted
from pytest_nurb.files import printable
from pytest_nurb.grading.grader import Grader, default_workers
from pytest_nurb.runs.layout import REGRADED
from pytest_nurb.runs.reader import read_runs
from pytest_nurb.runs.stored_trial import known_tasks


def main(
    paths: RunsArgument, task: TaskFoldersOption = None, workers: WorkersOption = None
) -> None:
    with Grader(workers or default_workers()) as grader:
        done = regrade_runs(read_runs(paths), known_tasks(task or []), grader)
    for each in done:
        typer.echo(printable("\n".join(_report(each))))
    statuses = [skipped.status for each in done for skipped in each.skipped]
    typer.echo(
        f"{sum(len(each.journal.lines) for each in done)} regraded, "
        f"{sum(len(each.changed()) for each in done)} changed, "
        f"{statuses.count('not_regradable')} not regradable, {statuses.count('error')} in error"
    )
    raise typer.Exit(2 if "error" in statuses else 0)


def _report(done: Regrading) -> Iterator[str]:
    earlier = f", {done.resumed} from an earlier regrade" if done.resumed else ""
    yield f"{done.run.path / REGRADED}: {counted(done.journal.lines, 'row')}{earlier}"
    yield from changes_and_skips(done)


def changes_and_skips(done: Regrading) -> Iterator[str]:
    for change in done.changed():
        was = change.trial.row.verdict if change.trial.row else "ungraded"
        yield f"  {change.trial.session.key.words}: {was} -> {change.verdict}"
        yield from (f"      {reason}" for reason in change.reasons)
    for each in done.skipped:
        which = f"{each.key.words}: " if each.key else ""
        yield f"  {which}{each.status.replace('_', ' ')}: {each.reason}"
    yield ""
