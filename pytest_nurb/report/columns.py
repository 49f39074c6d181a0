"""The figures of a table, in plain words, without those that would say nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from pytest_nurb.grading.grade import PASS_MARK
from pytest_nurb.report import figures
from pytest_nurb.report.standing import Standing
from pytest_nurb.report.tiers import TIERS

_STAGES = {
    "Printability": "30% of the score: the part can be printed as it stands.",
    "Dimensions": "50% of the score: the part has the sizes and features that were asked for.",
    "Resizing": "20% of the score, from the flex stage: the part is still right at other sizes.",
}


@dataclass(frozen=True)
class Column:
    heading: str
    meaning: str
    text: Callable[[Standing], str]
    value: Callable[[Standing], float | None]
    """To sort by."""
    usual: float | None = None
    """A value that is not worth a column if every row has it."""
    is_text: bool = False


def columns(rows: Sequence[Standing]) -> list[Column]:
    telling = [row for row in rows if not row.agent.is_reference] or rows
    # Any and all of k say nothing where most rows have fewer trials, or they repeat the pass rate.
    known = [row for row in telling if row.p_at_k is not None]
    varied = 2 * len(known) >= len(telling) and any(row.p_at_k != row.hit_k for row in known)
    k = rows[0].k if varied else 1
    return [
        column
        for column in every_column(k)
        if any(column.value(row) not in (None, column.usual) for row in telling)
    ]


def every_column(k: int) -> Iterator[Column]:
    yield Column(
        "Score",
        "The mean, from 0 to 1. Each task counts the same, and so does each seed of a task.",
        lambda row: figures.share(row.score and row.score.mean),
        lambda row: row.score and row.score.mean,
    )
    yield Column(
        "95% interval",
        "Where the score would lie over all seeds. More seeds narrow it; more trials hardly do.",
        figures.interval,
        lambda row: row.score and row.score.low,
    )
    yield _rate("Pass rate", f"The share of trials that scored {PASS_MARK} or more.", "avg")
    if k > 1:
        of_k = f"of {k} trials of one task and seed"
        yield _rate(f"Any of {k}", f"The chance that at least one {of_k} passes.", "p_at_k")
        yield _rate(f"All of {k}", f"The chance that all {of_k} pass.", "hit_k")
    yield _count("Trials", "Sessions that have a score.", lambda row: len(row.trials))
    yield _count("Seeds", "Each seed gives a task other sizes.", lambda row: len(row.seeds), 1)
    yield from (_stage(index, *words) for index, words in enumerate(_STAGES.items()))
    yield Column(
        "Reward",
        "How near the parts came to a pass, from 0 to 1.",
        lambda row: figures.share(row.reward, 2),
        attrgetter("reward"),
        usual=1,
    )
    yield Column(
        "Material",
        "The mean volume of the parts that passed, as a multiple of the volume on which their task "
        "bases its limits. "
        "Less is leaner. Only tasks that limit material have one.",
        figures.material,
        attrgetter("material"),
    )
    yield Column(
        "Median time",
        "Of one trial. A capped one was still at work at --timeout.",
        figures.median_time,
        lambda row: float("inf") if row.median_censored else row.median_s,
    )
    yield Column(
        "Mean tokens",
        "Of one trial, with cached ones.",
        lambda row: figures.tokens(row.tokens),
        attrgetter("tokens"),
    )
    yield Column(
        "Mean cost",
        "Of one trial. One marked (estimate) was worked out from tokens and a price.",
        figures.cost,
        attrgetter("cost"),
    )
    yield Column(
        "Errors",
        "Attempts that gave no score, such as in an outage. They are in no other figure.",
        figures.errors,
        lambda row: len(row.errors),
        usual=0,
    )
    yield _count(
        "Flagged", "Trials that found an answer. Each counts as 0.", lambda row: len(row.flagged)
    )
    yield Column(
        "Tier",
        "How far its results have been checked.",
        attrgetter("tier"),
        lambda row: TIERS.index(row.tier),
        usual=TIERS.index("local"),
        is_text=True,
    )


def _rate(heading: str, meaning: str, name: str) -> Column:
    return Column(
        heading, meaning, lambda row: figures.percent(getattr(row, name)), attrgetter(name)
    )


def _count(heading: str, meaning: str, count: Callable[[Standing], int], usual: int = 0) -> Column:
    return Column(heading, meaning, lambda row: str(count(row)), lambda r: count(r) or None, usual)


def _stage(index: int, heading: str, meaning: str) -> Column:
    return Column(
        heading,
        meaning,
        lambda row: figures.share(row.stages[index], 2),
        lambda row: row.stages[index],
        usual=1,
    )
