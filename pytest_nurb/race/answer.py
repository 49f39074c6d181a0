"""A race's answer, its reason and its price."""

from collections import Counter
from collections.abc import Iterator
from math import ceil, isfinite
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field
from tabulate import tabulate

from pytest_nurb.counts import counted
from pytest_nurb.grading.grade import PASS_MARK
from pytest_nurb.race.cheapest import CHEAPER, Cheapest
from pytest_nurb.race.question import WRONG, Status
from pytest_nurb.race.running import Race
from pytest_nurb.report.half_pass import HalfPass
from pytest_nurb.report.table import half_passes
from pytest_nurb.report.task_level import TaskLevel, mean_of_tasks, named_levels

_HEADERS = ("agent", "score", "weakest task", "sessions", "last round", "mean cost", "verdict")


class AtLevel(BaseModel):
    level: int
    score: float
    passed: int
    sessions: int


class Levels(BaseModel):
    """Of one agent on one task."""

    results: list[AtLevel]
    half_pass: HalfPass | None


class Entrant(BaseModel):
    agent: str
    status: Status
    score: float
    task_scores: dict[str, float]
    sessions: int
    last_round: int
    mean_cost_usd: float
    spent_usd: float
    flagged: int
    versions: list[str]
    """Of its CLI."""
    run: Path
    levels: dict[str, Levels] = Field(default_factory=dict, exclude_if=lambda levels: not levels)

    @property
    def part_scores(self) -> dict[TaskLevel, float]:
        """With each level in place of its task."""
        plain = {TaskLevel(t): s for t, s in self.task_scores.items() if t not in self.levels}
        levelled = ((task, each) for task, own in self.levels.items() for each in own.results)
        return plain | {TaskLevel(task, each.level): each.score for task, each in levelled}


class Answer(BaseModel):
    question: Literal["best", "cheapest"]
    margin: float
    good_enough: float | None
    settled: bool
    pick: str | None
    favourite: str | None = None
    """While it is not settled."""
    reason: str = ""
    rounds: int
    sessions: int
    """Of the rounds that were finished."""
    spent_usd: float
    unfinished_usd: float
    """The part of that which went on a round that is not finished."""
    estimated: bool
    """Whether any cost goes by list prices."""
    sessions_to_settle: int | None = None
    cost_to_settle_usd: float | None = None
    agents: list[Entrant]

    @classmethod
    def of(cls, race: Race) -> "Answer":
        question = race.question
        entrants = [_entrant(race, n) for n in range(question.agents)] if question.played else []
        answer = cls(
            question="cheapest" if isinstance(question, Cheapest) else "best",
            margin=question.margin,
            good_enough=question.bar if isinstance(question, Cheapest) else None,
            settled=question.settled,
            pick=None if question.pick is None else race.labels[question.pick],
            rounds=len(question.played),
            sessions=int(question.sessions.sum()),
            spent_usd=round(race.spent, 6),
            unfinished_usd=round(race.unfinished_usd, 6),
            estimated=race.spend.estimated,
            agents=sorted(entrants, key=lambda e: (e.status != "pick", -e.score, e.mean_cost_usd)),
        )
        if question.played and not question.settled:
            outlook = question.outlook
            answer.favourite = race.labels[outlook.favourite]
            if isfinite(outlook.sessions.sum()):
                answer.sessions_to_settle = ceil(outlook.sessions.sum())
                answer.cost_to_settle_usd = round(float(outlook.sessions @ question.prices), 2)
        answer.reason = answer._reason()
        return answer

    def __str__(self) -> str:
        lines = [self._line(each) for each in self.agents]
        alignment = ("left", "right", "left", "right", "right", "right", "left")
        table = (
            [tabulate(lines, _HEADERS, disable_numparse=True, colalign=alignment), ""]
            if lines
            else []
        )
        said = f"Answer: {self._headline()}", f"Reason: {self.reason}", f"Price: {self.price()}"
        return "\n".join([*table, *self._by_level(), *self._notes(), *said])

    def _by_level(self) -> Iterator[str]:
        for task, first in self.agents[0].levels.items() if self.agents else ():
            levels = [each.level for each in first.results]
            lines = [
                [agent.agent, *(f"{e.passed}/{e.sessions}" for e in own.results), own.half_pass]
                for agent in self.agents
                for own in [agent.levels[task]]
            ]
            headers = [f"passes of {task}", *(f"level {n}" for n in levels), "half-pass level"]
            yield tabulate(lines, headers, disable_numparse=True, missingval="-")
            yield f"\nIts score is the mean over {named_levels(levels)}.\n"

    def _headline(self) -> str:
        if not self.settled:
            return "none yet." + f" The favourite is {self.favourite}." * bool(self.favourite)
        if self.good_enough is None:
            return f"{self.pick} is the best, to within {self.margin:g}."
        if self.pick is None:
            return "no agent is good enough."
        return f"{self.pick} is the cheapest that is good enough."

    def _reason(self) -> str:
        if not self.agents:
            return "--max-cost does not cover the first round, in which every agent runs."
        if not self.settled:
            still = ", ".join(e.agent for e in self.agents if e.status == "open")
            return "--max-cost does not cover another round." + f" Still open: {still}." * bool(
                still
            )
        sure, first = f"With {1 - WRONG:.0%} confidence", self.agents[0]
        if self.pick is None:
            return f"{sure}, each scores below {self.good_enough:g}."
        scored = f"It scored {first.score:.3f} in {counted(first.sessions, 'session')}"
        if self.good_enough is None:
            return f"{scored}. {sure}, no agent is more than {self.margin:g} better.{self._lead()}"
        return (
            f"{scored}. {sure}, its true score is at least {self.good_enough - self.margin:g} "
            f"({self.good_enough:g} less the margin), and no agent that reaches "
            f"{self.good_enough:g} is over {1 - CHEAPER:.0%} cheaper."
        )

    def _lead(self) -> str:
        first, second = self.agents[:2]
        task = max(first.part_scores, key=lambda t: first.part_scores[t] - second.part_scores[t])
        ours, theirs = first.part_scores[task], second.part_scores[task]
        if first.score - second.score < self.margin:
            return f" {second.agent} may be as good."
        return f" It leads {second.agent} most on {task}, by {ours:.2f} to {theirs:.2f}."

    def price(self) -> str:
        said = f"The race has cost ${self.spent_usd:.2f}"
        if self.rounds:
            sessions = counted(self.sessions, "session")
            said += f", for {sessions} in {counted(self.rounds, 'finished round')}"
        if self.unfinished_usd:
            share = f"Of that, ${self.unfinished_usd:.2f}" if self.rounds else "That"
            said += f". {share} went on a round that is not finished, whose sessions are kept"
        said += "."
        if self.pick:
            said += f" A session of the pick costs ${self.agents[0].mean_cost_usd:.2f}."
        elif self.sessions_to_settle:
            said += (
                f" If the scores stay as they are, an answer takes about "
                f"{counted(self.sessions_to_settle, 'more session')} "
                f"and ${self.cost_to_settle_usd:.2f} more."
            )
        return said + " Costs are estimated from list prices." * self.estimated

    def _line(self, entrant: Entrant) -> list[str]:
        scores = entrant.part_scores
        weakest = min(scores, key=scores.__getitem__)
        return [
            entrant.agent,
            f"{entrant.score:.3f}",
            f"{weakest} {scores[weakest]:.2f}" if scores[weakest] < PASS_MARK else "-",
            str(entrant.sessions),
            str(entrant.last_round),
            f"${entrant.mean_cost_usd:.2f}",
            entrant.status,
        ]

    def _notes(self) -> Iterator[str]:
        for each in self.agents:
            if each.flagged:
                yield f"{each.agent} has {counted(each.flagged, 'flagged trial')}, counted as 0."
            if len(each.versions) > 1:
                yield f"{each.agent} ran as versions {', '.join(each.versions)}, counted as one."


def _entrant(race: Race, number: int) -> Entrant:
    question, label = race.question, race.labels[number]
    rows = race.rows[label]
    scores = dict(zip(question.tasks, question.task_scores[number].tolist(), strict=True))
    of_task = {t: {p: s for p, s in scores.items() if p.task == t} for t in race.field.tasks}
    passed = Counter(TaskLevel.of(row) for row in rows if row.counted_score >= PASS_MARK)
    sessions, halves = Counter(map(TaskLevel.of, rows)), dict(half_passes(rows))

    def at_level(each: TaskLevel) -> AtLevel:
        counts = {"passed": passed[each], "sessions": sessions[each]}
        return AtLevel(level=each.level, score=round(scores[each], 6), **counts)

    return Entrant(
        agent=label,
        status=question.status(number),
        score=round(question.scores[number], 6),
        task_scores={task: round(mean_of_tasks(each), 6) for task, each in of_task.items()},
        sessions=len(rows),
        last_round=max(n for n, played in enumerate(question.played, 1) if played.ran[number]),
        mean_cost_usd=round(question.prices[number], 6),
        spent_usd=round(race.spends[label].at_worst, 6),
        flagged=sum(bool(row.flags) for row in rows),
        versions=sorted({row.harness_version for row in rows}),
        run=race.field.folder(label).path,
        levels={
            task: Levels(results=[*map(at_level, parts)], half_pass=halves.get(task))
            for task, parts in of_task.items()
            if race.field.tasks[task].levels
        },
    )
