"""Find the best agent, or the cheapest that is good enough, in as few sessions as it takes.

Exits with 0 for an answer, 1 if no agent is good enough, and 3 if the budget ran out first.
"""

from pathlib import Path
from typing import Annotated, Any

import typer

from pytest_nurb.cli.options import (
    JsonOption,
    LevelsOption,
    OnlyTasksOption,
    argument,
    flag,
    option,
)
from pytest_nurb.cli.paying import ExposeOption, IsolationOption, SessionsOption, resumable
from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable
from pytest_nurb.race.answer import Answer
from pytest_nurb.race.best import Best
from pytest_nurb.race.cheapest import Cheapest
from pytest_nurb.race.field import Field
from pytest_nurb.race.plan import describe_race
from pytest_nurb.race.question import Question
from pytest_nurb.race.running import Race
from pytest_nurb.submissions.paid_runs.rounds import WORKERS, Options
from pytest_nurb.task.discovery import select_tasks
from pytest_nurb.task.seeds import parse_levels
from pytest_nurb.trial.agent_options import is_agents_file, read_agents_file, swept
from pytest_nurb.trial.agents import Agent, read_agents
from pytest_nurb.trial.isolation import chosen_isolation
from pytest_nurb.trial.run_setup import DEFAULT_TIMEOUT_S

Texts = list[str] | None
_LEAST_MARGIN, _MOST = 0.005, 1e9


def _of_agent(metavar: str, meaning: str) -> Any:
    return option(metavar, meaning, rich_help_panel="The agents, as for pytest")


def main(
    max_cost: Annotated[float, option("USD", "The most to spend, earlier rounds included.")],
    file: Annotated[Path | None, argument("AGENTS.toml", "The file that lists them.")] = None,
    margin: Annotated[float, option("SCORE", "A difference too small to matter.")] = 0.05,
    good_enough: Annotated[
        float | None, option("SCORE", "Find the cheapest agent that reaches this, not the best.")
    ] = None,
    harness: Annotated[Texts, _of_agent("NAME", "In place of a file.")] = None,
    model: Annotated[Texts, _of_agent("MODEL", "Give it again for more.")] = None,
    effort: Annotated[Texts, _of_agent("EFFORT", "Give it again for more.")] = None,
    agent_command: Annotated[Texts, _of_agent("CMD", "What the command harness runs.")] = None,
    base_url: Annotated[Texts, _of_agent("URL", "The server that the api harness uses.")] = None,
    price: Annotated[Texts, _of_agent("IN,OUT", "Dollars for a million tokens.")] = None,
    pay_with: Annotated[Texts, _of_agent("key|subscription", "Where you have both.")] = None,
    skill: Annotated[Texts, _of_agent("FILE", "A skill in place of nurb's own.")] = None,
    nurb: Annotated[Texts, _of_agent("REQUIREMENT", "Another nurb.")] = None,
    allow_host: Annotated[Texts, _of_agent("HOST[:PORT]", "Let agents reach this too.")] = None,
    task: OnlyTasksOption = None,
    suite: Annotated[Texts, option("NAME", "As for pytest. Default: core.")] = None,
    levels: LevelsOption = None,
    timeout: Annotated[float, option("S", "The cap on each session.")] = DEFAULT_TIMEOUT_S,
    out: Annotated[Path, option("DIR", "Where the runs go.")] = Path("results"),
    workers: SessionsOption = WORKERS,
    isolation: IsolationOption = None,
    expose: ExposeOption = None,
    plan: Annotated[bool, flag("--plan", "Show the next round, and run nothing.")] = False,
    as_json: JsonOption = False,
) -> None:
    _check_numbers(max_cost, margin, good_enough, timeout)
    given: dict[str, Any] = {"model": model, "effort": effort, "allow_host": allow_host}
    given |= _once(harness=harness, agent_command=agent_command, base_url=base_url, price=price)
    given |= _once(pay_with=pay_with, skill=skill, nurb=nurb)
    agents = _agents(file, {name: value for name, value in given.items() if value})
    for agent in agents:
        agent.harness.check_budget()
        chosen_isolation(isolation, type(agent.harness))
    tasks = select_tasks(task or [], _once(suite=suite)["suite"])
    field = Field(agents, tasks, out.expanduser().resolve(), timeout, parse_levels(levels))
    size = len(agents), field.task_levels, margin
    question: Question = Best(*size) if good_enough is None else Cheapest(*size, good_enough)
    race = Race(field, question, Options(workers, isolation, expose or []), max_cost, _say)
    if plan:
        if race.show_plan():
            raise typer.Exit(2)
        if question.settled:
            _show(race, as_json)
        elif question.played:
            _say(Answer.of(race).price())
        else:
            _say("\n".join(describe_race(race)))
        return
    with resumable(lambda: _say("Run the same command to go on. No session is paid for twice.")):
        race.run()
    raise typer.Exit(_show(race, as_json))


def _check_numbers(max_cost: float, margin: float, bar: float | None, timeout: float) -> None:
    if not 0 < max_cost <= _MOST:
        raise BadInput(f"--max-cost must be dollars, above 0, not {max_cost:g}")
    if not _LEAST_MARGIN <= margin < 1:
        raise BadInput(f"--margin must be from {_LEAST_MARGIN} to below 1, not {margin:g}")
    if bar is not None and not margin < bar <= 1:
        raise BadInput(f"--good-enough must be a score above --margin and up to 1, not {bar:g}")
    if not 0 < timeout <= _MOST:
        raise BadInput(f"--timeout must be above 0 seconds, not {timeout:g}")


def _once(**options: Texts) -> dict[str, str | None]:
    for name, values in options.items():
        if len(set(values or ())) > 1:
            advice = ". List the agents in a file" * (name != "suite")
            raise BadInput(f"--{name.replace('_', '-')} takes one value{advice}")
    return {name: values[0] if values else None for name, values in options.items()}


def _agents(file: Path | None, given: dict[str, Any]) -> list[Agent]:
    if file is None and is_agents_file(given.get("harness", "")):
        file = Path(given.pop("harness"))
    if (file is None) == ("harness" not in given):
        raise BadInput("give either a file of agents, or --harness with its models and efforts")
    listed = read_agents_file(file.expanduser(), given) if file else swept(given)
    return read_agents(listed, Path.cwd())


def _say(text: str) -> None:
    typer.echo(printable(text), err=True)


def _show(race: Race, as_json: bool) -> int:
    """Gives the exit status."""
    answer = Answer.of(race)
    typer.echo(answer.model_dump_json(indent=2) if as_json else printable(f"\n{answer}"))
    if not answer.settled:
        wider = ", or a wider --margin" * bool(answer.rounds)
        _say(f"To go on, run the same command with a higher --max-cost{wider}.")
    return 3 if not answer.settled else int(answer.pick is None)
