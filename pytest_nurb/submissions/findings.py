"""What is wrong with a run or a submission, and where."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from pytest_nurb.counts import first_few
from pytest_nurb.files import printable
from pytest_nurb.runs.layout import RESULTS, ROW
from pytest_nurb.runs.lines import Line
from pytest_nurb.runs.reader import StoredRun
from pytest_nurb.runs.rows import Attempt

_SHOWN = 20


@dataclass(frozen=True)
class Finding:
    file: Path
    message: str
    line: int | None = None

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}" if self.line else self.file
        return printable(f"{where}: {self.message}").replace("\n", "\\n")

    @classmethod
    def at(cls, line: Line[Attempt], message: str) -> Self:
        return cls(line.file, message, line.number)


@dataclass
class Validation:
    submissions: list[Path] = field(default_factory=list)
    rows: int = 0
    findings: list[Finding] = field(default_factory=list)
    """Any one makes it invalid."""
    notes: list[Finding] = field(default_factory=list)
    """What a reviewer should know, and is no fault."""
    errors: list[Finding] = field(default_factory=list)
    """Parts that could not be regraded, through no fault of theirs."""

    @property
    def faults(self) -> list[Finding]:
        return [*self.findings, *self.errors]


def damage(run: StoredRun) -> Iterator[Finding]:
    """What the reader had to leave out or recover."""
    for problem in run.problems:
        yield Finding(problem.file, f"is left out: {problem.what}", problem.line)
    for line in run.superseded:
        yield Finding.at(line, f"is left out: {line.record.key.folder} has a later row")
    for row in (trial.row for trial in run.trials if trial.row and trial.restored):
        yield Finding(run.path / RESULTS, f"lacks {row.key.folder}, which is taken from its {ROW}")


def listed(things: Sequence[object]) -> str:
    """Each on a line of its own, to follow a colon."""
    return "".join(f"\n  {each}" for each in first_few(things, _SHOWN))
