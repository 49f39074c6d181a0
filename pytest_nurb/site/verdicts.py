"""One sentence for each row of the leaderboard: a maintainer's, or one drawn from its numbers."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from pytest_nurb.counts import counted
from pytest_nurb.errors import BadInput
from pytest_nurb.inputs import read_input
from pytest_nurb.report.difference import Verdict
from pytest_nurb.report.standing import Standing

_AGAINST_LEADER: dict[Verdict, str] = {
    "worse": "Behind the leader by a real gap",
    "unsettled": "Too close to call against the leader",
    "same": "As good as the leader",
    "better": "Better than the leader on the seeds that they share",
}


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


def verdict(
    row: Standing, ranked: Sequence[Standing], against_leader: Mapping[Standing, Verdict]
) -> str:
    """`against_leader` is what `compare` says of each ranked row but the first."""
    if not row.trials:
        return "No score yet on the tasks of this table."
    passes = f"{sum(trial.passed for trial in row.trials)} of {counted(row.trials, 'trial')}"
    if row.agent.is_reference:
        return f"The tasks' own solutions, which test the grader and no model: {passes} passed."
    return f"{_place(row, against_leader)}: it passes {passes}{_distinction(row, ranked)}."


def _place(row: Standing, against_leader: Mapping[Standing, Verdict]) -> str:
    if not row.rank:
        return f"Unranked, with no score on {', '.join(row.lacking)}"
    if row in against_leader:
        return _AGAINST_LEADER[against_leader[row]]
    if not against_leader:
        return "The only ranked row"
    if any(other.rank == row.rank for other in against_leader):
        return "Shares the lead"
    clear = all(each == "worse" for each in against_leader.values())
    return "Leads by a real gap" if clear else "Leads, but the lead is not settled"


def _distinction(row: Standing, ranked: Sequence[Standing]) -> str:
    def least(figure: Callable[[Standing], float | None]) -> bool:
        """Only if every row's figure is known."""
        own, others = figure(row), [figure(each) for each in ranked if each is not row]
        return bool(row.rank and own and others and all(each and own < each for each in others))

    best = {"fastest": least(lambda r: r.median_s), "cheapest": least(lambda r: r.whole_cost)}
    words = " and ".join(word for word, holds in best.items() if holds)
    return f" and is the {words}" if words else ""


def row_names(row: Standing) -> list[str]:
    """A sentence about a model is never put on a command that only bears its name."""
    model = [row.agent.model] if row.agent.is_model else []
    return [_plain(name) for name in (row.label, row.agent.name, *model)]


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
