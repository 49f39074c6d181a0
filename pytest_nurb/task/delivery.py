"""What a check sees when it judges the whole project, and not only its solid."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pytest_nurb.geometry import Part
from pytest_nurb.task.measurements import Measurements

Value = bool | int | float | str


@dataclass(frozen=True)
class Parameter:
    kind: str
    """The type of its default, as nurb names it."""
    default: Value | None = None


@dataclass(frozen=True)
class Rebuild:
    """A build that the project itself calls for, such as an example in its card."""

    overrides: tuple[tuple[str, Value], ...] = ()
    remeasured: tuple[tuple[str, float], ...] = ()
    written: str = "[]"
    """The overrides as text, because 4.0 equals 4 and a part may take only one of them."""

    @classmethod
    def calling(cls, values: Mapping[str, Value]) -> "Rebuild":
        overrides = sorted(values.items())
        return cls(tuple(overrides), written=repr(overrides))


class NotBuilt(Exception):
    """A rebuild gave no sound solid. The message says why."""


@dataclass(frozen=True)
class Delivery:
    texts: Mapping[str, str]
    """Those of the task's `graded_files`, and of `measurements.toml`, that the project has."""
    measurements: Measurements
    parameters: Mapping[Rebuild, Mapping[str, Parameter]]
    """For each rebuild that built. `Rebuild()` is the part as it is written."""
    part_at: Callable[[Rebuild], Part] = field(repr=False)
    """Raises `NotBuilt`."""
