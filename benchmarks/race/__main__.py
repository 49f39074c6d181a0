"""The sessions that `pytest-nurb race` needs, and how often it is wrong, on simulated agents.

The constants in pytest_nurb/race were chosen on the fields of seed 1 and on other made-up agents.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
import typer
from tabulate import tabulate

from benchmarks.race.equal_designs import (
    MARGIN,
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
from tests.support.races import FIVE_LEVELS, SIX_TASKS, Simulated, race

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
_at_levels = Simulated.at_levels
_HARD_LEVELS = {
    "1, and 0.949 by rare zeros at level 1": [
        _at_levels([1] * 5, price=10),
        _at_levels([0.745, 1, 1, 1, 1]),
    ],
    "0.651 by rare passes at level 5, and 0.6": [
        _at_levels([1, 1, 1, 0, 0.255], price=10),
        _at_levels([1, 1, 1, 0, 0]),
    ],
    "0.75, and 0.699 that does better at level 4": [
        _at_levels([1, 1, 0.95, 0.5, 0.3]),
        _at_levels([0.85, 0.85, 0.8, 0.7, 0.295]),
    ],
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


@app.command()
def levels(races: int = 300, seed: int = _SEED) -> None:
    """Its errors and savings on one task with five levels, in that many races of each kind."""
    dice = np.random.default_rng(seed)
    kinds = {
        f"{size} agents, whose failures score {failure:g}": [
            _with_half_pass_levels(size, failure, dice) for _ in range(races)
        ]
        for failure, size in product((0.7, 0), (2, 6))
    }
    kinds |= {name: [field] * races for name, field in _HARD_LEVELS.items()}
    lines = [[name, *_on_levels(fields, dice)] for name, fields in kinds.items()]
    headers = ["Race", "Wrong", "Sessions", "Equal rounds", "Its share", "Its share of the dollars"]
    print(tabulate(lines, headers, "github", disable_numparse=True))


def _with_half_pass_levels(size: int, failure: float, dice: Dice) -> Field:
    """Each has one from 2 to 5."""
    steepness = dice.uniform(1.5, 3)
    above = np.arange(1, 6) - dice.uniform(2, 5, (size, 1))
    return [_at_levels(rates, failure) for rates in 1 / (1 + np.exp(steepness * above))]


def _on_levels(fields: Sequence[Field], dice: Dice) -> list[str]:
    raced = [race(Best(len(field), FIVE_LEVELS, MARGIN), field, dice) for field in fields]
    equal = [stopping_when_proven(field, FIVE_LEVELS, dice, growth=0.05) for field in fields]
    sessions = [np.mean([each.sessions.sum() for each in ended]) for ended in (raced, equal)]
    dollars = [sum(np.nansum(p.costs) for q in ended for p in q.played) for ended in (raced, equal)]
    wrong = np.mean([_answered_wrongly(*each) for each in zip(fields, raced, strict=True)])
    shares = (f"{ours / theirs:.2f}" for ours, theirs in (sessions, dollars))
    return [f"{wrong:.1%}", *(f"{each:.0f}" for each in sessions), *shares]


def _fields(size: int, count: int, seed: int) -> Iterator[tuple[Field, Dice]]:
    for number in range(count):
        dice = np.random.default_rng([seed, size, number])
        yield [_PUBLISHED[n] for n in dice.choice(len(_PUBLISHED), size, replace=False)], dice


def _against_equal(size: int, count: int, seed: int) -> dict[str, str]:
    sessions: list[dict[str, float]] = []
    for field, dice in _fields(size, count, seed):
        raced = race(Best(size, SIX_TASKS, MARGIN), field, dice).sessions.sum()
        fixed, old = FixedSizes(field, dice), OldCompare.of(field, dice)
        sessions.append(
            {
                "The race": raced,
                "Equal, fixed size, proven": fixed.smallest(fixed.wrong | ~fixed.proven),
                "Equal, stopped when proven": stopping_when_proven(
                    field, SIX_TASKS, dice
                ).sessions.sum(),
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
        ended = [(field, race(Best(size, SIX_TASKS, MARGIN), field, dice)) for field, dice in drawn]
        yield _line(f"Best of {size} published", ended)
    for bar in (0.9, 0.98):
        drawn = _fields(6, count, seed)
        ended = [(f, race(Cheapest(6, SIX_TASKS, MARGIN, bar), f, dice)) for f, dice in drawn]
        yield _line(f"Cheapest of 6 published that reaches {bar}", ended)
    for name, field in _HARD.items():
        dice = np.random.default_rng(seed)
        ended = [
            (field, race(Best(len(field), SIX_TASKS, MARGIN), field, dice)) for _ in range(count)
        ]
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
