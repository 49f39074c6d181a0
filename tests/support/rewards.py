"""The reward of a solid that is made with Manifold, so that a sweep needs no CAD kernel."""

import itertools

from pytest_nurb.geometry import Part
from pytest_nurb.grading.grade import CheckResult, Grade


def grade_of(instance, body, measurements=None):
    """As if nurb found nothing, and the part were as near at its probes as at the stated size."""
    judged = list(instance.judge(Part(body), measurements or instance.measurements))
    checks = [
        CheckResult(
            stage="dimension",
            name=check.name,
            passed=verdict.holds,
            weight=check.weight,
            margin=verdict.margin,
            role=check.role,
            message=verdict.message,
        )
        for check, verdict in judged
    ]
    least = min(verdict.margin for check, verdict in judged if check.probed)
    flex = CheckResult(stage="flex", name="probe", passed=least == 1, margin=least)
    return Grade.scored([*checks, flex], None)


def reward_of(instance, body, measurements=None):
    return grade_of(instance, body, measurements).reward


def assert_rises(instance, make, values, measurements=None):
    """`values` go from the worst fault to the least. Gives the reward of `make(value)` for each."""
    rewards = [reward_of(instance, make(value), measurements) for value in values]
    shown = dict(zip(values, rewards, strict=True))
    assert all(b >= a - 1e-4 for a, b in itertools.pairwise(rewards)), shown
    assert rewards[-1] > rewards[0], shown
    return rewards
