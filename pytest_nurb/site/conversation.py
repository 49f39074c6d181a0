"""The steps of a stored transcript that a trial's page shows."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from pytest_nurb.harness.core.agent_cli import AgentCli
from pytest_nurb.harness.core.registry import BUILT_IN, installed_harness
from pytest_nurb.harness.core.stream import MAX_STEP_BYTES
from pytest_nurb.harness.core.trace import Text, ToolCall, Trace, parse_event

MAX_LINES = 200_000
FIRST_STEPS, LAST_STEPS = 200, 100
_CUT = Text("notice", ["The middle of the transcript was too long to submit."])


def read_conversation(path: Path, harness: str = "") -> list[Text | ToolCall]:
    """A command or an unknown harness may print any CLI's events, so the best reading is taken."""
    kinds = filter(None, map(installed_harness, dict.fromkeys([harness, *BUILT_IN])))
    traces = {kind.placeholder(): Trace() for kind in kinds if issubclass(kind, AgentCli)}
    unread = Trace()
    for line in _lines(path):
        if isinstance(line, Text):
            for trace in (*traces.values(), unread):
                trace.steps.append(line)
            continue
        event = parse_event(line) or {}
        unread.add("printed", line, continues=True)
        for reader, trace in traces.items():
            if "type" in event or (event and reader.name == harness):
                reader.read_event(event, trace)
            else:
                trace.add("printed", line, continues=True)
    own = [trace for reader, trace in traces.items() if reader.name == harness and _count(trace)]
    steps = max(own or traces.values(), key=_count).steps or unread.steps
    if (hidden := len(steps) - FIRST_STEPS - LAST_STEPS) > 1:
        steps[FIRST_STEPS:-LAST_STEPS] = [Text("notice", [f"{hidden:,} steps are left out here."])]
    return steps


def _count(trace: Trace) -> int:
    """Of the steps that were understood."""
    return sum(step.kind != "printed" for step in trace.steps)


def _lines(path: Path) -> Iterator[str | Text]:
    """With a notice wherever some are missing."""
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", errors="replace") as file:
            left = MAX_STEP_BYTES
            for _ in range(MAX_LINES):
                if not (line := file.readline(left)):
                    break
                left -= len(line)
                yield _CUT if line.startswith('{"type": "left_out"') else line
            if file.read(1):
                yield Text("notice", ["The transcript is too long to show to its end."])
    except (OSError, EOFError, zlib.error):
        yield Text("notice", ["The rest of the transcript is damaged, and cannot be read."])
