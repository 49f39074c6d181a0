"""Choosing the sandbox that a run's agents work in, and the hosts that they may reach."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.runtime import seatbelt
from pytest_nurb.trial.network.gateway import Gateway
from pytest_nurb.trial.network.hosts import Address
from pytest_nurb.trial.sandbox import Sandbox, why_no_sandbox
from pytest_nurb.trial.sandbox.view import View

CHOICES = ("auto", "bwrap", "light", "none")


def chosen_isolation(asked: str | None, harness: type[Harness]) -> str:
    if asked not in (None, *CHOICES):
        raise BadInput(f"unknown isolation {asked!r}. Choose from {', '.join(CHOICES)}")
    return asked or ("auto" if harness.role == "model" else "light")


def allowed_hosts(asked: Iterable[str]) -> tuple[str, ...]:
    """In one spelling and order, since they are part of a run's identity."""
    try:
        return tuple(sorted({str(Address.parse(host)) for host in asked}))
    except BadInput as error:
        raise BadInput(f"--allow-host {error}") from None


def choose_sandbox(
    isolation: str,
    harness: Harness,
    key: Sequence[Path],
    exposed: Sequence[Path],
    hosts: Sequence[str],
) -> Sandbox | None:
    """One that is required is given untried: only a run that has sessions to pay for is refused."""
    if isolation == "none" or harness.free:
        return None
    if isolation == "bwrap" and seatbelt.available():
        raise BadInput("--isolation bwrap needs Linux. Leave it out to use macOS's own sandbox")
    required = harness.role == "model" or isolation == "bwrap" or hosts
    if not required and why_no_sandbox():
        return None
    view = View(key, exposed)
    if forbidden := [path for path in exposed if view.cannot_expose(path)]:
        raise BadInput(f"--expose {forbidden[0]} would show the agent the answer key, or results")
    return Sandbox(view, light=isolation == "light")


def choose_gateway(sandbox: Sandbox, harness: Harness, hosts: Sequence[str]) -> Gateway | None:
    """A command keeps its network until the user names a host, since only they know its model's."""
    closed = hosts or (not sandbox.light and (harness.role == "model" or harness.endpoints()))
    if not closed:
        return None
    endpoints = [_origin(each) for each in harness.endpoints()]
    first = [each for each in map(Address.parse, endpoints[:1]) if not each.is_pattern]
    return Gateway([*endpoints, *hosts], first[0] if first else None)


def require_sandbox() -> None:
    if reason := why_no_sandbox():
        raise BadInput(
            f"no agent was started, because it could not be sandboxed: {reason}\n"
            "To run it as you, with your files and your network, give --isolation none"
        )


def _origin(endpoint: str) -> str:
    """A key can be anywhere else in a URL."""
    url = endpoint if "://" in endpoint else f"https://{endpoint}"
    return f"{url.partition('://')[0].lower()}://{Address.parse(url)}"
