"""Write each instance as a Harbor task, with a verifier that grades as `grade` does."""

import itertools
import math
import shlex
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.messages import tell
from pytest_nurb.cli.options import (
    LevelsOption,
    OnlyTasksOption,
    SplitOption,
    SuiteOption,
    flag,
    option,
)
from pytest_nurb.counts import counted, first_few
from pytest_nurb.errors import BadInput
from pytest_nurb.export.harbor import image
from pytest_nurb.export.harbor.contents import HarborTask, Options
from pytest_nurb.export.harbor.folder import write_tasks
from pytest_nurb.export.harbor.leaks import find_leaks
from pytest_nurb.export.harbor.network import harbor_hosts
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.task.discovery import select_for_export
from pytest_nurb.task.seeds import parse_levels, parse_seeds, parse_split
from pytest_nurb.task.selection import select_instances

_MAX_HARBOR_TASKS = 10_000


def main(
    out: Annotated[Path, option("DIR", "Where the tasks go.")] = Path("harbor"),
    task: OnlyTasksOption = None,
    suite: SuiteOption = None,
    seeds: Annotated[
        list[str] | None, option("13,20-24", "The instances. Default: 13.", "--seeds", "--seed")
    ] = None,
    levels: LevelsOption = None,
    split: SplitOption = None,
    docker_image: Annotated[
        str | None,
        option(
            "TAG",
            "Name one image that you will build, as verifiers and inspect-harbor need.",
            "--docker-image",
            "--image",
        ),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        option("HOST", "Let the agent reach this besides its model. Give it again for more."),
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
    selected = select_instances(
        select_for_export(task or [], suite, partial(tell, "warning")),
        parse_seeds(",".join(seeds or ["13"])),
        parse_levels(levels),
        parse_split(split),
    )
    chosen = list(itertools.islice(selected, _MAX_HARBOR_TASKS + 1))
    if len(chosen) > _MAX_HARBOR_TASKS:
        raise BadInput(f"that is more than the limit of {_MAX_HARBOR_TASKS} Harbor tasks")
    if not 0 < timeout < math.inf:
        raise BadInput(f"--timeout must be above 0 seconds, not {timeout:g}")
    if binary and shaped:
        raise BadInput("give --binary or --shaped, not both")
    if docker_image is not None:
        image.check_tag(docker_image)
    options = Options(
        binary=binary,
        shaped=shaped,
        timeout_s=timeout,
        allowed_hosts=harbor_hosts(allow_host or []),
        docker_image=docker_image,
    )
    runtime = ensure_runtime()
    tasks = [HarborTask(each.instance(), runtime, options) for each in chosen]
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
    if docker_image:
        build = ["docker", "build", "--tag", docker_image, str(out.absolute() / image.FOLDER)]
        typer.echo(f"Build their image first: {shlex.join(build)}")
    typer.echo(f"To try the solutions: harbor run --path {shlex.quote(str(out))} --agent oracle")
