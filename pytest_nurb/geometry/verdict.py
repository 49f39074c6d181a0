"""What a measurement concludes: it holds, or what was expected, what was found and where."""

from dataclasses import dataclass, field

from manifold3d import Manifold

from pytest_nurb.geometry.space import PLAY, Point


@dataclass(frozen=True)
class Verdict:
    holds: bool
    message: str = ""
    at: Point | None = None
    witness: Manifold | None = field(default=None, compare=False, repr=False)
    """The offending volume, where the measurement has one."""

    def __bool__(self) -> bool:
        return self.holds


HOLDS = Verdict(True)


def fault(expected: str, found: str, at: Point | None, about: str = "") -> Verdict:
    if at:
        at = round(at[0], 3), round(at[1], 3), round(at[2], 3)
    subject = f" [{about}]" if about else ""
    return Verdict(False, f"expected {expected}, found {found}{where(at)}{subject}", at)


def where(at: Point | None) -> str:
    return " at ({:z.2f}, {:z.2f}, {:z.2f})".format(*at) if at else ""


def equal(expected: float, found: float, at: Point, about: str = "") -> Verdict:
    """A length is its stated value, within the tolerance."""
    if abs(found - expected) <= PLAY:
        return HOLDS
    return fault(f"{expected:.2f}", f"{found:.2f}", at, about)


def at_least(least: float, found: float, at: Point, about: str = "", play: float = PLAY) -> Verdict:
    if found >= least - play:
        return HOLDS
    return fault(f"at least {least:.2f}", f"{found:.2f}", at, about)


def at_most(most: float, found: float, at: Point, about: str = "", play: float = PLAY) -> Verdict:
    if found <= most + play:
        return HOLDS
    return fault(f"at most {most:.2f}", f"{found:.2f}", at, about)
