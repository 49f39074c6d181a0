"""A row's figures as people read them. What is unknown is never a number."""

from math import ceil

from pytest_nurb.durations import clock
from pytest_nurb.report.intervals import Estimate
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


def points(size: float, outward: bool = False) -> str:
    """A distance between scores, with as many places as keep it from reading as 0."""
    places = next((n for n in range(3, 12) if size >= 10**-n), 3)
    return f"{ceil(size * 10**places - 1e-9) / 10**places if outward else size:.{places}f}"


def span(gap: Estimate) -> str:
    """Rounded so that it holds 0, and lies within a margin, just where the exact one does."""
    low = f"+{points(gap.low)}" if gap.low > 0 else f"-{points(-gap.low, outward=True)}"
    high = f"-{points(-gap.high)}" if gap.high < 0 else f"+{points(gap.high, outward=True)}"
    return f"{low} to {high}"


def passes(row: Standing) -> str:
    """The share counts each seed the same, so it is not always that of the two counts."""
    passed = sum(trial.passed for trial in row.trials)
    return f"{percent(row.avg)} ({passed} of {len(row.trials)})" if row.trials else UNSET


def material(row: Standing) -> str:
    return UNSET if row.material is None else f"{row.material:.2f}×"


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
    return f"${amount:.2f}" if amount >= 0.01 or not amount else "under $0.01"


def cost(row: Standing) -> str:
    remarks = ["estimate"] * row.cost_estimated
    if 0 < row.priced < len(row.trials):
        remarks.append(f"{row.priced} of {len(row.trials)} known")
    return dollars(row.cost) + (f" ({', '.join(remarks)})" if remarks else "")


def errors(row: Standing) -> str:
    return f"{len(row.errors)}" + (f" ({row.unresolved} unresolved)" if row.unresolved else "")
