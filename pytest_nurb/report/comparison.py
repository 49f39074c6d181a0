"""What `compare` prints: a gap by task, why it is there, and what would settle it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tabulate import tabulate

from pytest_nurb.counts import counted, first_few
from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable
from pytest_nurb.report import figures
from pytest_nurb.report.data import cause_data, estimate_data, rounded
from pytest_nurb.report.difference import Difference
from pytest_nurb.report.gap import Gap
from pytest_nurb.report.losses import UNNAMED_CHECKS
from pytest_nurb.report.standing import Standing, known_means
from pytest_nurb.report.suites import suite_tasks
from pytest_nurb.report.task_level import TaskLevel, mean_of_tasks, named

SCHEMA_VERSION = 1
_CAUSES_SHOWN = 6


@dataclass(frozen=True)
class Comparison:
    gap: Gap
    other_tasks: Sequence[str] = ()
    """Those that both have, but that were not chosen."""
    other_levels: Collection[TaskLevel] = ()

    @classmethod
    def of(
        cls,
        a: Standing,
        b: Standing,
        tasks: Sequence[str],
        margin: float,
        levels: Mapping[str, Collection[int]] = {},
    ) -> "Comparison":
        """On these tasks, or on all if there are none. One that has `levels` counts only those."""
        others = sorted({*a.tasks} & {*b.tasks} - {*tasks}) if tasks else []
        a, b = (row.on(tasks) if tasks else row for row in (a, b))
        shared = a.task_levels & b.task_levels
        a, b = a.at(levels), b.at(levels)
        return cls(Gap(a, b, margin), others, shared - a.task_levels)

    @cached_property
    def whole(self) -> Difference:
        found, a, b = self.gap.difference, self.gap.a, self.gap.b
        if found and (found.paired or self.gap.verdict != "unsettled"):
            return found
        levelled = any(each.level for each in a.task_levels | b.task_levels)
        what = "task, level and seed" if levelled else "task and seed"
        raise BadInput(printable(f"A and B share no {what}. A has {_ran(a)}; B has {_ran(b)}"))

    @cached_property
    def by_task(self) -> dict[str, Difference]:
        return {task: self._on([task]) for task in self.whole.tasks}

    @cached_property
    def by_level(self) -> dict[TaskLevel, Difference]:
        return {each: self._at([each]) for each in self.whole.task_levels if each.level}

    @property
    def why_no_gate_passes(self) -> str:
        """What could change the verdict, if anything."""
        if any(row.unresolved or row.flagged for row in (self.gap.a, self.gap.b)):
            return "trials are in error or flagged"
        if self.gap.capped_sooner:
            return "one run was cut short by a --timeout that the other did not have"
        return ""

    @cached_property
    def material(self) -> tuple[float, float] | None:
        """Of A's passes and of B's, on the tasks that both passed."""
        sides = [
            known_means((t for trials in cells.values() for t in trials), lambda t: t.material)
            for cells in self.gap.compared
        ]
        if not (both := sides[0].keys() & sides[1].keys()):
            return None
        a, b = (mean_of_tasks({part: side[part] for part in both}) for side in sides)
        return a, b

    def as_json(self) -> dict[str, Any]:
        gap, seeds = self.gap, self.whole.seeds_to_settle(self.gap.margin)
        material_a, material_b = map(rounded, self.material or (None, None))
        return {
            "schema_version": SCHEMA_VERSION,
            "a": gap.a.label,
            "b": gap.b.label,
            "margin": gap.margin,
            **self._figures(self.whole),
            "paired": self.whole.paired,
            "more_seeds": seeds,
            "more_trials": None if seeds is None else seeds * len(self.whole.task_levels),
            "tasks": {task: self._of_task(task) for task in self.by_task},
            "behind": gap.behind and self._letter(gap.behind).lower(),
            "causes": [cause_data(cause) for cause in gap.causes],
            "material_a": material_a,
            "material_b": material_b,
            "notes": list(self._notes()),
        }

    def __str__(self) -> str:
        parts = [*self._lines(), *[("all", self.whole)] * (len(self.by_task) > 1)]
        table = tabulate(
            [[printable(name), *self._cells(each)] for name, each in parts],
            ("task", "instances", "A", "B", "B - A", "95% interval", "B is"),
            disable_numparse=True,
            colalign=("left", *["right"] * 5, "left"),
        )
        blocks = [
            [f"A: {self.gap.a.label}", f"B: {self.gap.b.label}"],
            [table],
            [self.gap.in_words("A", "B"), *self._what_would_settle_it()],
            [*self._why()],
            [*self._material(), *(f"Note: {note}" for note in self._notes())],
        ]
        return printable("\n\n".join("\n".join(lines) for lines in blocks if lines))

    def _lines(self) -> Iterator[tuple[str, Difference]]:
        for task, difference in self.by_task.items():
            levels = [
                (str(part), each) for part, each in self.by_level.items() if part.task == task
            ]
            yield from levels
            if len(levels) != 1:
                yield task, difference

    def _of_task(self, task: str) -> dict[str, Any]:
        levels = [
            {"level": part.level, **self._figures(each)}
            for part, each in self.by_level.items()
            if part.task == task
        ]
        return self._figures(self.by_task[task]) | ({"levels": levels} if levels else {})

    def _on(self, tasks: Sequence[str]) -> Difference:
        return self._at([each for each in self.whole.task_levels if each.task in tasks])

    def _at(self, parts: Sequence[TaskLevel]) -> Difference:
        return Difference.of(self.gap.a.sample.on(parts), self.gap.b.sample.on(parts))

    def _letter(self, row: Standing) -> str:
        return "A" if row is self.gap.a else "B"

    def _what_would_settle_it(self) -> Iterator[str]:
        if (seeds := self.whole.seeds_to_settle(self.gap.margin)) is None:
            yield "No run of a practical size would settle it. Try a wider --margin."
        elif seeds:
            parts, rows = self.whole.task_levels, (self.gap.a, self.gap.b)
            trials, costs = seeds * len(parts), [row.cost_on(parts) for row in rows]
            price = "" if None in costs else figures.dollars(trials * sum(filter(None, costs)))
            yield (
                f"If these scores hold, {counted(trials, 'more trial')} for each would settle it: "
                f"--trials 1 on {counted(seeds, 'new seed')}{price and f', about {price} in all'}."
            )

    def _why(self) -> Iterator[str]:
        if not (self.gap.behind and (causes := self.gap.causes)):
            return
        who = self._letter(self.gap.behind)
        so_far = "" if self.whole.sign else " so far"
        yield f"Where {who} lost more points{so_far}: {self.gap.account}."
        lines = [
            [f"{c.points:.3f}", c.stage, c.words, ", ".join(first_few(c.tasks, 3)), c.trial.where()]
            for c in causes[:_CAUSES_SHOWN]
        ]
        headers = ("points", "stage", "check", "tasks", "a trial to open")
        yield tabulate([map(printable, line) for line in lines], headers, disable_numparse=True)
        if len(causes) > _CAUSES_SHOWN:
            yield f"--json lists {len(causes) - _CAUSES_SHOWN} more."
        if any(cause.is_unnamed for cause in causes):
            yield UNNAMED_CHECKS

    def _material(self) -> Iterator[str]:
        if self.material:
            a, b = self.material
            yield f"Material among passes, in the tasks' reference volumes: A {a:.2f}×, B {b:.2f}×."

    def _notes(self) -> Iterator[str]:
        yield from self.gap.notes
        if self.other_tasks:
            yield f"both also have {', '.join(self.other_tasks)}. --task chooses the tasks."
        if self.other_levels:
            others = ", ".join(named(self.other_levels))
            yield f"both also have {others}. --levels chooses the levels."
        core = sorted({*self.whole.tasks} & {*suite_tasks("core")})
        if core and core != self.whole.tasks:
            verdict = self._on(core).verdict(self.gap.margin)
            yield f"on the core tasks alone, by which a report ranks, the verdict is `{verdict}`."

    def _figures(self, each: Difference) -> dict[str, Any]:
        return {
            "verdict": each.verdict(self.gap.margin),
            "score_a": rounded(each.a),
            "score_b": rounded(each.b),
            **estimate_data(each.estimate),
            "instances": each.instances,
        }

    def _cells(self, each: Difference) -> list[str]:
        scores = f"{each.a:.3f}", f"{each.b:.3f}", f"{each.estimate.mean:+.3f}"
        verdict = each.verdict(self.gap.margin)
        return [f"{each.instances}", *scores, figures.span(each.estimate), verdict]


def _ran(row: Standing) -> str:
    seeds = ", ".join(map(str, row.seeds[:8])) + ", ..." * (len(row.seeds) > 8)
    return f"{', '.join(named(row.task_levels))} on seeds {seeds}"
