"""An instance's dimensions, and the limits on material that follow from them."""

from dataclasses import dataclass, replace

from .budget import lean_volume
from .dimensions import Dimensions

REVISIONS = (1, 2, 3)


@dataclass(frozen=True)
class Size(Dimensions):
    @property
    def reference_volume(self) -> float:
        return lean_volume(self)

    @property
    def allowance(self) -> int:
        """The most material at any revision: a little more than the worst of them needs."""
        needs = (replace(self, revision=number).reference_volume for number in (0, *REVISIONS))
        return round(1.02 * max(needs))
