"""Running rounds on fresh seeds until there is a verdict, and saying what it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_nurb.counts import counted
from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.report.forecast import Forecaster
from pytest_nurb.runs.exclusive import exclusive
from pytest_nurb.submissions.findings import listed
from pytest_nurb.submissions.paid_runs.estimate import Estimate
from pytest_nurb.submissions.paid_runs.own_command import own_command
from pytest_nurb.submissions.paid_runs.rounds import (
    Options,
    Rounds,
    check_confinable,
    check_ready,
    fresh_seeds,
    host_flags,
    work_folder,
)
from pytest_nurb.submissions.paid_runs.terminal import confirm, has_terminal, say, show, show_facts
from pytest_nurb.submissions.spot_check import match
from pytest_nurb.submissions.spot_check.evidence import Evidence
from pytest_nurb.submissions.spot_check.submitted import Submitted
from pytest_nurb.submissions.validation import validate
from pytest_nurb.trial.run_setup import DEFAULT_TIMEOUT_S

_USUAL_MOST = 10
_STYLES = {"validated": "bold green", "disputed": "bold red", "inconclusive": "bold yellow"}


@dataclass
class Check:
    submission: Path
    trials: int | None
    options: Options
    agent_command: str | None
    allowed_hosts: Sequence[str]
    agreed: bool
    plan: bool
    unconfined: bool
    rounds_left: int = 0

    def run(self) -> match.Verdict | None:
        """None for a plan."""
        submitted = Submitted(self.submission)
        with exclusive(self._work, "spot-check"):
            evidence = Evidence(submitted)
            rounds = _usual_rounds(evidence) if self.trials is None else self.trials
            if rounds:
                harness = submitted.harness(
                    self.agent_command, self.options.access, self.allowed_hosts
                )
                self._show_cost(evidence, harness, rounds)
            if self.plan:
                say("Nothing was run." if rounds else "No round would run.")
                return None
            if rounds and not (self.agreed or has_terminal()):
                raise BadInput("there is no terminal to ask on. Give --yes to spend that")
            # That also shows that today's grader gives the scores that it claims.
            checked = validate([self.submission], any_harness=True, unconfined=self.unconfined)
            if faults := listed(checked.faults):
                raise BadInput(f"only a valid submission can be spot-checked:{faults}")
            if rounds and (self.agreed or confirm(f"Run up to {counted(rounds, 'round')}?")):
                self.rounds_left = rounds
            while self.rounds_left:
                self._run_round(evidence, harness)
                self.rounds_left = 0 if evidence.is_settled else self.rounds_left - 1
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
        flags += host_flags(self.allowed_hosts)
        flags += ["--yes"] * self.agreed + ["--unconfined"] * self.unconfined
        return own_command("spot-check", self.submission, *flags)

    def _show_cost(self, evidence: Evidence, harness: Harness, rounds: int) -> None:
        submitted, tasks = evidence.submitted, len(evidence.submitted.tasks)
        # Its own times and costs, once there are some: the submission's are what is in doubt.
        forecaster = Forecaster(harness, evidence.rows or submitted.rows, submitted.timeout_s)
        estimate = Estimate(forecaster, submitted.tasks, min(self.options.workers, tasks))
        show_facts(
            {
                "Agent": f"{harness.name} {harness.model_label}, {harness.effort_label} effort",
                "Claim": f"{submitted.claim.mean:.3f}, from {counted(submitted.rows, 'trial')}",
                "So far": _so_far(evidence),
                "Sessions": f"up to {rounds * tasks}, in {counted(rounds, 'round')} on fresh seeds",
                "Expect": f"{estimate.expected(rounds * tasks)}, or less if a verdict comes sooner",
            }
        )
        say(estimate.basis(rounds * tasks), "dim")
        if submitted.timeout_s != DEFAULT_TIMEOUT_S:
            limit = (
                f"{submitted.timeout_s:g} s a session, and not the usual {DEFAULT_TIMEOUT_S:g} s"
            )
            say(f"It chose a limit of {limit}. The rerun has the same.", "yellow")
        theirs = submitted.rows[0].harness_version
        if self.plan:
            return
        check_confinable(type(harness), self.options.isolation)
        version = check_ready(harness)
        if payer := harness.payer():
            say(f"Sessions are charged to {payer}.")
        if version != theirs:
            say(f"It used {harness.name} {theirs}, and you have {version}.", "yellow")

    def _run_round(self, evidence: Evidence, harness: Harness) -> None:
        submitted, record = evidence.submitted, evidence.record
        # On record before it runs, so that a round that is going badly cannot be dropped.
        seed = record.pending_seed = record.pending_seed or fresh_seeds(1)[0]
        evidence.save()
        if not evidence.round(seed).is_dir():
            say(f"\nRound {len(record.seeds) + 1}, on seed {seed}", "bold")
            folder = self._work / evidence.round(seed).name
            limits = submitted.timeout_s, self.allowed_hosts
            fresh = Rounds(folder, harness, submitted.tasks, [seed], *limits)
            fresh.run(self.options)
            evidence.keep(seed, fresh.results)
        evidence.count(seed)

    def _report(self, evidence: Evidence) -> match.Verdict:
        judgement, claim = evidence.conclude(), evidence.submitted.claim
        found = f"it claims {claim.mean:.3f}, and the spot-check has {_so_far(evidence)}"
        say(f"\n{judgement.verdict}: {found}.", _STYLES[judgement.verdict])
        say(
            f"Evidence that its true score is within {match.MARGIN} of the claim: "
            f"{judgement.match_e_value:,.1f} ({match.TO_VALIDATE} validates).\n"
            f"Evidence that it is off by more than noise, or by more than {match.FAR}: "
            f"{judgement.difference_e_value:,.1f} ({match.TO_DISPUTE} disputes).",
            "dim",
        )
        if other := evidence.other_model:
            say(f"{other}. So it cannot be validated, but a claim that is too high is disputed.")
        if not evidence.is_settled:
            self._advise(evidence)
        if evidence.rows:
            say("Commit the evidence, whatever the verdict:")
            show(str(evidence.folder))
        return judgement.verdict

    def _advise(self, evidence: Evidence) -> None:
        if more := evidence.rounds_to_a_verdict():
            sessions = counted(more * len(evidence.submitted.tasks), "session")
            like = "these" if evidence.rows else "the submission"
            say(f"If they score like {like}, {counted(more, 'more round')} ({sessions}) will tell:")
            show(self._command(more))
        else:
            say(
                f"At these scores, not even {match.MOST_ROUNDS} more rounds would tell: the claim "
                "is off by about the margin, but has too few trials to rule out luck. "
                "Ask for a submission with more rounds."
            )


def _usual_rounds(evidence: Evidence) -> int:
    pending = int(evidence.record.pending_seed is not None)
    if evidence.is_settled:
        return pending
    needed = evidence.rounds_to_a_verdict()
    return min(needed, _USUAL_MOST) if needed else max(pending, not evidence.rows)


def _so_far(evidence: Evidence) -> str:
    trials = counted(evidence.rows, "fresh trial")
    return f"{evidence.mean:.3f}, from {trials}" if evidence.rows else "no fresh trial"
