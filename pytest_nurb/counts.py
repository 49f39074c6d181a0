"""A number of things, as people say it."""

from collections.abc import Sized


def counted(things: Sized | int, noun: str) -> str:
    number = things if isinstance(things, int) else len(things)
    return f"{number} {noun}{'s' * (number != 1)}"
