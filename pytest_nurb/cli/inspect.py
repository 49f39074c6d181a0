"""`pytest-nurb inspect`"""

import typer

from pytest_nurb.cli.common import SeedOption, TaskArgument, find_instance, plain_errors


def inspect(task: TaskArgument, seed: SeedOption = "13") -> None:
    """Show a task's instruction, every check with its weight, and the flex probes."""
    from tabulate import tabulate

    from pytest_nurb.repair.definition import RepairInstance

    with plain_errors():
        instance = find_instance(task, seed)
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
