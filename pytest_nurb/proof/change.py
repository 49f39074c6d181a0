"""A change to the reference part, as data."""

import re

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

from pytest_nurb.errors import BadInput
from pytest_nurb.proof.source import Source
from pytest_nurb.task import Instance
from pytest_nurb.task.measurements import FILENAME


class Change(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    part: str = ""
    """Which of the parts that the reference uses it changes, if not `reference.py` itself."""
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
        files = instance.solution()
        path = f"parts/{self.part}.py" if self.part else instance.part_path
        if path not in files:
            raise BadInput(f"names the part {self.part!r}, which the reference does not have")
        files[path] = self.rewrite(Source(files[path]), value).with_imports().text
        if self.record:
            on_file = files.get(FILENAME, instance.measurements.text)
            files[FILENAME] = _swapped(on_file, self.record, value, FILENAME)
        return files

    def rewrite(self, source: Source, value: float | None = None) -> Source:
        for name, amount in self.shift.items():
            source = source.with_shift(name, amount)
        for name, expression in self.set.items():
            source = source.with_constant(name, _filled(expression, value))
        if self.swap:
            source = Source(_swapped(source.text, self.swap, value, "reference.py"))
        return source.finished_with(_filled(self.edit, value)) if self.edit else source


def _filled(code: str, value: float | None) -> str:
    if value is None:
        return code
    return re.sub(r"\bV\b", f"({value})" if value < 0 else str(value), code)


def _swapped(text: str, swap: tuple[str, str], value: float | None, file: str) -> str:
    old, new = swap
    if old not in text:
        raise BadInput(f"{file} has no {old!r} to replace")
    return text.replace(old, _filled(new, value), 1)
