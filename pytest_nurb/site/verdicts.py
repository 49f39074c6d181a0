"""One sentence for each row of the leaderboard: a maintainer's, or one drawn from its numbers."""

import tomllib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from pytest_nurb.counts import counted
from pytest_nurb.durations import duration
from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grade import PASS_MARK
from pytest_nurb.harness.core.registry import role_of
from pytest_nurb.inputs import read_input
from pytest_nurb.report import figures
from pytest_nurb.report.standing import Standing


def read_verdicts(path: Path) -> dict[str, str]:
    """A maintainer's sentences, by one of a row's names."""
    try:
        table = tomllib.loads(read_input(path, 1))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path} is not TOML: {error}") from None
    if table.pop("schema_version", 1) != 1:
        raise BadInput(f"{path} has a schema_version other than 1")
    sentences: dict[str, str] = {}
    for name, sentence in table.items():
        if not isinstance(sentence, str) or not sentence.strip():
            example = '"gpt-6.1 (high)" = "A sentence."'
            raise BadInput(f"{path}: {name} needs a sentence. Quote each name, as in {example}")
        if _plain(name) in sentences:
            raise BadInput(f"{path} has two sentences for {name}")
        sentences[_plain(name)] = sentence.strip()
    return sentences


def maintainers_verdict(row: Standing, sentences: Mapping[str, str]) -> str | None:
    return next((sentences[name] for name in row_names(row) if name in sentences), None)


def verdict(row: Standing, table: Sequence[Standing]) -> str:
    if not row.trials:
        return "No score yet: every attempt ended in an error or was flagged."
    passes = f"{sum(trial.passed for trial in row.trials)} of {counted(row.trials, 'trial')}"
    if role_of(row.agent.harness) == "reference":
        return f"The tasks' own solutions, which test the grader and no model: {passes} passed."
    ranked = [each for each in table if each.rank]
    *first, last = filter(None, (f"passes {passes}", _distinction(row, ranked), _weakness(row)))
    return f"{_place(row, ranked)}: it {', '.join(first)}{' and ' if first else ''}{last}."


def _place(row: Standing, ranked: Sequence[Standing]) -> str:
    others = [each.score for each in ranked if each is not row and each.score]
    if not row.rank or not row.score:
        return f"Unranked, with no score on {counted(row.missing_tasks, 'task')}"
    if not others:
        return "The only ranked row"
    if row.rank > 1:
        clear = row.score.high < others[0].low
        return "Clearly behind the leader" if clear else "Behind the leader, but within the noise"
    if sum(each.rank == 1 for each in ranked) > 1:
        return "Shares the lead"
    clear = all(other.high < row.score.low for other in others)
    return "Leads clearly" if clear else "Leads, but within the noise"


def _distinction(row: Standing, ranked: Sequence[Standing]) -> str:
    def least(figure: Callable[[Standing], float | None]) -> bool:
        """Only if every row's figure is known."""
        own, others = figure(row), [figure(each) for each in ranked if each is not row]
        return bool(row.rank and own and others and all(each and own < each for each in others))

    best = {"fastest": least(lambda r: r.median_s), "cheapest": least(lambda r: r.whole_cost)}
    words = " and ".join(word for word, holds in best.items() if holds)
    if words:
        return f"is the {words}"
    if row.whole_cost:
        return f"costs {figures.dollars(row.cost)} a trial"
    return "" if row.median_s is None else f"typically takes {duration(row.median_s)}"


def _weakness(row: Standing) -> str:
    by_task = defaultdict(list)
    for (task, _), trials in row.cells.items():
        by_task[task].append(fmean(trial.score for trial in trials))
    means = sorted((round(fmean(scores), 3), task) for task, scores in by_task.items())
    alone_at_the_bottom = len(means) > 1 and means[0][0] < min(means[1][0], PASS_MARK)
    return f"is weakest on {means[0][1]}" if alone_at_the_bottom else ""


def row_names(row: Standing) -> list[str]:
    """A sentence about a model is never put on a command that only bears its name."""
    model = [row.agent.model] if row.agent.is_model else []
    return [_plain(name) for name in (row.label, row.agent.name, *model)]


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
