"""A repaired project, with all else that its checks need, and the margins that they share."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pytest_nurb.geometry import NARROW, Verdict
from pytest_nurb.repair.start import Start
from pytest_nurb.task import Probe
from pytest_nurb.task.delivery import Delivery

_HUGE = 1e15


@dataclass(frozen=True)
class Repaired(Delivery):
    start: Start
    probes: Sequence[Probe]
    failed: Mapping[str, Verdict]
    """The checks that have failed so far."""


def slip(verdict: Verdict) -> Verdict:
    """With its margin raised, for a fault that leaves a working project however wide it is."""
    return verdict or replace(verdict, margin=NARROW + (1 - NARROW) * verdict.margin)


def off_by(verdict: Verdict, right: object, found: object) -> Verdict:
    """With the margin of a number that is wrong. Anything but a number has none."""
    if not isinstance(right, int | float) or not isinstance(found, int | float):
        return verdict
    miss = abs(found - right) if abs(found) < _HUGE else math.inf
    return verdict.missed_by(miss, max(0.3, 0.15 * abs(right)))
