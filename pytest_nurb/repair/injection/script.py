"""The part's source in a repair project: its added parameters, and its declared faults."""

import ast
import re
import tomllib
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text
from pytest_nurb.proof.change import Change
from pytest_nurb.proof.source import Source
from pytest_nurb.repair.design import Design
from pytest_nurb.task import Dice


class ScriptFault(Change):
    """A table of a task's `faults.toml`. It has the keys of any change, and those below."""

    name: str
    kind: str
    fails: list[str]
    off: str = ""
    """A constant that the seed moves a little."""
    edits: tuple[str, ...] = ()
    """Edits for the seed to choose from, under the label `draw`."""
    draw: str = ""
    fixed: tuple[str, ...] = ()
    """Parameters. The part ignores one, and uses its default."""
    typed_in: tuple[str, ...] = ()
    """Measurements. The part has one as a number, which is too small by `stale_by`."""
    stale_by: float = 0
    written_out: str = ""
    """A parameter whose `range` becomes a list."""

    @property
    def defaults(self) -> list[str]:
        """The names of the parameters whose default it could change."""
        return [name.lower() for name in (*self.set, *self.shift, self.off, *self.typed_in)]

    def inject(self, reference: Source, size: Any, dice: Dice) -> Source:
        source = self.rewrite(reference)
        if self.off:
            value = source.constants[self.off]
            amount = 1 if isinstance(value, int) else dice.choose(self.off, (0.1, 0.15, 0.2))
            source = source.with_shift(self.off, -amount if value > amount else amount)
        if self.edits:
            source = source.finished_with(dice.choose(self.draw, self.edits))
        if self.fixed:
            name = dice.choose("hard-coded", self.fixed)
            source = source.with_parameter_fixed(name, getattr(size, name))
        if self.typed_in:
            name = dice.choose("hard-coded", self.typed_in)
            source = source.with_typed_in(name, round(getattr(size, name) - self.stale_by, 6))
        if self.written_out:
            source = source.with_range_listed(self.written_out, getattr(size, self.written_out))
        return source.with_imports()


def script_faults(folder: Path) -> list[ScriptFault]:
    """Those that the task in this folder declares."""
    path = folder / "faults.toml"
    common = tomllib.loads(read_text(Path(__file__).with_name("common.toml")))
    try:
        tables = tomllib.loads(read_text(path))
        tables |= {name: common[name] for name in tables.pop("common", [])}
        return [ScriptFault(name=name, **table) for name, table in tables.items()]
    except KeyError as name:
        raise BadInput(f"{path}: {name} is not among {', '.join(common)}") from None
    except (OSError, TypeError, ValueError) as error:
        raise BadInput(f"cannot read the faults in {path}: {error}") from None


def with_added_parameters(design: Design, source: Source) -> str:
    """Each of the design's added parameters takes the place of its constant."""
    added = []
    for parameter in design.added:
        constant = parameter.name.upper()
        line = re.compile(rf"(?m)^{constant} = (.+)\n")
        (default,) = line.findall(source.text)
        added.append(f"{parameter.name}: float = {float(default)!r}")
        renamed = source.replacing((use, parameter.name) for use in source.uses(constant))
        source = Source(line.sub("", renamed.text))
    had = [each for each in ast.unparse(source.function.args).split(", ") if each]
    listed = "".join(f"    {re.sub(' ?= ?', ' = ', each)},\n" for each in (*had, *added))
    signature = re.compile(rf"(?m)^def {design.name}\(.*\)")
    return signature.sub(lambda _: f"def {design.name}(\n{listed})", source.text)
