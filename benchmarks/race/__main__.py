"""The sessions that `pytest-nurb race` needs, and how often it is wrong, on simulated agents.

The constants in pytest_nurb/race were chosen on the fields of seed 1 and on other made-up agents.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import typer
from tabulate import tabulate

from benchmarks.race.equal_designs import (
    MARGIN,
    TASKS,
    Dice,
    Field,
    FixedSizes,
    OldCompare,
    is_wrong,
    stopping_when_proven,
)
from pytest_nurb.race.best import Best
from pytest_nurb.race.cheapest import CHEAPER, Cheapest
from pytest_nurb.race.question import Question
from pytest_nurb.report.published import published_agents
from tests.support.races import Simulated, race

_PUBLISHED = list(map(Simulated.published, published_agents()))
_SIZES, _SEED = (2, 6, 10), 2027
_alike = Simulated.alike_on_all_tasks
_RARELY_ZERO = [0.0] * 51 + [1.0] * 949
_HARD = {
    "1 and 0.949, by rare zeros": [_alike([1.0], 10), _alike(_RARELY_ZERO)],
    "1 and five of 0.949, by rare zeros": [_alike([1.0], 10), *[_alike(_RARELY_ZERO)] * 5],
    "0.75 and 0.699, pass or zero": [
        _alike([1.0] * passes + [0.0] * (1000 - passes)) for passes in (750, 699)
    ],
    "0.3 to 0.8, pass or zero": [_alike([1.0] * n + [0.0] * (10 - n)) for n in range(3, 9)],
}


app = typer.Typer(add_completion=False, help=__doc__)


@app.command()
def savings(fields: int = 100, seed: int = _SEED) -> None:
    """Against designs that give every agent the same sessions, on that many fields of each size."""
    columns = {f"{size} agents": _against_equal(size, fields, seed) for size in _SIZES}
    rows = [[name, *(each[name] for each in columns.values())] for name in columns["2 agents"]]
    print(tabulate(rows, ["Mean sessions (the race's share)", *columns], "github"))


@app.command()
def errors(races: int = 500, seed: int = _SEED) -> None:
    """How often it is wrong, in that many races of each kind."""
    headers = ["Race", "Wrong", "Sessions", "Median", "Rounds", "Dollars", "Bias of a score"]
    print(tabulate(_by_itself(races, seed), headers, "github", disable_numparse=True))


def _fields(size: int, count: int, seed: int) -> Iterator[tuple[Field, Dice]]:
    for number in range(count):
        dice = np.random.default_rng([seed, size, number])
        yield [_PUBLISHED[n] for n in dice.choice(len(_PUBLISHED), size, replace=False)], dice


def _against_equal(size: int, count: int, seed: int) -> dict[str, str]:
    sessions: list[dict[str, float]] = []
    for field, dice in _fields(size, count, seed):
        raced = race(Best(size, TASKS, MARGIN), field, dice).sessions.sum()
        fixed, old = FixedSizes(field, dice), OldCompare.of(field, dice)
        sessions.append(
            {
                "The race": raced,
                "Equal, fixed size, proven": fixed.smallest(fixed.wrong | ~fixed.proven),
                "Equal, stopped when proven": stopping_when_proven(field, dice),
                "Old compare, by its verdicts": old.verdicts,
                "Old compare, by its intervals": old.intervals,
                "Equal, fixed size, unproven": fixed.smallest(fixed.wrong),
            }
        )
    means = {name: np.mean([each[name] for each in sessions]) for name in sessions[0]}
    worst = max(each["Equal, fixed size, unproven"] for each in sessions)
    figures = means | {"The same, one size for all fields": worst}
    return {name: f"{n:.0f} ({means['The race'] / n:.2f})" for name, n in figures.items()}


def _by_itself(count: int, seed: int) -> Iterator[list[str]]:
    for size in _SIZES:
        drawn = _fields(size, count, seed)
        ended = [(field, race(Best(size, TASKS, MARGIN), field, dice)) for field, dice in drawn]
        yield _line(f"Best of {size} published", ended)
    for bar in (0.9, 0.98):
        drawn = _fields(6, count, seed)
        ended = [(f, race(Cheapest(6, TASKS, MARGIN, bar), f, dice)) for f, dice in drawn]
        yield _line(f"Cheapest of 6 published that reaches {bar}", ended)
    for name, field in _HARD.items():
        dice = np.random.default_rng(seed)
        ended = [(field, race(Best(len(field), TASKS, MARGIN), field, dice)) for _ in range(count)]
        yield _line(f"Best of {name}", ended)


def _line(name: str, ended: Sequence[tuple[Field, Question]]) -> list[str]:
    sessions = [question.sessions.sum() for _, question in ended]
    errors = [question.scores - [agent.score for agent in field] for field, question in ended]
    return [
        name,
        f"{np.mean([_answered_wrongly(*each) for each in ended]):.1%}",
        f"{np.mean(sessions):.0f}",
        f"{np.median(sessions):.0f}",
        f"{np.mean([len(question.played) for _, question in ended]):.1f}",
        f"{np.mean([question.sessions @ question.prices for _, question in ended]):.0f}",
        f"{np.mean(errors):+.3f}",
    ]


def _answered_wrongly(field: Field, question: Question) -> bool:
    if not isinstance(question, Cheapest):
        return bool(is_wrong(field)[question.pick])
    reaching = [agent.price for agent in field if agent.score >= question.bar]
    if question.pick is None:
        return bool(reaching)
    pick = field[question.pick]
    too_dear = any(price < CHEAPER * pick.price for price in reaching)
    return too_dear or pick.score < question.bar - MARGIN


if __name__ == "__main__":
    app()
