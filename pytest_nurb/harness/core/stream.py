"""Reading a CLI's events in the order, and at the times, that they arrived."""

import bisect
from typing import TYPE_CHECKING

from pytest_nurb.harness.core.trace import Event, Recording, Trace, events

if TYPE_CHECKING:
    from pytest_nurb.harness.core.agent_cli import AgentCli

MAX_STEP_BYTES = 32 * 1024 * 1024
"""How much of a transcript is kept as steps."""


def read_stream(cli: "AgentCli", recording: Recording) -> Trace:
    arrivals, trace = recording.exit.arrivals, Trace()
    sizes = [size for _, size, _ in arrivals]
    then, logged, after_stop = 0.0, 0, None
    for offset, event in events(recording.transcript):
        trace.keeps_steps = offset <= MAX_STEP_BYTES
        if (index := bisect.bisect_left(sizes, offset)) < len(sizes):
            now, _, logged_now = arrivals[index]
            _read_timed(cli, event, trace, now - then, _logged(cli, recording, logged, logged_now))
            if not trace.ending or trace.ended_s is None:
                trace.ended_s = now if trace.ending else None
            then, logged = now, logged_now
        elif arrivals and recording.exit.stopped and trace.ended_s is not None:
            break  # what it said on being stopped cannot undo how it had ended
        else:
            if recording.exit.stopped in ("cap", "output", "frozen") and not after_stop:
                # What it said on being stopped adds only what it spent.
                after_stop = Trace(keeps_steps=False, usage=trace.usage)
            cli.read_event(event, after_stop or trace)
    trace.usage = (after_stop or trace).usage
    trace.retry_delay_s = _logged(cli, recording, logged) or trace.retry_delay_s
    return trace


def _read_timed(cli: "AgentCli", event: Event, trace: Trace, gap: float, logged: float) -> None:
    """A retry's delay is used up once, however many events come before the next answer."""
    pending, answers, trace.retry_delay_s = trace.retry_delay_s, trace.answers, None
    cli.read_event(event, trace)
    if trace.retry_delay_s is not None:  # so the request since the last event came to nothing
        trace.retrying_s += gap
        return
    delay = logged or pending or 0
    trace.retrying_s += min(gap, delay)
    if pending is not None and trace.answers == answers:
        trace.retry_delay_s = max(0, delay - gap)


def _logged(cli: "AgentCli", recording: Recording, since: int, until: int | None = None) -> float:
    return 0 if since == until else cli.logged_delay_s(recording.stderr(since, until))
