"""mini-swe-agent's loop, from the prompt to its last event."""

from collections.abc import Mapping

from minisweagent.agents.default import DefaultAgent

from .events import Ended, emit
from .model import Model
from .settings import Settings
from .shell import Shell


def run_session(settings: Settings, prompt: str, key: str, variables: Mapping[str, str]) -> None:
    agent = DefaultAgent(
        Model(settings, key),
        Shell(settings, variables),
        # As variables, so that no text of a skill or a task is taken for a template.
        system_template="{{ system }}",
        instance_template="{{ task }}",
        cost_limit=0,
        max_consecutive_format_errors=settings.format_errors,
    )
    try:
        agent.run(prompt, system=settings.system)
        # With its limits off, it returns for no other reason.
        ended = Ended("format", f"{settings.format_errors} replies in a row held no usable call.")
    except Ended as early:
        ended = early
    emit("loop_ended", reason=ended.reason, message=ended.message, status=ended.status)
