"""A sweep's agents in one table."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from tabulate import tabulate

from pytest_nurb.counts import counted
from pytest_nurb.grading.grade import PASS_MARK
from pytest_nurb.report.table import mean_score
from pytest_nurb.runs.rows import Row

_HEADERS = ("agent", "passed", "score", "mean cost")


def side_by_side(rows: Mapping[str, Sequence[Row]]) -> str | None:
    """On the trials that all have, since one that only some have may be the hardest."""
    keys = [{row.key for row in each} for each in rows.values()]
    if not (keys and (shared := set.intersection(*keys))):
        return None
    paired = {label: [row for row in each if row.key in shared] for label, each in rows.items()}
    ranked = sorted(paired, key=lambda label: -mean_score(paired[label]))
    lines = [[label, *_figures(paired[label])] for label in ranked]
    table = tabulate(lines, _HEADERS, disable_numparse=True, colalign=("left", *["right"] * 3))
    return f"On the {counted(len(shared), 'trial')} that each of these has:\n{table}"


def _figures(rows: Sequence[Row]) -> list[str]:
    costs = [row.usage["total_cost_usd"] for row in rows if "total_cost_usd" in row.usage]
    estimated = " (estimate)" * any(row.cost_basis == "estimate" for row in rows)
    return [
        f"{sum(row.counted_score >= PASS_MARK for row in rows)}/{len(rows)}",
        f"{mean_score(rows):.3f}",
        f"${fmean(costs):.2f}{estimated}" if costs else "-",
    ]
