"""Two agents side by side: choosing their rows, and saying what the difference means."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

from tabulate import tabulate

from pytest_nurb.counts import counted
from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable
from pytest_nurb.report import figures
from pytest_nurb.report.board import Board
from pytest_nurb.report.difference import Difference, Scores, Verdict
from pytest_nurb.report.intervals import Cell
from pytest_nurb.report.reading import Results
from pytest_nurb.report.standing import Standing
from pytest_nurb.task.dice import PUBLIC_SEED

SCHEMA_VERSION = 1


def only_row(results: Results, pooled: bool, where: str, name: str = "") -> Standing:
    """The one agent in `results`, or the one that `name` picks, over all of its tasks."""
    tasks = sorted({each.task for each in results.trials} | {each.task for each in results.errors})
    rows = [row for row in Board(results, pooled, tasks=tasks).overall if row.trials]
    if not rows:
        raise BadInput(f"{where} has no scored trial")
    found = _named(rows, name) if name else rows
    if len(found) == 1:
        return found[0]
    what = f"{name!r} names {len(found) or 'no'} rows" if name else f"{where} has several rows"
    remedy = "Give words from one of these" if name else "Name one, with --in"
    agents = {row.agent for row in found}
    if len(agents) > 1 == len({agent._replace(harness_version="") for agent in agents}):
        remedy += " (or try --pool-harness-versions)"
    listed = "".join(f"\n  {row.label}" for row in found or rows)
    raise BadInput(printable(f"{what}. {remedy}:{listed}"))


def _named(rows: Sequence[Standing], name: str) -> list[Standing]:
    """By a whole name, or else by whole words of a label, or else by parts of them."""
    words = _words(name)
    found = (
        [row for row in rows if name.casefold() in _names(row)]
        or [row for row in rows if words <= _words(row.label)]
        or [row for row in rows if all(word in row.label.casefold() for word in words)]
    )
    # No word tells an agent from itself with --skill or --nurb, whose label only adds some.
    pinned = [row for row in found if not (row.agent.skill or row.agent.nurb_requirement)]
    return pinned if pinned and len({row.agent.name for row in found}) == 1 else found


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\s(),·]+", text.casefold()))


def _names(row: Standing) -> set[str]:
    return {name.casefold() for name in (row.label, row.agent.name, row.agent.model)}


@dataclass(frozen=True)
class Comparison:
    a: Standing
    b: Standing
    margin: float

    @cached_property
    def shared(self) -> list[Cell]:
        if shared := sorted(self.a.cells.keys() & self.b.cells.keys()):
            return shared
        raise BadInput(
            printable(f"A and B share no task and seed. A has {_ran(self.a)}; B has {_ran(self.b)}")
        )

    @cached_property
    def whole(self) -> Difference:
        return self._on(self.shared)

    @cached_property
    def by_task(self) -> dict[str, Difference]:
        tasks = dict.fromkeys(task for task, _ in self.shared)
        return {task: self._on([c for c in self.shared if c[0] == task]) for task in tasks}

    @property
    def verdict(self) -> Verdict:
        return self.whole.verdict(self.margin)

    @property
    def unscored(self) -> int:
        """Trials that could change the verdict: those in error, and flagged ones."""
        return sum(row.unresolved + len(row.flagged) for row in (self.a, self.b))

    def as_json(self) -> dict[str, Any]:
        seeds = self.whole.seeds_to_settle(self.margin)
        return {
            "schema_version": SCHEMA_VERSION,
            "a": self.a.label,
            "b": self.b.label,
            "verdict": self.verdict,
            "margin": self.margin,
            **_figures(self.whole),
            "more_seeds": seeds,
            "more_trials": None if seeds is None else self._trials_in(seeds),
            "tasks": {task: _figures(each) for task, each in self.by_task.items()},
            "notes": list(self._notes()),
        }

    def __str__(self) -> str:
        parts = [*self.by_task.items(), *[("all", self.whole)] * (len(self.by_task) > 1)]
        table = tabulate(
            [[printable(name), *_cells(each)] for name, each in parts],
            ("task", "instances", "A", "B", "B - A", "95% interval"),
            disable_numparse=True,
            colalign=("left", *["right"] * 5),
        )
        lines = [f"A: {self.a.label}", f"B: {self.b.label}", "", table, "", *self._in_words()]
        return printable("\n".join([*lines, *(f"Note: {note}" for note in self._notes())]))

    def _on(self, cells: Sequence[Cell]) -> Difference:
        return Difference.of(_scores(self.a, cells), _scores(self.b, cells))

    def _trials_in(self, seeds: int) -> int:
        return seeds * self.whole.tasks * self.whole.trials_per_instance

    def _in_words(self) -> Iterator[str]:
        mean, low, high = self.whole.estimate
        if self.verdict == "same":
            yield f"A and B are the same, to within {self.margin:g}."
        elif self.verdict != "unsettled":
            yield f"B is {self.verdict} than A, by {abs(mean):.3f}."
        else:
            yield f"Too close to call: B may be up to {-low:.3f} worse, or {high:.3f} better."
            yield self._what_would_settle_it()

    def _what_would_settle_it(self) -> str:
        if (seeds := self.whole.seeds_to_settle(self.margin)) is None:
            return "No run of a practical size would settle it. Try a wider --margin."
        trials = self._trials_in(seeds)
        costs = [_cost(row, self.shared) for row in (self.a, self.b)]
        price = "" if None in costs else figures.dollars(trials * sum(filter(None, costs)))
        return (
            f"If these scores hold, {counted(trials, 'more trial')} for each would settle it: "
            f"--trials {self.whole.trials_per_instance} on {counted(seeds, 'new seed')}"
            f"{price and f', about {price} in all'}."
        )

    def _notes(self) -> Iterator[str]:
        if self.whole.instances == self.whole.tasks:
            public = {seed for _, seed in self.shared} == {PUBLIC_SEED}
            yield "each task shares one seed, so this holds for that seed alone" + (
                ". Seed 13's solutions are public." if public else "."
            )
        for name, row in (("A", self.a), ("B", self.b)):
            if alone := len(row.cells) - len(self.shared):
                yield f"instances that only {name} has are left out: {alone}."
            if row.unresolved:
                yield f"{name} is incomplete. Trials with only errors: {row.unresolved}."
            if row.flagged:
                yield f"flagged trials of {name} are left out: {len(row.flagged)}."
            if "mixed models" in row.marks:
                yield f"{name} has trials of more than one model."
        if both := len({t.id for t in self.a.trials} & {t.id for t in self.b.trials}):
            yield f"sessions that are in both A and B: {both}."
        if self._graded_differently():
            yield "A and B have different benchmark revisions. Use `regrade`, and then --regraded."

    def _graded_differently(self) -> bool:
        """A revision also covers the adapter, the skill and nurb, which may be what is compared."""
        a, b = (
            (row.agent.harness, row.agent.skill, row.agent.nurb_requirement)
            for row in (self.a, self.b)
        )
        comparable = a == b or self.a.release != self.b.release
        return comparable and any(self.a.revisions[t] != self.b.revisions[t] for t in self.by_task)


def _scores(row: Standing, cells: Sequence[Cell]) -> Scores:
    return {cell: [trial.score for trial in row.cells[cell]] for cell in cells}


def _cost(row: Standing, cells: Sequence[Cell]) -> float | None:
    """Of one more trial of these instances."""
    known = [[trial.cost for trial in row.cells[cell] if trial.cost] for cell in cells]
    return fmean(map(fmean, known)) if all(known) else None


def _ran(row: Standing) -> str:
    seeds = ", ".join(map(str, row.seeds[:8])) + ", ..." * (len(row.seeds) > 8)
    return f"{', '.join(sorted({task for task, _ in row.cells}))} on seeds {seeds}"


def _figures(difference: Difference) -> dict[str, float]:
    mean, low, high = difference.estimate
    values = {"score_a": difference.a, "score_b": difference.b, "difference": mean}
    values |= {"low": low, "high": high, "instances": difference.instances}
    return {name: round(value, 6) for name, value in values.items()}


def _cells(each: Difference) -> list[str]:
    mean, low, high = each.estimate
    scores = f"{each.a:.3f}", f"{each.b:.3f}"
    return [f"{each.instances}", *scores, f"{mean:+.3f}", f"{low:+.3f} to {high:+.3f}"]
