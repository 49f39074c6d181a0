"""A part's card: nurb's sections and variants, with tables of parameters and examples."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import tomlkit

from pytest_nurb.task.delivery import Value

PARAMETER_COLUMNS = ("Parameter", "Type", "Default", "Meaning")
EXAMPLE_COLUMNS = ("Call", "X", "Y", "Z")
Extents = tuple[float, float, float]


@dataclass(frozen=True)
class ParameterRow:
    name: str
    kind: str
    default: float | None
    meaning: str


@dataclass(frozen=True)
class Example:
    function: str
    values: Mapping[str, Value]
    extents: Extents

    def __str__(self) -> str:
        return call(self.function, self.values)


@dataclass(frozen=True)
class AutoLine:
    """A line of the AUTO block, which `nurb card` writes."""

    variant: str | None
    extents: Extents
    volume: float


@dataclass(frozen=True)
class Card:
    part: str = ""
    prose: Mapping[str, str] = field(default_factory=dict)
    """By heading."""
    rows: Sequence[ParameterRow] = ()
    examples: Sequence[Example] = ()
    variants: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    auto_lines: Sequence[AutoLine] = ()
    unreadable: Sequence[str] = ()
    """Examples, or settings, that mean nothing, and why."""

    @property
    def calls(self) -> list[Mapping[str, Value]]:
        """The values of each example and variant."""
        return [*(example.values for example in self.examples), *self.variants.values()]

    def __str__(self) -> str:
        first, *rest = [f"## {heading}\n\n{text}" for heading, text in self.prose.items()] or [""]
        rows = ((f"`{r.name}`", r.kind, str(r.default), r.meaning) for r in self.rows)
        calls = ((f"`{e}`", *(f"{length:.2f}" for length in e.extents)) for e in self.examples)
        settings = {"variants": {name: {"params": dict(v)} for name, v in self.variants.items()}}
        blocks = [
            f"# {self.part}",
            first,
            f"## Parameters\n\n{_table(PARAMETER_COLUMNS, rows)}",
            f"## Examples\n\nEach call, and its overall size in mm.\n\n"
            f"{_table(EXAMPLE_COLUMNS, calls)}",
            f"```toml\n{tomlkit.dumps(settings)}```" if self.variants else "",
            *rest,
        ]
        return "\n\n".join(filter(None, blocks)) + "\n"


def call(function: str, values: Mapping[str, Value]) -> str:
    return f"{function}({', '.join(f'{name}={value!r}' for name, value in values.items())})"


def same(one: Value | None, other: Value | None) -> bool:
    if isinstance(one, int | float) and isinstance(other, int | float):
        return math.isclose(one, other, abs_tol=1e-6)
    return one == other


def same_values(one: Mapping[str, Value], other: Mapping[str, Value]) -> bool:
    return one.keys() == other.keys() and all(same(one[name], other[name]) for name in one)


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (columns, ["---"] * len(columns), *rows))
