"""What the commands that pay for sessions share."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.common import plain_errors

SessionsOption = Annotated[
    int, typer.Option("--workers", "-n", metavar="N", min=1, max=256, help="Sessions at once.")
]
IsolationOption = Annotated[
    str | None, typer.Option("--isolation", metavar="auto|bwrap|none", help="The agent's sandbox.")
]
ExposeOption = Annotated[
    list[Path] | None,
    typer.Option("--expose", metavar="PATH", help="Let a sandboxed agent read this too."),
]
PlanOption = Annotated[
    bool, typer.Option("--plan", help="Show the time and cost to expect, and run nothing.")
]
AgentCommandOption = Annotated[
    str | None,
    typer.Option("--agent-command", metavar="CMD", help="What the command harness runs."),
]


@contextlib.contextmanager
def resumable(tell_how: Callable[[], None]) -> Iterator[None]:
    """Whatever goes wrong, the last words are the command that goes on from there."""
    from pytest_nurb.submissions.paid_runs.signals import on_stop

    try:
        with on_stop(), plain_errors():
            yield
    except KeyboardInterrupt:
        tell_how()
        raise typer.Exit(130) from None
    except typer.Exit:
        tell_how()
        raise
