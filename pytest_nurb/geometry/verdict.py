"""What a measurement concludes: it holds, or what was expected, what was found and where."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from manifold3d import Manifold

from pytest_nurb.geometry.space import PLAY, Point

if TYPE_CHECKING:
    from pytest_nurb.geometry.bodies import Motion

NARROW = 0.5
"""The margin of the widest miss that still leaves a working part."""

_NARROW_LENGTH, _NARROW_SHARE = 0.3, 0.15


@dataclass(frozen=True)
class Verdict:
    holds: bool
    message: str = ""
    at: Point | None = None
    witness: Manifold | None = field(default=None, compare=False, repr=False)
    """The offending volume, or the thing that did not fit, where the measurement has one."""
    margin: float = field(default=0.0, compare=False)
    """How near it came: 1 if it holds, `NARROW` or more for a narrow miss, and 0 for nothing."""
    motion: "Motion | None" = field(default=None, compare=False, repr=False)
    """What was moved to find it out, as far as that got."""

    def __post_init__(self) -> None:
        if self.holds:
            object.__setattr__(self, "margin", 1.0)

    def __bool__(self) -> bool:
        return self.holds

    def missed_by(self, miss: float, narrow: float) -> "Verdict":
        """With the margin of this miss. Up to `narrow`, in the same unit, the part still works."""
        return self or replace(self, margin=float(narrow / (narrow + max(miss, 0))))

    def fatal(self) -> "Verdict":
        """For a requirement that no working part misses, however slightly."""
        return self or replace(self, margin=self.margin * NARROW * 0.98)

    def showing(self, witness: Manifold) -> "Verdict":
        return self or replace(self, witness=witness)


HOLDS = Verdict(True)


def all_of(verdicts: Iterable[Verdict]) -> Verdict:
    """The first that fails, with a margin that every failure lowers. It stops at a margin of 0."""
    failed, held = [], HOLDS
    for verdict in verdicts:
        if not verdict:
            failed.append(verdict)
        elif verdict.motion and not held.motion:
            held = verdict
        if verdict.margin == 0:
            break
    if not failed:
        return held
    # Narrow misses stay narrow together. Shrinking any fault pays, and not only the worst.
    least, *others = sorted(each.margin for each in failed)
    if least < NARROW:
        return replace(failed[0], margin=least * math.prod((1 + each) / 2 for each in others))
    return replace(failed[0], margin=NARROW + (least - NARROW) * math.prod(others))


def fault(expected: str, found: str, at: Point | None, about: str = "") -> Verdict:
    if at:
        at = round(at[0], 3), round(at[1], 3), round(at[2], 3)
    subject = f" [{about}]" if about else ""
    return Verdict(False, f"expected {expected}, found {found}{where(at)}{subject}", at)


def where(at: Point | None) -> str:
    return " at ({:z.2f}, {:z.2f}, {:z.2f})".format(*at) if at else ""


def equal(
    expected: float, found: float, at: Point, about: str = "", narrow: float | None = None
) -> Verdict:
    """A length is its stated value, within the tolerance."""
    return _compared("", expected, found, abs(found - expected) - PLAY, at, about, narrow)


def at_least(
    least: float,
    found: float,
    at: Point,
    about: str = "",
    play: float = PLAY,
    narrow: float | None = None,
) -> Verdict:
    return _compared("at least ", least, found, least - play - found, at, about, narrow)


def at_most(
    most: float,
    found: float,
    at: Point,
    about: str = "",
    play: float = PLAY,
    narrow: float | None = None,
) -> Verdict:
    return _compared("at most ", most, found, found - (most + play), at, about, narrow)


def _compared(
    how: str, limit: float, found: float, miss: float, at: Point, about: str, narrow: float | None
) -> Verdict:
    if miss <= 0:
        return HOLDS
    narrow = narrow or max(_NARROW_LENGTH, _NARROW_SHARE * abs(limit))
    return fault(f"{how}{limit:.2f}", f"{found:.2f}", at, about).missed_by(miss, narrow)
