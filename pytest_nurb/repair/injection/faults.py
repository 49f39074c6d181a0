"""The faults that a seed can put in a repair project, and the ones that it does."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pytest_nurb.proof.case import Case, dimension
from pytest_nurb.proof.declared import CaseFile
from pytest_nurb.proof.derived import Reference
from pytest_nurb.proof.source import Source
from pytest_nurb.proof.survey import Surveyor
from pytest_nurb.repair.card import Card
from pytest_nurb.repair.design import Design
from pytest_nurb.repair.injection.script import with_knobs
from pytest_nurb.task import Dice, Instance
from pytest_nurb.task.delivery import Value
from pytest_nurb.task.measurements import FILENAME

# The others need the built shape, and so a kernel.
_DERIVED = (
    *("dimension_off", "missing_feature", "thin_wall", "overhang", "two_solids"),
    *("hard_coded_parameter", "hand_written_grid", "invented_api"),
)
_RETIRED = (
    ("lead_in", 0.6, "Chamfer at the mouth"),
    ("corner_radius", 1.5, "Radius of the upright corners"),
    ("label_depth", 0.4, "Depth of the engraved label"),
)


@dataclass(frozen=True)
class ScriptFault:
    name: str
    kind: str
    source: str
    must_fail: Sequence[str]
    defaults: frozenset[str] = frozenset()
    """The parameters whose default it changes."""


@dataclass(frozen=True)
class CardFault:
    name: str
    kind: str
    card: Card
    must_fail: Sequence[str]
    default: str = ""
    """The parameter whose default it misstates, or leaves out."""


class Faults:
    def __init__(self, design: Design, origin: Instance, state: str, dice: Dice) -> None:
        self.design, self.origin, self._state, self._dice = design, origin, state, dice
        self.card = design.card(origin.size)
        self._reference = origin.solution()[origin.part_path]

    def sound(self) -> dict[str, str]:
        return self.files(None, None)

    def start(self) -> dict[str, str]:
        return self.files(self.script_fault, self.card_fault)

    def files(self, script: ScriptFault | None, card: CardFault | None) -> dict[str, str]:
        source = script.source if script else self._reference
        return {
            self.origin.part_path: with_knobs(self.design, source),
            self.design.card_path: (card.card if card else self.card).markdown(),
        }

    def __str__(self) -> str:
        injected = [each.name for each in (self.script_fault, self.card_fault) if each]
        return " and ".join(injected) or "none"

    @cached_property
    def script_fault(self) -> ScriptFault | None:
        if self._state not in ("script", "joint"):
            return None
        return self._dice.choose("script", sorted(self.of_script, key=lambda each: each.name))

    @cached_property
    def card_fault(self) -> CardFault | None:
        if self._state not in ("doc", "joint"):
            return None
        # With one default wrong in both places, nothing would say what it should be.
        taken = self.script_fault.defaults if self.script_fault else ()
        free = [each for each in self.of_card if each.default not in taken]
        return self._dice.choose("card", sorted(free, key=lambda each: each.name))

    @cached_property
    def of_script(self) -> list[ScriptFault]:
        """The core task's corruptions that fail on every seed, and two of a default's own."""
        found = list(self._typed_in())
        for case in self._corruptions():
            source = case.files[self.origin.part_path]
            moved, rest = self._knob_changes(source)
            on_file = case.files.get(FILENAME) == self.origin.solution().get(FILENAME)
            # Where a default changes among other things, it may not be the one to blame.
            if case.must_fail and on_file and len(moved) + rest == 1:
                found.append(ScriptFault(case.name, case.kind, source, case.must_fail, moved))
        return found

    @cached_property
    def of_card(self) -> list[CardFault]:
        return [*self._wrong_rows(), *self._wrong_calls()]

    def _corruptions(self) -> Iterator[Case]:
        file = CaseFile.of(self.origin.task)
        reference = Reference(self.origin, self._dice, Surveyor())
        for kind in (kind for kind in _DERIVED if kind not in file.skip):
            yield from (case for case in reference.corruptions(kind) if case.name not in file.skip)
        yield from file.cases(self.origin)

    def _knob_changes(self, source: str) -> tuple[frozenset[str], bool]:
        """The further parameters whose defaults differ, and whether anything else does."""
        knobs = "|".join(knob.name.upper() for knob in self.design.promoted)
        line = re.compile(rf"(?m)^({knobs}) = (.*)$")
        moved = {*line.findall(source)} - {*line.findall(self._reference)}
        rest = line.sub("", source) != line.sub("", self._reference)
        return frozenset(name.lower() for name, _ in moved), rest

    def _typed_in(self) -> Iterator[ScriptFault]:
        kept, parameters = dimension("measurements_kept"), dimension("parameters_kept")
        for name, _ in self.design.remeasuring(self.origin.size).remeasured:
            value = getattr(self.origin.size, name)
            for kind, typed, fails in (
                ("typed_in", value, [kept]),
                ("stale", round(value - 0.5, 6), [kept, parameters]),
            ):
                text = self._reference.replace(f'measured("{name}")', repr(typed))
                source = Source(text).with_imports().text
                yield ScriptFault(
                    f"{name}_{kind}", "stale_default", source, fails, frozenset([name])
                )

    def _wrong_rows(self) -> Iterator[CardFault]:
        rows, fails = self.card.rows, [dimension("card_parameters")]
        for index, (knob, row) in enumerate(zip(self.design.knobs, rows, strict=True)):
            assert row.default is not None
            off = 1 if row.kind == "int" else self._dice.choose(knob.name, (0.1, 0.2, 0.3, 0.5))
            for kind, wrong in (
                ("default_misstated", [replace(row, default=round(row.default + off, 6))]),
                ("type_misstated", [replace(row, kind="float" if row.kind == "int" else "int")]),
                ("parameter_misnamed", [replace(row, name=knob.former)]),
                ("parameter_unlisted", []),
            ):
                card = replace(self.card, rows=[*rows[:index], *wrong, *rows[index + 1 :]])
                yield CardFault(f"{knob.name}_{kind}", kind, card, fails, knob.name)
        name, default, meaning = self._dice.choose("retired", _RETIRED)
        phantom = replace(rows[0], name=name, kind="float", default=default, meaning=meaning)
        card = replace(self.card, rows=[*rows, phantom])
        yield CardFault("retired_parameter_listed", "parameter_retired", card, fails)

    def _wrong_calls(self) -> Iterator[CardFault]:
        examples = self.card.examples
        untrue, stale = [dimension("card_examples")], [dimension("calls_kept")]
        for index, example in enumerate(examples):
            x, y, z = example.extents
            off = self._dice.choose(f"example {index}", (-1, -0.4, -0.2, 0.2, 0.4, 1))
            wrong = {
                "size_misstated": replace(
                    example,
                    extents=self._dice.choose(
                        f"axis {index}", [(x + off, y, z), (x, y + off, z), (x, y, z + off)]
                    ),
                )
            }
            if abs(x - y) > 0.2:
                wrong["axes_swapped"] = replace(example, extents=(y, x, z))
            if example.values:
                wrong["keyword_stale"] = replace(example, values=self._misnamed(example.values))
            for kind, each in wrong.items():
                card = replace(
                    self.card, examples=[*examples[:index], each, *examples[index + 1 :]]
                )
                fails = untrue + stale * (kind == "keyword_stale")
                yield CardFault(f"example_{index + 1}_{kind}", kind, card, fails)
        variants = {name: self._misnamed(values) for name, values in self.card.variants.items()}
        card = replace(self.card, variants=variants)
        yield CardFault("variant_keyword_stale", "keyword_stale", card, untrue + stale)

    def _misnamed(self, values: Mapping[str, Value]) -> dict[str, Value]:
        knob = next(knob for knob in self.design.knobs if knob.name in values)
        return {knob.former if name == knob.name else name: v for name, v in values.items()}
