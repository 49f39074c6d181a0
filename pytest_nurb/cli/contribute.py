"""Measure a model, and open a pull request that adds it to the leaderboard."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from pytest_nurb.cli.options import LevelsOption, SuiteOption, flag, option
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
from pytest_nurb.contribute.choosing import Flags
from pytest_nurb.contribute.contribution import MOST_ROUNDS, usual_out
from pytest_nurb.contribute.wizard import Wizard
from pytest_nurb.submissions.paid_runs.rounds import WORKERS, Access, Options
from pytest_nurb.task.seeds import parse_levels
from pytest_nurb.trial.isolation import allowed_hosts

Answer = Literal["yes", "no"]
_question = partial(option, rich_help_panel="Questions, which are asked unless these are given")


def main(
    harness: Annotated[str | None, _question("NAME", "The agent, such as claude or api.")] = None,
    model: Annotated[str | None, _question("M", "The model, as that CLI names it.")] = None,
    effort: Annotated[str | None, _question("E", "The reasoning effort, or default.")] = None,
    trials: Annotated[
        int | None,
        _question("N", "Rounds, each one session on every task and level.", min=1, max=MOST_ROUNDS),
    ] = None,
    pr: Annotated[Answer | None, _question("yes|no", "Whether to open the pull request.")] = None,
    repo: Annotated[str | None, _question("OWNER/NAME", "The leaderboard's repository.")] = None,
    suite: SuiteOption = None,
    levels: LevelsOption = None,
    resume: Annotated[
        Path | None, option("RUN", "Go on with this run: its name or folder.")
    ] = None,
    out: Annotated[
        Path | None, option("DIR", "Where runs are kept. Default: your user data folder.")
    ] = None,
    workers: SessionsOption = WORKERS,
    max_cost: Annotated[
        float | None, option("USD", "Start no session once this much is spent.", min=0)
    ] = None,
    plan: PlanOption = False,
    isolation: IsolationOption = None,
    expose: ExposeOption = None,
    agent_command: AgentCommandOption = None,
    base_url: BaseUrlOption = None,
    price: PriceOption = None,
    pay_with: PayWithOption = None,
    allow_host: AllowHostOption = None,
    any_harness: Annotated[
        bool, flag("--any-harness", "The leaderboard takes command and reference rows.")
    ] = False,
) -> None:
    access = Access(base_url=base_url, price=price, pay_with=pay_with)
    flags = Flags(
        harness=harness,
        model=model,
        effort=effort,
        trials=trials,
        pr=None if pr is None else pr == "yes",
        repo=repo,
        agent_command=agent_command,
        allowed_hosts=allowed_hosts(allow_host or []),
        any_harness=any_harness,
        resume=resume,
        out=out.expanduser().resolve() if out else usual_out(),
        options=Options(workers, isolation, expose or [], max_cost, access),
        plan=plan,
        suite=suite,
        levels=parse_levels(levels),
    )
    wizard = Wizard(flags)
    with resumable(wizard.tell_how_to_resume):
        wizard.contribute()
