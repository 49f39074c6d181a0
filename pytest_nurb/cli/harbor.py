"""Write each task and seed as a Harbor task, with a verifier that grades as `grade` does."""

import math
import shlex
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.messages import tell
from pytest_nurb.cli.options import OnlyTasksOption, SuiteOption, flag, option
from pytest_nurb.counts import counted, first_few
from pytest_nurb.errors import BadInput
from pytest_nurb.export.harbor.contents import HarborTask
from pytest_nurb.export.harbor.folder import write_tasks
from pytest_nurb.export.harbor.leaks import find_leaks
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.task.discovery import select_tasks
from pytest_nurb.task.seeds import parse_seeds

_MAX_HARBOR_TASKS = 10_000


def main(
    out: Annotated[Path, option("DIR", "Where the tasks go.")] = Path("harbor"),
    task: OnlyTasksOption = None,
    suite: SuiteOption = None,
    seeds: Annotated[
        list[str] | None, option("13,20-24", "The instances. Default: 13.", "--seeds", "--seed")
    ] = None,
    binary: Annotated[
        bool, flag("--binary", "Reward 1 for a pass and otherwise 0, not the score.")
    ] = False,
    shaped: Annotated[
        bool, flag("--shaped", "Reward how near the part came to a pass, not the score.")
    ] = False,
    timeout: Annotated[float, option("S", "The cap on an agent.")] = 3600,
    allow_leakage: Annotated[
        bool, flag("--allow-leakage", "Only warn if an agent could see an answer.")
    ] = False,
) -> None:
    chosen, numbers = select_tasks(task or [], suite), parse_seeds(",".join(seeds or ["13"]))
    if len(chosen) * len(numbers) > _MAX_HARBOR_TASKS:
        raise BadInput(f"that is more than the limit of {_MAX_HARBOR_TASKS} Harbor tasks")
    if not 0 < timeout < math.inf:
        raise BadInput(f"--timeout must be above 0 seconds, not {timeout:g}")
    if binary and shaped:
        raise BadInput("give --binary or --shaped, not both")
    runtime = ensure_runtime()
    instances = [each.instance(seed) for each in chosen for seed in numbers]
    tasks = [HarborTask(instance, runtime, binary, timeout, shaped) for instance in instances]
    leaks = [
        f"{each.name}: {leak}"
        for each in tasks
        for leak in find_leaks(each.instance, each.visible(), runtime.packages / "nurb")
    ]
    for line in first_few(leaks, 20):
        tell("warning" if allow_leakage else "leak", line)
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
