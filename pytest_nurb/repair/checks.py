"""What a repair adds to the base task's checks: a true card, and nothing lost."""

import math
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pytest_nurb.geometry import HOLDS, PLAY, Axis, Part, Verdict, fault
from pytest_nurb.repair.card import Card, Extents, call
from pytest_nurb.repair.design import Design
from pytest_nurb.repair.reading import MAX_CHARACTERS, read_card, words_of
from pytest_nurb.task import Check, Instance, Probe
from pytest_nurb.task.delivery import Delivery, NotBuilt, Rebuild, Value
from pytest_nurb.task.measurements import FILENAME

MAX_CALLS = 12
_VOLUME_SHARE = 0.005
_SENTENCES = {
    "parameters_kept": "The part has the parameters that it has now, and no other, each with its "
    "type and default. Where the part and the card give different defaults, the part's stands, "
    "unless that value is what breaks a requirement; then the card's does.",
    "measurements_kept": f"Each entry of `{FILENAME}` stays as it is. A parameter that has an "
    "entry there takes its default from it, and so follows when it is measured again.",
    "calls_kept": "Each example and variant in the card stays, with its values, and a variant with "
    "its name. If one uses a keyword that the part lacks, correct the keyword. Each that sets a "
    "value changes the part, and gives one that meets the same requirements as a rebuilt part "
    "(below). There its values replace the stated ones, and sizes that depend on them follow.",
    "notes_kept": "The card's prose stays, under its headings. You may add to it.",
    "card_parameters": "The card's table of parameters, which keeps its columns, has one row for "
    "each parameter of the part and no other, with the true type and default, and a meaning.",
    "card_examples": "Each row of the card's table of examples, which keeps its columns, is a call "
    "with keywords and plain values that builds one solid of the stated size. Each variant builds "
    "one solid. An AUTO block (`nurb card`) is optional, but its sizes must be true, and its "
    f"volumes within {_VOLUME_SHARE:.1%}. The card has at most {MAX_CALLS} examples and variants, "
    f"and {MAX_CHARACTERS:,} characters.",
}


def repair_checks(design: Design) -> list[Check]:
    checks = _Checks(design)
    return [
        Check(name, sentence, getattr(checks, name), weight=2, probed=False, whole_project=True)
        for name, sentence in _SENTENCES.items()
    ]


def rebuilds(design: Design, size: Any, texts: Mapping[str, str]) -> list[Rebuild]:
    theirs = _calls(read_card(texts.get(design.card_path, "")))[:MAX_CALLS]
    calls = map(Rebuild.calling, [*_calls(design.card(size)), *theirs])
    return list(dict.fromkeys([design.remeasuring(size), *calls]))


def _calls(card: Card) -> list[Mapping[str, Value]]:
    return [*(example.values for example in card.examples), *card.variants.values()]


@dataclass(frozen=True)
class _Checks:
    design: Design

    def parameters_kept(self, part: Part, size: Any, project: Delivery) -> Iterator[Verdict]:
        has, had = project.parameters[Rebuild()], self.design.defaults(size)
        for name, default in had.items():
            expected = f"the parameter {name} ({type(default).__name__}, default {default})"
            if (found := has.get(name)) is None:
                yield fault(expected, "no such parameter", None)
            elif found.kind != type(default).__name__ or not _same(default, found.default):
                yield fault(expected, f"{found.kind}, default {found.default}", None)
        added = [name for name in has if name not in had]
        yield fault("no new parameter", added[0][:80], None) if added else HOLDS

    def measurements_kept(self, part: Part, size: Any, project: Delivery) -> Iterator[Verdict]:
        try:
            has = tomllib.loads(project.texts.get(FILENAME, ""))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            yield fault(f"valid TOML in {FILENAME}", f"an error: {error}", None)
            return
        for name, entry in self.design.measurements(size).entries().items():
            found = has[name] if isinstance(has.get(name), dict) else {}
            for key in (key for key in entry if found.get(key) != entry[key]):
                said = f"{found[key]!r:.80}" if key in found else "none"
                yield fault(f"{key} = {entry[key]!r} in [{name}] of {FILENAME}", said, None)
        again = self.design.remeasuring(size)
        for name, value in again.remeasured:
            parameter = project.parameters.get(again, {}).get(name)
            if parameter is None or not _same(value, parameter.default):
                said = f"{parameter.default}" if parameter else "no build with that parameter"
                yield fault(f"the default of {name} to follow {FILENAME} to {value}", said, None)
        yield HOLDS

    def calls_kept(self, part: Part, size: Any, project: Delivery) -> Iterator[Verdict]:
        card, true = self._card(project), self.design.card(size)
        for example in true.examples:
            if not any(_same_values(example.values, each.values) for each in card.examples):
                yield self._card_fault(f"the example {example}", "none with those values")
        for name, values in true.variants.items():
            if not _same_values(values, card.variants.get(name, {})):
                found = f"{card.variants[name]!r:.120}" if name in card.variants else "none"
                yield self._card_fault(f"the variant {name} with {dict(values)}", found)
        for values in filter(None, _calls(true)):
            yield self._works(part, size, values, project)

    def notes_kept(self, part: Part, size: Any, project: Delivery) -> Iterator[Verdict]:
        sections = self._card(project).prose
        for heading, text in self.design.prose.items():
            has = words_of(sections.get(words_of(heading), ""))
            # Sentence by sentence, so that one may be added between two.
            for sentence in (each for each in text.split(". ") if words_of(each) not in has):
                yield self._card_fault(f"{sentence!r} under {heading!r}", "it gone or reworded")
        yield HOLDS

    def card_parameters(self, part: Part, size: Any, project: Delivery) -> Iterator[Verdict]:
        rows, has = self._card(project).rows, project.parameters[Rebuild()]
        if not rows:
            yield self._card_fault("a table of parameters", "none")
        for row in (row for row in rows if row.name not in has):
            yield self._card_fault("only the part's parameters", f"a row for {row.name[:80]!r}")
        for name, parameter in has.items():
            listed = [row for row in rows if row.name == name]
            if len(listed) != 1:
                yield self._card_fault(f"one row for {name[:80]}", str(len(listed)))
            for row in listed:
                if row.kind != parameter.kind:
                    yield self._card_fault(f"{name} to be {parameter.kind}", repr(row.kind[:80]))
                if not _same(parameter.default, row.default):
                    expected = f"the default of {name} to be {parameter.default}"
                    yield self._card_fault(expected, str(row.default))
                if not words_of(row.meaning):
                    yield self._card_fault(f"a meaning for {name}", "none")
        yield HOLDS

    def card_examples(self, part: Part, size: Any, project: Delivery) -> Iterator[Verdict]:
        card = self._card(project)
        for problem in card.unreadable:
            yield self._card_fault("examples and variants that can be run", problem)
        if not card.examples:
            yield self._card_fault("a table of examples", "none")
        if (count := len(_calls(card))) > MAX_CALLS:
            yield self._card_fault(f"at most {MAX_CALLS} examples and variants", str(count))
            return
        for example in card.examples:
            if example.function != self.design.name:
                yield self._card_fault(f"a call of {self.design.name}", str(example))
            yield self._builds(f"the example {example}", example.values, project, example.extents)
        for name, values in card.variants.items():
            yield self._builds(f"the variant {name[:80]}", values, project)
        for line in card.auto_lines:
            about = f"the AUTO block's line for {(line.variant or 'the part')[:80]}"
            if line.variant and line.variant not in card.variants:
                yield self._card_fault("no such line, as there is no such variant", about)
            values = card.variants.get(line.variant or "", {})
            yield self._builds(about, values, project, line.extents, line.volume)
        yield HOLDS

    def _card(self, project: Delivery) -> Card:
        return read_card(project.texts.get(self.design.card_path, ""))

    def _card_fault(self, expected: str, found: str) -> Verdict:
        return fault(expected, found, None, self.design.card_path)

    def _builds(
        self,
        what: str,
        values: Mapping[str, Value],
        project: Delivery,
        extents: Extents | None = None,
        volume: float | None = None,
    ) -> Verdict:
        try:
            built = project.part_at(Rebuild.calling(values))
        except NotBuilt as why:
            return self._card_fault(f"{what} to build", str(why))
        for axis, stated in zip(Axis, extents or (), strict=False):
            if abs((true := built.box.along(axis).size) - stated) > PLAY:
                expected = f"{what} to state the built {true:.2f} along {axis.name}"
                return self._card_fault(expected, f"{stated}")
        if volume is not None and abs(volume - built.volume) > _VOLUME_SHARE * built.volume:
            return self._card_fault(
                f"{what} to state the built {built.volume:.1f} mm³", f"{volume}"
            )
        return HOLDS

    def _works(
        self, part: Part, size: Any, values: Mapping[str, Value], project: Delivery
    ) -> Verdict:
        said = call(self.design.name, values)
        try:
            built = project.part_at(Rebuild.calling(values))
        except NotBuilt as why:
            return fault(f"{said} to build", str(why), None)
        if math.isclose(built.volume, part.volume, rel_tol=1e-5):
            return fault(f"{said} to change the part", "no change", None)
        resized = Instance(self.design.base, 0, self.design.size_at(size, values), ())
        for check, verdict in resized.judge(built, project.measurements, Probe()):
            if not verdict:  # its witness would be drawn on another solid
                return Verdict(False, f"{check.name} of {said}: {verdict.message}")
        return HOLDS


def _same(one: Value | None, other: Value | None) -> bool:
    if isinstance(one, int | float) and isinstance(other, int | float):
        return math.isclose(one, other, abs_tol=1e-6)
    return one == other


def _same_values(one: Mapping[str, Value], other: Mapping[str, Value]) -> bool:
    return one.keys() == other.keys() and all(_same(one[name], other[name]) for name in one)
