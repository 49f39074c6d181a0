"""The `pytest-nurb` command."""

from importlib import import_module

import typer

from pytest_nurb.cli import export, listing

# Each is the function of that name, in the module of that name.
_COMMANDS = {
    "Tasks": ("inspect", "new", "new_task", "doctor"),
    "Grading": ("grade", "batch", "regrade", "selftest"),
    "Results": ("report", "compare", "site", "view", "merge"),
    "The leaderboard": ("contribute", "submit", "validate", "spot_check", "publish"),
}

app = typer.Typer(
    help="Grade nurb parts, and read and share results. "
    "To run the benchmark: pytest --harness NAME",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("list", rich_help_panel="Tasks")(listing.list_tasks)
for _panel, _names in _COMMANDS.items():
    for _name in _names:
        _module = import_module(f"{__name__}.{_name}")
        app.command(rich_help_panel=_panel)(getattr(_module, _name))
app.add_typer(export.app, name="export", rich_help_panel="Results")
