"""`pytest-nurb list`"""

import typer

from pytest_nurb.cli.common import plain_errors


def list_tasks() -> None:
    """List the tasks: the built-in ones, and any installed through an entry point."""
    from tabulate import tabulate

    from pytest_nurb.task.discovery import all_tasks

    with plain_errors():
        rows = [
            (task.name, task.suite, task.kind, len(task.checks), ", ".join(task.parameters) or "-")
            for task in all_tasks()
        ]
    typer.echo(tabulate(rows, ("task", "suite", "class", "checks", "parameters")))
