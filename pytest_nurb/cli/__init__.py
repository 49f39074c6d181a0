"""The `pytest-nurb` command."""

import typer

from pytest_nurb.cli import batch, doctor, export, grade, inspect, listing, new, regrade, selftest

app = typer.Typer(
    help="Grade nurb parts and look at tasks. To run the benchmark: pytest --harness NAME",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("grade")(grade.grade)
app.command("list")(listing.list_tasks)
app.command("inspect")(inspect.inspect)
app.command("new")(new.new)
app.command("doctor")(doctor.doctor)
app.command("regrade")(regrade.regrade)
app.command("batch")(batch.batch)
app.add_typer(export.app, name="export")
app.command("selftest")(selftest.selftest)
