"""A task's `repairs.toml`: edits to the sound part that are fair, and ones that lose something."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text
from pytest_nurb.grading.grade import STAGES
from pytest_nurb.proof.case import Case
from pytest_nurb.proof.change import Change
from pytest_nurb.proof.declared import labels
from pytest_nurb.proof.source import Source
from pytest_nurb.repair.card import Example
from pytest_nurb.repair.definition import RepairInstance
from pytest_nurb.repair.injection.script import with_added_parameters


class DeclaredRepair(Change):
    """A table of that file. It has the keys of any change, and those below."""

    name: str
    fails: tuple[str, ...] = ()
    mends: str = ""
    """The fault that it is a fair mend of. It is a case only where the start has that one."""
    unless: tuple[str, ...] = ()
    """Faults whose mends may make this change, so that it is no case there."""
    grows: tuple[float, float, float] = (0, 0, 0)
    """What it adds to the overall size, which the card follows."""

    def suits(self, fault: str | None) -> bool:
        return fault == self.mends if self.mends else fault not in self.unless

    def case(self, instance: RepairInstance) -> Case:
        design, path = instance.design, instance.part_path
        source = with_added_parameters(design, Source(self.apply(instance.base)[path]))
        card = design.card(instance.size)
        card = replace(card, examples=list(map(self._grown, card.examples)))
        return Case(
            self.name,
            "shape_lost" if self.fails else "fair_repair",
            {path: source, design.card_path: str(card)},
            labels(instance.task, self.fails),
            may_fail=STAGES if self.fails else (),
            harmless=not self.fails,
        )

    def _grown(self, example: Example) -> Example:
        x, y, z = (was + more for was, more in zip(example.extents, self.grows, strict=True))
        return replace(example, extents=(x, y, z))


def declared_repairs(folder: Path) -> Iterator[DeclaredRepair]:
    path = folder / "repairs.toml"
    try:
        tables = tomllib.loads(read_text(path)) if path.exists() else {}
        yield from (DeclaredRepair(name=name, **table) for name, table in tables.items())
    except (OSError, TypeError, ValueError) as error:
        raise BadInput(f"cannot read the repairs in {path}: {error}") from None
