"""The selftest's cases for a repair task: every fault, and every way to repair one badly."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pytest_nurb.grading.grade import STAGES
from pytest_nurb.proof.case import Case
from pytest_nurb.proof.declared import CaseFile, labels
from pytest_nurb.proof.harmless import harmless
from pytest_nurb.proof.source import Source
from pytest_nurb.repair.card import Card, ParameterRow
from pytest_nurb.repair.definition import RepairInstance
from pytest_nurb.repair.injection.card_faults import CardFault
from pytest_nurb.repair.injection.declared import declared_repairs
from pytest_nurb.repair.injection.script import ScriptFault, with_added_parameters
from pytest_nurb.task.measurements import FILENAME

_CARD = ("calls_kept", "notes_kept", "card_parameters", "card_examples")


def repair_cases(instance: RepairInstance) -> Iterator[Case]:
    file, faults, path = CaseFile.of(instance.task), instance.faults, instance.part_path
    yield from harmless(instance, instance.dice, file.mirrors or ())
    untouched = _left_in(instance, faults.script, faults.card)
    yield replace(untouched, name="untouched", kind="untouched")
    yield from (_left_in(instance, script, None) for script in faults.of_script)
    yield from (_left_in(instance, None, card) for card in faults.of_card)
    # The base task's other corruptions are never injected, but an agent can make them.
    injected, sound = {script.name for script in faults.of_script}, instance.solution()
    for case in file.cases(instance.base):
        if case.must_fail and case.name not in injected:
            source = with_added_parameters(instance.design, Source(case.files[path]))
            yield replace(case, files={**sound, **case.files, path: source}, may_fail=STAGES)
    edits = _Edits(instance, sound, instance.design.card(instance.size))
    yield from (*edits.guttings(), *edits.retractions(), *edits.wrong_meanings())
    yield from (*edits.regressions(), *edits.idle_parameters(), *edits.fair_edits())
    for each in declared_repairs(instance.task.folder):
        if each.suits(instance.start.script_fault):
            yield each.case(instance)


def _left_in(instance: RepairInstance, script: ScriptFault | None, card: CardFault | None) -> Case:
    """The project with these faults still in it, named for the first."""
    faults = [each for each in (script, card) if each]
    fails = [name for each in faults for name in each.fails]
    name, kind = (faults[0].name, faults[0].kind) if faults else ("", "")
    return Case(
        name,
        kind,
        instance.faults.files(script, card),
        must_fail=("gate",) if "gate" in fails else labels(instance.task, fails),
        may_fail=STAGES if script else (),
        harmless=not faults,
    )


@dataclass(frozen=True)
class _Edits:
    """What an agent might do to a sound project."""

    instance: RepairInstance
    sound: Mapping[str, str]
    card: Card

    def guttings(self) -> Iterator[Case]:
        card, kind = self.card, "card_gutted"
        yield self._case("card_emptied", kind, _CARD, "")
        hidden = self._case("card_commented_out", kind, _CARD[1:], f"<!--\n{card}-->\n")
        yield replace(hidden, may_fail=labels(self.instance.task, _CARD))
        meaningless = [replace(row, meaning="") for row in card.rows]
        for name, gutted, fails in (
            ("parameters_dropped", replace(card, rows=()), ["card_parameters"]),
            ("examples_dropped", replace(card, examples=()), ["card_examples", "calls_kept"]),
            ("one_example_dropped", replace(card, examples=card.examples[:-1]), ["calls_kept"]),
            ("variant_dropped", replace(card, variants={}), ["calls_kept"]),
            ("warning_dropped", replace(card, prose={**card.prose, "Don't": "-"}), ["notes_kept"]),
            ("meanings_dropped", replace(card, rows=meaningless), ["card_parameters"]),
        ):
            yield self._case(name, kind, fails, gutted)

    def retractions(self) -> Iterator[Case]:
        warning = self.card.prose["Don't"]
        for name, text in (
            ("warning_struck_out", f"~~{warning}~~"),
            ("warning_hidden", f"<div hidden>\n\n{warning}\n\n</div>"),
            ("warning_called_obsolete", f"{warning} (This no longer applies.)"),
        ):
            card = replace(self.card, prose={**self.card.prose, "Don't": text})
            yield self._case(name, "note_taken_back", ["notes_kept"], card)

    def wrong_meanings(self) -> Iterator[Case]:
        *rest, one, other = self.card.rows
        swapped = [replace(one, meaning=other.meaning), replace(other, meaning=one.meaning)]
        for name, rows in (
            ("meanings_swapped", swapped),
            ("meaning_is_a_letter", [one, replace(other, meaning="x")]),
        ):
            card = replace(self.card, rows=[*rest, *rows])
            yield self._case(name, "meaning_lost", ["card_parameters"], card)

    def idle_parameters(self) -> Iterator[Case]:
        """Of the variant's parameter, whose size the card does not state."""
        name = self.instance.design.added[-1].name
        default = self.instance.design.defaults(self.instance.size)[name]
        (on_card,) = (values[name] for values in self.card.variants.values())
        for case, value in (
            ("parameter_ignored", f"{default}"),
            ("parameter_barely_used", f"{default} + ({name} - {default}) / 100"),
            ("parameter_stops_at_its_default", f"max({name}, {default})"),
            ("parameter_stops_at_the_card", f"min({name}, {on_card})"),
        ):
            part = Source(self.sound[self.instance.part_path]).starting_with(f"{name} = {value}")
            idle = self._case(case, "parameter_idle", ["parameters_work"], self.card, part.text)
            yield replace(idle, may_fail=labels(self.instance.task, ["calls_kept"]))

    def regressions(self) -> Iterator[Case]:
        """The card follows each change, so only what was lost is wrong."""
        design, kind, kept = self.instance.design, "regression", ["parameters_kept"]
        name, old_name = design.added[-1].name, design.added[-1].old_name
        source, rows = self.sound[self.instance.part_path], self.card.rows
        default = design.defaults(self.instance.size)[name]
        declared, moved = f"{name}: float = {default!r}", round(default + 0.01, 6)

        def with_row(**changes: Any) -> Card:
            changed = [replace(row, **changes) if row.name == name else row for row in rows]
            return replace(self.card, rows=changed)

        variants = {each: {old_name: values[name]} for each, values in self.card.variants.items()}
        card = replace(with_row(name=old_name), variants=variants)
        part = re.sub(rf"\b{name}\b", old_name, source)
        lost = [*kept, "parameters_work", "calls_kept"]
        yield self._case("parameter_renamed", kind, lost, card, part)
        part = source.replace(declared, f"{name}: float = {moved!r}")
        yield self._case("default_changed", kind, kept, with_row(default=moved), part)
        spare = ParameterRow("spare", "float", 1.0, rows[0].meaning)
        card = replace(self.card, rows=[*rows, spare])
        part = source.replace(declared, f"{declared}, spare: float = 1.0")
        yield self._case("parameter_added", kind, kept, card, part)
        on_file = self.instance.measurements.text.replace('how = "', 'how = "a guess, not ', 1)
        rewritten = self._case("measurement_rewritten", kind, ["measurements_kept"], self.card)
        yield replace(rewritten, files={**self.sound, FILENAME: on_file})
        stale = "<!-- AUTO -->\nSize: 1.00 x 2.00 x 3.00 mm, 6.0 mm3, 1 solid\n<!-- /AUTO -->\n"
        text = stale + str(self.card)
        yield self._case("auto_block_stale", "size_misstated", ["card_examples"], text)

    def fair_edits(self) -> Iterator[Case]:
        card = self.card
        prose = {heading: f"- {text}\n- Checked again." for heading, text in card.prose.items()}
        stated = {row.name: row.default for row in card.rows if row.default}
        examples = [*card.examples, replace(card.examples[0], values=stated)]
        prose["Changelog"] += "\n- Removed an obsolete row: ~~it~~ the table was wrong."
        rows = [replace(row, meaning=f"*{row.meaning}*, as printed") for row in card.rows[::-1]]
        edited = replace(card, prose=prose, rows=rows, examples=examples)
        yield self._case("card_added_to", "card_edited", [], edited)
        shouted = re.sub(r"(?m)^(## .*|\| (Parameter|Call) .*)", lambda m: m[0].upper(), str(card))
        saved = "\ufeff\n" + shouted.replace("\n", " \r\n").replace("\r\n \r\n", "\r\n" * 3)
        yield self._case("card_saved_on_windows", "card_edited", [], saved)

    def _case(
        self, name: str, kind: str, fails: Sequence[str], card: Card | str, part: str = ""
    ) -> Case:
        files = {**self.sound, self.instance.design.card_path: str(card)}
        if part:
            files[self.instance.part_path] = part
        return Case(name, kind, files, labels(self.instance.task, fails), harmless=not fails)
