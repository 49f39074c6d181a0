"""A changed reference part, and the verdict that the change calls for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

# Each kind of derived corruption, with a heading that keeps a matrix about 100 columns wide.
FAULTS = {
    "dimension_off": "size",
    "missing_feature": "miss",
    "blind_hole": "blind",
    "membrane": "film",
    "hidden_void": "void",
    "thin_wall": "thin",
    "overhang": "hang",
    "wrong_axis": "axis",
    "two_solids": "two",
    "hard_coded_parameter": "fixed",
    "hand_written_grid": "grid",
    "invented_api": "api",
    "silent_guess": "guess",
}
HARMLESS = ("translation", "mirror", "split_faces", "nurbs", "step_round_trip")


@dataclass(frozen=True)
class Case:
    """A label is a stage (`flex`) or one check of it (`dimension.walls`)."""

    name: str
    kind: str
    """The fault, or the harmless change."""
    files: Mapping[str, str]
    """Written over the instance's fixture."""
    must_fail: tuple[str, ...] = ()
    may_fail: tuple[str, ...] = ()
    """Side effects that are neither required nor wrong. Everything else must hold."""
    harmless: bool = False
    pinned: bool = False
    """Whether its label holds on seed 13 alone."""
    shows_elsewhere: tuple[str, ...] = ()
    """Checks whose witness is an effect of the change, and rightly lies away from it."""

    @property
    def labelled(self) -> bool:
        """False where the task's words do not settle whether the change is a fault."""
        return self.harmless or bool(self.must_fail)


def dimension(check: str) -> str:
    return f"dimension.{check}"


def covers(labels: Iterable[str], failure: str) -> bool:
    """Whether one of the labels names this failed check, or its stage."""
    return any(label in (failure, failure.partition(".")[0]) for label in labels)
