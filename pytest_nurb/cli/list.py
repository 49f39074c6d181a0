"""List the tasks: the built-in ones, and any installed through an entry point."""

import typer
from tabulate import tabulate

from pytest_nurb.task.discovery import all_tasks


def main() -> None:
    rows = [
        (task.name, task.suite, task.kind, len(task.checks), ", ".join(task.parameters) or "-")
        for task in all_tasks()
    ]
    typer.echo(tabulate(rows, ("task", "suite", "class", "checks", "parameters")))
