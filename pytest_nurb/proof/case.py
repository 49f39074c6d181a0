"""A changed reference part, and the verdict that the change calls for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

FAULTS = (
    "dimension_off",
    "missing_feature",
    "blind_hole",
    "membrane",
    "hidden_void",
    "thin_wall",
    "overhang",
    "wrong_axis",
    "two_solids",
    "hard_coded_parameter",
    "hand_written_grid",
    "invented_api",
    "silent_guess",
)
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

    @property
    def labelled(self) -> bool:
        """False where the task's words do not settle whether the change is a fault."""
        return self.harmless or bool(self.must_fail)


def dimension(check: str) -> str:
    return f"dimension.{check}"


def covers(labels: Iterable[str], failure: str) -> bool:
    """Whether one of the labels names this failed check, or its stage."""
    return any(label in (failure, failure.partition(".")[0]) for label in labels)
