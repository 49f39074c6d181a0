"""Which of a user's logins pays for the sessions. Only that one is handed to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pytest_nurb.errors import BadInput

Way = Literal["key", "subscription"]


@dataclass(frozen=True)
class Payment:
    way: Way
    description: str
    """To follow "Sessions are charged to"."""
    variables: Sequence[str] = ()
    """Patterns for the user's variables that hold it."""
    files: Sequence[Path] = ()
    """The login files that hold it."""
    problem: str | None = None
    """Why a session could not use it, and what to do instead."""


class PayerNotChosen(BadInput):
    def __init__(self, message: str, choices: Sequence[Payment] = ()) -> None:
        super().__init__(message)
        self.choices = choices


def keys_in(variables: Mapping[str, str], *names: str) -> list[Payment]:
    given = (name for name in names if variables.get(name, "").strip())
    return [Payment("key", f"the API key in {name}", [name]) for name in given]


def choose(name: str, found: Sequence[Payment], way: str | None, login_help: str) -> Payment | None:
    """Of several that pay in one way, the first counts."""
    choices = {each.way: each for each in reversed(found)}
    if way is None and len(choices) > 1:
        both = [choices["key"], choices["subscription"]]
        lines = (
            f"  --pay-with {each.way}: {'. '.join(filter(None, [each.description, each.problem]))}"
            for each in both
        )
        asked = f"{name} has both a key and a subscription. Choose which one pays:"
        raise PayerNotChosen("\n".join([asked, *lines]), both)
    chosen = next((each for each in found if way in (None, each.way)), None)
    if way and not chosen:
        raise BadInput(f"--pay-with {way} was given, but {name} has no {way}. {login_help}")
    if chosen and chosen.problem:
        raise BadInput(f"{name} cannot use {chosen.description}. {chosen.problem}")
    return chosen
