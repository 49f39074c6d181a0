"""A file before and after. It is false if no line differs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Change:
    name: str
    before: str
    after: str
    whole: bool = True
    """False if only the start of `after` was read."""

    def __bool__(self) -> bool:
        return self.before.splitlines() != self.after.splitlines()
