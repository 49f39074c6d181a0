"""The wizard's questions. Each is asked only if its flag was not given."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

import questionary
from questionary import Choice

from pytest_nurb.contribute.agents import Found
from pytest_nurb.contribute.contribution import MOST_ROUNDS, Contribution
from pytest_nurb.contribute.repository import Repository
from pytest_nurb.counts import counted
from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable
from pytest_nurb.harness.core.base import DEFAULT
from pytest_nurb.harness.core.base_url import checked_base_url
from pytest_nurb.report.forecast import Span, credit
from pytest_nurb.report.published import PublishedAgent, published_efforts
from pytest_nurb.submissions.paid_runs.estimate import Estimate
from pytest_nurb.submissions.paid_runs.terminal import STYLE, answer, say

_OTHER = ""
_LONG_MENU = 15
_ROUNDS = (1, 3, 5, 10)


def which_run(runs: Sequence[Contribution]) -> Contribution | None:
    choices = [Choice(printable(_progress(run)), str(run.folder)) for run in runs]
    chosen = _select("Go on with an unfinished run?", [*choices, Choice("Start a new one", _OTHER)])
    return next((run for run in runs if str(run.folder) == chosen), None)


def which_agent(found: Sequence[Found]) -> str:
    for each in found:
        if each.problem:
            say(each.problem, "dim")
    choices = [
        Choice(f"{each.name:<9} {each.version}".strip(), each.name, each.problem and "not ready")
        for each in found
    ]
    return _select("Which agent?", choices)


def which_model(models: Sequence[str]) -> str:
    choices = _with_published({model: published_efforts(model) for model in models})
    choices.append(Choice("Another model…", _OTHER))
    chosen = _select("Which model?", choices) if models else _OTHER
    return chosen or _text("The model, as the CLI names it:", lambda text: bool(text) or "Type one")


def which_server() -> str | None:
    def check(text: str) -> bool | str:
        try:
            return not text or bool(checked_base_url(text, "The address"))
        except BadInput as error:
            return str(error)

    return _text("Your server's URL (or Enter, for a provider's own API):", check) or None


def which_pays(payers: Mapping[str, str]) -> str:
    choices = [Choice(printable(payer), way) for way, payer in payers.items()]
    return _select("Which should pay?", choices)


def which_effort(model: str, efforts: Sequence[str]) -> str:
    agents = published_efforts(model)
    choices = _with_published({e: [a for a in agents if a.effort == e] for e in efforts})
    choices.append(Choice("The CLI's own default", DEFAULT))
    return _select("Which effort?", choices, "medium" if "medium" in efforts else None)


def how_many_rounds(estimate: Estimate) -> int:
    tasks = len(estimate.tasks)
    what = "tasks and levels" if any(each.level for each in estimate.tasks) else "tasks"
    say(
        f"\nA round is one session on each of the {tasks} {what}, and one round is welcome. "
        "A model passes a task one time and fails it the next, so more rounds give a steadier "
        "number. Each after the first draws fresh dimensions, which no model can have memorised.",
        "dim",
    )
    choices = []
    for rounds in _ROUNDS:
        gain = f"{1 - rounds**-0.5:.0%} less noise" if rounds > 1 else "a first look"
        cost = f"{rounds * tasks:>2} sessions, {estimate.expected(rounds * tasks)}"
        choices.append(Choice(f"{counted(rounds, 'round'):<11}{gain:<16}{cost}", str(rounds)))

    def check(text: str) -> bool | str:
        fits = text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MOST_ROUNDS
        return fits or f"Type a number from 1 to {MOST_ROUNDS}"

    chosen = _select("How many rounds?", [*choices, Choice("Another number…", _OTHER)])
    return int(chosen or _text("Rounds:", check))


def which_repository() -> Repository | None:
    def check(text: str) -> bool | str:
        try:
            return not text or bool(Repository.parse(text))
        except BadInput as error:
            return str(error)

    typed = _text("The leaderboard's repository (OWNER/NAME, or Enter for none):", check)
    return Repository.parse(typed) if typed else None


def _with_published(options: Mapping[str, Sequence[PublishedAgent]]) -> list[Choice]:
    """Each beside the score and cost that others have published for it."""
    if any(options.values()):
        _credit_once()
    width, choices = max(map(len, options), default=0), []
    for name, agents in options.items():
        title = name
        if agents:
            score, cost = Span.of(a.score for a in agents), Span.of(a.cost_usd for a in agents)
            title = f"{name:<{width}}  published: score {score.score}, {cost.dollars} a session"
        choices.append(Choice(title, name))
    return choices


@cache
def _credit_once() -> None:
    say(credit(), "dim")


def _progress(run: Contribution) -> str:
    size, left = run.rounds.size, run.rounds.left()
    state = f"{size - left} of {size} sessions done" if left else "ready to submit"
    return f"{run.agent}: {state}"


def _select(question: str, choices: Sequence[Choice], default: str | None = None) -> str:
    long = len(choices) > _LONG_MENU
    asked = questionary.select(
        question,
        choices,
        default,
        style=STYLE,
        instruction="(type to filter)" if long else "(arrow keys, then Enter)",
        use_search_filter=long,
        use_jk_keys=not long,
    )
    return str(answer(asked))


def _text(question: str, check: Callable[[str], bool | str]) -> str:
    asked = questionary.text(question, validate=lambda text: check(text.strip()), style=STYLE)
    return str(answer(asked)).strip()
