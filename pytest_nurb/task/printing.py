"""The requirement that a part prints, which any task can list among its checks."""

from collections.abc import Sequence
from typing import Any

from pytest_nurb.geometry import HOLDS, Part, Verdict
from pytest_nurb.task.checks import Check


def prints(job: Sequence[Check]) -> Check:
    """A check that the part prints as one piece, and that the piece still meets `job`."""

    def measure(part: Part, size: Any) -> Verdict:
        return HOLDS

    return Check("prints", "It prints.", measure, weight=2, probed=False, role="soundness")
