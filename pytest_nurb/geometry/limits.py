"""How near a part comes to several limits that can only be judged together."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from pytest_nurb.geometry.space import PLAY, Point
from pytest_nurb.geometry.verdict import HOLDS, NARROW, Verdict, fault

Found = TypeVar("Found")
Values = dict[str, float]

_MARGINS = (NARROW, 0.25, 0.02)
_HALVINGS = 6


@dataclass(frozen=True)
class Limit:
    stated: float
    narrow: float
    """The widest miss with which the part still works."""
    loosest: float
    """The furthest value worth measuring. It is under `stated` for a least, and over for a most."""
    about: str
    play: float = PLAY

    def eased(self, margin: float) -> float:
        """The value, tolerance included, of a part that has this margin."""
        by = self.play + self.narrow * (1 / margin - 1)
        if self.loosest < self.stated:
            return max(self.stated - by, self.loosest)
        return min(self.stated + by, self.loosest)


@dataclass(frozen=True)
class Nearest(Generic[Found]):
    """What a search found, with the limits eased no further than it needed."""

    found: Found
    values: Values
    margin: float = 1.0
    missed: str | None = None
    """The name of the limit that is to blame."""
    limit: Limit | None = None

    def verdict(self, at: Point) -> Verdict:
        if self.limit is None or self.missed is None:
            return HOLDS
        how = "at least" if self.limit.loosest < self.limit.stated else "at most"
        expected, found = f"{how} {self.limit.stated:.2f}", f"{self.values[self.missed]:.2f}"
        verdict = fault(expected, found, at, self.limit.about)
        return verdict.missed_by(1 - self.margin, self.margin)


def nearest_to(
    limits: Mapping[str, Limit],
    search: Callable[..., Found | None],
    quickly: Callable[..., bool | None] | None = None,
) -> Nearest[Found] | None:
    """Call `search` with a value for each limit, and ease them all until it finds something.

    Easing them together gives a margin that cannot fall as any one fault shrinks. Where either of
    two limits could take the blame, the later one does. `quickly` takes the same values, and says
    whether the search would find anything, or None where only the search can tell. It is not
    asked about the stated values, so it cannot fail a part.
    """

    def eased(margin: float) -> Values:
        return {name: limit.eased(margin) for name, limit in limits.items()}

    def finds(values: Values) -> bool:
        known = quickly(**values) if quickly else None
        return search(**values) is not None if known is None else known

    stated = eased(1)
    if (found := search(**stated)) is not None:
        return Nearest(found, stated)
    enough = next((margin for margin in _MARGINS if finds(eased(margin))), None)
    if enough is None:
        return None
    too_high = min(margin for margin in (1, *_MARGINS) if margin > enough)
    margin = last_true(lambda margin: finds(eased(margin)), enough, too_high)

    # One limit alone is usually to blame.
    alone = (stated | {name: limits[name].eased(enough)} for name in reversed(list(limits)))
    values = next(filter(finds, alone), None)
    if values is None:
        values = next(filter(finds, (eased(_MARGINS[-1]), eased(enough))))
        for name in limits:
            if finds(restored := values | {name: stated[name]}):
                values = restored
    missed = next(name for name in limits if values[name] != stated[name])
    loose, tight = values[missed], stated[missed]
    values[missed] = _furthest(lambda value: finds(values | {missed: value}), loose, tight)
    found = search(**values)
    if found is None:  # `quickly` was too hopeful, as it can be by a rounding error
        return nearest_to(limits, search)
    return Nearest(found, values, margin, missed, limits[missed])


def from_nearby(
    search: Callable[..., object], name: str, limit: Limit
) -> Callable[..., bool | None]:
    """A `quickly` for a search that is slow only at each new value of one limit.

    What it finds at a tighter value that was tried, it finds at this one. What it does not find at
    a looser one, it does not find here.
    """
    tried = {limit.eased(1), limit.loosest}

    def quickly(**values: float) -> bool | None:
        value = values[name]
        if value in tried:
            return None
        ordered = sorted({*tried, value}, key=lambda each: abs(each - limit.stated))
        place = ordered.index(value)
        if search(**values | {name: ordered[place - 1]}) is not None:
            return True
        if search(**values | {name: ordered[place + 1]}) is None:
            return False
        tried.add(value)
        return None

    return quickly


def _furthest(holds: Callable[[float], bool], true: float, false: float) -> float:
    """To the two decimals that a message gives."""
    return last_true(holds, true, false, math.ceil(math.log2(1 + abs(false - true) / 0.005)))


def last_true(
    holds: Callable[[float], bool], true: float, false: float, halvings: int = _HALVINGS
) -> float:
    """The value nearest to `false` of which `holds` is still true, by bisection."""
    for _ in range(halvings):
        between = (true + false) / 2
        true, false = (between, false) if holds(between) else (true, between)
    return true
