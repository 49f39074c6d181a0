"""What a run's workers share: whether to go on, what is spent, who is doing what, the graders."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.project import Project
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.runs.rows import ErrorRow, Session
from pytest_nurb.task import Instance
from pytest_nurb.task.discovery import find_task
from pytest_nurb.trial.spend import Spend, priced

_IN_A_ROW = 3
_TRANSIENT = ("rate_limit", "outage", "network")
_BACKOFF = 4
_SPACING_S = 3
_LONGEST_WAIT_S = 3600
_AGAIN = "then run the same command again. Finished trials are kept"
_ADVICE = {
    "model": "Check --model and --effort, and that your account can use them",
    "usage_limit": "Wait for the limit to reset, or add credit",
    "disk": "Free some space, where the results go and in TMPDIR",
    "rate_limit": "Lower -n, or wait",
    "outage": "Wait until the service is back",
    "network": "Check the network, and that --timeout leaves the model time to answer",
    "killed": "Something outside this run is ending agents. If memory is short, lower -n. "
    "Otherwise look for a watchdog or a stray pkill",
    "grader": "Mend that (`pytest-nurb doctor` may help)",
    "unknown": "See stderr.txt in the attempts that were kept, and mend the cause",
}


class SharedState:
    """What all agents of a run share. One stop is a stop for all, so their trials stay paired."""

    def __init__(
        self,
        grader: Grader,
        notify: Callable[[str], None],
        retries: int,
        retry_wait_s: float,
        max_cost: float | None,
    ) -> None:
        self.grader, self.notify = grader, notify
        self.retries, self.retry_wait_s, self.max_cost = retries, retry_wait_s, max_cost
        self.coordinators: dict[str, Coordinator] = {}
        """By the agent's label."""
        self.halt: str | None = None
        """Why no more sessions start."""
        self.activity: dict[str, tuple[str, float]] = {}
        self.spaced: set[str] = set()
        self.next_start: dict[str, float] = {}
        """Both by harness, whose agents share a login."""
        self.lock, self.halted = threading.RLock(), threading.Event()

    def add(self, label: str, harness: Harness) -> "Coordinator":
        self.coordinators[label] = Coordinator(self, label, harness)
        return self.coordinators[label]

    @property
    def spend(self) -> Spend:
        return Spend.total(each.spend for each in self.coordinators.values())

    def stop(self, reason: str, advice: str | None = None) -> None:
        with self.lock:
            if not self.halt:
                self.halt = f"{reason}\n{advice}, {_AGAIN}." if advice else reason
                self.halted.set()
                self.notify(f"No more sessions will start: {reason}")

    def doing(self, name: str, what: str | None) -> None:
        with self.lock:
            self.activity.pop(name, None)
            if what:
                self.activity[name] = what, time.monotonic()

    def keep_to_budget(self) -> None:
        if (most := self.max_cost) is None:
            return
        if sum(each.spend.at_worst for each in self.coordinators.values()) >= most:
            self.stop(
                f"these trials have cost {self.spend}. To go on, raise --max-cost from {most:g}"
            )
        for each in self.coordinators.values():
            if each.unpriced and each.spend.dearest is None:
                each.stop(
                    "this model's cost is unknown, so --max-cost cannot be kept. "
                    "To go on, drop it, or give --price IN,OUT if the agent reports its tokens"
                )


class Coordinator:
    """Of one agent's trials. Called from one thread for each worker."""

    def __init__(self, shared: SharedState, label: str, harness: Harness) -> None:
        self.shared, self.label, self.harness = shared, label, harness
        self.grader = shared.grader
        self.spend = Spend()
        self.unpriced = False
        self._in_a_row: Counter[str] = Counter()
        self._retried: Counter[str] = Counter()
        self._ungraded = 0
        self._kills: Counter[str] = Counter()
        self._recorded: set[str] = set()
        self._lock, self._halted = shared.lock, shared.halted

    def admit(self, trial: str) -> str | None:
        """Let a session start, or give the reason that it may not."""
        shared, name = self.shared, self.harness.name
        with self._lock:
            wait = max(0, shared.next_start.get(name, 0) - time.monotonic())
            shared.next_start[name] = time.monotonic() + wait + _SPACING_S * (name in shared.spaced)
        self._halted.wait(wait)
        with self._lock:
            shared.keep_to_budget()
            if not shared.halt:
                self.doing(trial, "running")
            return shared.halt

    def space_starts(self) -> None:
        """So that one session can renew an expired login before the others try the same token."""
        self.shared.spaced.add(self.harness.name)

    def record(self, attempt: Session | ErrorRow) -> None:
        with self._lock:
            if attempt.session_id in self._recorded:
                return
            self._recorded.add(attempt.session_id)
            if not self.harness.free:
                attempt = priced(attempt, self.harness)
                self.spend.add(attempt)
            if isinstance(attempt, Session):
                self._in_a_row.clear()
                self.unpriced |= "total_cost_usd" not in attempt.usage and not self.harness.free

    def should_retry(self, trial: str, error: ErrorRow) -> bool:
        """Waits first, if the failure may pass. If it will not, it stops the run."""
        cause = error.cause or "unknown"
        with self._lock:
            self._in_a_row[cause] += 1
            self._retried[trial] += cause in _TRANSIENT
            used = self._retried[trial]
            if cause in ("killed", "unknown") and self._in_a_row[cause] >= _IN_A_ROW:
                how = "were killed from outside" if cause == "killed" else "failed"
                self.stop(f"{_IN_A_ROW} sessions in a row {how}. {error.error}", cause)
            elif cause in _TRANSIENT and used > self.shared.retries:
                self.stop(f"{error.error} (attempt {used}, and no retries are left)", cause)
            elif cause in ("login", "model", "usage_limit", "disk"):
                self.stop(error.error, cause)
            self.shared.keep_to_budget()
            if self.shared.halt or cause not in (*_TRANSIENT, "killed"):
                return False
            self._kills[trial] += cause == "killed"
            if self._kills[trial] >= 2 * _IN_A_ROW:
                return False  # other sessions finish, so this one would go round for ever
        wait = 0.0 if cause == "killed" else self._backoff(used)
        self.notify(f"{trial}: {error.error[:200]}. Trying again{f' in {wait:.0f} s' * bool(wait)}")
        self.doing(trial, "waiting to retry")
        return not self._halted.wait(wait)

    def stop(self, reason: str, cause: str | None = None) -> None:
        advice = self.harness.login_help if cause == "login" else _ADVICE.get(cause or "")
        self.shared.stop(self.named(reason), advice)

    def notify(self, text: str) -> None:
        self.shared.notify(self.named(text))

    def named(self, text: str) -> str:
        """With the agent that it is about, if there are several."""
        return text if self._alone else f"{self.label}: {text}"

    def doing(self, trial: str, what: str | None) -> None:
        self.shared.doing(trial if self._alone else f"{trial}-{self.label}", what)

    def grade(
        self, task: str, seed: int, level: int | None, project: Path, nurb: str | None, new: bool
    ) -> Grade:
        """A grader that keeps failing stops the run. `new` says that this run made the session."""
        instance = find_task(task).instance(seed, level)
        try:
            grade = self.grader.grade_trial(instance, project, nurb)
        except Exception as error:
            if not (self.harness.free or self.shared.halt):
                self._stop_if_grader_is_broken(instance, nurb, error, new)
            raise
        self._ungraded = 0
        return grade

    def _stop_if_grader_is_broken(
        self, instance: Instance, nurb: str | None, error: Exception, new: bool
    ) -> None:
        with self._lock:
            # An earlier run's do not count, or a few odd parts would stop each later run.
            self._ungraded += new
        if self._ungraded >= _IN_A_ROW:
            self.stop(f"{_IN_A_ROW} sessions in a row could not be graded: {error}", "grader")
            return
        try:
            reference = Project.of_texts(instance, instance.solution())
        except (BadInput, OSError):
            return  # a user's task need not have one
        try:
            with self.grader.borrow() as worker:
                worker.grade(instance, reference, nurb)
        except Exception:
            name = instance.task.name
            self.stop(f"even the reference part of {name} cannot be graded: {error}", "grader")

    def _backoff(self, retry: int) -> float:
        wait = min(self.shared.retry_wait_s * _BACKOFF ** min(retry - 1, 20), _LONGEST_WAIT_S)
        # Spread out, or workers that failed together would come back together.
        return float(wait * random.uniform(1, 1.25))

    @property
    def _alone(self) -> bool:
        return len(self.shared.coordinators) == 1
