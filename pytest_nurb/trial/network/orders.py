"""What the gateway's process is told, and what it writes down."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pytest_nurb.files import read_text

LOG = "network.jsonl"
_MOST_NAMED = 5
Outcome = Literal["reached", "unreachable", "refused"]


@dataclass(frozen=True)
class Orders:
    allowed: list[str]
    """As `Address.parse` reads them."""
    listener: int
    """A descriptor, at which clients arrive, or else the sandbox's own listeners."""
    is_handover: bool
    forwarded: dict[str, str]
    """For each of the sandbox's listeners but the proxy, the address that it stands for."""
    rehearsal: bool
    """Whether to connect and pass nothing on, so that nothing can be spent."""


@dataclass(frozen=True)
class Visit:
    address: str
    outcome: Outcome
    why: str = ""


def read_visits(folder: Path) -> list[Visit]:
    """Without a line that is still being written."""
    text = read_text(folder / LOG) if (folder / LOG).exists() else ""
    return [Visit(**json.loads(line)) for line in text.split("\n")[:-1]]


def refusals(folder: Path) -> str:
    """A hint for a session that failed, if it was refused any host."""
    hosts = [visit.address for visit in read_visits(folder) if visit.outcome == "refused"]
    named = ", ".join(hosts[:_MOST_NAMED]) + (" and more" if hosts[_MOST_NAMED:] else "")
    return f"The sandbox refused it {named}. If it needs one, give --allow-host" if hosts else ""
