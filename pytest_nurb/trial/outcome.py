"""Whether a session is graded or is an error. The model's own faults never earn it a retry."""

from pytest_nurb.harness._account import Account, Remains
from pytest_nurb.harness._base import Harness
from pytest_nurb.harness._failures import Failure, diagnose
from pytest_nurb.runs.rows import Ending
from pytest_nurb.trial.self_kill import kills_cli

INTERRUPTED = Failure("interrupted", "the run was interrupted")

# Shares of the cap. Silence may be the model thinking, so it takes more than failed requests do.
_RETRYING_SHARE = 0.1
_SILENT_SHARE = 0.5


def judge(harness: Harness, account: Account, remains: Remains) -> Ending | Failure:
    ended, said = remains.exit, account.ending
    if ended.disk_full:
        return Failure("disk", "the disk was full during the session")
    if said == "ran_out" and not (account.answered or account.usage.get("output_tokens")):
        return Failure("model", "its very first request was refused as too large")
    if said in ("finished", "ran_out"):
        return "capped" if ended.stopped == "cap" else said
    if ended.stopped == "abandoned" and (said is None or said.cause == "killed"):
        return INTERRUPTED
    if said is None and ended.stopped == "output":
        return "output_limit"
    if said is None and ended.stopped == "cap":
        return (_waited(account, remains) if harness.has_events else None) or "capped"
    failure = said or _without_final_event(remains)
    suspects = [*account.running.values(), *account.calls[-1:]]
    if failure.cause == "killed" and any(kills_cli(call, ended.processes) for call in suspects):
        return "killed_itself"
    if failure.cause == "login" and ended.login_changed:
        return Failure("outage", f"its login was being renewed elsewhere: {failure.message}")
    return failure


def _waited(account: Account, remains: Remains) -> Failure | None:
    seconds, arrivals = remains.exit.seconds, remains.exit.arrivals
    if not account.answered:
        return Failure("network", "it was still waiting for the model at the time limit")
    silent = seconds - (arrivals[-1][0] if arrivals else 0)
    retrying = account.retrying_s + min(silent, account.retry_delay_s or 0)
    if retrying >= _RETRYING_SHARE * seconds:
        return Failure("network", f"it spent {retrying:.0f} s of its cap on requests that failed")
    if not account.running and account.retrying_s + silent >= _SILENT_SHARE * seconds:
        return Failure("network", f"it spent the last {silent:.0f} s waiting for the model")
    return None


def _without_final_event(remains: Remains) -> Failure:
    message = f"it gave no final event, and {remains.describe()}"
    if remains.exit.by_signal:
        return Failure("killed", f"it {remains.describe()}")
    guess = diagnose(remains.complaints()[-500:])
    return Failure(guess.cause if isinstance(guess, Failure) else "unknown", message)
