"""Running rounds on fresh seeds until there is a verdict, and saying what it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from pytest_nurb.counts import counted
from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.harness._base import Harness
from pytest_nurb.runs.rows import Row
from pytest_nurb.submissions.dialogue import confirm, has_terminal, say, show, show_facts
from pytest_nurb.submissions.forecast import Forecast
from pytest_nurb.submissions.installation import own_command
from pytest_nurb.submissions.launch import (
    TIMEOUT_S,
    Options,
    Rounds,
    check_ready,
    fresh_seeds,
    holding,
    work_folder,
)
from pytest_nurb.submissions.spot_check.evidence import Evidence
from pytest_nurb.submissions.spot_check.match import (
    FAR,
    MARGIN,
    MOST_ROUNDS,
    TO_DISPUTE,
    TO_VALIDATE,
    Judgement,
    Verdict,
    judge,
    rounds_to_a_verdict,
)
from pytest_nurb.submissions.spot_check.subject import Subject

_USUAL_MOST = 10
_STYLES = {"validated": "bold green", "disputed": "bold red", "inconclusive": "bold yellow"}


@dataclass
class Check:
    submission: Path
    trials: int | None
    options: Options
    agent_command: str | None
    agreed: bool
    plan: bool
    unconfined: bool
    rounds_left: int = 0

    def run(self) -> Verdict | None:
        """None for a plan."""
        subject = Subject.read(self.submission)
        with holding(self._work):
            evidence = Evidence.of(subject)
            rounds = self._rounds(evidence)
            if rounds:
                harness = subject.harness(self.agent_command)
                self._show_cost(evidence, harness, rounds)
            if self.plan:
                say("Nothing was run." if rounds else "No round would run.")
                return None
            if rounds and not (self.agreed or has_terminal()):
                raise BadInput("there is no terminal to ask on. Give --yes to spend that")
            subject.require_valid(self.unconfined)
            if rounds and (self.agreed or confirm(f"Run up to {counted(rounds, 'round')}?")):
                self.rounds_left = rounds
            while self.rounds_left:
                self._play(evidence, harness)
                self.rounds_left -= 1
                if _is_settled(subject, evidence.rows()):
                    self.rounds_left = 0
            return self._report(evidence)

    def tell_how_to_resume(self) -> None:
        if self.rounds_left:
            say("\nFinished sessions are kept. To go on, without paying for those again:")
            show(self._command(self.rounds_left))

    @property
    def _work(self) -> Path:
        return work_folder("spot-checks") / self.submission.name

    def _command(self, rounds: int) -> str:
        agent = ["--agent-command", self.agent_command] if self.agent_command else []
        flags = ["--trials", str(rounds), *self.options.flags, *agent]
        flags += ["--yes"] * self.agreed + ["--unconfined"] * self.unconfined
        return own_command("spot-check", self.submission, *flags)

    def _rounds(self, evidence: Evidence) -> int:
        if self.trials is not None:
            return self.trials
        subject, rows = evidence.subject, evidence.rows()
        pending = int(evidence.record.pending_seed is not None)
        if _is_settled(subject, rows):
            return pending
        needed = rounds_to_a_verdict(subject.claim, [row.score for row in rows])
        return min(needed, _USUAL_MOST) if needed else max(pending, not rows)

    def _show_cost(self, evidence: Evidence, harness: Harness, rounds: int) -> None:
        subject, rows = evidence.subject, evidence.rows()
        tasks = len(subject.tasks)
        # Its own times and costs, once there are some: the submission's are what is in doubt.
        at_once = min(self.options.workers, tasks)
        forecast = Forecast(rows or subject.rows, at_once, subject.timeout_s)
        show_facts(
            {
                "Agent": f"{harness.name} {harness.model_label}, {harness.effort_label} effort",
                "Claim": f"{subject.claim.mean:.3f}, from {counted(len(subject.rows), 'trial')}",
                "So far": _so_far(rows),
                "Sessions": f"up to {rounds * tasks}, in {counted(rounds, 'round')} on fresh seeds",
                "Expect": f"{forecast.expected(rounds * tasks)}, or less if a verdict comes sooner",
            }
        )
        say(forecast.basis(rounds * tasks), "dim")
        if subject.timeout_s != TIMEOUT_S:
            limit = f"{subject.timeout_s:g} s a session, and not the usual {TIMEOUT_S:g} s"
            say(f"It chose a limit of {limit}. The rerun has the same.", "yellow")
        if not self.plan:
            version, theirs = check_ready(harness), subject.rows[0].harness_version
            if version != theirs:
                say(f"It used {harness.name} {theirs}, and you have {version}.", "yellow")

    def _play(self, evidence: Evidence, harness: Harness) -> None:
        subject, record = evidence.subject, evidence.record
        # On record before it runs, so that a round that is going badly cannot be dropped.
        seed = record.pending_seed = record.pending_seed or fresh_seeds(1)[0]
        evidence.save()
        if not evidence.is_kept(seed):
            say(f"\nRound {len(record.seeds) + 1}, on seed {seed}", "bold")
            folder = self._work / f"round_{seed}"
            played = Rounds(folder, harness, subject.tasks, [seed], subject.timeout_s)
            played.run(self.options)
            if len(played.rows()) < played.size:
                raise MeasurementFailed("the round stopped early, for the reason above")
            evidence.keep(seed, played.run_folder.path)
        record.seeds.append(seed)
        record.pending_seed = None
        self._conclude(evidence)

    def _conclude(self, evidence: Evidence) -> Judgement:
        judgement = _judge(evidence.subject, rows := evidence.rows())
        if rows:
            evidence.conclude(judgement, fmean(row.score for row in rows))
        return judgement

    def _report(self, evidence: Evidence) -> Verdict:
        subject, rows, judgement = evidence.subject, evidence.rows(), self._conclude(evidence)
        claimed = f"it claims {subject.claim.mean:.3f}, and the spot-check has {_so_far(rows)}"
        say(f"\n{judgement.verdict}: {claimed}.", _STYLES[judgement.verdict])
        say(
            f"Evidence that its true score is within {MARGIN} of the claim: "
            f"{judgement.match_e_value:,.1f} ({TO_VALIDATE} validates).\n"
            f"Evidence that it is off by more than noise, or by more than {FAR}: "
            f"{judgement.difference_e_value:,.1f} ({TO_DISPUTE} disputes).",
            "dim",
        )
        if other := _other_model(subject, rows):
            say(f"{other}. So it cannot be validated, but a claim that is too high is disputed.")
        if judgement.verdict == "inconclusive" and not _is_moot(subject, rows):
            self._advise(subject, rows)
        if rows:
            say("Commit the evidence, whatever the verdict:")
            show(str(evidence.folder))
        return judgement.verdict

    def _advise(self, subject: Subject, rows: Sequence[Row]) -> None:
        if more := rounds_to_a_verdict(subject.claim, [row.score for row in rows]):
            sessions = counted(more * len(subject.tasks), "session")
            like = "these" if rows else "the submission"
            say(f"If they score like {like}, {counted(more, 'more round')} ({sessions}) will tell:")
            show(self._command(more))
        else:
            say(
                f"At these scores, not even {MOST_ROUNDS} more rounds would tell: the claim is "
                "off by about the margin, but has too few trials to rule out luck. "
                "Ask for a submission with more rounds."
            )


def _judge(subject: Subject, rows: Sequence[Row]) -> Judgement:
    judgement = judge(subject.claim, [row.score for row in rows])
    stands = judgement.verdict == "disputed" and _shortfall(subject, rows) > 0
    moot = _other_model(subject, rows) and not stands
    return replace(judgement, verdict="inconclusive") if moot else judgement


def _is_settled(subject: Subject, rows: Sequence[Row]) -> bool:
    return _judge(subject, rows).verdict != "inconclusive" or _is_moot(subject, rows)


def _is_moot(subject: Subject, rows: Sequence[Row]) -> bool:
    """Its owner wrote down which model it was, so that cannot excuse a claim that is too high."""
    return bool(_other_model(subject, rows)) and _shortfall(subject, rows) < MARGIN


def _shortfall(subject: Subject, rows: Sequence[Row]) -> float:
    return subject.claim.mean - fmean(row.score for row in rows)


def _other_model(subject: Subject, rows: Sequence[Row]) -> str | None:
    """An alias such as `opus` moves on to newer models."""
    then = {row.resolved_model for row in subject.rows if row.resolved_model}
    if then and (now := {row.resolved_model for row in rows if row.resolved_model} - then):
        return f"{subject.rows[0].model} was {', '.join(sorted(then))}, and is now {min(now)}"
    return None


def _so_far(rows: Sequence[Row]) -> str:
    if not rows:
        return "no fresh trial"
    return f"{fmean(row.score for row in rows):.3f}, from {counted(len(rows), 'fresh trial')}"
