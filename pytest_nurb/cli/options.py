"""Options of the commands that grade many parts."""

from typing import Annotated

import typer

WorkersOption = Annotated[
    int | None,
    typer.Option(
        "--workers",
        metavar="N",
        min=1,
        max=256,
        help="Parts to grade at once. Default: one a core, as memory allows, up to 8.",
    ),
]
