"""A race's answer, its reason and its price."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, isfinite
from pathlib import Path
from statistics import fmean
from typing import Literal

from pydantic import BaseModel
from tabulate import tabulate

from pytest_nurb.counts import counted
from pytest_nurb.grading.grade import PASS_MARK
from pytest_nurb.race.cheapest import CHEAPER, Cheapest
from pytest_nurb.race.question import WRONG, Status
from pytest_nurb.race.running import Race
from pytest_nurb.runs.rows import Row

_HEADERS = ("agent", "score", "weakest task", "sessions", "last round", "mean cost", "verdict")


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
        return "\n".join([*table, *self._notes(), *said])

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
        task = max(first.task_scores, key=lambda t: first.task_scores[t] - second.task_scores[t])
        ours, theirs = first.task_scores[task], second.task_scores[task]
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
        scores = entrant.task_scores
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
    return Entrant(
        agent=label,
        status=question.status(number),
        score=round(question.scores[number], 6),
        task_scores=_task_scores(rows),
        sessions=len(rows),
        last_round=max(n for n, played in enumerate(question.played, 1) if played.ran[number]),
        mean_cost_usd=round(question.prices[number], 6),
        spent_usd=round(race.spends[label].at_worst, 6),
        flagged=sum(bool(row.flags) for row in rows),
        versions=sorted({row.harness_version for row in rows}),
        run=race.field.folder(label).path,
    )


def _task_scores(rows: Sequence[Row]) -> dict[str, float]:
    scores = defaultdict(list)
    for row in rows:
        scores[row.task].append(row.counted_score)
    return {task: round(fmean(each), 6) for task, each in scores.items()}
