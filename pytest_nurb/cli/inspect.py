"""Show a task's instruction, every check with its weight, and the flex probes."""

import json
from typing import Any

import typer
from tabulate import tabulate

from pytest_nurb.cli.options import JsonOption, LevelOption, SeedOption, TaskArgument
from pytest_nurb.repair.definition import RepairInstance
from pytest_nurb.task import Instance
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.seeds import parse_level, parse_seed


def main(
    task: TaskArgument,
    seed: SeedOption = "13",
    level: LevelOption = None,
    as_json: JsonOption = False,
) -> None:
    instance = find_task(task).instance(parse_seed(seed), parse_level(level))
    if as_json:
        typer.echo(json.dumps(_fields(instance)))
        return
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


def _fields(instance: Instance) -> dict[str, Any]:
    shown = ("seed", "level", "split", "part_path", "instruction", "files", "primer")
    for_chat = not instance.task.workshop
    return {
        "id": instance.id,
        "task": instance.task.name,
        "suite": instance.task.suite,
        "kind": instance.task.kind,
        **{name: getattr(instance, name) for name in shown},
        "prompt": instance.prompt if for_chat else None,
        "messages": instance.messages if for_chat else None,
        "checks": [
            {
                "name": check.name,
                "sentence": instance.sentence(check),
                "weight": check.weight,
                "role": check.role,
                "needs": [need.name for need in check.needs],
                "probed": check.probed,
            }
            for check in instance.task.checks
        ],
        "probes": [probe.values for probe in instance.probes],
        "state": instance.state,
        "faults": str(instance.faults) if isinstance(instance, RepairInstance) else None,
    }
