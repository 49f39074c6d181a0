"""Reading a CLI's events in the order, and at the times, that they arrived."""

import bisect
import re
from typing import TYPE_CHECKING

from pytest_nurb.harness.core.trace import Recording, Trace, events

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
        if (index := bisect.bisect_left(sizes, offset)) == len(sizes):
            if recording.exit.stopped in ("cap", "output") and not after_stop:
                # What it said on being stopped adds only what it spent.
                after_stop = Trace(keeps_steps=False, usage=trace.usage)
            cli.read_event(event, after_stop or trace)
            continue
        now, _, logged_now = arrivals[index]
        delay = _logged_delay(cli, recording, logged, logged_now) or trace.retry_delay_s or 0
        cli.read_event(event, trace)
        failed_again = trace.retry_delay_s is not None
        trace.retrying_s += now - then if failed_again else min(now - then, delay)
        then, logged = now, logged_now
    trace.usage = (after_stop or trace).usage
    trace.retry_delay_s = _logged_delay(cli, recording, logged) or trace.retry_delay_s
    return trace


def _logged_delay(
    cli: "AgentCli", recording: Recording, since: int, until: int | None = None
) -> float:
    if not cli.retry_notice or since == until:
        return 0
    notices = re.findall(cli.retry_notice, recording.stderr(since, until))
    return len(notices) * cli.longest_retry_delay_s
