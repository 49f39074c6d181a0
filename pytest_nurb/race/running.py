"""Running rounds until the question is settled, or the money is gone."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pytest_nurb.counts import counted
from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.race.field import Field
from pytest_nurb.race.question import Played, Question, Round
from pytest_nurb.race.record import RaceRecord, StoredRound
from pytest_nurb.report.task_level import named
from pytest_nurb.runs.exclusive import exclusive
from pytest_nurb.runs.rows import Row
from pytest_nurb.runs.store import save
from pytest_nurb.submissions.paid_runs.rounds import Options, fresh_seeds
from pytest_nurb.trial.spend import Spend, priced


class Race:
    def __init__(
        self,
        field: Field,
        question: Question,
        options: Options,
        max_cost: float,
        say: Callable[[str], None],
    ) -> None:
        self.field, self.question, self.options = field, question, options
        self.max_cost, self.say = max_cost, say
        self.labels, self.path = list(field.agents), field.out / f"{field.name}.json"
        self.record = RaceRecord(
            agents=self.labels, tasks=field.stored_names, timeout_s=field.timeout_s
        )
        self.rows: dict[str, list[Row]] = defaultdict(list)
        """Of the rounds that were finished."""
        self.spends = {label: Spend() for label in self.labels}
        self.unfinished_usd = 0.0
        """The part of `spent` that went on a round that is not finished."""

    @property
    def spent(self) -> float:
        return sum(spend.at_worst for spend in self.spends.values())

    @property
    def spend(self) -> Spend:
        return Spend.total(self.spends.values())

    def run(self) -> None:
        with exclusive(self.field.out, self.field.name):
            self._resume()
            while planned := self._next_round():
                if not self._take(planned) and not self._run_round(planned):
                    return

    def show_plan(self) -> int:
        """Gives pytest's exit status."""
        self._resume()
        rounds = iter(self.record.rounds)
        while (planned := next(rounds, None)) and self._take(planned):
            pass
        if self.question.settled:
            if planned:
                self._leave_unfinished(planned)
            return 0
        if not (planned := planned or self._choose_round()):
            self.say(f"${self.spent:.2f} is spent, and --max-cost does not cover another round.")
            return 0
        self.say(f"Next is {self._describe(planned)}")
        self._leave_unfinished(planned)
        return self.field.show_plan(planned, self.options)

    def _resume(self) -> None:
        self.record = self.record.resumed_from(self.path)
        levelled = named(each for each in self.field.task_levels if each.level)
        levels = f", with {', '.join(levelled)}" * bool(levelled)
        self.say(
            f"{'Resuming the' if self.record.rounds else 'A new'} race of {len(self.labels)} "
            f"agents on {counted(self.field.tasks, 'task')}{levels}. Its record is {self.path}"
        )

    def _next_round(self) -> StoredRound | None:
        """Whatever was paid for counts, even if a new question is settled without it."""
        if stored := self.record.rounds[len(self.question.played) :]:
            finished = all(self.field.rows(label, stored[0]) for label in stored[0].agents)
            if finished or not self.question.settled:
                return stored[0]
            self._leave_unfinished(stored[0])
        if self.question.settled or not (planned := self._choose_round()):
            return None
        self.record.rounds.append(planned)
        save(self.record, self.path)
        return planned

    def _choose_round(self) -> StoredRound | None:
        """Half a round is no evidence, so it begins none that it does not expect to finish."""
        choices = (self.question.next_round(smallest) for smallest in (False, True))
        if not (chosen := next(filter(self._is_affordable, choices), None)):
            return None
        names = np.array(self.field.stored_names)
        left_out = {self.labels[n]: names[~chosen.runs[n]].tolist() for n in chosen.runners}
        return StoredRound(
            agents=[self.labels[runner] for runner in chosen.runners],
            instances=dict(zip(self.field.stored_names, chosen.counts.tolist(), strict=True)),
            seeds=fresh_seeds(int(chosen.counts.max())),
            leaves_out={label: levels for label, levels in left_out.items() if levels},
        )

    def _is_affordable(self, chosen: Round) -> bool:
        expected = self.question.cost_of(chosen)
        return self.spent < self.max_cost and self.spent + expected <= self.max_cost + 1e-9

    def _run_round(self, planned: StoredRound) -> bool:
        """Whether it was finished within the budget."""
        self.say(f"\nStarting {self._describe(planned)}")
        earlier = self._errors(planned)
        # pytest counts what this round has cost already.
        self.field.run(planned, replace(self.options, max_cost=max(self.max_cost - self.spent, 0)))
        if self._take(planned):
            return True
        self._leave_unfinished(planned)
        if self.spent >= self.max_cost * (1 - 1e-5):
            return False
        new = [error for error in self._errors(planned) if error not in earlier]
        cause = new[-1] if new else "The reason is above"
        raise MeasurementFailed(f"round {len(self.question.played) + 1} is not finished. {cause}")

    def _errors(self, planned: StoredRound) -> list[str]:
        return [
            f"See {self.field.folder(label).path / error.folder}: {error.error}"
            for label in planned.agents
            for error in self.field.errors(label, planned)
        ]

    def _describe(self, planned: StoredRound) -> str:
        fewest, most = min(planned.instances.values()), max(planned.instances.values())
        extra = [f"{count} of {each}" for each, count in planned.counts.items() if count > fewest]
        levelled = any(each.level for each in planned.counts)
        tasks = f"{counted(fewest, 'instance')} of each task{' and level' * levelled}"
        left_out = "".join(
            f"{label} leaves out {', '.join(named(planned.left_out_by(label)))}. "
            for label in planned.leaves_out
        )
        tasks += f", but {', '.join(extra)}," * (most > fewest)
        runners = "all agents" if planned.agents == self.labels else ", ".join(planned.agents)
        return (
            f"round {len(self.question.played) + 1}: {tasks} for {runners}. {left_out}"
            f"${self.spent + self._cost_so_far(planned):.2f} of ${self.max_cost:.2f} is spent."
        )

    def _cost_so_far(self, planned: StoredRound) -> float:
        """What a round that is being resumed adds to `spent`."""
        return sum(spend.at_worst for spend in self._spends_with(planned).values()) - self.spent

    def _take(self, planned: StoredRound) -> bool:
        """Add a round to the evidence, if it is finished."""
        rows = {label: self.field.rows(label, planned) or [] for label in planned.agents}
        if not all(rows.values()):
            return False
        self._add_cost(planned)
        places = {key: place for place, key in enumerate(planned.keys())}
        scores, costs = np.full((2, len(self.labels), len(places)), np.nan)
        for label, own in rows.items():
            self.rows[label] += own
            at = self.labels.index(label), [places[key] for key in planned.keys(label)]
            scores[at] = [row.counted_score for row in own]
            costs[at] = [self._cost(label, row) for row in own]
        self.question.add(Played(np.array([*planned.counts.values()]), scores, costs))
        return True

    def _leave_unfinished(self, planned: StoredRound) -> None:
        self.unfinished_usd = self._cost_so_far(planned)
        self._add_cost(planned)

    def _add_cost(self, planned: StoredRound) -> None:
        self.spends = self._spends_with(planned)

    def _spends_with(self, planned: StoredRound) -> dict[str, Spend]:
        return self.spends | {
            label: Spend.total([self.spends[label], self.field.spend(label, planned)])
            for label in planned.agents
        }

    def _cost(self, label: str, row: Row) -> float:
        """As for --max-cost, one that is unknown counts as the dearest."""
        if (harness := self.field.agents[label].harness).free:
            return 0
        usage = priced(row, harness).usage
        if (cost := usage.get("total_cost_usd", self.spends[label].dearest)) is None:
            raise BadInput(f"the cost of {label} is unknown, so --max-cost cannot be kept")
        return cost
