"""The agents that can be measured, and what the author of an adapter uses.

Each module here defines one as `HARNESS`. Other packages add theirs to the entry point group
`pytest_nurb.harnesses`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pytest_nurb.harness.core.agent_cli import AgentCli, option
    from pytest_nurb.harness.core.base import Harness
    from pytest_nurb.harness.core.failures import Failure, diagnose
    from pytest_nurb.harness.core.registry import find_harness, harness_names
    from pytest_nurb.harness.core.trace import Event, Recording, Trace
    from pytest_nurb.harness.core.workplace import Launch, Workplace

__all__ = [
    "AgentCli",
    "Event",
    "Failure",
    "Harness",
    "Launch",
    "Recording",
    "Trace",
    "Workplace",
    "diagnose",
    "find_harness",
    "harness_names",
    "option",
]


def __getattr__(name: str) -> object:
    """Each session's supervisor imports this package, and needs none of these."""
    if name in __all__:
        for module in ("failures", "trace", "workplace", "base", "registry", "agent_cli"):
            if found := getattr(import_module(f"{__name__}.core.{module}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
