"""What the solver found, and its verdict against a limit. Importing this loads no solver."""

from dataclasses import dataclass, replace

import numpy as np

from pytest_nurb.geometry.gauges import Gauge, block
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import Box, Point, Span
from pytest_nurb.geometry.verdict import HOLDS, Verdict, fault

SOLVER_ERROR = 5
"""In percent. benchmarks/calculix measures it."""

SOLVER = (
    "The judge is a finite element solver that only errs in your favour, by under "
    f"{SOLVER_ERROR}%, and the limits get no other tolerance. If loaded necks under 0.5, or "
    "over a hundred holes or notches, keep it from being that sure, its doubt counts against "
    "the part."
)
"""For an instruction."""

# A part that moves this share further than it may is still of use.
_NARROW_SHARE = 0.2
_SHOWN = 4.0


@dataclass(frozen=True)
class Movements:
    along: Points
    """How far each load moves, along its own axis. The truth is never less."""
    unsettled: Point | None = None
    """Where the solid has detail that is too fine for the solver, if it has."""
    doubt: float = 0.0
    """If so, by what share the truth may be more."""

    def times(self, factors: Points) -> "Movements":
        return replace(self, along=self.along * factors)

    def within(self, load: int, limit: float, unit: str, part: Part, loaded: Gauge) -> Verdict:
        """That load moves no further than the limit. `loaded` is the material that it acts on."""
        found, expected = float(self.along[load]), f"a movement of at most {limit:.4g} {unit}"
        if found * (1 + self.doubt) <= limit:
            return HOLDS
        if self.unsettled:
            said = f"at least {found:.4g} {unit}, and a neck or detail too fine to solve"
            near = block(Box(*(Span.around(each, _SHOWN) for each in self.unsettled)))
            return fault(expected, said, self.unsettled).showing(near ^ part.body)
        at = part.box.middle if loaded.is_empty() else Box.from_bounds(loaded.bounding_box()).middle
        said = f"{found:.4g} {unit}" if np.isfinite(found) else "no material that carries the load"
        verdict = fault(expected, said, at).showing(loaded)
        return verdict.missed_by(found - limit, _NARROW_SHARE * limit)
