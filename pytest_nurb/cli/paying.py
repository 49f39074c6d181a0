"""What the commands that pay for sessions share."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.messages import plain_errors
from pytest_nurb.cli.options import flag, option
from pytest_nurb.submissions.paid_runs.signals import on_stop

SessionsOption = Annotated[int, option("N", "Sessions at once.", "--workers", "-n", min=1, max=256)]
IsolationOption = Annotated[str | None, option("auto|bwrap|light|none", "The agent's sandbox.")]
ExposeOption = Annotated[list[Path] | None, option("PATH", "Let a sandboxed agent read this too.")]
PlanOption = Annotated[bool, flag("--plan", "Show the time and cost to expect, and run nothing.")]
BaseUrlOption = Annotated[str | None, option("URL", "The server of the api harness's model.")]
PriceOption = Annotated[str | None, option("IN,OUT", "Dollars for a million tokens.")]
PayWithOption = Annotated[str | None, option("key|subscription", "Which pays, if you have both.")]
AllowHostOption = Annotated[list[str] | None, option("HOST", "Let the agent reach this host too.")]
AgentCommandOption = Annotated[str | None, option("CMD", "What the command harness runs.")]


@contextlib.contextmanager
def resumable(tell_how: Callable[[], None]) -> Iterator[None]:
    """Whatever goes wrong, the last words are the command that goes on from there."""
    try:
        with on_stop(), plain_errors():
            yield
    except KeyboardInterrupt:
        tell_how()
        raise typer.Exit(130) from None
    except typer.Exit:
        tell_how()
        raise
