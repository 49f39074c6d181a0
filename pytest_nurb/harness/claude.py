"""Claude Code, run headless with nurb's skill and none of the user's own configuration."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.harness._base import Assignment, Finished, Harness

EFFORTS = ("low", "medium", "high", "xhigh", "max")

_FLAGS = (
    *("--output-format", "stream-json", "--verbose", "--dangerously-skip-permissions"),
    *("--safe-mode", "--setting-sources", "", "--strict-mcp-config", "--no-session-persistence"),
)
_TOKENS = ("input", "output", "cache_creation_input", "cache_read_input")
# The model's own doing. Grading what it left keeps a weak model from earning a free retry.
_RAN_OUT = ("max_turns", "prompt_too_long", "blocking_limit")


class _Event(BaseModel):
    type: str
    subtype: str | None = None
    model: str | None = None
    is_error: bool = False
    terminal_reason: str | None = None
    result: str | None = None
    usage: dict[str, Any] = Field(default_factory=dict)
    total_cost_usd: float | None = None
    num_turns: int | None = None
    duration_ms: float | None = None
    models: dict[str, dict[str, Any]] = Field(default_factory=dict, alias="modelUsage")


class Claude(Harness):
    name = "claude"

    def __post_init__(self) -> None:
        super().__post_init__()
        # claude itself would warn, and run on at another effort.
        if self.effort not in (None, *EFFORTS):
            raise BadInput(f"unknown effort {self.effort!r}. Choose from {', '.join(EFFORTS)}")

    def version(self) -> str:
        asked = subprocess.run(
            [_program(), "--version"], stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        if asked.returncode or not asked.stdout.strip():
            raise BadInput(f"`claude --version` failed: {(asked.stderr or asked.stdout).strip()}")
        return asked.stdout.strip()

    def run(self, assignment: Assignment) -> Finished:
        # No prose goes in argv, where an agent's `pkill -f "nurb dev"` would match every session.
        argv = [_program(), "-p", *_FLAGS]
        # Safe mode loads no project file, so this is the skill's only way in.
        argv += ["--append-system-prompt-file", str(assignment.runtime.skill)]
        for flag, value in (("--model", self.model), ("--effort", self.effort)):
            argv += [flag, value] if value else []
        # As root, claude skips permissions only when told that it runs in a container.
        variables = {"IS_SANDBOX": "1"} if os.geteuid() == 0 else {}
        ended = assignment.run(argv, variables=variables)

        model, result, model_answering = None, None, False
        for event in _events(assignment.transcript):
            model = event.model if event.subtype == "init" else model
            result = event if event.type == "result" else result
            if event.type == "assistant" or event.subtype == "api_retry":
                model_answering = event.type == "assistant"
        # The final event decides. The exit code is 0 after an interrupt, too.
        if result and (result.terminal_reason in _RAN_OUT or not result.is_error):
            return Finished(resolved_model=model, usage=_usage(result))
        if ended.capped and model_answering:
            return Finished(censored=True, resolved_model=model)
        if ended.capped:
            raise MeasurementFailed("claude was still waiting for the model at the time limit")
        if result:
            raise MeasurementFailed(f"claude failed: {result.result or result.terminal_reason}")
        raise MeasurementFailed(f"claude gave no final event, and {assignment.describe(ended)}")


def _program() -> str:
    if found := shutil.which("claude"):
        return str(Path(found).absolute())
    raise BadInput(
        "claude is not on PATH. Install it with `npm install -g @anthropic-ai/claude-code`, "
        "then log in or set ANTHROPIC_API_KEY"
    )


def _events(transcript: Path) -> Iterator[_Event]:
    with transcript.open(encoding="utf-8", errors="replace") as lines:
        for line in lines:
            try:
                yield _Event.model_validate_json(line)
            except ValidationError:
                continue


def _usage(result: _Event) -> dict[str, float]:
    # claude prices a model that it does not know at a guess.
    priced = all(each.get("costBasis") != "unknown" for each in result.models.values())
    figures = {f"{kind}_tokens": result.usage.get(f"{kind}_tokens") for kind in _TOKENS}
    figures["total_cost_usd"] = result.total_cost_usd if priced else None
    figures |= {"num_turns": result.num_turns, "duration_ms": result.duration_ms}
    return {name: value for name, value in figures.items() if isinstance(value, int | float)}


HARNESS = Claude
