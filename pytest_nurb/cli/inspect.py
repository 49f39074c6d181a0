"""Show a task's instruction, every check with its weight, and the flex probes."""

import typer
from tabulate import tabulate

from pytest_nurb.cli.options import SeedOption, TaskArgument
from pytest_nurb.repair.definition import RepairInstance
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.seeds import parse_seed


def main(task: TaskArgument, seed: SeedOption = "13") -> None:
    instance = find_task(task).instance(parse_seed(seed))
    checks = [
        (
            check.name,
            check.weight,
            ", ".join(need.name for need in check.needs) or "-",
            "yes" if check.probed else "no",
        )
        for check in instance.task.checks
    ]
    typer.echo(instance.instruction)
    typer.echo(tabulate(checks, ("check", "weight", "needs", "at probes")))
    typer.echo("\nFlex probes, which the agent does not see:")
    for probe in instance.probes:
        typer.echo(f"  {probe}")
    if isinstance(instance, RepairInstance):
        typer.echo(f"\nState, which it does not see either: {instance.state}")
        typer.echo(f"Injected faults: {instance.faults}")
