"""A number of things, as people say it."""

from collections.abc import Sequence, Sized


def counted(things: Sized | int, noun: str) -> str:
    number = things if isinstance(things, int) else len(things)
    return f"{number} {noun}{'s' * (number != 1)}"


def first_few(things: Sequence[object], most: int) -> list[str]:
    """As text, followed by a count of the rest if there are any."""
    more = [f"and {len(things) - most} more"] if len(things) > most else []
    return [*map(str, things[:most]), *more]
