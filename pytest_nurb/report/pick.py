"""The model to choose from a table, and the sentences that say so."""

from collections.abc import Iterator, Sequence
from math import inf

from pytest_nurb.counts import counted, first_few
from pytest_nurb.report import figures
from pytest_nurb.report.gap import MARGIN, Gap
from pytest_nurb.report.standing import Standing


class Pick:
    """The highest score, unless a cheaper row ties with it or is shown to be as good."""

    def __init__(self, table: Sequence[Standing]) -> None:
        ranked = [row for row in table if row.rank and row.tier != "disputed"]
        self._rows = [row for row in ranked if row.agent.is_model] or ranked
        self._has_unranked = any(row.trials and row.agent.is_model for row in {*table} - {*ranked})
        self.row: Standing | None = None
        if self._rows and _score(self._rows[0]) > 0:
            first, *others = self._rows
            equals = (r for r in others if r.rank == first.rank or _is_as_good(r, first))
            self.row = min([first, *equals], key=lambda row: (_cost(row), row.rank, _time(row)))

    @property
    def sentences(self) -> str:
        if self.row:
            return " ".join(self._sentences(self.row))
        why = "Nothing here has scored above 0" if self._rows else "No model is ranked here"
        return f"{why}, so there is no pick."

    def _sentences(self, row: Standing) -> Iterator[str]:
        price = f", for {figures.cost(row)} a trial" if row.whole_cost is not None else ""
        result = f"{_score(row):.3f} on {counted(row.tasks, 'task')}{price}"
        if others := [each for each in self._rows if each is not row]:
            yield f"Pick {row.short_name}: {self._why(row)} and scores {result}."
            yield from _about_rivals(row, others, self._has_unranked)
        else:
            yield f"There is only one to pick from: {row.short_name} scores {result}."
        if row.unresolved:
            yield f"Errors have left {counted(row.unresolved, 'trial')} of the pick unscored."

    def _why(self, row: Standing) -> str:
        first = self._rows[0]
        if row.rank != first.rank:
            return f"it is as good as {first.short_name} for less money,"
        if not (tied := [each for each in self._rows if each.rank == row.rank and each is not row]):
            return "it leads"
        for word, figure in (("cheapest", _cost), ("fastest", _time)):
            if all(figure(row) < figure(each) < inf for each in tied):
                return f"it is the {word} of the {len(tied) + 1} that share the lead,"
        return "it shares the lead"


def _about_rivals(pick: Standing, others: Sequence[Standing], has_unranked: bool) -> Iterator[str]:
    if not (close := [each for each in others if Gap(pick, each).verdict != "worse"]):
        yield f"Its lead over every other{' ranked row' * has_unranked} is real."
        return
    names = ", ".join(first_few([each.short_name for each in close], 3))
    yield f"These results do not show it to be better than {names}."
    if cheaper := [each for each in close if _cost(each) < _cost(pick) < inf]:
        near = [each for each in cheaper if _score(each) >= _score(pick) - MARGIN]
        row = min(near, key=_cost, default=cheaper[0])
        yield f"For less money, {row.short_name} scores {_score(row):.3f} at {figures.cost(row)}."


def _score(row: Standing) -> float:
    return row.sample.estimate.mean


def _is_as_good(row: Standing, first: Standing) -> bool:
    return _cost(row) < _cost(first) < inf and Gap(first, row).verdict == "same"


def _cost(row: Standing) -> float:
    return inf if row.whole_cost is None else row.whole_cost


def _time(row: Standing) -> float:
    return inf if row.median_s is None else row.median_s
