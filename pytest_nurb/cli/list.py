"""List the tasks: the built-in ones, and any installed through an entry point."""

import typer
from tabulate import tabulate

from pytest_nurb.task.discovery import all_tasks


def main() -> None:
    rows = [
        (
            *(task.name, task.suite, task.kind, "vary" if task.draw else len(task.checks)),
            ", ".join(task.parameters) or "-",
            f"1-{task.levels}" if task.levels else "-",
        )
        for task in all_tasks()
    ]
    headers = ("task", "suite", "class", "checks", "parameters", "levels")
    typer.echo(tabulate(rows, headers, colalign=("left", "left", "left", "right")))
