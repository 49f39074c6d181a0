"""`pytest-nurb spot-check`"""

from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.paying import (
    AgentCommandOption,
    ExposeOption,
    IsolationOption,
    PlanOption,
    SessionsOption,
    resumable,
)

_STATUS = {None: 0, "validated": 0, "disputed": 1, "inconclusive": 3}


def spot_check(
    submission: Annotated[
        Path, typer.Argument(metavar="SUBMISSION", help="A folder in submissions/.")
    ],
    trials: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=200,
            help="The most rounds to add, each on a fresh seed. 0 only judges the evidence. "
            "Default: those that a verdict is likely to need, up to 10.",
        ),
    ] = None,
    workers: SessionsOption = 3,
    yes: Annotated[bool, typer.Option("--yes", help="Spend without asking.")] = False,
    plan: PlanOption = False,
    isolation: IsolationOption = None,
    expose: ExposeOption = None,
    agent_command: AgentCommandOption = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Regrade its parts even without Landlock.")
    ] = False,
) -> None:
    """Rerun a submission's model on fresh seeds, and validate it if the scores match.

    Exits with 0 if it is validated, 1 if it is disputed, and 3 if that is inconclusive.
    """
    from pytest_nurb.submissions.paid_runs.rounds import Options
    from pytest_nurb.submissions.spot_check.checking import Check

    folder = submission.expanduser().resolve()
    options = Options(workers, isolation, expose or [])
    check = Check(folder, trials, options, agent_command, yes, plan, unconfined)
    with resumable(check.tell_how_to_resume):
        verdict = check.run()
    raise typer.Exit(_STATUS[verdict])
