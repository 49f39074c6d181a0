"""What one of nurb's rules says, and what the shape says to that."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from pytest_nurb.geometry.space import Point
from pytest_nurb.geometry.support import LEDGE
from pytest_nurb.geometry.verdict import Verdict

Severity = Literal["fail", "warn"]

STRIP = LEDGE
"""The widest strip that nurb takes for polish, and the deepest ledge that it lets pass."""


class Finding(BaseModel):
    rule: str
    severity: Severity
    message: str
    at: Point | None


@dataclass(frozen=True)
class Fault:
    """A place where the shape breaks a rule."""

    verdict: Verdict
    key: Hashable = None
    """The same for every finding about this fault."""
    severity: Severity = "warn"


Ruling = Fault | str
"""A fault, or why there is none."""
