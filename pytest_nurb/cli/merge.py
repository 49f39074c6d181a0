"""Join shards into whole runs. Exits with 3 if a trial is missing or has no score."""

from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from pytest_nurb.cli.options import argument, option
from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable
from pytest_nurb.report.table import task_table
from pytest_nurb.runs.merge.merging import merge_runs


def main(
    paths: Annotated[list[Path], argument("PATH...", "Shards' runs, or folders of them.")],
    out: Annotated[Path, option("DIR", "Where the joined runs go, as for pytest.")] = Path(
        "results"
    ),
    fail_under: Annotated[
        float | None, option("SCORE", "Exit with 1 if a whole run's mean is below this.")
    ] = None,
) -> None:
    if fail_under is not None and not 0 <= fail_under <= 1:
        raise BadInput(f"--fail-under must be a score from 0 to 1, not {fail_under:g}")
    runs = merge_runs(paths, out)
    status = 0
    for merged in runs:
        said = [f"Merged into {out / merged.run.path.name}"]
        if merged.rows or merged.unscored:
            said.append(f"\n{task_table(merged.rows, merged.unscored)}\n")
        said += merged.notices
        if merged.gaps:
            said += [f"Incomplete: {gap}" for gap in merged.gaps]
            said.append("Merge what is missing, or finish here: run pytest again without --shard.")
            status = 3
        elif fail_under is not None and not merged.rows:
            said.append("It has no rows of ours for --fail-under to judge.")
            status = 3
        elif fail_under is not None:
            mean = round(fmean(row.score for row in merged.rows), 6)
            reached = "reaches" if mean >= fail_under else "is below"
            said.append(f"The mean, {mean:.4f}, {reached} --fail-under {fail_under:g}")
            status = max(status, int(mean < fail_under))
        typer.echo(printable("\n".join(said)))
    raise typer.Exit(status)
