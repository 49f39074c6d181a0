"""The selftest's cases for a repair task: every fault, and every way to repair one badly."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pytest_nurb.grading.grade import STAGES
from pytest_nurb.proof.case import Case, dimension
from pytest_nurb.proof.declared import CaseFile
from pytest_nurb.proof.harmless import harmless
from pytest_nurb.proof.source import Source
from pytest_nurb.repair.card import Card
from pytest_nurb.repair.injection.faults import CardFault, Faults, ScriptFault
from pytest_nurb.repair.injection.script import with_knobs
from pytest_nurb.task import Dice, Instance
from pytest_nurb.task.measurements import FILENAME

_CARD = ("calls_kept", "notes_kept", "card_parameters", "card_examples")


def repair_cases(instance: Instance, faults: Faults) -> Iterator[Case]:
    file = CaseFile.of(instance.task)
    yield from harmless(instance, Dice(instance.task.name, instance.seed), file.mirrors or ())
    yield _left(faults, "untouched", "untouched", faults.script_fault, faults.card_fault)
    for script in faults.of_script:
        yield _left(faults, script.name, script.kind, script, None)
    for card in faults.of_card:
        yield _left(faults, card.name, card.kind, None, card)
    # The core task's other corruptions are never injected, but an agent can make them.
    injected = {script.name for script in faults.of_script}
    for case in file.cases(faults.origin):
        if case.must_fail and case.name not in injected:
            source = with_knobs(faults.design, case.files[instance.part_path])
            files = {**faults.sound(), **case.files, instance.part_path: source}
            yield replace(case, files=files, may_fail=STAGES)
    yield from _Edits(instance, faults).cases()


def _left(
    faults: Faults, name: str, kind: str, script: ScriptFault | None, card: CardFault | None
) -> Case:
    """The project with these faults still in it."""
    labels = tuple(label for each in (script, card) if each for label in each.must_fail)
    if script and "gate" in script.must_fail:
        labels = ("gate",)
    side_effects = STAGES if script else ()
    return Case(name, kind, faults.files(script, card), labels, side_effects, harmless=not labels)


class _Edits:
    """What an agent might do to a sound project."""

    def __init__(self, instance: Instance, faults: Faults) -> None:
        self.instance, self.design, self.card = instance, faults.design, faults.card
        self.sound = faults.sound()
        self.source, self.text = self.sound[instance.part_path], self.card.markdown()

    def cases(self) -> Iterator[Case]:
        yield from self._guttings()
        yield from self._regressions()
        yield from self._fair_edits()

    def _guttings(self) -> Iterator[Case]:
        card, kind = self.card, "card_gutted"
        yield self._case("card_emptied", kind, _CARD, card="")
        yield self._case("card_commented_out", kind, _CARD[1:], f"<!--\n{self.text}-->\n", _CARD)
        for name, gutted, fails in (
            ("parameters_dropped", replace(card, rows=()), ["card_parameters"]),
            ("examples_dropped", replace(card, examples=()), ["card_examples", "calls_kept"]),
            ("one_example_dropped", replace(card, examples=card.examples[:-1]), ["calls_kept"]),
            ("variant_dropped", replace(card, variants={}), ["calls_kept"]),
            ("warning_dropped", replace(card, prose={**card.prose, "Don't": "-"}), ["notes_kept"]),
            (
                "meanings_dropped",
                replace(card, rows=[replace(row, meaning="") for row in card.rows]),
                ["card_parameters"],
            ),
        ):
            yield self._case(name, kind, fails, gutted.markdown())

    def _regressions(self) -> Iterator[Case]:
        """The card follows each change, so only what was lost is wrong."""
        knob, kind = self.design.promoted[-1], "regression"
        default = self.design.defaults(self.instance.size)[knob.name]
        function = Source(self.source)
        word = re.compile(rf"\b{knob.name}\b")
        calls = replace(
            self.card,
            variants={n: {knob.former: v[knob.name]} for n, v in self.card.variants.items()},
        )
        renamed = self._with_row(calls, knob.name, name=knob.former)
        yield self._case(
            "parameter_renamed",
            kind,
            ["parameters_kept", "calls_kept"],
            renamed.markdown(),
            source=word.sub(knob.former, self.source),
        )
        declared, moved = f"{knob.name}: float = {default!r}", round(default + 0.01, 6)
        yield self._case(
            "default_changed",
            kind,
            ["parameters_kept"],
            self._with_row(self.card, knob.name, default=moved).markdown(),
            source=self.source.replace(declared, f"{knob.name}: float = {moved!r}"),
        )
        more = replace(self.card.rows[0], name="spare", kind="float", default=1.0)
        yield self._case(
            "parameter_added",
            kind,
            ["parameters_kept"],
            replace(self.card, rows=[*self.card.rows, more]).markdown(),
            source=self.source.replace(declared, f"{declared}, spare: float = 1.0"),
        )
        first = function.function.body[0]
        lines = self.source.split("\n")
        lines.insert(first.lineno - 1, f"    {knob.name} = {default!r}")
        yield self._case("parameter_ignored", kind, ["calls_kept"], source="\n".join(lines))
        on_file = self.instance.measurements.text.replace('how = "', 'how = "a guess, not ', 1)
        yield self._case(
            "measurement_rewritten", kind, ["measurements_kept"], more={FILENAME: on_file}
        )
        stale = "<!-- AUTO -->\nSize: 1.00 x 2.00 x 3.00 mm, 6.0 mm3, 1 solid\n<!-- /AUTO -->\n"
        yield self._case("auto_block_stale", "size_misstated", ["card_examples"], stale + self.text)

    def _fair_edits(self) -> Iterator[Case]:
        card = self.card
        prose = {heading: f"- {text}\n- Checked again." for heading, text in card.prose.items()}
        stated = {row.name: row.default for row in card.rows if row.default}
        spelled_out = replace(card.examples[0], values=stated)
        edited = replace(
            card, prose=prose, rows=card.rows[::-1], examples=[*card.examples, spelled_out]
        )
        yield self._case("card_added_to", "card_edited", [], edited.markdown())
        shouted = re.sub(r"(?m)^(## .*|\| (Parameter|Call) .*)", lambda m: m[0].upper(), self.text)
        saved = "\ufeff\n" + shouted.replace("\n", " \r\n").replace("\r\n \r\n", "\r\n" * 3)
        yield self._case("card_saved_on_windows", "card_edited", [], saved)

    @staticmethod
    def _with_row(card: Card, of: str, name: str = "", default: float | None = None) -> Card:
        rows = [
            replace(row, name=name or of, default=default or row.default) if row.name == of else row
            for row in card.rows
        ]
        return replace(card, rows=rows)

    def _case(
        self,
        name: str,
        kind: str,
        fails: Sequence[str],
        card: str | None = None,
        may_fail: Sequence[str] = (),
        source: str | None = None,
        more: Mapping[str, str] | None = None,
    ) -> Case:
        files = {
            self.instance.part_path: source or self.source,
            self.design.card_path: self.text if card is None else card,
            **(more or {}),
        }
        labels = tuple(map(dimension, fails)), tuple(map(dimension, may_fail))
        return Case(name, kind, files, *labels, harmless=not fails)
