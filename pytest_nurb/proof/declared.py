"""The cases that a task's author declares in `cases.toml`."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, ValidationError, model_validator

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grade import STAGES
from pytest_nurb.inputs import read_input
from pytest_nurb.proof.case import Case, dimension
from pytest_nurb.proof.change import Change
from pytest_nurb.task import Instance, Task

FILENAME = "cases.toml"
VALID = "valid_design"
Mirror = Literal["XZ", "YZ", "XY"]


class Declared(Change):
    kind: str | None = Field(default=None, pattern=r"^[a-z][a-z0-9_]*$")
    """Naming the fault says that the case holds on every seed. Without it, it is pinned to 13."""
    fails: list[str] = Field(default_factory=list)
    may_fail: list[str] = Field(default_factory=list)
    shows_elsewhere: list[str] = Field(default_factory=list)
    inside: FiniteFloat | None = None
    outside: FiniteFloat | None = None
    inside_fails: list[str] = Field(default_factory=list)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not (self.set or self.shift or self.swap or self.edit or self.record):
            raise ValueError("it changes nothing: give it set, shift, swap, edit or record")
        if (self.inside is None) != (self.outside is None):
            raise ValueError("inside and outside go together")
        code = " ".join([*self.set.values(), self.edit, *(self.swap or ()), *(self.record or ())])
        if (uses := bool(re.search(r"\bV\b", code))) != (self.inside is not None):
            lacks = (
                "uses V, so give it inside and outside"
                if uses
                else "has inside and outside, but no V to take them"
            )
            raise ValueError(f"it {lacks}")
        if not self.fails and (self.outside is not None or self.kind not in (None, VALID)):
            raise ValueError(f'give the checks that this fault fails, or say kind = "{VALID}"')
        if self.fails and self.kind == VALID:
            raise ValueError(f"a {VALID} fails nothing: name its fault in kind")
        return self

    def cases(self, name: str, instance: Instance) -> Iterator[Case]:
        """One case, or one for each side of a tolerance."""
        sides: list[tuple[str, float | None, list[str]]] = [(name, None, self.fails)]
        if self.inside is not None:
            sides = [
                (f"{name}-inside", self.inside, self.inside_fails),
                (f"{name}-outside", self.outside, self.fails),
            ]
        for side, value, fails in sides:
            yield Case(
                side,
                (self.kind or "pinned") if fails else VALID,
                self.apply(instance, value),
                must_fail=labels(instance.task, fails),
                # Any change of shape can upset these two, and a pinned one follows no probe.
                may_fail=("printability", "flex", *labels(instance.task, self.may_fail)),
                harmless=not fails,
                pinned=self.kind is None,
                shows_elsewhere=labels(instance.task, self.shows_elsewhere),
            )


class CaseFile(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    path: Path
    mirrors: list[Mirror] | None = None
    """The planes that the task allows a mirror in. By default, those of the part's symmetry."""
    skip: list[str] = Field(default_factory=list)
    """Kinds, or names, of derived cases to leave out."""
    tables: dict[str, Declared] = Field(default_factory=dict)

    @classmethod
    def of(cls, task: Task[Any], drawn: Mapping[str, Mapping[str, object]] | None = None) -> Self:
        path = task.folder / FILENAME
        try:
            entries = tomllib.loads(read_input(path, most_mb=16)) if path.exists() else {}
        except tomllib.TOMLDecodeError as error:
            raise BadInput(f"{path} is not valid TOML: {error}") from None
        entries |= drawn or {}
        settings = {key: entries.pop(key) for key in ("mirrors", "skip") if key in entries}
        for name, table in entries.items():
            if not isinstance(table, dict):
                raise BadInput(f"{path}: {name} is not mirrors, skip or the [table] of a case")
            if not re.fullmatch(r"\w[\w-]*", name):
                raise BadInput(f"{path}: name the case {name!r} with letters, digits, _ and -")
        try:
            return cls(path=path, tables=entries, **settings)
        except ValidationError as error:
            raise BadInput(f"{path}: {'; '.join(map(_explain, error.errors()))}") from None

    def skips(self, case: Case) -> bool:
        """Whatever makes `wall_off` unfit for a task also holds for the change the other way."""
        either_way = re.sub(r"_(smaller|larger|at_its_other_end)$", "", case.name)
        return bool({case.name, either_way, case.kind} & {*self.skip})

    def cases(self, instance: Instance, pinned: bool = False) -> Iterator[Case]:
        """Those for every seed, or else those that are pinned."""
        for name, table in self.tables.items():
            if pinned == (table.kind is None):
                try:
                    yield from table.cases(name, instance)
                except BadInput as error:
                    raise BadInput(f"{self.path}: [{name}] {error}") from None


def labels(task: Task[Any], names: Iterable[str]) -> tuple[str, ...]:
    """The author's names as labels, and with them every check that needs one of those."""
    checks = [check.name for check in task.checks]
    found = []
    for name in names:
        if (check := name.removeprefix("dimension.")) in checks:
            found.append(dimension(check))
        elif name in STAGES or re.fullmatch(r"printability\.\w+", name):
            found.append(name)
        else:
            known = ", ".join([*checks, *STAGES, "printability.RULE"])
            raise BadInput(f"names {name!r}, which is no check or stage. Choose from {known}")
    for each in task.checks:
        if any(dimension(need.name) in found for need in each.needs):
            found.append(dimension(each.name))
    return tuple(dict.fromkeys(found))


def _explain(error: Any) -> str:
    place = [str(step) for step in error["loc"]]
    table = f"[{place[1]}] " if place[0] == "tables" else ""
    key = ".".join(place[2:] if table else place)
    said = error["msg"].removeprefix("Value error, ")
    if error["type"] == "extra_forbidden":
        said = f"no such key. Choose from {', '.join(Declared.model_fields)}"
    elif error["type"] == "string_pattern_mismatch":
        said = "write it in lower-case letters, digits and _, such as thin_wall"
    elif table and place[2:3] in (["swap"], ["record"]):
        key, said = place[2], 'write it as ["old text", "new text"]'
    return f"{table}{key}: {said}" if key else f"{table}{said}"
