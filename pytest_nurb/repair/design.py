"""The project as it should be. It is the same in every state, so no check knows the fault."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from types import SimpleNamespace
from typing import Any

from pytest_nurb.repair.card import Card, Example, ParameterRow
from pytest_nurb.task import Measurements, Task
from pytest_nurb.task.delivery import Rebuild, Value

HISTORY = "2026-03-14: First print."


@dataclass(frozen=True)
class Parameter:
    """A parameter of the part. One that the base task lacks is its reference's constant."""

    name: str
    meaning: str
    step: float
    """What the card's example adds to it."""
    old_name: str
    """Another name for it, which a stale card may use."""
    default: float | None = None
    """Only where the size has no such field."""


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
            examples=[Example(self.name, c, self._extents(size, defaults | c)) for c in calls],
            variants={f"{self.name}_spare": last},
        )

    def _extents(self, size: Any, values: Mapping[str, Value]) -> tuple[float, float, float]:
        size = self.size_at(size, values)
        known = {name: getattr(size, name) for name in dir(size) if not name.startswith("_")}
        return self.extents(SimpleNamespace(**known | dict(values)))
