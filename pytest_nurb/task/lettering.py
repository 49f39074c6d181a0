"""Names for the things that a generated task has any number of."""

from string import ascii_uppercase


def lettered(index: int) -> str:
    """A for 0, and after Z come AA and AB."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (lettered(rounds - 1) if rounds else "") + ascii_uppercase[letter]
