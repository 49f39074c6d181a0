"""`pytest-nurb export`"""

import typer

app = typer.Typer(help="Write stored runs and tasks in other formats.", no_args_is_help=True)
