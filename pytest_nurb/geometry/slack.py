"""How far a requirement must be relaxed before a part meets it."""

import math
from collections.abc import Callable


def least_slack(holds: Callable[[float], bool], most: float, steps: int = 8) -> float:
    """The least slack with which a test passes, or infinity if `most` is too little.

    It is found by halving, on a scale that is finest near 0.
    """
    if not holds(most):
        return math.inf
    low, high = 0.0, 1.0
    for _ in range(steps):
        middle = (low + high) / 2
        low, high = (low, middle) if holds(most * middle**2) else (middle, high)
    return most * high**2
