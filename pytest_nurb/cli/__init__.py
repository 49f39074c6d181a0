"""The `pytest-nurb` command.

Each command is the `main` of the module of its name, whose docstring is its help. A module is
imported only when its command is chosen, so `--help` is quick and none loads what another needs.
"""

import ast
from importlib import import_module
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand

from pytest_nurb.cli.messages import plain_errors
from pytest_nurb.files import read_text


class _Unloaded(TyperCommand):
    """Stands in the list of commands, and hands its arguments to the real one."""

    def make_context(self, info_name: Any, args: Any, parent: Any = None, **extra: Any) -> Any:
        main = import_module(f"{__name__}.{info_name.replace('-', '_')}").main
        real = typer.Typer(add_completion=False)
        real.command(info_name, help=self.help)(plain_errors()(main))
        return typer.main.get_command(real).make_context(info_name, args, parent, **extra)


def _add(group: typer.Typer, *names: str, panel: str | None = None) -> None:
    for name in names:
        source = read_text(Path(__file__).with_name(f"{name.replace('-', '_')}.py"))
        summary = ast.get_docstring(ast.parse(source))
        group.command(name, cls=_Unloaded, help=summary, rich_help_panel=panel)(lambda: None)


app = typer.Typer(
    help="Grade nurb parts, and read and share results. "
    "To run the benchmark: pytest --harness NAME",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
_add(app, "list", "inspect", "new", "new-task", "doctor", panel="Tasks")
_add(app, "grade", "batch", "regrade", "selftest", panel="Grading")
_add(app, "race", "report", "compare", "site", "view", "merge", "import", panel="Results")
_add(app, "contribute", "submit", "validate", "spot-check", "publish", panel="The leaderboard")

_export = typer.Typer(help="Write tasks and graded parts in other formats.", no_args_is_help=True)
_add(_export, "dataset", "harbor", "archive")
app.add_typer(_export, name="export", rich_help_panel="Results")
