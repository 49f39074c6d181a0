"""`pytest-nurb export`"""

from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.common import plain_errors
from pytest_nurb.cli.options import SuiteOption, WorkersOption
from pytest_nurb.errors import BadInput

TasksOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME|PATH", help="Only this task. Give it again for more."),
]
_MAX_HARBOR_TASKS = 10_000

app = typer.Typer(help="Write tasks and graded parts in other formats.", no_args_is_help=True)


@app.command("dataset")
def dataset(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Runs, submissions, or folders of them."),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The dataset's folder.")] = Path(
        "dataset"
    ),
    task: TasksOption = None,
    seeds: Annotated[
        str, typer.Option("--seeds", "--seed", metavar="13,20-24", help="The corruptions' seeds.")
    ] = "13",
    corruptions: Annotated[
        bool, typer.Option(help="Include reference parts and their corruptions.")
    ] = True,
    licence: Annotated[
        str | None,
        typer.Option("--license", metavar="ID", help="The licence of stored parts and your tasks."),
    ] = None,
    workers: WorkersOption = None,
    suite: SuiteOption = None,
) -> None:
    """Write records.jsonl, preference_pairs.jsonl and a card, from corruptions and stored runs."""
    from pytest_nurb.export.dataset.writing import CARD, PAIRS, RECORDS, Dataset
    from pytest_nurb.files import printable
    from pytest_nurb.grading.grader import Grader, default_workers
    from pytest_nurb.runs.reader import read_runs
    from pytest_nurb.runs.stored_trial import known_tasks
    from pytest_nurb.task.discovery import select_tasks
    from pytest_nurb.task.seeds import parse_seeds

    with plain_errors(), Grader(workers or default_workers()) as grader:
        if not paths and not corruptions:
            raise BadInput("with --no-corruptions, give the path of a stored run")
        chosen, numbers = select_tasks(task or [], suite), parse_seeds(seeds)
        made = Dataset(out, licence, grader)
        tasks = {each.name: each for each in chosen} if task or suite else known_tasks([])
        made.add_runs(read_runs(paths or []), tasks)
        if corruptions:
            made.add_corruptions(chosen, numbers)
        records, pairs = made.write()
    for omission in made.omissions():
        typer.echo(omission)
    for error in made.errors:
        typer.echo(printable(f"error: {error}"), err=True)
    typer.echo(f"Wrote {RECORDS} ({records}), {PAIRS} ({pairs}) and {CARD} in {out}")
    raise typer.Exit(2 if made.errors else 0)


@app.command("harbor")
def harbor(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the tasks go.")] = Path("harbor"),
    task: TasksOption = None,
    suite: SuiteOption = None,
    seeds: Annotated[
        list[str] | None,
        typer.Option("--seeds", "--seed", metavar="13,20-24", help="The instances. Default: 13."),
    ] = None,
    binary: Annotated[
        bool, typer.Option("--binary", help="Reward 1 for a pass and otherwise 0, not the score.")
    ] = False,
    timeout: Annotated[float, typer.Option(metavar="S", help="The cap on an agent.")] = 3600,
    allow_leakage: Annotated[
        bool, typer.Option("--allow-leakage", help="Only warn if an agent could see an answer.")
    ] = False,
) -> None:
    """Write each task and seed as a Harbor task, with a verifier that grades as `grade` does."""
    import math
    import shlex

    from pytest_nurb.counts import counted
    from pytest_nurb.export.harbor.contents import HarborTask
    from pytest_nurb.export.harbor.folder import write_tasks
    from pytest_nurb.export.harbor.leaks import find_leaks
    from pytest_nurb.runtime.environment import ensure_runtime
    from pytest_nurb.task.discovery import select_tasks
    from pytest_nurb.task.seeds import parse_seeds

    with plain_errors():
        chosen, numbers = select_tasks(task or [], suite), parse_seeds(",".join(seeds or ["13"]))
        if len(chosen) * len(numbers) > _MAX_HARBOR_TASKS:
            raise BadInput(f"that is more than the limit of {_MAX_HARBOR_TASKS} Harbor tasks")
        if not 0 < timeout < math.inf:
            raise BadInput(f"--timeout must be above 0 seconds, not {timeout:g}")
        runtime = ensure_runtime()
        instances = [each.instance(seed) for each in chosen for seed in numbers]
        tasks = [HarborTask(instance, runtime, binary, timeout) for instance in instances]
        leaks = [
            f"{each.name}: {leak}"
            for each in tasks
            for leak in find_leaks(each.instance, each.visible(), runtime.packages / "nurb")
        ]
        for line in [*leaks[:20], *([f"and {len(leaks) - 20} more"] if leaks[20:] else [])]:
            typer.echo(f"{'warning' if allow_leakage else 'leak'}: {line}", err=True)
        if leaks and not allow_leakage:
            raise BadInput(
                "an agent could see that, so nothing was written. "
                "Take it out of the task, or give --allow-leakage"
            )
        others = write_tasks(tasks, out)
    typer.echo(f"Wrote {counted(tasks, 'Harbor task')} in {out}")
    if others:
        typer.echo(f"Harbor would also run {counted(others, 'task')} that it held already.")
    typer.echo(f"To try the solutions: harbor run --path {shlex.quote(str(out))} --agent oracle")


@app.command("archive")
def archive(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A run, or a folder of runs.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="A new .tar.gz.")] = Path(
        "results.tar.gz"
    ),
) -> None:
    """Pack runs whole, with keys redacted, to merge or resume them on another machine."""
    from pytest_nurb.export.archive import MAX_FILE_MB, pack
    from pytest_nurb.files import printable

    with plain_errors():
        packed = pack(folder, out)
    for name in packed.left_out:
        typer.echo(printable(f"warning: left out {name}, which is over {MAX_FILE_MB} MB"), err=True)
    typer.echo(f"Wrote {out}, with keys redacted in {len(packed.redacted)} of {packed.files} files")
