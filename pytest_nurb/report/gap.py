"""Whether the gap between two rows is real, and why. `compare`, reports and the site ask here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from pytest_nurb.counts import counted
from pytest_nurb.report import figures
from pytest_nurb.report.difference import MARGIN as MARGIN
from pytest_nurb.report.difference import Difference, Verdict
from pytest_nurb.report.intervals import Cell
from pytest_nurb.report.losses import Cause, by_stage, causes
from pytest_nurb.report.standing import Mark, Standing
from pytest_nurb.report.task_level import named
from pytest_nurb.report.trials import Trial
from pytest_nurb.task.dice import PUBLIC_SEED

MOST_ROWS = 50
"""That are each compared with every other, unasked."""
INTERVALS_OVERLAP = (
    "Two rows can really differ though their intervals overlap, because a gap is measured on the "
    "same tasks and seeds."
)
_NOTES: dict[Mark, str] = {
    "regraded": "the parts of {} were regraded, and these are their new scores.",
    "other words": "{} saw other words than today's instruction.",
    "no sandbox": "{} ran with no sandbox.",
    "light sandbox": "{} ran in the light sandbox, which leaves an agent its files and network.",
}


@dataclass(frozen=True)
class Gap:
    """B against A."""

    a: Standing
    b: Standing
    margin: float = MARGIN

    @cached_property
    def difference(self) -> Difference | None:
        """`None` if they share no task, or no level of one."""
        shared = self.a.task_levels & self.b.task_levels
        return Difference.of(self.a.sample, self.b.sample) if shared else None

    @property
    def verdict(self) -> Verdict:
        return self.difference.verdict(self.margin) if self.difference else "unsettled"

    @property
    def unshared(self) -> str:
        """What they would have to share, where there is no `difference`."""
        return "level" if {*self.a.tasks} & {*self.b.tasks} else "task"

    @property
    def span(self) -> str:
        return figures.span(self.difference.estimate) if self.difference else figures.UNSET

    @property
    def sentence(self) -> str:
        return self.in_words(self.a.short_name, self.b.short_name)

    def in_words(self, a: str, b: str) -> str:
        if not self.difference:
            return f"{a} and {b} share no {self.unshared}, so they cannot be compared."
        mean, low, high = self.difference.estimate
        if self.verdict == "same":
            return f"{a} and {b} are the same, to within {self.margin:g}."
        if self.verdict != "unsettled":
            return f"{b} is {self.verdict} than {a}, by {figures.points(abs(mean))}."
        worse, better = (figures.points(end, outward=True) for end in (-low, high))
        return f"Too close to call: {b} may be up to {worse} worse than {a}, or {better} better."

    @property
    def behind(self) -> Standing | None:
        """The one that scored less on what was compared, whether or not the gap is real."""
        mean = self.difference.estimate.mean if self.difference else 0
        return self.a if mean > 0 else self.b if mean < 0 else None

    @cached_property
    def causes(self) -> list[Cause]:
        """Why `behind` is."""
        if self.behind is None:
            return []
        a, b = self.compared
        return causes(a, b) if self.behind is self.a else causes(b, a)

    @property
    def account(self) -> str:
        """The stages of `causes`, and what is left of them once the other's losses are set off."""
        gap = abs(self.difference.estimate.mean) if self.difference else 0
        back = sum(cause.points for cause in self.causes) - gap
        return by_stage(self.causes) + (f", less {back:.3f} won back" if back >= 0.0005 else "")

    @cached_property
    def compared(self) -> tuple[dict[Cell, list[Trial]], dict[Cell, list[Trial]]]:
        """The trials of A and of B that the verdict rests on."""
        if not (found := self.difference):
            return {}, {}
        return {c: self.a.cells[c] for c in found.cells_a}, {
            c: self.b.cells[c] for c in found.cells_b
        }

    @property
    def capped_sooner(self) -> Standing | None:
        """The one that had sessions cut short at a cap that the other did not have."""
        for row, other in ((self.a, self.b), (self.b, self.a)):
            if row.is_capped_before(other.timeout_s):
                return row
        return None

    @property
    def notes(self) -> list[str]:
        return list(self._notes(self.difference)) if self.difference else []

    def _notes(self, found: Difference) -> Iterator[str]:
        if not found.paired:
            yield "this is not paired: it compares each one's own seeds of their shared tasks."
        elif found.instances == len(found.task_levels):
            public = {seed for _, seed in found.cells_a} == {PUBLIC_SEED}
            each = "level" if any(part.level for part in found.task_levels) else "task"
            yield f"each {each} shares one seed, so this holds for that seed alone" + (
                ". Seed 13's solutions are public." if public else "."
            )
        for name, row, cells in zip("AB", (self.a, self.b), self.compared, strict=True):
            if alone := len(row.cells) - len(cells):
                yield f"instances that only {name} has are left out: {alone}."
            if own := [p for p in row.task_levels - {*found.task_levels} if p.level]:
                yield f"that leaves out {name}'s results on {', '.join(named(own))}."
            if row.unresolved:
                yield f"{name} is incomplete. Trials with only errors: {row.unresolved}."
            if row.flagged:
                yield f"flagged trials of {name} count as 0: {len(row.flagged)}."
            if "mixed models" in row.marks:
                yield f"{name} has trials of more than one model."
            if row is self.capped_sooner:
                yield (
                    f"{name} had a shorter --timeout, which cut short "
                    f"{counted(row.censored, 'session')}, so the gap may be the cap's doing."
                )
        for mark, note in _NOTES.items():
            if names := [name for name, row in (("A", self.a), ("B", self.b)) if mark in row.marks]:
                yield note.format(" and ".join(names))
        if both := len({t.id for t in self.a.trials} & {t.id for t in self.b.trials}):
            yield f"sessions that are in both A and B: {both}."
        if self._graded_differently(found.tasks):
            yield "A and B have different benchmark revisions. Use `regrade`, and then --regraded."

    def _graded_differently(self, tasks: Sequence[str]) -> bool:
        """A revision also covers the adapter, the skill and nurb, which may be what is compared."""
        a, b = (
            (row.agent.harness, row.agent.skill, row.agent.nurb_requirement)
            for row in (self.a, self.b)
        )
        comparable = a == b or self.a.release != self.b.release
        return comparable and any(self.a.graders[t] != self.b.graders[t] for t in tasks)


def all_gaps(rows: Sequence[Standing], most: int = MOST_ROWS) -> list[Gap]:
    """Each row, as A, against those below it. Past `most` rows, only the first is."""
    scored = [row for row in rows if row.trials]
    pairs = [*combinations(scored[:most], 2), *((scored[0], b) for b in scored[most:])]
    return [Gap(a, b) for a, b in pairs]


@dataclass(frozen=True)
class Setback:
    """Why a row is behind the first of its table, or else why it is short of a perfect score."""

    row: Standing
    gap: Gap | None
    causes: list[Cause]


def setbacks(rows: Sequence[Standing]) -> Iterator[Setback]:
    """For those of the first `MOST_ROWS` that lost any points."""
    scored = [row for row in rows if row.trials and not row.agent.is_reference][:MOST_ROWS]
    for row in scored:
        if row is not scored[0] and (gap := Gap(scored[0], row)).behind is row:
            yield Setback(row, gap, gap.causes)
        elif found := causes(row.cells):
            yield Setback(row, None, found)
