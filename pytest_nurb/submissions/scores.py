"""A row's score, as a leaderboard counts it."""

from pytest_nurb.runs.rows import Row


def counted_score(row: Row) -> float:
    """A trial that found the answer key has failed, whatever its part earns."""
    return 0.0 if row.flags else row.score
