"""Rerun a submission's model on fresh seeds, and validate it if the scores match.

Exits with 0 if it is validated, 1 if it is disputed, and 3 if that is inconclusive.
"""

from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.options import argument, flag, option
from pytest_nurb.cli.paying import (
    AgentCommandOption,
    AllowHostOption,
    BaseUrlOption,
    ExposeOption,
    IsolationOption,
    PayWithOption,
    PlanOption,
    PriceOption,
    SessionsOption,
    resumable,
)
from pytest_nurb.submissions.paid_runs.rounds import WORKERS, Access, Options
from pytest_nurb.submissions.spot_check.checking import Check
from pytest_nurb.submissions.spot_check.match import MOST_ROUNDS
from pytest_nurb.trial.isolation import allowed_hosts

_STATUS = {None: 0, "validated": 0, "disputed": 1, "inconclusive": 3}


def main(
    submission: Annotated[Path, argument("SUBMISSION", "A folder in submissions/.")],
    trials: Annotated[
        int | None,
        option(
            "N",
            "The most rounds to add, each on a fresh seed. 0 only judges the evidence. "
            "Default: those that a verdict is likely to need, up to 10.",
            min=0,
            max=MOST_ROUNDS,
        ),
    ] = None,
    workers: SessionsOption = WORKERS,
    yes: Annotated[bool, flag("--yes", "Spend without asking.")] = False,
    plan: PlanOption = False,
    isolation: IsolationOption = None,
    expose: ExposeOption = None,
    agent_command: AgentCommandOption = None,
    base_url: BaseUrlOption = None,
    price: PriceOption = None,
    pay_with: PayWithOption = None,
    allow_host: AllowHostOption = None,
    unconfined: Annotated[
        bool, flag("--unconfined", "Regrade its parts even if they cannot be confined.")
    ] = False,
) -> None:
    folder = submission.expanduser().resolve()
    access = Access(base_url=base_url, price=price, pay_with=pay_with)
    options = Options(workers, isolation, expose or [], access=access)
    hosts = allowed_hosts(allow_host or [])
    check = Check(folder, trials, options, agent_command, hosts, yes, plan, unconfined)
    with resumable(check.tell_how_to_resume):
        verdict = check.run()
    raise typer.Exit(_STATUS[verdict])
