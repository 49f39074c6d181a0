"""A length of time, for people."""

from datetime import timedelta

from humanize import precisedelta


def clock(seconds: float) -> str:
    """For a table's cell."""
    return str(timedelta(seconds=round(seconds)))


def duration(seconds: float) -> str:
    """For a sentence, where seconds are only noise past a few minutes."""
    return precisedelta(round(seconds) if seconds < 300 else 60 * round(seconds / 60))
