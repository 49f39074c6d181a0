"""A change to the reference part, as data."""

import re

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

from pytest_nurb.errors import BadInput
from pytest_nurb.proof.source import Source
from pytest_nurb.task import Instance
from pytest_nurb.task.measurements import FILENAME


class Change(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    set: dict[str, str] = Field(default_factory=dict)
    """Constants, and the expression that each becomes."""
    shift: dict[str, FiniteFloat] = Field(default_factory=dict)
    """Constants, and what is added to the value that the seed gives each."""
    swap: tuple[str, str] | None = None
    """One replacement in the source."""
    edit: str = ""
    """Code that runs on the finished `body`."""
    record: tuple[str, str] | None = None
    """One replacement in `measurements.toml`."""

    def apply(self, instance: Instance, value: float | None = None) -> dict[str, str]:
        """The reference's files, changed. `value` stands for `V`."""

        def filled(code: str) -> str:
            if value is None:
                return code
            return re.sub(r"\bV\b", f"({value})" if value < 0 else str(value), code)

        files = instance.solution()
        source = Source(files[instance.part_path])
        for name, amount in self.shift.items():
            if (old := source.constants.get(name)) is None:
                raise BadInput(f"reference.py reads no constant `{name} = number` to shift")
            new = round(old + amount, 6)
            whole = isinstance(old, int) and new == int(new)
            source = source.with_constant(name, int(new) if whole else new)
        for name, expression in self.set.items():
            source = source.with_constant(name, filled(expression))
        if self.swap:
            source = Source(
                _swapped(source.text, self.swap[0], filled(self.swap[1]), "reference.py")
            )
        if self.edit:
            source = source.finished_with(filled(self.edit))
        files[instance.part_path] = source.with_imports().text
        if self.record:
            on_file = files.get(FILENAME, instance.measurements.text)
            files[FILENAME] = _swapped(on_file, self.record[0], filled(self.record[1]), FILENAME)
        return files


def _swapped(text: str, old: str, new: str, file: str) -> str:
    if old not in text:
        raise BadInput(f"{file} has no {old!r} to replace")
    return text.replace(old, new, 1)
