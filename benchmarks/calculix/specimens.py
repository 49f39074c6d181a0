"""The parts that the two solvers are compared on, and what CalculiX found for each."""

import csv
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pytest_nurb.geometry import Points
from pytest_nurb.grading.project import Project
from pytest_nurb.proof.change import Change
from pytest_nurb.task import Instance
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task

_HERE = Path(__file__).parent
_STORED = _HERE.parents[1] / "tests" / "parts"
_TABLE = _HERE / "figures.tsv"


class Specimen(NamedTuple):
    task: str
    name: str
    stored: str | None
    change: Change

    def __str__(self) -> str:
        return f"{self.task}.{self.name}"

    @property
    def instance(self) -> Instance:
        return find_task(self.task).instance(PUBLIC_SEED)

    @property
    def project(self) -> Project:
        if self.stored:
            return Project.of_folder(_STORED / self.task / self.stored)
        return Project.of_texts(self.instance, self.change.apply(self.instance))


class Figures(NamedTuple):
    """On one mesh, in the task's units: a bracket's sag and sway, or a gear's give and tilt."""

    specimen: str
    volume: float
    elements: int
    under_load: float
    under_push: float

    @property
    def movements(self) -> Points:
        return np.array([self.under_load, self.under_push])


def specimens() -> list[Specimen]:
    listed = tomllib.loads((_HERE / "specimens.toml").read_text(encoding="utf-8"))
    return [
        Specimen(task, name, keys.pop("stored", None), Change(**keys))
        for task, names in listed.items()
        for name, keys in names.items()
    ]


def recorded(specimen: Specimen) -> list[Figures]:
    """From the coarser mesh to the finer."""
    _, *rows = csv.reader(_TABLE.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    return [
        Figures(name, float(volume), int(elements), float(load), float(push))
        for name, volume, elements, load, push in rows
        if name == str(specimen)
    ]


def record(specimen: Specimen, found: Iterable[Figures]) -> None:
    new = list(found)
    rows = [row for each in specimens() for row in (new if each == specimen else recorded(each))]
    lines = ["\t".join(Figures._fields)]
    lines += ["{}\t{:.0f}\t{}\t{:.5g}\t{:.5g}".format(*row) for row in rows]
    _TABLE.write_text("\n".join(lines) + "\n", encoding="utf-8")
