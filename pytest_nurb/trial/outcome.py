"""Whether a session is graded or is an error. The model's own faults never earn it a retry."""

from pytest_nurb.harness.core.base import Harness
from pytest_nurb.harness.core.failures import Failure, diagnose
from pytest_nurb.harness.core.supervisor import Exit
from pytest_nurb.harness.core.trace import Recording, Trace
from pytest_nurb.runs import rows
from pytest_nurb.trial.self_kill import kills_cli

INTERRUPTED = Failure("interrupted", rows.INTERRUPTED)
_FROZEN = Failure("killed", "it was stopped, as by SIGSTOP, and never continued")

# Shares of the cap. Silence may be the model thinking, so it takes more than failed requests do.
_RETRYING_SHARE = 0.1
_SILENT_SHARE = 0.5


def judge(harness: Harness, trace: Trace, recording: Recording) -> rows.Ending | Failure:
    ended, said = recording.exit, trace.ending
    if ended.disk_full:
        return Failure("disk", "the disk was full during the session")
    if said == "ran_out" and not (trace.answered or trace.usage.get("output_tokens")):
        return Failure("model", "its very first request was refused as too large")
    if said in ("finished", "ran_out"):
        was_over = trace.ended_s is not None and not trace.may_resume
        return "capped" if ended.stopped == "cap" and not was_over else said
    if ended.stopped == "abandoned" and (said is None or said.cause == "killed"):
        return INTERRUPTED
    if said is None and ended.stopped == "output":
        return "output_limit"
    if said is None and ended.stopped == "cap":
        return (_waited(trace, recording) if harness.has_events else None) or "capped"
    failure = _FROZEN if ended.stopped == "frozen" else said or _without_final_event(recording)
    suspects = [*trace.running.values(), *trace.calls[-1:]]
    if failure.cause == "killed" and any(kills_cli(call, ended.processes) for call in suspects):
        return "killed_itself"
    if failure.cause == "login" and ended.login_changed:
        return Failure("outage", f"its login was being renewed elsewhere: {failure.message}")
    return failure


def seconds_at_work(trace: Trace, ended: Exit, ending: rows.Ending | Failure) -> float:
    """Without any time that it then took to be ended."""
    outstayed = ended.stopped and ending != "capped"
    return trace.ended_s if outstayed and trace.ended_s is not None else ended.seconds


def _waited(trace: Trace, recording: Recording) -> Failure | None:
    seconds, arrivals = recording.exit.seconds, recording.exit.arrivals
    if not trace.answered:
        return Failure("network", "it was still waiting for the model at the time limit")
    silent = seconds - (last := arrivals[-1][0] if arrivals else 0)
    resumed = recording.exit.resumed_at
    if (
        resumed is not None
        and not trace.running
        and last <= resumed <= (1 - _RETRYING_SHARE) * seconds
    ):
        return Failure("network", "it never heard from the model after the run was frozen")
    retrying = trace.retrying_s + min(silent, trace.retry_delay_s or 0)
    if retrying >= _RETRYING_SHARE * seconds:
        return Failure("network", f"it spent {retrying:.0f} s of its cap on requests that failed")
    if not trace.running and trace.retrying_s + silent >= _SILENT_SHARE * seconds:
        return Failure("network", f"it spent the last {silent:.0f} s waiting for the model")
    return None


def _without_final_event(recording: Recording) -> Failure:
    message = f"it gave no final event, and {recording.describe()}"
    if recording.exit.by_signal:
        return Failure("killed", f"it {recording.describe()}")
    guess = diagnose(recording.complaints())
    return Failure(guess.cause if isinstance(guess, Failure) else "unknown", message)
