"""Pass rate against level, for each row. Places are percentages, as in the other charts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import ceil

from pytest_nurb.report.board import Board
from pytest_nurb.report.half_pass import HalfPass
from pytest_nurb.report.standing import Standing

_MOST_CHARTS, _MOST_TICKS = 12, 10


@dataclass(frozen=True)
class LevelChart:
    row: Standing
    half_pass: HalfPass
    points: list[tuple[float, float]]
    ticks: list[tuple[float, int]]
    crossing: float | None
    band: tuple[float, float]
    """The interval of the half-pass level. An end that has no bound is at the chart's edge."""


def level_charts(board: Board, task: str) -> list[LevelChart]:
    levels = [level for level in board.levels_run.get(task, ()) if level]
    return list(islice(_charts(board, task, levels), _MOST_CHARTS)) if len(levels) > 1 else []


def _charts(board: Board, task: str, levels: list[int]) -> Iterator[LevelChart]:
    def across(level: float) -> float:
        return round(100 * (level - levels[0] + 0.5) / (levels[-1] - levels[0] + 1), 2)

    ticks = [(across(level), level) for level in levels[:: ceil(len(levels) / _MOST_TICKS)]]
    for row in board.by_task[task]:
        own = board.by_level[row]
        if (half := own.half_pass) and not row.agent.is_reference:
            rates = ((level, each.avg) for level, each in own.rows.items() if level)
            points = [
                (across(n), round(100 - 100 * rate, 2)) for n, rate in rates if rate is not None
            ]
            crossing = across(half.level) if half.lies == "between" else None
            band = across(half.low) if half.low else 0, across(half.high) if half.high else 100
            yield LevelChart(row, half, points, ticks, crossing, band)
