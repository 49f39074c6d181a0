"""Choosing the sandbox that a run's agents work in."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.trial.sandbox import Sandbox, why_not_bwrap

CHOICES = ("auto", "bwrap", "none")


def chosen_isolation(asked: str | None, harness: type[Harness]) -> str:
    if asked not in (None, *CHOICES):
        raise BadInput(f"unknown isolation {asked!r}. Choose from {', '.join(CHOICES)}")
    return asked or harness.default_isolation


def allowed_hosts(asked: Iterable[str]) -> tuple[str, ...]:
    """In one spelling and order, since they are part of a run's identity."""
    return tuple(sorted({host.strip().lower() for host in asked}))


def choose_sandbox(
    isolation: str,
    harness: Harness,
    key: Sequence[Path],
    exposed: Sequence[Path],
    hosts: Sequence[str],
) -> Sandbox | None:
    if isolation == "none" or harness.free:
        return None
    if reason := why_not_bwrap():
        raise BadInput(f"--isolation {isolation} cannot be used: {reason}")
    sandbox = Sandbox(key, exposed)
    if forbidden := [path for path in exposed if sandbox.forbids(path)]:
        raise BadInput(f"--expose {forbidden[0]} would show the agent the answer key, or results")
    return sandbox
