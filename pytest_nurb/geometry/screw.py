"""The sizes of a screw, and of the room that it needs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Screw:
    """A metric pan-head screw."""

    shank: float

    @property
    def bore(self) -> float:
        return self.shank + 0.4

    @property
    def head(self) -> float:
        """The diameter that the head and its driver need."""
        return 2 * self.shank + 0.4

    @property
    def head_height(self) -> float:
        return 0.8 * self.shank
