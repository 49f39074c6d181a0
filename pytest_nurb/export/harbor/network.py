"""What an agent may reach, in Harbor's terms."""

from collections.abc import Iterable, Sequence

from pytest_nurb.errors import BadInput
from pytest_nurb.trial.network.hosts import EVERY_HOST, Address

CLOSED = {"network_mode": "no-network"}


def harbor_hosts(given: Iterable[str]) -> list[str]:
    """Harbor's rules hold for every port of a host."""
    addresses = [Address.parse(text) for text in given]
    for address in addresses:
        if address.is_loopback:
            raise BadInput(
                f"in a container, {address.host} is the container itself. "
                "Give --allow-host the name by which it reaches your machine"
            )
        labels = address.host.split(".")
        if any("_" in label or label != label.strip("-") for label in labels):
            raise BadInput(f"Harbor does not take {address.host!r} for a host's name")
    return list(dict.fromkeys(address.host for address in addresses))


def agent_network(hosts: Sequence[str]) -> dict[str, object]:
    """Harbor adds the model's host, and turns the agent's web tools off."""
    if EVERY_HOST in hosts:
        return {"network_mode": "public"}
    return {"network_mode": "allowlist", "allowed_hosts": list(hosts)}
