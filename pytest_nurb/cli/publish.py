"""Regenerate REPORT.md and the site from submissions/, with any verdicts.toml beside it."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli import site
from pytest_nurb.cli.messages import tell
from pytest_nurb.cli.options import PoolOption, RegradedOption, WorkersOption, argument, option
from pytest_nurb.cli.reading import read_and_warn
from pytest_nurb.counts import counted
from pytest_nurb.errors import BadInput
from pytest_nurb.report.board import Board
from pytest_nurb.report.markdown import markdown, write_report
from pytest_nurb.report.reading import Results
from pytest_nurb.report.suites import suite_tasks
from pytest_nurb.runs.finding import runs_in
from pytest_nurb.site.building import Options, build_site
from pytest_nurb.site.folder import check_usable
from pytest_nurb.submissions.findings import listed


def main(
    submissions: Annotated[Path, argument("[SUBMISSIONS]", "The folder of submissions.")] = Path(
        "submissions"
    ),
    out: Annotated[Path, option("DIR", "The site's folder.")] = Path("site"),
    report: Annotated[Path, option("FILE", "The report.")] = Path("REPORT.md"),
    verdicts: site.VerdictsOption = None,
    geometry: site.GeometryOption = True,
    gallery: site.GalleryOption = True,
    task: site.TasksOption = None,
    pool_harness_versions: PoolOption = False,
    regraded: RegradedOption = False,
    workers: WorkersOption = None,
) -> None:
    if verdicts is None and (usual := submissions.parent / "verdicts.toml").is_file():
        verdicts = usual
    options = Options(verdicts, geometry, gallery, task or (), workers)
    results = _models_results(submissions, regraded)
    board = Board(results, pool_harness_versions)
    check_usable(out)
    write_report(markdown(board), report)
    build_site(board, out, options, featured=suite_tasks("core"))
    held = f"{counted(board.overall, 'row')} from {counted(board.results.trials, 'trial')}"
    said = held if board.by_task else "the leaderboard is empty"
    typer.echo(f"Wrote {report} and {out / 'index.html'}: {said}")


def _models_results(submissions: Path, regraded: bool) -> Results:
    if submissions.is_file():
        raise BadInput(f"{submissions} is not a folder")
    if not submissions.exists():
        tell("note", f"{submissions} does not exist")
    results = read_and_warn(list(runs_in(submissions)), regraded, whole=True)
    trials = [trial for trial in results.trials if trial.agent.is_model]
    errors = [error for error in results.errors if error.agent.is_model]
    if others := len(results.trials) - len(trials):
        tell("note", f"rows of `reference` and `command` are no model's. Left out: {others}")
    unchecked = sorted({trial.run.name for trial in trials if trial.tier == "unchecked"})
    if unchecked:
        tell(
            "warning",
            f"these are no submissions, so their tier is `unchecked`:{listed(unchecked)}\n"
            "`pytest-nurb import` brings in a published run, and `submit` one of your own",
        )
    return replace(results, trials=trials, errors=errors)
