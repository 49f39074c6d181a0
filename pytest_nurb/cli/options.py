"""Options that several commands share."""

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
SuiteOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="core, hard, repair or all. Default: core.")
]
PoolOption = Annotated[
    bool,
    typer.Option(
        "--pool-harness-versions", help="A wider view, in which a CLI's versions share a row."
    ),
]
RegradedOption = Annotated[
    bool, typer.Option("--regraded", help="Use the grades of `regrade` where a run has them.")
]
