"""The project as it should be. It is the same in every state."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from types import SimpleNamespace
from typing import Any

from pytest_nurb.repair.card import Card, Example, ParameterRow
from pytest_nurb.repair.shape import Shape
from pytest_nurb.task import Measurements, Probe, Task
from pytest_nurb.task.checks import Measure
from pytest_nurb.task.delivery import Rebuild, Value

HISTORY = "2026-03-14: First print."
SMALLER = 0.17
"""How far below its default a parameter is tried: past the tolerance, yet polish still fits."""
_BEYOND_THE_CARD = 1.37


@dataclass(frozen=True)
class Parameter:
    """A parameter of the part. One that the base task lacks is its reference's constant."""

    name: str
    meaning: str
    step: float
    """What the card's example adds to it."""
    old_name: str
    """Another name for it, which a stale card may use."""
    cues: tuple[str, str]
    """How a word starts that names what it sizes, and one that names the kind of size. A meaning
    in other words has both. Each is a regular expression."""
    default: float | None = None
    """Only where the size has no such field."""
    at_minimum: bool = False
    """Whether a smaller value would break a requirement, so that the part may refuse one."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Design:
    base: Task[Any]
    parameters: Sequence[Parameter]
    """The base task's parameters, and then at least two more."""
    extents: Callable[[Any], tuple[float, float, float]]
    """The reference's bounding box, from the size with the parameters as further fields."""
    what: str
    notes: str
    dont: str
    heeded: Measure | None = None
    """Whether a part heeds `dont`, unless no part could keep its shape and fail to."""
    shape: Shape | None = None
    """Unless the base task's checks give the whole shape."""
    recorded: str = ""
    """Entries of `measurements.toml` besides the base task's."""

    @property
    def name(self) -> str:
        return self.base.name

    @property
    def card_path(self) -> str:
        return f"parts/{self.name}.md"

    @property
    def added(self) -> list[Parameter]:
        """Those that the base task lacks."""
        return [each for each in self.parameters if each.name not in self.base.parameters]

    @property
    def prose(self) -> dict[str, str]:
        """Under the headings that nurb requires. It holds no figure, which nothing could check."""
        return {
            "What it is": self.what,
            "Design notes": self.notes,
            "Don't": self.dont,
            "Changelog": HISTORY,
        }

    def defaults(self, size: Any) -> dict[str, Any]:
        return {each.name: getattr(size, each.name, each.default) for each in self.parameters}

    def measurements(self, size: Any) -> Measurements:
        on_file = self.base.measurements(size)
        return Measurements(f"{on_file.text}\n{self.recorded}") if self.recorded else on_file

    def remeasuring(self, size: Any) -> Rebuild:
        """New values for the measurements that are defaults."""
        names = [name for name in self.base.parameters if name in self.base.measured]
        return Rebuild(remeasured=tuple((n, round(getattr(size, n) + 0.27, 6)) for n in names))

    def size_at(self, size: Any, values: Mapping[str, Value]) -> Any:
        return replace(size, **{f.name: values[f.name] for f in fields(size) if f.name in values})

    def card(self, size: Any) -> Card:
        """Each added parameter has a call to itself, which shows whether it still works."""
        defaults = self.defaults(size)
        moved = {each.name: round(defaults[each.name] + each.step, 6) for each in self.parameters}
        *others, last = ({each.name: moved[each.name]} for each in self.added)
        required = {name: moved[name] for name in self.base.parameters}
        calls = [{}, required, *others] if required else [{}, *others]
        return Card(
            part=self.name,
            prose=self.prose,
            rows=[
                ParameterRow(each.name, type(value).__name__, value, each.meaning)
                for each, value in zip(self.parameters, defaults.values(), strict=True)
            ],
            examples=[Example(self.name, c, self.extents(self.at(size, c))) for c in calls],
            variants={f"{self.name}_spare": last},
        )

    def other_values(self, size: Any, probes: Sequence[Probe]) -> list[Mapping[str, Value]]:
        """Values that the card does not show, to try each parameter at, both ways."""
        defaults = self.defaults(size)

        def moved(each: Parameter, by: float) -> dict[str, Value]:
            return {each.name: round(defaults[each.name] + by, 2)}

        near = [moved(each, SMALLER if each.at_minimum else -SMALLER) for each in self.added]
        far = [moved(each, _BEYOND_THE_CARD * each.step) for each in self.added]
        together = {name: value for each in far for name, value in each.items()}
        return [*near, together, *(probe.values for probe in probes[:2])]

    def rebuild(self, values: Mapping[str, Value]) -> Rebuild:
        """A value that is no parameter's is measured again."""
        names = [each.name for each in self.parameters]
        called = Rebuild.calling({name: v for name, v in values.items() if name in names})
        measured = tuple((name, float(v)) for name, v in values.items() if name not in names)
        return replace(called, remeasured=measured)

    def at(self, size: Any, values: Mapping[str, Value]) -> Any:
        """The size at these values, with the parameters as further fields."""
        values = {**self.defaults(size), **values}
        size = self.size_at(size, values)
        known = {name: getattr(size, name) for name in dir(size) if not name.startswith("_")}
        return SimpleNamespace(**known | values)
