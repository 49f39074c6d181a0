"""A row's figures as people read them. What is unknown is never a number."""

from pytest_nurb.durations import clock
from pytest_nurb.report.standing import Standing

UNSET = "-"


def share(value: float | None, places: int = 3) -> str:
    return UNSET if value is None else f"{value:.{places}f}"


def percent(value: float | None) -> str:
    """Only all and none round to 100% and 0%."""
    if value is None:
        return UNSET
    return f"{value if value in (0, 1) else min(max(value, 0.01), 0.99):.0%}"


def interval(row: Standing) -> str:
    return f"{row.score.low:.3f} to {row.score.high:.3f}" if row.score else UNSET


def median_time(row: Standing) -> str:
    if row.median_s is None:
        return "capped" if row.median_censored else "unknown"
    return clock(row.median_s) + (f" ({row.censored} capped)" if row.censored else "")


def tokens(count: float | None) -> str:
    if count is None:
        return "unknown"
    if count >= 999_500:
        return f"{count / 1e6:.1f}M"
    return f"{count / 1e3:.{int(count < 9950)}f}k" if count >= 1000 else f"{count:.0f}"


def dollars(amount: float | None) -> str:
    if amount is None:
        return "unknown"
    return f"${amount:.2f}" if amount >= 0.01 else "under $0.01"


def cost(row: Standing) -> str:
    partly = 0 < row.priced < len(row.trials)
    return dollars(row.cost) + (f" ({row.priced} of {len(row.trials)} known)" if partly else "")


def errors(row: Standing) -> str:
    return f"{len(row.errors)}" + (f" ({row.unresolved} unresolved)" if row.unresolved else "")
