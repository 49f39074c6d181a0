"""The sizes of a screw, and of the room that it needs."""

from dataclasses import dataclass

import numpy as np

# ISO 273's series: by how much the hole is wider than each thread.
_FINE_CLEARANCE = {3.5: 0.2, 4.0: 0.3, 5.0: 0.3, 6.0: 0.4}
_COARSE_CLEARANCE = {2.0: 0.6, 3.0: 0.6, 3.5: 0.7, 4.0: 0.8, 5.0: 0.8, 6.0: 1.0, 8.0: 2.0}


@dataclass(frozen=True)
class Screw:
    """A metric pan-head screw."""

    shank: float

    @property
    def bore(self) -> float:
        return self.shank + 0.4

    @property
    def coarse(self) -> float:
        """The widest standard clearance hole: ISO 273's coarse fit, or between two of its sizes."""
        return self._hole(_COARSE_CLEARANCE)

    @property
    def fine(self) -> float:
        """The narrowest standard clearance hole."""
        return self._hole(_FINE_CLEARANCE)

    @property
    def head(self) -> float:
        """The diameter that the head and its driver need."""
        return 2 * self.shank + 0.4

    @property
    def head_height(self) -> float:
        return 0.8 * self.shank

    def _hole(self, series: dict[float, float]) -> float:
        clearance = np.interp(self.shank, list(series), list(series.values()))
        return round(self.shank + float(clearance), 2)
