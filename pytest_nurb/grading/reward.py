"""The reward: how near a part is to a pass, for whatever learns from grades."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from pytest_nurb.geometry.verdict import NARROW

if TYPE_CHECKING:
    from pytest_nurb.grading.grade import CheckResult

WORKING = 0.5
"""A part that works earns more than this, and any other earns less."""

_BEST_FAILURE = 0.95
_UNMENDED = 0.1
# Earned for anything at all, so that even a brick has a slope to climb.
_ANY_MERIT = 0.05


def reward_short_of_a_pass(checks: Sequence["CheckResult"], mended: int | None = None) -> float:
    """A repair that has `mended` none of its faults earns a small share of what its part would."""
    return _on_its_merits(checks) * (_UNMENDED if mended == 0 else 1)


def _on_its_merits(checks: Sequence["CheckResult"]) -> float:
    dimensions = [each for each in checks if each.stage == "dimension"]
    findings = [each for each in checks if each.stage == "printability" and not each.passed]
    lint = 1 / (1 + sum(each.weight * (2 - (each.margin or 0)) for each in findings))
    dims = _mean_margin(dimensions)
    vital = [each for each in [*dimensions, *findings] if each.role != "preference"]
    if all((each.margin or 0) >= NARROW for each in vital):
        flex = _mean_margin([each for each in checks if each.stage == "flex"])
        # A product, so that no stage can make up for another.
        quality = math.prod([dims**2, 0.4 + 0.6 * lint, 0.5 + 0.5 * flex])
        return WORKING + (_BEST_FAILURE - WORKING) * quality
    function = _mean_margin([each for each in vital if each.role == "function"], _towards_working)
    soundness = _mean_margin([each for each in dimensions if each.role == "soundness"]) * lint
    # Cubed, so that the few functions that another shape has by luck earn next to nothing.
    progress = function**3 * (0.5 + 0.5 * soundness)
    return _ANY_MERIT * dims * lint + (WORKING - _ANY_MERIT) * progress


def _towards_working(margin: float) -> float:
    """Most of the way to a function lies before its miss is narrow."""
    return 1 - (1 - margin) ** 2


def _mean_margin(checks: Sequence["CheckResult"], worth: Callable[[float], float] = float) -> float:
    margins = [worth(each.margin or 0) for each in checks]
    return fmean(margins, [each.weight for each in checks]) if checks else 1.0
